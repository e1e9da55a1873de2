mod format;
mod parcel;
mod parts;

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rankfile_pgn::{ExportError, Exporter};

use self::format::Format;
use self::parcel::Packer;
use self::parts::Parts;
use crate::Soundness;
use crate::input::collection::{CollectionArgs, Event};
use crate::output::Outputs;
use crate::output::report::{self, count};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// The format to write [default: by the ending of -o, or pgn]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// Write to this file, compressed if it ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the faulty games to this file, byte for byte
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,

    /// Put N games in each file: -o out.pgn gives out-0001.pgn, out-0002.pgn and so on
    #[arg(long, value_name = "N", requires = "output")]
    split: Option<NonZeroU64>,

    /// Keep only these tags, and those that the moves need: FEN, SetUp and Variant
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    keep_tags: Option<Vec<String>>,

    /// Leave out comments
    #[arg(long, help_heading = "PGN output")]
    no_comments: bool,

    /// Leave out variations
    #[arg(long, help_heading = "PGN output")]
    no_variations: bool,

    /// Leave out glyphs such as $1 and !?
    #[arg(long, help_heading = "PGN output")]
    no_glyphs: bool,

    /// Add a comment with the FEN after each move
    #[arg(long, help_heading = "PGN output")]
    fen_comments: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile convert club/*.pgn -o clean.pgn --rejects faulty.pgn
  rankfile convert games.pgn --no-comments --no-variations --keep-tags White,Black,Result
  rankfile convert games.pgn.zst --to uci
  rankfile convert games.pgn --split 1000 -o part.pgn";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let format = args.to.map_or_else(|| Format::of_file(args.output.as_deref()), Ok)?;
    ensure!(
        !args.fen_comments || format == Format::Pgn,
        "--fen-comments needs PGN output; --to fen writes the positions alone"
    );
    let kept_tags: Option<Vec<_>> =
        args.keep_tags.as_ref().map(|names| names.iter().map(|name| name.trim()).collect());
    let mut exporter = Exporter::new()
        .comments(!args.no_comments)
        .variations(!args.no_variations)
        .glyphs(!args.no_glyphs)
        .fen_comments(args.fen_comments);
    if let Some(names) = &kept_tags {
        exporter = exporter.keep_tags(names.iter().copied());
    }

    let mut outputs = Outputs::new(&args.collection.files);
    let mut rejects = args.rejects.as_deref().map(|path| outputs.open(Some(path))).transpose()?;
    let mut parts = Parts::new(outputs, args.output.as_deref(), args.split)?;
    let keeps_rejects = rejects.is_some();
    let (mut written, mut faulty, mut warnings, mut damaged) = (0, 0, 0, 0);

    args.collection.for_each_batch(
        threads,
        |origin, batch, send| {
            let mut packer = Packer::new(send, keeps_rejects);
            packer.continue_reject(batch.overflow());
            for game in batch.games() {
                match format.write(&game, origin, &exporter, kept_tags.as_deref(), &mut packer) {
                    Ok(warnings) => packer.end_game(warnings),
                    Err(ExportError::Faulty(fault)) => {
                        packer.reject(report::one_line(&origin.name, &game, &fault), game.bytes())
                    }
                    Err(ExportError::Io(_)) => unreachable!("a packer takes whatever is written"),
                }
            }
            packer.finish();
        },
        |event| {
            match event {
                Event::Made(parcel) => {
                    parts.write(&parcel.text, &parcel.game_ends)?;
                    parcel.faults.iter().for_each(report::note);
                    if let Some(rejects) = &mut rejects {
                        // Each reject starts with the blank line that parts it from the one before.
                        let is_first = faulty == 0 && !parcel.faults.is_empty();
                        rejects.write_all(if is_first {
                            parcel.rejects.trim_ascii_start()
                        } else {
                            &parcel.rejects
                        })?;
                    }
                    written += parcel.game_ends.len() as u64;
                    faulty += parcel.faults.len() as u64;
                    warnings += parcel.warnings;
                }
                Event::Damaged(damage) => {
                    damaged += 1;
                    report::error(damage);
                }
            }
            Ok(())
        },
    )?;

    if let Some(mut rejects) = rejects {
        rejects.write_all(if faulty > 0 { b"\n" } else { b"" })?;
        rejects.finish()?;
    }
    parts.finish()?;
    if faulty + warnings > 0 {
        let hint = "`rankfile check` shows each";
        report::note(format_args!(
            "{} written, {faulty} left out, {}; {hint}",
            count(written, "game"),
            count(warnings, "warning")
        ));
    }
    Ok(Soundness::with_faults(faulty + damaged))
}
