//! The `TimeControl` tag, and the time that moves took under it.

/// The first period of a time control.
#[derive(Clone)]
pub(super) struct TimeControl {
    /// The moves that must be made in it, unless it lasts to the end of the game.
    pub(super) moves: Option<i32>,
    pub(super) seconds: f64,
    pub(super) increment: f64,
}

impl TimeControl {
    /// Reads `300+2` and `40/5400+30:1800+30`, which are in seconds, a sandclock's `*180`,
    /// and `15 min. + 10 s. per move`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        // Servers write nothing else, and whole numbers are read much faster.
        if let Some((base, increment)) = text.split_once('+')
            && let (Ok(base), Ok(increment)) = (base.parse::<u32>(), increment.parse::<u32>())
            && text.bytes().filter(|&byte| byte == b'+').count() == 1
        {
            return Some(Self { moves: None, seconds: base.into(), increment: increment.into() });
        }
        let text = text.strip_prefix('*').unwrap_or(text);
        let period = text.split(':').next()?;
        let (moves, times) = match period.split_once('/') {
            Some((moves, times)) if !times.starts_with(char::is_alphabetic) => {
                (Some(moves.trim().parse::<u16>().ok()?.into()), times)
            }
            _ => (None, period),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let (seconds, rest) = duration(base)?;
        let (increment, remark) = duration(increment)?;
        // Words such as `for 40 moves, then` would change the meaning, and `1:30` is no period.
        let is_plain =
            rest.is_empty() && !remark.contains('+') && (moves.is_some() || period == text);
        is_plain.then_some(Self { moves, seconds, increment })
    }
}

/// One player's clock.
#[derive(Clone, Default)]
pub(crate) struct Clock {
    /// The present period last, and those that follow it before that.
    periods: Vec<TimeControl>,
    /// What it showed after the last move, if that is known.
    left: Option<f64>,
    moves_in_period: i32,
    has_moved: bool,
}

impl Clock {
    /// On a sandclock, what the other player takes is added, so no time is worked out.
    pub(crate) fn new(tag: &str) -> Self {
        let periods = match tag.split(':').map(TimeControl::parse).rev().collect() {
            Some(periods) if TimeControl::parse(tag).is_some() && !tag.contains('*') => periods,
            _ => Vec::new(),
        };
        Self { left: periods.last().map(|first| first.seconds), periods, ..Self::default() }
    }

    /// The seconds that a move took, if the clock shows `left` after it.
    pub(crate) fn press(&mut self, left: Option<f64>) -> Option<f64> {
        let before = std::mem::replace(&mut self.left, left);
        let is_first = !std::mem::replace(&mut self.has_moved, true);
        let period = self.periods.last_mut()?;
        // Lichess runs no clock for a first move. A player who goes berserk has half the time
        // from then on, and no increment.
        let is_berserk = is_first && left == Some(period.seconds / 2.0);
        let is_free = is_berserk || (is_first && left == before);
        if is_berserk {
            period.increment = 0.0;
        }
        let mut added = period.increment;
        self.moves_in_period += 1;
        if period.moves == Some(self.moves_in_period) {
            // The last period is repeated.
            self.periods.truncate(self.periods.len().max(2) - 1);
            (added, self.moves_in_period) = (added + self.periods.last()?.seconds, 0);
        }
        let taken = if is_free { 0.0 } else { before? + added - left? };
        // A clock that gained time was set by hand.
        Some((taken * 1000.0).round() / 1000.0 + 0.0).filter(|&taken| taken >= 0.0)
    }
}

/// The seconds of a number with its unit, if it has one, and the text after them.
fn duration(text: &str) -> Option<(f64, &str)> {
    fn split(text: &str, is_in: fn(char) -> bool) -> (&str, &str) {
        let text = text.trim();
        text.split_at(text.find(|sign| !is_in(sign)).unwrap_or(text.len()))
    }
    let (number, rest) = split(text, |sign| sign.is_ascii_digit() || sign == '.');
    let (unit, rest) = split(rest, |sign| sign.is_alphabetic() || matches!(sign, '.' | '\'' | '"'));
    let factor = match unit.trim_end_matches('.').to_ascii_lowercase().as_str() {
        "" if rest.is_empty() => 1.0,
        "s" | "sec" | "secs" | "second" | "seconds" | "\"" | "''" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" | "'" => 60.0,
        "h" | "hour" | "hours" => 3600.0,
        _ => return None,
    };
    Some((factor * number.parse::<f64>().ok().filter(|value| *value < 1e12)?, rest))
}
