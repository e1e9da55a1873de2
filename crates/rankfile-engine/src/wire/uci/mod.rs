//! The Universal Chess Interface.

mod text;

use std::time::{Duration, Instant};

use super::desk::Desk;
use super::report::Words;
use super::session::Dialect;
use super::{Answer, Command, Opponent, Report, Request, Root, Settings};
use crate::{Error, Result, Value};

const ANALYSE_MODE: &str = "UCI_AnalyseMode";
const OPPONENT: &str = "UCI_Opponent";

#[derive(Default)]
pub(super) struct Uci {
    phase: Phase,
    /// The last search, or the one that is pondered on.
    request: Option<Request>,
    /// The options for its rules, until they are sent.
    rules: Vec<(String, Value)>,
    game: Option<u64>,
    is_stopped: bool,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Idle,
    Starting,
    Pinging,
    /// Waits for `readyok` before a search.
    Readying,
    Searching(Instant),
    /// Idle after a search that took so long.
    Answered(Duration),
    Pondering,
}

fn set(desk: &mut Desk, changes: impl IntoIterator<Item = (String, Value)>) {
    for (name, value) in changes {
        match value {
            Value::None => desk.say(format_args!("setoption name {name}")),
            _ => desk.say(format_args!("setoption name {name} value {value}")),
        }
    }
}

fn set_if_changed(desk: &mut Desk, mut values: Vec<(String, Value)>) {
    values.retain(|(name, value)| desk.settings.change(name, value));
    set(desk, values);
}

/// The value of an option that an engine may lack as long as the value is the usual one.
fn managed(
    settings: &Settings,
    name: &str,
    value: impl Into<Value>,
    is_usual: bool,
    feature: impl FnOnce() -> String,
) -> Result<Option<(String, Value)>> {
    match settings.fit(name, &value.into()) {
        Err(_) if is_usual => Ok(None),
        fitted => fitted.map(Some).map_err(|_| Error::unsupported(feature())),
    }
}

fn rules_of(settings: &Settings, root: &Root) -> Result<Vec<(String, Value)>> {
    let variant = managed(settings, "UCI_Variant", &*root.variant, root.is_chess(), || {
        format!("the variant {}", root.variant)
    });
    // Fairy-Stockfish does not say which variants it has loaded from a file.
    let has_file = (settings.option("VariantPath")).is_some_and(|path| {
        settings.current.get(&path.name).is_some_and(|now| *now != path.default)
    });
    let variant = variant.or_else(|unknown| {
        has_file.then(|| Some(("UCI_Variant".into(), root.variant.as_str().into()))).ok_or(unknown)
    });
    let is_960 = root.is_chess960;
    let castling = managed(settings, "UCI_Chess960", is_960, !is_960, || "Chess960".into());
    Ok(variant?.into_iter().chain(castling?).collect())
}

fn opponent_option(settings: &Settings, opponent: Option<&Opponent>) -> Option<(String, Value)> {
    settings.fit(OPPONENT, &text::opponent(opponent?)?.into()).ok()
}

impl Uci {
    fn prepare(&mut self, desk: &mut Desk, request: Request) -> Result<()> {
        let settings = &desk.settings;
        let mut options = settings.fit_all(&request.options)?;
        options.extend(opponent_option(settings, request.opponent.as_ref()));
        self.rules = rules_of(settings, &request.root)?;

        let mut modes = Vec::new();
        let is_given = |(name, _): &(String, Value)| name.eq_ignore_ascii_case(ANALYSE_MODE);
        if settings.target.get(ANALYSE_MODE).is_none() && !options.iter().any(is_given) {
            modes.extend(settings.fit(ANALYSE_MODE, &request.is_analysis.into()));
        }
        modes.extend(settings.fit("Ponder", &request.ponders.into()));
        modes.extend(managed(settings, "MultiPV", request.lines, request.lines == 1, || {
            format!("{} lines at once (MultiPV)", request.lines)
        })?);
        set_if_changed(desk, modes);

        // An engine forgets its opponent with the game, so the name follows `ucinewgame`.
        let (opponent, others): (Vec<_>, Vec<_>) = (desk.settings.switch_to(&options).into_iter())
            .partition(|(name, _)| name.eq_ignore_ascii_case(OPPONENT));
        set(desk, others);
        let is_new_game =
            self.game.replace(request.game) != Some(request.game) || !opponent.is_empty();
        if is_new_game {
            desk.say("ucinewgame");
            let named = desk.settings.current.get(OPPONENT).filter(|&name| *name != "".into());
            let is_own = |name: &&Value| {
                desk.settings.option(OPPONENT).is_some_and(|it| it.default() != *name)
            };
            let named = named.filter(is_own).map(|name| (OPPONENT.into(), name.clone()));
            set(desk, opponent.into_iter().next().or(named));
        }

        let must_wait = is_new_game || request.syncs;
        (self.request, self.is_stopped) = (Some(request), false);
        if must_wait {
            self.ask_ready(desk, Phase::Readying);
        } else {
            self.go(desk);
        }
        Ok(())
    }

    fn ask_ready(&mut self, desk: &mut Desk, phase: Phase) {
        desk.say("isready");
        desk.expect("readyok");
        self.phase = phase;
    }

    fn go(&mut self, desk: &mut Desk) {
        let Some(request) = &self.request else { return };
        set_if_changed(desk, std::mem::take(&mut self.rules));
        desk.say(text::Position(&request.root));
        desk.say(text::Go { request, ponders: false });
        desk.search_starts(request);
        self.phase = Phase::Searching(Instant::now());
        if std::mem::take(&mut self.is_stopped) {
            self.stop(desk);
        }
    }

    fn answer(&mut self, desk: &mut Desk, mut words: Words<'_>, since: Instant) {
        let best = Some(words.next().unwrap_or_default().into());
        let ponder = words.skip_while(|&word| word != "ponder").nth(1).map(Into::into);
        let (elapsed, was_stopped) = (since.elapsed(), self.is_stopped);
        self.phase = Phase::Answered(elapsed);
        desk.finish(Ok(Answer { best, ponder, was_stopped, elapsed, ..Answer::default() }));
    }
}

impl Dialect for Uci {
    fn begin(&mut self, desk: &mut Desk, command: Command) -> Result<()> {
        self.phase = Phase::Idle;
        match command {
            Command::Start => {
                desk.say("uci");
                desk.expect("uciok");
                self.phase = Phase::Starting;
            }
            Command::Ping => self.ask_ready(desk, Phase::Pinging),
            Command::Search(request) => self.prepare(desk, *request)?,
            Command::Configure(options) => {
                let options = desk.settings.fit_all(&options)?;
                desk.settings.keep(&options);
                let mut changes = desk.settings.switch_to(&options);
                if let Some(index) = changes.iter().position(|(name, _)| name == OPPONENT) {
                    changes.remove(index);
                    self.game = None;
                }
                set(desk, changes);
                desk.done();
            }
            Command::Introduce(opponent, _) => {
                let option = opponent_option(&desk.settings, opponent.as_ref());
                desk.settings.keep(option.as_slice());
                desk.done();
            }
            Command::Settle | Command::Result(..) => desk.done(),
        }
        Ok(())
    }

    fn hear(&mut self, desk: &mut Desk, line: &str) {
        let mut words = Words(line);
        match (self.phase, words.next().unwrap_or_default()) {
            (Phase::Searching(_), "info") => desk.file(Report::from_uci(words.0), words.0),
            (Phase::Searching(since), "bestmove") => self.answer(desk, words, since),
            (Phase::Readying, "readyok") => self.go(desk),
            (Phase::Starting, "id") => {
                let key = words.next().unwrap_or_default();
                desk.settings.id.set(key, words.0.trim_ascii().into());
            }
            (Phase::Starting, "option") => {
                text::option(words.0).into_iter().for_each(|option| desk.settings.declare(option));
            }
            (Phase::Starting, "uciok")
            | (Phase::Pinging, "readyok")
            | (Phase::Pondering, "bestmove") => {
                self.phase = Phase::Idle;
                desk.done();
            }
            _ => {}
        }
    }

    fn stop(&mut self, desk: &mut Desk) {
        match self.phase {
            Phase::Searching(_) | Phase::Pondering if !self.is_stopped => {
                desk.say("stop");
                desk.expect("an answer to stop");
            }
            Phase::Readying => {}
            _ => return,
        }
        self.is_stopped = true;
    }

    fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Idle | Phase::Answered(_))
    }

    fn played(&mut self, desk: &mut Desk, best: Option<&str>, ponder: Option<&str>) {
        let (Phase::Answered(used), Some(request)) = (self.phase, &mut self.request) else {
            return;
        };
        let (Some(best), Some(ponder), true) = (best, ponder, request.ponders) else { return };
        request.root.push(best);
        request.root.push(ponder);
        request.limit = request.limit.map(|limit| limit.at_next_turn(request.root.turn, used));
        request.moves = None;
        desk.say(text::Position(&request.root));
        desk.say(text::Go { request, ponders: true });
        (self.phase, self.is_stopped) = (Phase::Pondering, false);
    }

    fn takes_over(&mut self, desk: &mut Desk, request: &Request) -> bool {
        let is_expected = |pondered: &Request| {
            // Clocks are always a little off, but any other limit must be the one it is under.
            let fixed = |of: &Request| of.limit.map(|it| (it.depth, it.nodes, it.time, it.mate));
            (pondered.game, &pondered.root, fixed(pondered))
                == (request.game, &request.root, fixed(request))
                && (&pondered.options, &pondered.opponent) == (&request.options, &request.opponent)
                && pondered.lines == request.lines
        };
        let is_hit = matches!(self.phase, Phase::Pondering)
            && !self.is_stopped
            && request.ponders
            && request.moves.is_none()
            && self.request.as_ref().is_some_and(is_expected);
        if is_hit {
            desk.say("ponderhit");
            desk.search_starts(request);
            (self.phase, self.request) = (Phase::Searching(Instant::now()), Some(request.clone()));
        }
        is_hit
    }
}
