use std::path::PathBuf;

use anyhow::{Result, ensure};
use rankfile_db::{Stage, Writer};

use crate::Soundness;
use crate::export::Rejects;
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
use crate::output::report::{self, count};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The database: a folder, named NAME.rfdb by custom
    #[arg(value_name = "DB")]
    database: PathBuf,

    #[command(flatten)]
    collection: CollectionArgs,

    /// Leave out copies of games that are there already, or that come earlier
    #[arg(long)]
    dedupe: bool,

    /// Write the faulty games to this file, byte for byte
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,

    /// Print what became of the games as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile db import my.rfdb masters.pgn.zst
  rankfile db import my.rfdb weekly/ --dedupe
  rankfile db import strong.rfdb lichess.pgn.zst --min-elo 2200";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let (path, options) = (&args.database, args.collection.options()?);
    let pipeline = args.filters.pipeline(options)?.keep_rejects(args.rejects.is_some());
    for input in args.collection.paths()?.iter().filter(|input| input.is_dir()) {
        let is_same = same_file::is_same_file(input, path).unwrap_or(false);
        ensure!(!is_same, "will not import {} into itself", path.display());
    }
    args.collection.to_read_once()?;
    let mut outputs = args.collection.outputs_sparing([path])?;
    let mut writer = Writer::create(path)?.threads(threads);
    let mut rejects = Rejects::open(&mut outputs, args.rejects.as_deref())?;

    let inputs = args.collection.to_read_twice()?;
    let (digests, progress) = (inputs.digests()?, inputs.progress());
    let stage = Stage::new(path).options(options).pipeline(pipeline).threads(threads);
    let (staged, totals) = stage.read(&digests, inputs.each(&progress), |chunk| {
        chunk.faults().for_each(report::game_fault);
        rejects.write(chunk)
    })?;
    drop(progress);
    rejects.finish(&totals)?;
    // What holds no game at all was a mistake, and leaves no empty database behind.
    let is_mistake = totals.games == 0 && totals.left_out > 0;
    let imported =
        if is_mistake { Default::default() } else { writer.commit(vec![staged], args.dedupe)? };
    outputs.commit()?;

    let rankfile_db::Imported { added, known, duplicates, .. } = imported;
    if args.json {
        let faulty = totals.left_out;
        super::maintain::print(
            serde_json::json!({"added": added, "known": known, "duplicates": duplicates, "faulty": faulty}),
        )?;
    } else {
        let others = [
            (known, "imported before"),
            (duplicates, "left out as copies"),
            (totals.left_out, "left out as faulty"),
        ];
        let others = others.iter().filter(|(games, _)| *games > 0);
        let others: String = others.map(|(games, fate)| format!(", {games} {fate}")).collect();
        report::note(format_args!("{} added{others}", count(added, "game")));
    }
    Ok(totals.into())
}
