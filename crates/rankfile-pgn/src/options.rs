use encoding_rs::Encoding;
use rankfile::any::GameName;
use rankfile::chess::Language;
use rankfile::chess::variant::Variant;
use rankfile::fairy::Definitions;

/// How a [`Reader`](crate::Reader) reads.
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
    /// A bit for each of [`Language::ALL`]. At least one is set.
    languages: u32,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) salvages: bool,
    pub(crate) variant: Variant,
    pub(crate) is_chess960: bool,
    /// The rules of games that have no `Variant` tag, if they are those of a definition.
    pub(crate) fairy: Option<GameName>,
    pub(crate) definitions: Option<&'static Definitions>,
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
            languages: 1,
            encoding: None,
            salvages: false,
            variant: Variant::Chess,
            is_chess960: false,
            fairy: None,
            definitions: None,
            max_game_bytes: 16 << 20,
            max_variation_depth: 1000,
            // Anything from 16 to 512 KiB is read about as fast.
            batch_bytes: 256 << 10,
        }
    }

    /// The language of the piece letters.
    pub fn language(self, language: Language) -> Self {
        self.languages([language])
    }

    /// The languages of a collection that mixes them. Each game is read in the one that fits all
    /// of its moves, and is refused if two of them fit and give different moves.
    pub fn languages(self, languages: impl IntoIterator<Item = Language>) -> Self {
        let index = |language| Language::ALL.iter().position(|&known| known == language);
        let bits = languages.into_iter().filter_map(index).fold(0, |bits, index| bits | 1 << index);
        Self { languages: bits.max(1), ..self }
    }

    pub(crate) fn each_language(self) -> impl Iterator<Item = Language> {
        let numbered = Language::ALL.iter().enumerate();
        numbered.filter(move |(index, _)| self.languages >> index & 1 == 1).map(|(_, &it)| it)
    }

    /// The language, unless a game must be tried out before it can be replayed.
    #[inline]
    pub(crate) fn settled_language(&self) -> Option<Language> {
        (self.languages.is_power_of_two() && !self.salvages)
            .then(|| Language::ALL[self.languages.trailing_zeros() as usize])
    }

    /// The encoding of the games that are not UTF-8, by a WHATWG label such as `windows-1251`.
    /// It is `None` if no encoding has that label.
    pub fn encoding(self, label: &str) -> Option<Self> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())?;
        Some(Self { encoding: Some(encoding), ..self })
    }

    /// Whether a game with faulty moves is read as far as it is sound. A faulty variation is cut
    /// alone, and what is cut becomes a comment. [`Game::check`](crate::Game::check) and
    /// [`Record::notices`](crate::Record::notices) still give the errors.
    pub fn salvage(self, salvages: bool) -> Self {
        Self { salvages, ..self }
    }

    /// The rules of games that have no `Variant` tag.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant, fairy: None, ..self }
    }

    /// The same by a name, which may be that of a game by a definition. One that PGN cannot
    /// hold, such as Reversi, is taken as chess.
    pub fn game(self, name: GameName) -> Self {
        let options = self.variant(name.variant().unwrap_or_default()).chess960(name.is_chess960());
        Self { fairy: matches!(name, GameName::Fairy(_)).then_some(name), ..options }
    }

    /// Games of one's own that a `Variant` tag may name. They go before those that are built in.
    /// Options are `Copy`, so the definitions have to live on: put them in a `static`, or leak them.
    pub fn definitions(self, definitions: &'static Definitions) -> Self {
        Self { definitions: Some(definitions), ..self }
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

    /// About how much input goes into one [`Batch`](crate::Batch). The games do not depend on it.
    pub fn batch_bytes(self, bytes: usize) -> Self {
        Self { batch_bytes: bytes.clamp(1, MOST_BYTES), ..self }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}
