//! The Chess Engine Communication Protocol, version 2.

mod board;
mod features;

use std::time::{Duration, Instant};

use super::desk::Desk;
use super::report::Words;
use super::session::Dialect;
use super::{Answer, Command, Report, Request, Root};
use crate::outlook::Outlook;
use crate::{Error, ErrorKind, Limit, Result};

/// The protocol gives an engine this long for its features, unless it asks for more.
const FEATURES_WAIT: Duration = Duration::from_secs(2);
/// Not every engine knows these commands, and no result is wrong without them.
const DISPENSABLE: [&str; 11] = [
    "post", "nopost", "easy", "hard", "draw", "name", "rating", "computer", "accepted", "rejected",
    ".",
];

#[derive(Default)]
pub(super) struct XBoard {
    phase: Phase,
    /// The engine's board, if it is known.
    board: Option<Root>,
    /// The last search.
    request: Option<Request>,
    /// The limits that the engine was last told. Only `new` lifts those on depth and nodes.
    standing: Limit,
    answer: Answer,
    /// The error that it printed about the present command.
    refusal: Option<Error>,
    pings: u32,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Idle,
    Starting,
    Playing(Instant),
    Analysing(Instant),
    /// Waits for `pong`, after which the engine has no more to say, and perhaps ponders.
    Closing {
        ponders: bool,
    },
    Pondering,
}

impl XBoard {
    fn close(&mut self, desk: &mut Desk, ponders: bool) {
        self.pings += 1;
        desk.say(format_args!("ping {}", self.pings));
        desk.expect("pong");
        (self.phase, desk.alarm) = (Phase::Closing { ponders }, None);
    }

    fn set_up(&mut self, desk: &mut Desk, root: &Root) {
        board::set_up(desk, self.board.as_ref(), root);
        self.board = Some(root.clone());
    }

    /// Whether a limit of an earlier search would end this one too soon.
    fn would_hold_back(&self, request: &Request) -> bool {
        let (old, new) = (self.standing, request.limit.unwrap_or_default());
        let is_too_shallow = match (old.depth, new.depth) {
            (Some(old), Some(new)) => request.is_analysis && old < new,
            (old, _) => old.is_some(),
        };
        is_too_shallow || (old.nodes.is_some() && (request.is_analysis || new.nodes.is_none()))
    }

    fn search(&mut self, desk: &mut Desk, request: Request) -> Result<()> {
        board::check_search(&desk.settings, &request)?;
        let mut options = desk.settings.fit_all(&request.options)?;
        options.extend(request.opponent.iter().flat_map(board::opponent_options));
        let changes = desk.settings.switch_to(&options);
        let (limit, last) = (request.limit.unwrap_or_default(), self.request.take());
        let is_stale = last.as_ref().is_none_or(|last| last.game != request.game)
            || self.would_hold_back(&request);
        if features::set(desk, changes) | is_stale {
            self.board = None;
        }
        let is_new_game = self.board.as_ref().is_none_or(|known| known.fen != request.root.fen);
        self.set_up(desk, &request.root);
        if is_new_game || !request.is_analysis {
            self.standing = if request.is_analysis { Limit::new() } else { limit };
        }

        if request.is_analysis {
            if request.moves.is_some() {
                desk.say("exclude all");
            } else if !is_new_game && last.is_some_and(|last| last.moves.is_some()) {
                desk.say("include all");
            }
            for chosen in request.moves.iter().flatten() {
                desk.say(format_args!("include {chosen}"));
            }
            desk.say("post\nanalyze");
            desk.alarm = limit.time.and_then(|time| Instant::now().checked_add(time));
            self.phase = Phase::Analysing(Instant::now());
        } else {
            let is_known =
                request.clock.is_some() && last.is_some_and(|it| it.clock == request.clock);
            board::set_limit(desk, &request, is_new_game || !is_known);
            if request.offers_draw {
                desk.say("draw");
            }
            // Without its thinking, a long search could not be told from a hung engine.
            let is_watched = desk.timeouts.is_some() && limit.longest(request.root.turn).is_none();
            desk.say(if request.wants_reports || is_watched { "post" } else { "nopost" });
            desk.say(if request.ponders { "hard" } else { "easy" });
            desk.say("go");
            self.phase = Phase::Playing(Instant::now());
        }
        desk.search_starts(&request);
        self.request = Some(request);
        Ok(())
    }

    fn end_start(&mut self, desk: &mut Desk) {
        let outcome = features::negotiate(desk).map(|()| Answer::default());
        self.phase = Phase::Idle;
        desk.finish(outcome);
    }

    fn end_analysis(&mut self, desk: &mut Desk, since: Instant) {
        self.answer.elapsed = since.elapsed();
        desk.say(".\nexit");
        self.close(desk, false);
    }

    /// Hears a line that may end the engine's turn.
    fn hear_move(&mut self, desk: &mut Desk, line: &str, since: Instant) {
        let mut words = Words(line);
        match words.next().unwrap_or_default() {
            "move" => {
                let played = words.next().unwrap_or_default();
                self.board.iter_mut().for_each(|board| board.push(played));
                self.answer.best = Some(played.into());
            }
            "resign" => self.answer.resigns = true,
            "1-0" | "0-1" | "1/2-1/2" => self.answer.resigns = line.contains("resign"),
            _ => return,
        }
        self.answer.elapsed = since.elapsed();
        self.close(desk, self.request.as_ref().is_some_and(|request| request.ponders));
    }

    fn hear_thinking(&mut self, desk: &mut Desk, line: &str) {
        let Some(report) = Report::from_xboard(line) else { return };
        let limit = self.request.as_ref().and_then(|request| request.limit).unwrap_or_default();
        let mate = report.score.and_then(|(outlook, _)| match outlook {
            Outlook::Wins(moves) => Some(moves),
            _ => None,
        });
        let is_enough = (limit.depth.is_some() && report.depth >= limit.depth)
            || (limit.nodes.is_some() && report.nodes >= limit.nodes)
            || (mate.is_some() && mate <= limit.mate);
        desk.file(report, line);
        if let (Phase::Analysing(since), true) = (self.phase, is_enough) {
            self.end_analysis(desk, since);
        }
    }

    fn hear_refusal(&mut self, desk: &mut Desk, line: &str) {
        let error = Error::new(ErrorKind::Refused, format!("the engine refused a command: {line}"));
        self.board = None;
        match self.phase {
            Phase::Idle | Phase::Pondering => return,
            Phase::Starting => {
                self.phase = Phase::Idle;
                return desk.finish(Err(error));
            }
            Phase::Closing { .. } => {}
            Phase::Analysing(since) => self.end_analysis(desk, since),
            Phase::Playing(_) => {
                desk.say("force");
                self.close(desk, false);
            }
        }
        self.refusal.get_or_insert(error);
    }
}

impl Dialect for XBoard {
    fn begin(&mut self, desk: &mut Desk, command: Command) -> Result<()> {
        self.answer = Answer::default();
        match command {
            Command::Start => {
                features::declare_game_options(&mut desk.settings);
                desk.say("xboard\nprotover 2");
                desk.expect("its features");
                (self.phase, desk.alarm) = (Phase::Starting, Some(Instant::now() + FEATURES_WAIT));
            }
            Command::Ping => self.close(desk, false),
            Command::Search(request) => self.search(desk, *request)?,
            Command::Configure(options) => {
                let options = desk.settings.fit_all(&options)?;
                desk.settings.keep(&options);
                let changes = desk.settings.switch_to(&options);
                if features::set(desk, changes) {
                    self.board = None;
                }
                desk.done();
            }
            Command::Introduce(opponent, rating) => {
                if let Some(opponent) = opponent {
                    desk.settings.keep(&board::opponent_options(&opponent));
                    desk.settings.keep(&[("engine_rating".into(), rating.unwrap_or(0).into())]);
                }
                desk.done();
            }
            Command::Result(root, result) => {
                board::check_root(&desk.settings, &root)?;
                self.set_up(desk, &root);
                desk.say(format_args!("result {result}"));
                desk.done();
            }
            Command::Settle => desk.done(),
        }
        Ok(())
    }

    fn hear(&mut self, desk: &mut Desk, line: &str) {
        let mut words = Words(line);
        let is_refusal = ["Error", "Illegal move"].iter().any(|start| {
            line.strip_prefix(start).is_some_and(|rest| rest.trim_start().starts_with([':', '(']))
        });
        match (self.phase, words.next().unwrap_or_default()) {
            _ if is_refusal => {
                let refused = line.split_once(':').and_then(|(_, command)| Words(command).next());
                if !refused.is_some_and(|command| DISPENSABLE.contains(&command)) {
                    self.hear_refusal(desk, line);
                }
            }
            (Phase::Idle | Phase::Pondering, _) => {}
            (Phase::Starting, "feature") => {
                features::read(&mut desk.settings, words.0);
                match features::flag(&desk.settings, "done") {
                    Some(true) => self.end_start(desk),
                    Some(false) => desk.alarm = None,
                    None => {}
                }
            }
            (Phase::Starting, _) => {}
            (Phase::Closing { ponders }, "pong") if words.number() == Some(self.pings) => {
                self.phase = if ponders { Phase::Pondering } else { Phase::Idle };
                let answer = std::mem::take(&mut self.answer);
                desk.finish(self.refusal.take().map_or(Ok(answer), Err));
            }
            (_, "offer") => self.answer.offers_draw |= words.next() == Some("draw"),
            (Phase::Closing { .. }, "Hint:") => self.answer.ponder = words.next().map(Into::into),
            // After its move, an engine thinks about another position.
            (Phase::Closing { .. }, _) if self.answer.best.is_some() => {}
            (phase, _) => {
                self.hear_thinking(desk, line);
                if let Phase::Playing(since) = phase {
                    self.hear_move(desk, line, since);
                }
            }
        }
    }

    fn stop(&mut self, desk: &mut Desk) {
        match self.phase {
            Phase::Playing(_) if !self.answer.was_stopped => {
                desk.say("?");
                desk.expect("its move");
            }
            Phase::Analysing(since) => self.end_analysis(desk, since),
            Phase::Pondering => {
                desk.say("easy");
                self.close(desk, false);
            }
            _ => return,
        }
        self.answer.was_stopped = true;
    }

    fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Idle)
    }

    fn played(&mut self, _desk: &mut Desk, best: Option<&str>, _ponder: Option<&str>) {
        let Some(request) = self.request.as_ref().filter(|it| !it.is_analysis) else { return };
        let has_moved = self.board.as_ref().is_some_and(|board| *board != request.root);
        if has_moved {
            self.board = best.map(|best| {
                let mut board = request.root.clone();
                board.push(best);
                board
            });
        }
    }

    fn ring(&mut self, desk: &mut Desk) {
        match self.phase {
            Phase::Starting => self.end_start(desk),
            Phase::Analysing(since) => self.end_analysis(desk, since),
            _ => {}
        }
    }
}
