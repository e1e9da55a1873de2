use rankfile::chess::Language;
use rankfile::chess::variant::Variant;

/// How a [`Reader`](super::Reader) reads.
///
/// ```
/// use rankfile::chess::Language;
/// use rankfile_pgn::{ReadOptions, Reader};
///
/// let options = ReadOptions::new().language(Language::Spanish);
/// let mut reader = Reader::with_options("1. Cf3 *".as_bytes(), options);
/// assert_eq!(reader.next_game()?.unwrap().main_line()?.moves()[0].uci(), "g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ReadOptions {
    pub(crate) language: Language,
    pub(crate) variant: Variant,
    pub(crate) is_chess960: bool,
    pub(crate) max_game_bytes: usize,
    pub(crate) max_variation_depth: usize,
    pub(crate) batch_bytes: usize,
}

/// Places in a batch are kept in 32 bits.
const MOST_BYTES: usize = 1 << 30;

impl ReadOptions {
    /// English piece letters, games of up to 16 MiB, and variations up to 1,000 deep.
    pub fn new() -> Self {
        Self {
            language: Language::English,
            variant: Variant::Chess,
            is_chess960: false,
            max_game_bytes: 16 << 20,
            max_variation_depth: 1000,
            batch_bytes: 256 << 10,
        }
    }

    /// The language of the piece letters.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// The rules of games that have no `Variant` tag.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Whether games of chess that have no `Variant` tag are Chess960, even where their castling
    /// rights do not show it.
    pub fn chess960(self, is_chess960: bool) -> Self {
        Self { is_chess960, ..self }
    }

    /// The size over which a game is refused without being held in memory; at most 1 GiB.
    pub fn max_game_bytes(self, bytes: usize) -> Self {
        Self { max_game_bytes: bytes.clamp(1, MOST_BYTES), ..self }
    }

    /// How deeply variations may be nested.
    pub fn max_variation_depth(self, depth: usize) -> Self {
        Self { max_variation_depth: depth, ..self }
    }

    /// About how much input goes into one [`Batch`](super::Batch). The games do not depend on it.
    pub fn batch_bytes(self, bytes: usize) -> Self {
        Self { batch_bytes: bytes.clamp(1, MOST_BYTES), ..self }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}
