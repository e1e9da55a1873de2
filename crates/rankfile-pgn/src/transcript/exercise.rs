//! A line of EPD as a game to be solved.

use rankfile::any::{GameError, GameOrDiagram};
use rankfile::chess::Operation;

use super::Transcript;

impl Transcript {
    /// A position with what its EPD operations say: `id` as the event, `dm` as the task, and as the
    /// solution `pv`, or else each move of `bm`, with `am` and `c0` as comments.
    ///
    /// # Errors
    ///
    /// If a move of the solution is illegal.
    #[doc(hidden)]
    pub fn of_exercise(start: GameOrDiagram, operations: &[Operation]) -> Result<Self, GameError> {
        let operands = |opcode| {
            let found = operations.iter().find(|it| it.opcode() == opcode);
            found.map(Operation::operands).filter(|words| !words.is_empty())
        };
        let mut game = Self::starting(match start {
            GameOrDiagram::Game(game) => GameOrDiagram::Game(game.without_history()),
            diagram => diagram,
        });
        if let Some(words) = operands("id") {
            game.add_tag("Event", &words.join(" "));
        }
        if let Some([moves]) = operands("dm") {
            game.add_comment(&format!("Mate in {moves}"));
        }
        match (operands("pv"), operands("bm").and_then(<[_]>::split_first)) {
            (Some(line), _) => line.iter().try_for_each(|text| game.play(text))?,
            (None, Some((best, others))) => {
                game.play(best)?;
                for other in others {
                    game.begin_variation();
                    game.play(other)?;
                    game.end_variation();
                }
            }
            // With no move, a comment would stand beside the task.
            (None, None) => return Ok(game),
        }
        if let Some(moves) = operands("am") {
            game.add_comment(&format!("Not {}", moves.join(" or ")));
        }
        operands("c0").into_iter().for_each(|words| game.add_comment(&words.join(" ")));
        Ok(game)
    }
}
