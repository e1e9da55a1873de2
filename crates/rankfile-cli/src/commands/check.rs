use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use rankfile::chess::ChessBoard;
use rankfile_pgn::{Code, Diagnostic, Game, Severity};
use serde_json::json;

use crate::Soundness;
use crate::input::collection::{CollectionArgs, Event};
use crate::output::Output;
use crate::output::report::{self, Report, count};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Take warnings as errors
    #[arg(long)]
    strict: bool,

    /// Print a line of JSON for each diagnostic, and one with the totals
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile check games.pgn
  rankfile check --strict --json club/*.pgn
  rankfile check --language german turnier.pgn.gz";

/// After this many warnings of one code, the rest are only counted.
const MOST_LISTED: u64 = 5;
/// A batch's findings are handed over when there are this many, to bound the memory.
const MOST_HELD: usize = 256;

#[derive(Default)]
struct Findings {
    /// Each diagnostic, with its text unless it is known not to be listed.
    diagnostics: Vec<(Code, String)>,
    games: u64,
    faulty: u64,
}

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let mut out = Output::stdout();
    let is_coloured = out.is_coloured();
    let seen: BTreeMap<Code, AtomicU64> =
        Code::ALL.iter().map(|&code| (code, AtomicU64::new(0))).collect();
    let is_listed = |code: Code| {
        args.json
            || code.severity() == Severity::Error
            || seen[&code].load(Ordering::Relaxed) < MOST_LISTED
    };
    let (mut games, mut faulty, mut warnings, mut damaged) = (0, 0, 0, 0);

    args.collection.for_each_batch(
        threads,
        |file, batch, send| {
            let mut findings = Findings::default();
            for game in batch.games() {
                let diagnostics = game.check();
                findings.games += 1;
                findings.faulty += u64::from(
                    diagnostics.iter().any(|found| args.severity(found.code()) == Severity::Error),
                );
                for found in diagnostics {
                    let text = is_listed(found.code())
                        .then(|| args.describe(&file.name, &game, &found, is_coloured));
                    findings.diagnostics.push((found.code(), text.unwrap_or_default()));
                }
                if findings.diagnostics.len() >= MOST_HELD {
                    send(std::mem::take(&mut findings));
                }
            }
            send(findings);
        },
        |event| {
            match event {
                Event::Made(findings) => {
                    (games, faulty) = (games + findings.games, faulty + findings.faulty);
                    for (code, text) in findings.diagnostics {
                        warnings += u64::from(args.severity(code) == Severity::Warning);
                        if is_listed(code) {
                            writeln!(out, "{text}")?;
                        }
                        seen[&code].fetch_add(1, Ordering::Relaxed);
                    }
                }
                Event::Damaged(damage) => {
                    damaged += 1;
                    writeln!(
                        out,
                        "{}",
                        if args.json {
                            damage.to_json().to_string()
                        } else {
                            format!("error[damaged-archive]: {damage}\n")
                        }
                    )?;
                }
            }
            Ok(out.flush_if_watched()?)
        },
    )?;

    if args.json {
        writeln!(out, "{}", json!({"games": games, "faulty": faulty, "warnings": warnings}))?;
    } else {
        for (&code, seen) in seen.iter().filter(|(code, _)| code.severity() == Severity::Warning) {
            if let Some(more @ 1..) = seen.load(Ordering::Relaxed).checked_sub(MOST_LISTED) {
                writeln!(
                    out,
                    "{}[{code}]: the same in {}; --json lists them all",
                    args.severity(code),
                    count(more, "more game")
                )?;
            }
        }
        writeln!(out, "{}, {faulty} faulty, {}", count(games, "game"), count(warnings, "warning"))?;
    }
    out.finish()?;
    Ok(Soundness::with_faults(faulty + damaged))
}

impl Args {
    fn severity(&self, code: Code) -> Severity {
        if self.strict { Severity::Error } else { code.severity() }
    }

    fn describe(
        &self,
        file: &str,
        game: &Game<'_>,
        found: &Diagnostic,
        is_coloured: bool,
    ) -> String {
        let (severity, message) = (self.severity(found.code()), report::message_of(found));
        if self.json {
            let line = json!({
                "file": file,
                "game": found.game(),
                "line": found.line(),
                "column": found.column(),
                "severity": severity.to_string(),
                "code": found.code().as_str(),
                "message": message,
            });
            return line.to_string();
        }
        let mut notes = vec![report::title_of(game)];
        if let Some(position) = found
            .position()
            .filter(|_| matches!(found.code(), Code::IllegalMove | Code::AmbiguousMove))
        {
            notes.push(format!(
                "in {position}\n{}",
                ChessBoard::from(position.placement())
                    .diagram()
                    .labels(true)
                    .to_string()
                    .trim_end()
            ));
        }
        let (source, marked) = game.excerpt(found);
        let report = Report {
            severity,
            code: Some(found.code().as_str()),
            message: &message,
            origin: file,
            place: (found.line(), found.column()),
            source: &source,
            marked,
            notes,
        };
        report.render(is_coloured) + "\n"
    }
}
