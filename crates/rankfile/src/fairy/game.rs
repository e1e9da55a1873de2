use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::definition::catalog::Kind;
use super::definition::plain_name;
use super::definition::rules::Rules;
use super::definition::rules::Value::Draw;
use super::notation::fen::{self, Strictness};
use super::piece::Gait;
use super::position::State;
use super::region::Region;
use super::tables::Tables;
use super::{Definitions, FairyFenError, FairyPiece, FairyPosition};
use crate::grid::CARDINAL_DIRECTIONS;

/// The rules of a game, compiled from its definition into tables. A clone shares them.
///
/// Two games are equal if they have the same name and rules.
///
/// ```
/// use rankfile::fairy::FairyGame;
/// use rankfile::game::perft;
///
/// let xiangqi = FairyGame::built_in("xiangqi").unwrap();
/// assert_eq!((xiangqi.rows(), xiangqi.columns()), (10, 9));
/// assert_eq!(perft(&xiangqi.start(), 3), 79_666);
/// ```
#[derive(Clone)]
pub struct FairyGame(Arc<Compiled>);

struct Compiled {
    name: String,
    tables: Tables,
    start: State,
}

impl FairyGame {
    /// The names of the games that are built in.
    pub const BUILT_IN: &[&str] = &[
        "capablanca",
        "gothic",
        "grand",
        "courier",
        "shatranj",
        "amazon",
        "nightrider",
        "grasshopper",
        "berolina",
        "xiangqi",
        "minishogi",
    ];

    /// One of [`BUILT_IN`](Self::BUILT_IN), whatever the name's case, spaces and hyphens, and with
    /// or without `chess` after it. With the feature `std` each is compiled only once.
    pub fn built_in(name: &str) -> Option<Self> {
        let index = Self::built_in_index(name)?;
        let compile = || Definitions::built_in().game(Self::BUILT_IN[index]).ok();
        #[cfg(feature = "std")]
        {
            use std::sync::OnceLock;
            static GAMES: [OnceLock<Option<FairyGame>>; FairyGame::BUILT_IN.len()] =
                [const { OnceLock::new() }; FairyGame::BUILT_IN.len()];
            GAMES[index].get_or_init(compile).clone()
        }
        #[cfg(not(feature = "std"))]
        compile()
    }

    pub(crate) fn built_in_index(name: &str) -> Option<usize> {
        let plain = plain_name(name);
        let short = match plain.strip_suffix("chess").unwrap_or(&plain) {
            "chinese" => "xiangqi",
            short => short,
        };
        Self::BUILT_IN.iter().position(|&known| known == short)
    }

    pub(super) fn compile(name: &str, rules: Rules) -> Result<Self, FairyFenError> {
        let tables = Tables::new(rules);
        let start = fen::read(&tables, &tables.rules.start_fen, Strictness::Definition)?;
        Ok(Self(Arc::new(Compiled { name: name.into(), tables, start })))
    }

    /// The name of its section.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The number of ranks.
    pub fn rows(&self) -> usize {
        self.tables().rules.size.rows
    }

    /// The number of files.
    pub fn columns(&self) -> usize {
        self.tables().rules.size.columns
    }

    /// Its pieces, and then their forms that are promoted as in shogi.
    pub fn pieces(&self) -> Vec<FairyPiece> {
        let tables = self.tables();
        let plain = tables.kinds.iter().map(|kind| tables.piece(kind));
        let promoted = tables.promoted_forms.iter().flatten();
        plain.chain(promoted).map(|piece| FairyPiece::clone(piece)).collect()
    }

    /// The position that the game starts from.
    pub fn start(&self) -> FairyPosition {
        FairyPosition::new(self.clone(), self.0.start.clone())
    }

    /// The position of a FEN as Fairy-Stockfish writes it. The fields after the side to move may
    /// be left out.
    ///
    /// # Errors
    /// If the text cannot be read, or is not a valid position of this game.
    pub fn position(&self, fen: &str) -> Result<FairyPosition, FairyFenError> {
        let state = fen::read(self.tables(), fen, Strictness::Position(&self.0.start))?;
        Ok(FairyPosition::new(self.clone(), state))
    }

    #[inline]
    pub(super) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// Whether two bare kings can only draw: neither can check, stalemate or outrun the other.
    pub(super) fn draws_bare_kings(&self) -> bool {
        let (tables, rules) = (self.tables(), &self.tables().rules);
        let king = tables.piece(Kind::KING);
        let steps = |gait: &Gait| gait.range == 1 && gait.moves && gait.captures;
        let is_usual = |way| king.gaits.iter().any(|gait| gait.direction == way && steps(gait));
        // Baring the king wins only for a side that has more than its own.
        let counts_kings = rules.extinction_value.is_some() && rules.extinction_opponent_count < 2;
        king.gaits.len() == CARDINAL_DIRECTIONS.len()
            && CARDINAL_DIRECTIONS.into_iter().all(is_usual)
            && king.regions == [Region::ALL; 2]
            && !(tables.needs_trial_moves || counts_kings || rules.flying_general)
            && rules.flag_region == [Region::EMPTY; 2]
            && rules.n_fold_value == Draw
            && (rules.stalemate_value == Draw || rules.size.rows.min(rules.size.columns) > 2)
    }
}

impl PartialEq for FairyGame {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.name() == other.name() && self.tables().rules == other.tables().rules)
    }
}

impl Eq for FairyGame {}

impl Hash for FairyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for FairyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FairyGame({})", self.name())
    }
}
