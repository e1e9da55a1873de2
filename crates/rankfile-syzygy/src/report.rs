//! All that the tables say of a position.

use rankfile::chess::Position;

use crate::{Probe, ProbedMove, TablebaseError, Tablebases};

/// A position's result and its moves, as far as the tables have them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The position.
    pub position: Position,
    /// Its result.
    pub probe: Probe,
    /// Its moves, best first. There are none if a table for one of them is missing.
    pub moves: Vec<ProbedMove>,
    /// The table that the distance or the moves would have needed.
    pub missing: Option<TablebaseError>,
}

impl Tablebases {
    /// The result of a position and of each move.
    ///
    /// # Errors
    ///
    /// If the tables do not have the result, or one is damaged.
    pub fn report(&self, position: &Position) -> Result<Report, TablebaseError> {
        let probe = self.probe(position)?;
        let (moves, missing) = match self.moves(position) {
            Ok(moves) => (moves, probe.dtz().map_or_else(|| self.dtz(position).err(), |_| None)),
            Err(error) if error.is_not_covered() => (Vec::new(), Some(error)),
            Err(error) => return Err(error),
        };
        Ok(Report { position: *position, probe, moves, missing })
    }
}

#[cfg(feature = "json")]
impl Report {
    /// What `rankfile probe --json` prints.
    #[doc(hidden)]
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::json;

        let Self { position, probe, .. } = self;
        let describe = |rated: &ProbedMove| {
            json!({
                "uci": *rated.played().uci(),
                "san": *position.san(rated.played()),
                "wdl": rated.wdl().value(),
                "dtz": rated.dtz(),
                "zeroing": rated.is_zeroing(),
                "checkmate": rated.is_checkmate(),
            })
        };
        let moves: Vec<_> = self.moves.iter().map(describe).collect();
        json!({"position": *position.fen(), "wdl": probe.wdl().value(), "dtz": probe.dtz(), "moves": moves})
    }
}
