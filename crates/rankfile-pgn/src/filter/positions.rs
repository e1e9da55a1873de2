//! Positions to look for: one, or a set in which a look-up costs about as much as one comparison.

use std::fmt;

use rankfile::chess::{Color, Placement, Role, Setup};

use super::pattern::upside_down;
use super::{FilterError, FilterErrorKind};

const MOST_POSITIONS: usize = 1_000_000;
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

/// The same pieces with their colours swapped, as the other side sees the board.
#[inline]
pub(super) fn swapped(placement: &Placement) -> Placement {
    let roles = Role::ALL.map(|role| upside_down(placement.by_role(role)));
    Placement::from_bitboards(roles, upside_down(placement.by_color(Color::Black)))
        .unwrap_or_default()
}

pub(super) struct PositionSet {
    /// Sorted by their keys.
    positions: Vec<(u64, Placement, Option<Color>)>,
    /// A Bloom filter, with all bits of a key in one word. It has a power of two of words.
    bloom: Vec<u64>,
    /// By the pawns that are still at home, the fewest pieces of a position that can follow.
    fewest_pieces: Vec<u8>,
}

impl PositionSet {
    /// Reads a position from each line: FEN, EPD, or CSV with one of those in a field.
    pub(super) fn read(list: &str) -> Result<Self, FilterError> {
        let mut positions = Vec::new();
        let lines = list.lines().flat_map(|line| line.split('\r')).map(str::trim);
        // A spreadsheet may have a title or `sep=;` above the names of its columns.
        let top = lines.clone().zip(1..).take_while(|(line, _)| line.matches('/').count() < 7);
        let names = top.take(100).filter(|(line, _)| line.to_ascii_lowercase().contains("fen"));
        let header = names.last().map_or(0, |(_, number)| number);
        for (line, number) in lines.zip(1..) {
            let is_comment = line.starts_with(['#', '%']) || line.starts_with("//");
            let mut fields = line.split([',', ';', '"']).map(str::trim).filter(|it| !it.is_empty());
            if is_comment || fields.clone().next().is_none() || number <= header {
                continue;
            }
            let placement =
                line.split([',', ';', '"', ' ', '\t']).find(|word| word.matches('/').count() == 7);
            let fen =
                placement.and_then(|it| fields.find_map(|field| Some(&field[field.find(it)?..])));
            let (placement, turn) =
                read_fen(fen.unwrap_or(line)).map_err(|error| error.on_line(number))?;
            if positions.len() == MOST_POSITIONS {
                let error =
                    FilterError::new(line, "is over the limit of a million positions", "two lists");
                return Err(error.on_line(number).of_kind(FilterErrorKind::TooMany));
            }
            positions.push((key(&placement), placement, turn));
        }
        if positions.is_empty() {
            return Err(FilterError::new(list, "holds no position", EXAMPLE));
        }
        positions.sort_unstable_by_key(|&(key, ..)| key);

        let mut bloom = vec![0; (positions.len() / 4).next_power_of_two()];
        let mut fewest_pieces = vec![u8::MAX; 1 << 16];
        for (key, placement, _) in &positions {
            let (word, bits) = bloom_bits(*key, bloom.len());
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
        Ok(Self { positions, bloom, fewest_pieces })
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (Placement, Option<Color>)> {
        self.positions.iter().map(|&(_, placement, turn)| (placement, turn))
    }

    #[inline]
    pub(super) fn contains(&self, placement: &Placement, to_move: Color) -> bool {
        let key = key(placement);
        let (word, bits) = bloom_bits(key, self.bloom.len());
        self.bloom[word] & bits == bits && self.search(key, placement, to_move)
    }

    #[inline(never)]
    fn search(&self, key: u64, placement: &Placement, to_move: Color) -> bool {
        let from = self.positions.partition_point(|&(other, ..)| other < key);
        let mut alike = self.positions[from..].iter().take_while(|&&(other, ..)| other == key);
        alike.any(|(_, other, turn)| other == placement && turn.is_none_or(|turn| turn == to_move))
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
