//! The comments that programs for engine matches write in place of commands.

use rankfile::chess::Color;

use super::{Eval, Score, pawns, seconds};

/// What a comment such as `+0.30/15 0.5s` says, or one of fields such as `d=15, mt=500, wv=0.30`.
///
/// ```
/// use rankfile::chess::Color;
/// use rankfile_pgn::commands::{EngineComment, Score};
///
/// let comment = EngineComment::parse("+0.30/15 0.5s", Color::Black);
/// assert_eq!(comment.eval().unwrap().score(), Score::Centipawns(-30));
/// assert_eq!(comment.elapsed(), Some(0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EngineComment {
    eval: Option<Eval>,
    elapsed: Option<f64>,
}

impl EngineComment {
    /// Reads the comment after a move of `mover`'s. Any other comment says nothing.
    pub fn parse(comment: &str, mover: Color) -> Self {
        // A server's commands come first, so this passes over nearly all comments at once.
        if comment.starts_with("[%") && !comment.contains(['/', '=']) {
            return Self::default();
        }
        let comment = comment
            .rsplit_once(']')
            .filter(|_| comment.starts_with("[%"))
            .map_or(comment, |it| it.1);
        Self::of_score_and_time(comment, mover).unwrap_or_else(|| Self::of_fields(comment))
    }

    /// The evaluation, from White's side.
    pub fn eval(self) -> Option<Eval> {
        self.eval
    }

    /// The seconds that the move took.
    pub fn elapsed(self) -> Option<f64> {
        self.elapsed
    }

    fn of_score_and_time(comment: &str, mover: Color) -> Option<Self> {
        // The expected reply may come first, as in `(Nf3) +0.30/15 5`.
        let comment =
            comment.strip_prefix('(').map_or(Some(comment), |it| Some(it.split_once(')')?.1))?;
        let mut words = comment.split(',').next()?.split_ascii_whitespace();
        let first = words.next()?;
        let Some((score, depth)) = first.split_once('/') else {
            // An engine that gave no score leaves only its time.
            let elapsed = seconds(first.strip_suffix('s').filter(|time| time.contains('.'))?);
            return words.next().is_none().then_some(Self { eval: None, elapsed });
        };
        let score = match (read_score(score)?, mover) {
            (score, Color::White) => score,
            (Score::Centipawns(score), Color::Black) => Score::Centipawns(-score),
            (Score::Mate(moves), Color::Black) => Score::Mate(-moves),
        };
        let eval = Some(Eval::new(score, Some(depth.parse().ok()?)));
        let elapsed = words.next().and_then(|time| seconds(time.strip_suffix('s').unwrap_or(time)));
        Some(Self { eval, elapsed })
    }

    /// These scores are White's already.
    fn of_fields(comment: &str) -> Self {
        let field = |name: &str| {
            comment.split(',').find_map(|field| field.trim().strip_prefix(name)?.strip_prefix('='))
        };
        let Some(depth) = field("d").and_then(|depth| depth.parse().ok()) else {
            return Self::default();
        };
        let score = field("wv").or_else(|| field("ev")).and_then(read_score);
        let unit = |time: &str| if time.contains(':') { 1.0 } else { 1000.0 };
        let elapsed = field("mt").and_then(|time| Some(seconds(time)? / unit(time)));
        Self { eval: score.map(|score| Eval::new(score, Some(depth))), elapsed }
    }
}

/// Pawns with their decimals, which a date or a score such as `1/2` lacks; or a mate in so many
/// plies, as in `-M6`.
fn read_score(text: &str) -> Option<Score> {
    let Some((sign, plies)) = text.split_once('M') else {
        return pawns(text).filter(|_| text.contains('.'));
    };
    let moves = i32::from(plies.parse::<u16>().ok()?.div_ceil(2));
    match sign {
        "" | "+" => Some(Score::Mate(moves)),
        "-" => Some(Score::Mate(-moves)),
        _ => None,
    }
}
