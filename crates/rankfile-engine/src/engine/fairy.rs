//! Asks for a move in a game by a definition. A [`Search`](crate::Search) knows only 8x8 chess.

use std::time::Duration;

use rankfile::fairy::{FairyHistory, FairyMove};

use super::Engine;
use crate::matches::Reply;
use crate::wire::{Command, Request, Root};
use crate::{Error, ErrorKind, Limit, Protocol, Result};

impl Engine {
    pub(crate) fn play_fairy(
        &mut self,
        game: &FairyHistory,
        limit: Limit,
        grace: Option<Duration>,
    ) -> Result<Reply<FairyMove>> {
        let position = game.position();
        // XBoard numbers the ranks of large boards in another way.
        if self.protocol != Protocol::Uci {
            return Err(Error::unsupported(format_args!("{} over XBoard", position.game().name())));
        }
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        let root = Root {
            variant: position.game().name().into(),
            is_chess960: false,
            fen: game.start().to_string(),
            moves: moves.join(" "),
            turn: position.turn(),
        };
        let request = Request {
            game: self.game,
            is_analysis: false,
            syncs: true,
            grace,
            ..Request::new(root, Some(limit))
        };
        let ticket = self.connection.with(|it| it.begin(Command::Search(Box::new(request))));
        let waited = self.wait(ticket, |mailbox| {
            Some((mailbox.outcome.take()?, std::mem::take(&mut mailbox.lines)))
        });
        self.connection.with(|session| session.forget(ticket));
        let (answer, reports) = waited?;
        let answer = answer?;

        let read = |word: &str| {
            position.parse_uci(word).map_err(|error| {
                let message = format!("the engine's move in {position} is refused: {error}");
                self.connection.with(|session| session.blame(ErrorKind::IllegalMove, message))
            })
        };
        let report = reports.into_iter().next().unwrap_or_default();
        Ok(Reply {
            best: answer.best.as_deref().map(read).transpose()?,
            outlook: report.score.map(|(outlook, _)| outlook),
            depth: report.depth,
            elapsed: answer.elapsed,
        })
    }
}
