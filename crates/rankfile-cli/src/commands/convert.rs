use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rankfile_draw::Layout;
use rankfile_opening::Names;
use rankfile_pgn::Exporter;
use rankfile_table::{Rows, Table};

use crate::Soundness;
use crate::export::{Export, Format, Target, TextFormat};
use crate::input::collection::CollectionArgs;
use crate::input::filters::FilterArgs;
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

    /// Leave out NAGs such as $1 and !?
    #[arg(long, help_heading = "PGN output")]
    no_glyphs: bool,

    /// Add a comment with the FEN after each move
    #[arg(long, help_heading = "PGN output")]
    fen_comments: bool,

    /// Write dates and results as the standard has them
    #[arg(long, help_heading = "PGN output")]
    normalize: bool,

    /// Set the tags ECO and Opening from the moves
    #[arg(long, help_heading = "PGN output")]
    classify: bool,

    /// Lay out each game's first position, six to a page, with the moves as solutions at the end;
    /// FILE may also be a .epd, a .fen, or a .csv such as Lichess's puzzles
    #[arg(long, help_heading = "Pages")]
    sheet: bool,

    /// The page's title [default: the name of -o]
    #[arg(long, value_name = "TEXT", help_heading = "Pages")]
    title: Option<String>,

    /// What the table has a row for [default: games]
    #[arg(long, value_name = "KIND", help_heading = "Tables")]
    rows: Option<RowKind>,

    /// These columns, in this order; an unknown name lists them all
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Tables")]
    columns: Option<Vec<String>>,

    /// Do not replay the moves unless a column needs them: faster, and blind to their faults
    #[arg(long, help_heading = "Tables")]
    no_check_moves: bool,

    #[command(flatten)]
    filters: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum RowKind {
    Games,
    Moves,
}

const EXAMPLES: &str = "\
Examples:
  rankfile convert club/*.pgn -o clean.pgn --rejects faulty.pgn
  rankfile convert games.pgn --no-comments --no-variations --keep-tags White,Black,Result
  rankfile convert games.pgn.zst --to uci
  rankfile convert games.pgn.zst --min-elo 2200 -o games.parquet
  rankfile convert games.pgn --rows moves --columns game,ply,san,clock -o moves.csv
  rankfile convert lesson.pgn -o lesson.html
  rankfile convert puzzles.pgn --sheet -o puzzles.html
  rankfile convert games.pgn --split 1000 -o part.pgn";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let export = Export {
        collection: &args.collection,
        filters: &args.filters,
        target: args.target()?,
        output: args.output.as_deref(),
        rejects: args.rejects.as_deref(),
        split: args.split,
    };
    if let Target::Page(Layout::Sheet, _, title) = &export.target
        && export.has_lists()
    {
        return export.write_sheet_of_lists(title);
    }
    let totals = export.run(threads)?;
    if totals.left_out + totals.salvaged + totals.warnings > 0 {
        let cuts = if totals.salvaged > 0 {
            format!("{} cut out, ", count(totals.salvaged, "fault"))
        } else {
            "".into()
        };
        report::note(format_args!(
            "{} written, {} left out, {cuts}{}; `rankfile check` shows each",
            count(totals.games, "game"),
            totals.left_out,
            count(totals.warnings, "warning")
        ));
    }
    Ok(totals.into())
}

impl Args {
    fn target(&self) -> Result<Target> {
        let format = self.to.map_or_else(|| Format::of_file(self.output.as_deref()), Ok)?;
        ensure!(
            !self.fen_comments || format == Format::Pgn,
            "--fen-comments needs PGN output; --to fen writes the positions alone"
        );
        ensure!(
            format == Format::Html || !(self.sheet || self.title.is_some()),
            "--sheet and --title need a page: -o FILE.html"
        );
        if matches!(format, Format::Csv | Format::Parquet) {
            ensure!(self.keep_tags.is_none(), "a table takes --columns in place of --keep-tags");
        } else {
            ensure!(
                self.rows.is_none() && self.columns.is_none() && !self.no_check_moves,
                "--rows, --columns and --no-check-moves need a table: --to csv or --to parquet"
            );
        }
        let kept_tags: Option<Vec<String>> = self
            .keep_tags
            .as_ref()
            .map(|names| names.iter().map(|name| name.trim().into()).collect());
        let names = self.filters.own_names()?;
        Ok(match format {
            Format::Pgn | Format::Html => {
                let exporter = Exporter::new()
                    .comments(!self.no_comments)
                    .variations(!self.no_variations)
                    .glyphs(!self.no_glyphs)
                    .fen_comments(self.fen_comments)
                    .normalize(self.normalize);
                let names =
                    self.classify.then(|| names.unwrap_or_else(|| Arc::new(Names::built_in())));
                let exporter = names.into_iter().fold(exporter, Exporter::classify);
                let exporter = kept_tags.into_iter().fold(exporter, Exporter::keep_tags);
                if format == Format::Pgn {
                    return Ok(Target::Text(TextFormat::Pgn(exporter)));
                }
                let stem = self.output.as_deref().and_then(Path::file_stem);
                let name = stem.map_or("Games".into(), |stem| stem.to_string_lossy().into_owned());
                let layout = if self.sheet { Layout::Sheet } else { Layout::Games };
                Target::Page(layout, exporter, self.title.clone().unwrap_or(name))
            }
            Format::Uci => Target::Text(TextFormat::Uci),
            Format::Fen => Target::Text(TextFormat::Fen),
            Format::Epd => Target::Text(TextFormat::Epd),
            Format::Jsonl => Target::Text(TextFormat::Jsonl(kept_tags)),
            Format::Csv => Target::Csv(names.into_iter().fold(self.table()?, Table::classifier)),
            Format::Parquet => {
                Target::Parquet(names.into_iter().fold(self.table()?, Table::classifier))
            }
        })
    }

    fn table(&self) -> Result<Table> {
        let rows = if self.rows == Some(RowKind::Moves) { Rows::Moves } else { Rows::Games };
        let table = Table::new(rows).check_moves(!self.no_check_moves);
        self.columns.iter().try_fold(table, Table::columns).context("--columns")
    }
}
