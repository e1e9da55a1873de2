//! Positions to look for: one, or a set in which a look-up costs about as much as one comparison.

use std::fmt;

use rankfile::chess::{Color, Placement, Role, Setup};

use super::pattern::upside_down;
use super::{FilterError, FilterErrorKind};

const MOST_POSITIONS: usize = 1_000_000;
const PLACES: u64 = MOST_POSITIONS.next_power_of_two() as u64;
const EXAMPLE: &str = "\"rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPPPPPP/RNBQKBNR w\"";

/// A FEN's placement, and its side to move if it has one.
pub(super) fn read_fen(fen: &str) -> Result<(Placement, Option<Color>), FilterError> {
    // An EPD's operations are of no concern, and neither are the fields before them.
    let mut fields =
        fen.split(|sign: char| sign == '_' || sign.is_whitespace()).filter(|it| !it.is_empty());
    let (placement, turn) = (fields.next().unwrap_or_default(), fields.next());
    let setup = Setup::from_fen(&[placement, " ", turn.unwrap_or("w"), " - - 0 1"].concat())
        .map_err(|error| FilterError::new(fen, format_args!("is no FEN: {error}"), EXAMPLE))?;
    Ok((*setup.placement(), turn.map(|_| setup.turn())))
}

/// Lines that end in LF, CRLF or CR.
fn lines_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    let ends = breaks.filter(|&at| !text[at..].starts_with("\r\n")).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

/// The position on a line of a list, unless all of its fields are empty.
fn read_line(line: &str) -> Result<Option<(Placement, Option<Color>)>, FilterError> {
    // A whole FEN and nothing else is read several times as fast.
    if line.ends_with(|last: char| last.is_ascii_digit())
        && line.bytes().rev().take(5).any(|byte| byte == b' ')
        && memchr::memchr3(b',', b';', b'"', line.as_bytes()).is_none()
        && let Ok(setup) = Setup::from_fen(line)
    {
        return Ok(Some((*setup.placement(), Some(setup.turn()))));
    }
    match find_fen(line) {
        None if line.split([',', ';', '"']).all(|field| field.trim().is_empty()) => Ok(None),
        fen => read_fen(fen.unwrap_or(line)).map(Some),
    }
}

/// A line from its first word that has eight ranks to the end of that field.
fn find_fen(line: &str) -> Option<&str> {
    let (bytes, mut start) = (line.as_bytes(), 0);
    loop {
        let rest = bytes.get(start..)?;
        let field = &rest[..memchr::memchr3(b',', b';', b'"', rest).unwrap_or(rest.len())];
        let mut word = 0;
        for end in memchr::memchr2_iter(b' ', b'\t', field).chain([field.len()]) {
            if memchr::memchr_iter(b'/', &field[word..end]).count() == 7 {
                return Some(line[start + word..start + field.len()].trim_end());
            }
            word = end + 1;
        }
        start += field.len() + 1;
    }
}

/// The same pieces with their colours swapped, as the other side sees the board.
#[inline]
pub(super) fn swapped(placement: &Placement) -> Placement {
    let roles = Role::ALL.map(|role| upside_down(placement.by_role(role)));
    Placement::from_bitboards(roles, upside_down(placement.by_color(Color::Black)))
        .unwrap_or_default()
}

pub(super) struct PositionSet {
    positions: Vec<(Placement, Option<Color>)>,
    /// The keys in order, each with the place of its position in its lowest bits.
    keys: Vec<u64>,
    /// A Bloom filter, with all bits of a key in one word. It has a power of two of words.
    bloom: Vec<u64>,
    /// By the pawns that are still at home, the fewest pieces of a position that can follow.
    fewest_pieces: Vec<u8>,
}

impl PositionSet {
    /// Reads a position from each line: FEN, EPD, or CSV with one of those in a field.
    pub(super) fn read(list: &str) -> Result<Self, FilterError> {
        let mut positions = Vec::new();
        let lines = lines_of(list).map(str::trim);
        // A spreadsheet may have a title or `sep=;` above the names of its columns.
        let top = lines.clone().zip(1..).take_while(|(line, _)| line.matches('/').count() < 7);
        let names = top.take(100).filter(|(line, _)| line.to_ascii_lowercase().contains("fen"));
        let header = names.last().map_or(0, |(_, number)| number);
        for (line, number) in lines.zip(1..) {
            let is_comment = line.starts_with(['#', '%']) || line.starts_with("//");
            if is_comment || number <= header {
                continue;
            }
            let Some(position) = read_line(line).map_err(|error| error.on_line(number))? else {
                continue;
            };
            if positions.len() == MOST_POSITIONS {
                let error =
                    FilterError::new(line, "is over the limit of a million positions", "two lists");
                return Err(error.on_line(number).of_kind(FilterErrorKind::TooMany));
            }
            positions.push(position);
        }
        if positions.is_empty() {
            return Err(FilterError::of_empty_list(EXAMPLE));
        }

        let mut keys = Vec::with_capacity(positions.len());
        let mut bloom = vec![0; (positions.len() / 4).next_power_of_two()];
        let mut fewest_pieces = vec![u8::MAX; 1 << 16];
        for ((placement, _), place) in positions.iter().zip(0..) {
            let key = key(placement);
            keys.push(key / PLACES * PLACES + place);
            let (word, bits) = bloom_bits(key, bloom.len());
            bloom[word] |= bits;
            let fewest = &mut fewest_pieces[home_pawns(placement)];
            *fewest = (*fewest).min(placement.occupied().len() as u8);
        }
        // A pawn that is at home may yet leave, so each set takes in its subsets.
        for pawn in (0..16).map(|index| 1 << index) {
            for pawns in (0..1 << 16).filter(|pawns| pawns & pawn != 0) {
                fewest_pieces[pawns] = fewest_pieces[pawns].min(fewest_pieces[pawns ^ pawn]);
            }
        }
        keys.sort_unstable();
        Ok(Self { positions, keys, bloom, fewest_pieces })
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (Placement, Option<Color>)> {
        self.positions.iter().copied()
    }

    #[inline]
    pub(super) fn contains(&self, placement: &Placement, to_move: Color) -> bool {
        let key = key(placement);
        let (word, bits) = bloom_bits(key, self.bloom.len());
        self.bloom[word] & bits == bits && self.search(key, placement, to_move)
    }

    #[inline(never)]
    fn search(&self, key: u64, placement: &Placement, to_move: Color) -> bool {
        let from = self.keys.partition_point(|other| other / PLACES < key / PLACES);
        let alike = self.keys[from..].iter().take_while(|&other| other / PLACES == key / PLACES);
        alike
            .map(|other| &self.positions[(other % PLACES) as usize])
            .any(|(other, turn)| other == placement && turn.is_none_or(|turn| turn == to_move))
    }

    /// False if none of them can follow: no pawn comes home again, and no piece back.
    #[inline]
    pub(super) fn is_in_reach(&self, placement: &Placement) -> bool {
        usize::from(self.fewest_pieces[home_pawns(placement)]) <= placement.occupied().len()
    }
}

impl fmt::Debug for PositionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.positions.len())
    }
}

/// A hash of enough of a placement to tell nearly all apart, even in endings.
#[inline]
fn key(placement: &Placement) -> u64 {
    let fold = |left: u64, right: u64| {
        let product =
            u128::from(left ^ 0x9e37_79b9_7f4a_7c15) * u128::from(right ^ 0xd1b5_4a32_d192_ed03);
        product as u64 ^ (product >> 64) as u64
    };
    let kings = placement.by_role(Role::King).bits();
    fold(
        fold(placement.by_color(Color::White).bits(), placement.by_color(Color::Black).bits()),
        kings,
    )
}

#[inline]
fn bloom_bits(key: u64, words: usize) -> (usize, u64) {
    let bits = [0, 6, 12, 18].into_iter().fold(0, |bits, shift| bits | 1 << (key >> shift & 63));
    ((key >> 32) as usize & (words - 1), bits)
}

/// A bit for each pawn that has not left its starting square.
#[inline]
fn home_pawns(placement: &Placement) -> usize {
    let [white, black] =
        Color::ALL.map(|color| placement.pieces(color, Role::Pawn).bits().to_le_bytes());
    usize::from(u16::from_le_bytes([white[1], black[6]]))
}
