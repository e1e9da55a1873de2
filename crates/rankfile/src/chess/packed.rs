//! The stored form of a position.

use core::fmt;

use super::variant::{Variant, VariantPosition};
use super::{Bitboard, Color, File, Piece, PositionErrorKind, Rank, Role, Setup, Square};

/// A position in at most 32 bytes, with its variant and its counters. Equal positions have equal
/// bytes, and every later release reads them.
///
/// Every position fits that a game of chess or Chess960 can reach. The start takes 24 bytes.
///
/// ```
/// use rankfile::chess::{PackedPosition, Position};
///
/// let position: Position = "8/8/8/8/8/k7/P7/K7 b - - 3 60".parse()?;
/// let packed = position.pack()?;
/// assert_eq!(packed.as_bytes().len(), 14);
/// assert_eq!(PackedPosition::unpack(packed.as_bytes())?, position.into());
/// assert_eq!(Position::unpack(&packed.to_array())?, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Version 1
///
/// The fields fill each byte from its lowest bit, and numbers have their lowest bit first.
///
/// | Bits | Field |
/// |---|---|
/// | 8 | the version |
/// | 64 | the occupied squares, from a1 to h8 |
/// | 4 | the variant: chess, Crazyhouse, Atomic, Antichess, Horde, Racing Kings, Three-check or King of the Hill, from 0 |
/// | 1 | set if Black is to move |
/// | 2 to 6 for each piece | set if it is Black's; then `0` for a pawn, `100`, `101` and `110` for a knight, bishop and rook, `1110` for a queen and `1111` for a king. A rook on its own back rank adds whether it may castle. In Crazyhouse any piece but a pawn or a king adds whether it was a pawn. |
/// | 1 or 4 | whether a pawn can capture en passant, and then the file |
/// | 4 | in Three-check, the checks that White and Black must still give |
/// | 10 or more | in Crazyhouse, for each colour and each role but the king, a `0` for each piece in hand and a `1` |
/// | 2 or more | the halfmove clock plus 1, and the move number, each as a `0` for every bit below its highest, a `1`, and those bits |
/// | 1 | a `1`, so that the last byte is never 0 |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedPosition([u8; Self::MAX_LEN]);

/// The format fixes this order.
const VARIANTS: [Variant; 8] = [
    Variant::Chess,
    Variant::Crazyhouse,
    Variant::Atomic,
    Variant::Antichess,
    Variant::Horde,
    Variant::RacingKings,
    Variant::ThreeCheck,
    Variant::KingOfTheHill,
];

/// For each role, its code with the first bit lowest, and the length of that.
const ROLE_CODES: [(u64, u32); 6] =
    [(0, 1), (0b001, 3), (0b101, 3), (0b011, 3), (0b0111, 4), (0b1111, 4)];

impl PackedPosition {
    /// The first byte of what this release packs.
    pub const VERSION: u8 = 1;
    /// The most bytes.
    pub const MAX_LEN: usize = 32;

    /// The bytes, which are fewer the fewer the pieces.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..self.0.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
    }

    /// The bytes with zeros after them, for records of one size.
    pub fn to_array(self) -> [u8; Self::MAX_LEN] {
        self.0
    }

    pub(super) fn new(variant: Variant, setup: &Setup) -> Result<Self, PackError> {
        let number = VARIANTS.iter().position(|&known| known == variant);
        let mut bits = Bits::default();
        bits.put(Self::VERSION.into(), 8);
        bits.put(setup.placement().occupied().bits(), 64);
        bits.put(number.ok_or(PackErrorKind::OtherVariant)? as u64, 4);
        bits.put_flag(setup.turn() == Color::Black);
        for (square, piece) in setup.placement().iter() {
            let (code, length) = ROLE_CODES[piece.role().index()];
            bits.put(code << 1 | piece.color().index() as u64, length + 1);
            if could_castle(piece, square) {
                bits.put_flag(setup.castling_rights().contains(square));
            }
            if could_be_promoted(piece, variant) {
                bits.put_flag(setup.promoted().contains(square));
            }
        }
        match setup.en_passant() {
            Some(square) => bits.put((square.file_index() as u64) << 1 | 1, 4),
            None => bits.put_flag(false),
        }
        for checks in setup.extras.remaining_checks.into_iter().flatten() {
            bits.put(checks.into(), 2);
        }
        for piece in pocket_pieces(variant) {
            bits.put_unary(setup.pocket(piece).into());
        }
        for number in [u64::from(setup.halfmove_clock()) + 1, setup.fullmove_number().into()] {
            bits.put_unary(number.ilog2());
            bits.put(number ^ 1 << number.ilog2(), number.ilog2());
        }
        bits.put_flag(true);
        if bits.at > 8 * Self::MAX_LEN as u32 {
            return Err(PackErrorKind::TooLarge.into());
        }
        Ok(Self(core::array::from_fn(|index| bits.words[index / 8].to_le_bytes()[index % 8])))
    }

    /// The position of any variant that these bytes hold, with or without the zeros after them.
    ///
    /// # Errors
    /// If they are of a later version, cut short, or no valid position. There is no checksum,
    /// so a changed bit can give another position.
    pub fn unpack(bytes: &[u8]) -> Result<VariantPosition, PackError> {
        let (variant, setup) = match *bytes {
            [Self::VERSION, ..] => read(bytes).ok_or(PackErrorKind::Damaged)?,
            [version @ 1..=u8::MAX, ..] => {
                return Err(PackErrorKind::UnknownVersion(version).into());
            }
            _ => return Err(PackErrorKind::Damaged.into()),
        };
        VariantPosition::from_setup(variant, &setup)
            .map_err(|error| PackErrorKind::Invalid(error.kind()).into())
    }
}

impl AsRef<[u8]> for PackedPosition {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

fn could_castle(piece: Piece, square: Square) -> bool {
    piece.role() == Role::Rook && square.rank() == piece.color().back_rank()
}

fn could_be_promoted(piece: Piece, variant: Variant) -> bool {
    variant.has_drops() && !matches!(piece.role(), Role::Pawn | Role::King)
}

fn pocket_pieces(variant: Variant) -> impl Iterator<Item = Piece> {
    Piece::all().filter(move |piece| variant.has_drops() && piece.role() != Role::King)
}

fn read(bytes: &[u8]) -> Option<(Variant, Setup)> {
    let (mut bits, mut setup) = (Bits { at: 8, ..Bits::default() }, Setup::default());
    (bytes.len() <= PackedPosition::MAX_LEN).then_some(())?;
    for (index, &byte) in bytes.iter().enumerate() {
        bits.words[index / 8] |= u64::from(byte) << (index % 8 * 8);
    }
    let occupied = Bitboard::from_bits(bits.take(64));
    let variant = *VARIANTS.get(bits.take(4) as usize)?;
    setup.set_turn(Color::ALL[bits.take(1) as usize]);
    for square in occupied {
        let (color, next) = (Color::ALL[bits.take(1) as usize], bits.peek());
        let role =
            ROLE_CODES.iter().position(|&(code, length)| next & ((1 << length) - 1) == code)?;
        bits.at += ROLE_CODES[role].1;
        let piece = Piece::new(color, Role::ALL[role]);
        setup.state.placement.toggle(piece, square.into());
        if could_castle(piece, square) && bits.take(1) == 1 {
            setup.state.castling |= square;
        }
        if could_be_promoted(piece, variant) && bits.take(1) == 1 {
            setup.extras.promoted |= square;
        }
    }
    if bits.take(1) == 1 {
        let rank = setup.turn().pick(Rank::Sixth, Rank::Third);
        setup.set_en_passant(Some(Square::new(File::ALL[bits.take(3) as usize], rank)));
    }
    for color in Color::ALL.into_iter().filter(|_| variant == Variant::ThreeCheck) {
        setup.set_remaining_checks(color, bits.take(2) as u8);
    }
    for piece in pocket_pieces(variant) {
        setup.set_pocket(piece, bits.take_unary()? as u8);
    }
    let mut number = || bits.take_unary().map(|length| 1 << length | bits.take(length));
    setup.set_halfmove_clock((number()? - 1).try_into().ok()?);
    setup.set_fullmove_number(number()?.try_into().ok()?);
    let last = bits.words.iter().rposition(|&word| word != 0)?;
    (bits.at == 64 * last as u32 + bits.words[last].ilog2()).then_some((variant, setup))
}

/// A string of bits and a place in it. Past its end, nothing is written and zeros are read.
#[derive(Default)]
struct Bits {
    words: [u64; 4],
    at: u32,
}

impl Bits {
    fn put(&mut self, value: u64, length: u32) {
        let wide = u128::from(value) << (self.at % 64);
        for (word, part) in
            self.words.iter_mut().skip(self.at as usize / 64).zip([wide, wide >> 64])
        {
            *word |= part as u64;
        }
        self.at += length;
    }

    fn put_flag(&mut self, flag: bool) {
        self.put(flag.into(), 1);
    }

    fn put_unary(&mut self, count: u32) {
        self.at += count;
        self.put_flag(true);
    }

    /// The next 64 bits.
    fn peek(&self) -> u64 {
        let word = |offset| {
            self.words.get(self.at as usize / 64 + offset).map_or(0, |&word| u128::from(word))
        };
        ((word(0) | word(1) << 64) >> (self.at % 64)) as u64
    }

    fn take(&mut self, length: u32) -> u64 {
        let value = self.peek() & ((1_u128 << length) - 1) as u64;
        self.at += length;
        value
    }

    fn take_unary(&mut self) -> Option<u32> {
        let count = Some(self.peek().trailing_zeros()).filter(|&count| count < 64)?;
        self.at += count + 1;
        Some(count)
    }
}

/// A position that cannot be packed, or bytes that are no [`PackedPosition`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackError {
    kind: PackErrorKind,
}

/// The cause of a [`PackError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackErrorKind {
    /// The position has so many pieces, or such counters, that it needs over 32 bytes.
    TooLarge,
    /// The bytes are of this version, which only a later release reads.
    UnknownVersion(u8),
    /// The bytes end too early or too late.
    Damaged,
    /// The position is of another variant than the one asked for.
    OtherVariant,
    /// The bytes can be read, but the position is not valid.
    Invalid(PositionErrorKind),
}

impl PackError {
    /// The cause.
    pub fn kind(&self) -> PackErrorKind {
        self.kind
    }
}

impl From<PackErrorKind> for PackError {
    fn from(kind: PackErrorKind) -> Self {
        Self { kind }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            PackErrorKind::TooLarge => {
                write!(f, "the position does not fit in 32 bytes; store its FEN")
            }
            PackErrorKind::UnknownVersion(version) => {
                write!(
                    f,
                    "the position is packed in version {version}, which needs a later rankfile"
                )
            }
            PackErrorKind::Damaged => write!(f, "the bytes are not a whole packed position"),
            PackErrorKind::OtherVariant => write!(f, "the packed position is of another variant"),
            PackErrorKind::Invalid(fault) => write!(f, "the packed position is not valid: {fault}"),
        }
    }
}

impl core::error::Error for PackError {}
