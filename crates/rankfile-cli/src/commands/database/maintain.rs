//! `db remove`, `db compact`, `db info` and `db verify`.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::DecimalBytes;
use rankfile_db::{Database, Writer};
use rankfile_pgn::ReadOptions;
use serde_json::json;

use crate::Soundness;
use crate::input::filters::FilterArgs;
use crate::output::Output;
use crate::output::report::{self, count};

#[derive(clap::Args)]
#[command(after_help = REMOVE_EXAMPLES)]
pub struct RemoveArgs {
    /// The database
    #[arg(value_name = "DB")]
    database: PathBuf,

    #[command(flatten)]
    filters: FilterArgs,
}

const REMOVE_EXAMPLES: &str = "\
Examples:
  rankfile db remove my.rfdb --max-plies 5
  rankfile db remove my.rfdb --min-elo 2000 --invert

`rankfile find` with the same filters shows what would be removed.";

#[derive(clap::Args)]
pub struct CompactArgs {
    /// The database
    #[arg(value_name = "DB")]
    database: PathBuf,
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// The database
    #[arg(value_name = "DB")]
    database: PathBuf,

    /// Print a line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn print(answer: impl Display) -> Result<()> {
    let mut out = Output::stdout();
    writeln!(out, "{answer}")?;
    Ok(out.finish()?)
}

pub fn remove(args: &RemoveArgs, threads: usize) -> Result<Soundness> {
    let pipeline = args.filters.pipeline(ReadOptions::new())?;
    ensure!(
        !pipeline.filter().needs().is_nothing || pipeline.most_games().is_some(),
        "name the games to remove with a filter, such as --player NAME; to remove all, delete the folder"
    );
    let removed = Writer::open(&args.database)?.threads(threads).remove(&pipeline)?;
    report::note(format_args!("{} removed", count(removed, "game")));
    Ok(Soundness::Sound)
}

pub fn compact(args: &CompactArgs, threads: usize) -> Result<Soundness> {
    Writer::open(&args.database)?.threads(threads).compact()?;
    let info = Database::open(&args.database)?.info();
    let (games, segments) = (count(info.games, "game"), count(info.segments, "segment"));
    report::note(format_args!("{games} in {segments}, {}", DecimalBytes(info.bytes)));
    Ok(Soundness::Sound)
}

pub fn info(args: &ReportArgs) -> Result<Soundness> {
    let info = Database::open(&args.database)?.info();
    if args.json {
        return print(info.to_json()).map(|()| Soundness::Sound);
    }
    let [all, index] = [info.bytes, info.index_bytes].map(DecimalBytes);
    let mut text = format!("games     {}\n", info.games);
    if info.removed > 0 {
        text +=
            &format!("removed   {}, whose room `rankfile db compact` gives back\n", info.removed);
    }
    text += &format!("size      {all}, of which the index is {index}\n");
    text += &format!("segments  {}\nversion   {}", info.segments, info.version);
    print(text).map(|()| Soundness::Sound)
}

pub fn verify(args: &ReportArgs) -> Result<Soundness> {
    let damage = Database::verify(&args.database)?;
    damage.iter().for_each(report::error);
    if args.json {
        let files: Vec<_> = damage.iter().map(|error| error.path().display().to_string()).collect();
        print(json!({"sound": files.is_empty(), "damaged": files}))?;
    } else if damage.is_empty() {
        print("every file is sound")?;
    }
    Ok(Soundness::with_faults(damage.len() as u64))
}
