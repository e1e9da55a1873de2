mod args;
mod fairy;
mod openings;
mod record;

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
pub use args::Args;
use rankfile_engine::{MatchGame, Sprt, Standings, Termination};
use serde_json::{Value, json};

use self::record::Record;
use super::words::rounded;
use crate::Soundness;
use crate::output::terminal::printable;
use crate::output::{Output, report};

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let (contest, sprt) = (args.to_match()?.threads(threads), args.sprt()?);
    let Some(openings) = openings::read(args)? else { return Ok(Soundness::Faulty) };
    let mut record = Record::open(args)?;
    if args.repeats_its_games() {
        report::warning(
            "with no clock and no --openings or --book, most engines play the same two games over and over",
        );
    }

    let (mut out, mut failures, mut trouble) = (Output::stdout(), 0, Ok(()));
    let standings = contest.openings(openings).play(|mut game, standings| {
        trouble = record.add(&mut game).and_then(|()| {
            if args.json {
                writeln!(out, "{}", game_json(&game))?;
            } else {
                report::note(game_line(&game, standings, sprt));
            }
            Ok(out.flush()?)
        });
        if let Termination::Failure(error) = game.termination() {
            let loser = if game.winner() == Some(rankfile::chess::Color::White) {
                "Black"
            } else {
                "White"
            };
            report::error(format_args!("game {}, {}: {error}", game.number(), tag(&game, loser)));
            failures += 1;
        }
        if trouble.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    trouble?;

    let is_pgn_shown = record.finish()?;
    if args.json {
        writeln!(out, "{}", standings_json(&standings, sprt))?;
    } else if is_pgn_shown {
        report::note(summary(&standings, sprt));
    } else {
        writeln!(out, "{}", printable(&summary(&standings, sprt)))?;
    }
    out.finish()?;
    Ok(Soundness::with_faults(failures))
}

fn tag<'a>(game: &'a MatchGame, name: &str) -> &'a str {
    game.tag(name).unwrap_or("?")
}

fn game_json(game: &MatchGame) -> Value {
    json!({
        "game": game.number(),
        "white": tag(game, "White"),
        "black": tag(game, "Black"),
        "result": game.result().as_str(),
        "reason": game.termination().to_string(),
        "plies": game.plies(),
    })
}

fn standings_json(standings: &Standings, sprt: Option<Sprt>) -> Value {
    let pairs = standings.pairs();
    json!({
        "games": standings.games(),
        "wins": standings.wins(),
        "draws": standings.draws(),
        "losses": standings.losses(),
        "pairs": pairs.counts(),
        "elo": rounded(pairs.elo(), 2),
        "error": rounded(pairs.error(), 2),
        "llr": rounded(sprt.map(|sprt| sprt.llr(pairs)), 3),
        "normalized_elo": rounded(pairs.normalized_elo(), 2),
        "accepted": sprt.and_then(|sprt| sprt.accepted(pairs)).map(|is_upper| if is_upper { "H1" } else { "H0" }),
    })
}

fn tally(standings: &Standings) -> String {
    format!("+{} ={} -{}", standings.wins(), standings.draws(), standings.losses())
}

fn game_line(game: &MatchGame, standings: &Standings, sprt: Option<Sprt>) -> String {
    let (number, white, black) = (game.number(), tag(game, "White"), tag(game, "Black"));
    let (result, reason) = (game.result(), game.termination().to_string().replace('-', " "));
    let llr =
        sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(standings.pairs()))).unwrap_or_default();
    format!("game {number}: {white} - {black} {result} ({reason}); {}{llr}", tally(standings))
}

fn summary(standings: &Standings, sprt: Option<Sprt>) -> String {
    let ([first, second], pairs) = (standings.names(), standings.pairs());
    let mut lines = vec![
        format!(
            "{first} against {second}: {} in {}",
            tally(standings),
            report::count(standings.games(), "game")
        ),
        format!(
            "Pairs that scored 0, 0.5, 1, 1.5 and 2: {}",
            pairs.counts().map(|it| it.to_string()).join(", ")
        ),
        match (pairs.elo(), pairs.error()) {
            // With no spread among the pairs, the formula claims a certainty that is not there.
            (Some(elo), Some(error)) if error > 0.0 => format!("Elo {elo:+.1} ± {error:.1} (95%)"),
            (Some(elo), _) => {
                format!("Elo {elo:+.1}, from too few different results to say how surely")
            }
            (None, _) => {
                "Elo cannot be estimated without a pair, or from only wins or only losses".into()
            }
        },
    ];
    lines.extend(sprt.map(|sprt| {
        let verdict = match sprt.accepted(pairs) {
            Some(true) => "H1, the upper bound, is accepted",
            Some(false) => "H0, the lower bound, is accepted",
            None => "undecided",
        };
        format!("SPRT: LLR {:.2} within ±{:.2}; {verdict}", sprt.llr(pairs), Sprt::THRESHOLD)
    }));
    lines.join("\n")
}
