use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rankfile_db::stats::{Statistics, Summarizer};
use rankfile_draw::Chart;
use rankfile_pgn::pipeline::Chunk;
use serde_json::Value;

use super::stats_text;
use crate::Soundness;
use crate::input::collection::{CollectionArgs, report_faults};
use crate::input::filters::FilterArgs;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// Print the table of each tournament, with its tie-breaks
    #[arg(long)]
    crosstable: bool,

    /// Draw the games and the score by year, and a player's rating, in an .svg or .png file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// List so many openings, players and opponents
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Print a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    filters: FilterArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile stats my.rfdb
  rankfile stats my.rfdb --player \"Carlsen, M\" --plot carlsen.svg
  rankfile stats my.rfdb --tag 'Event~Tata Steel' --since 2023 --crosstable

With --player, --white or --black, the games are summed up from that player's side.";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let is_png = args.plot.as_deref().map(is_png).transpose()?;
    let pipeline = args.filters.pipeline(args.collection.options()?)?;
    let (inputs, mut outputs) = (args.collection.to_read_once()?, args.collection.outputs()?);
    let plot = args.plot.as_deref().map(|path| outputs.open(Some(path))).transpose()?;
    let mut out = outputs.open(None)?;

    let summarizer = args
        .filters
        .own_names()?
        .into_iter()
        .fold(Summarizer::new(pipeline.filter()), Summarizer::classifier);
    let mut statistics = Statistics::new().top(args.top).crosstable(args.crosstable);
    let totals = match inputs.database(threads) {
        Some(database) => pipeline.map(
            database.games(pipeline.filter()).main_lines_only(),
            |game, _| summarizer.summarize(game),
            |event| {
                let games = report_faults(event).into_iter().flat_map(Chunk::into_output);
                games.for_each(|game| statistics.add(game));
                anyhow::Ok(ControlFlow::Continue(()))
            },
        ),
        None => inputs.for_each_game(
            &pipeline,
            threads,
            |game, _| summarizer.summarize(game),
            |game| {
                statistics.add(game);
                Ok(ControlFlow::Continue(()))
            },
        ),
    }?;

    let json = statistics.to_json();
    if args.json { writeln!(out, "{json}") } else { stats_text::write(&json, &mut out) }?;
    out.finish()?;
    if let Some(mut plot) = plot {
        let chart = chart(&json);
        plot.write_all(&if is_png == Some(true) { chart.to_png() } else { chart.to_svg().into() })?;
        plot.finish()?;
    }
    outputs.commit_after(&totals)?;
    Ok(totals.into())
}

fn is_png(path: &Path) -> Result<bool> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" || ending == "svg" => Ok(ending == "png"),
        _ => bail!("cannot write {}: a plot can be .svg or .png", path.display()),
    }
}

fn chart(all: &Value) -> Chart {
    let number = |row: &Value, name| row[name].as_f64().unwrap_or(0.0);
    let (player, mut chart) = (&all["player"], Chart::new());
    let (sums, wins, whose) = match player["names"][0]["name"].as_str() {
        Some(name) => (player, "wins", name),
        None => (all, "white", "White"),
    };
    let years = stats_text::rows(&sums["years"]);
    let when =
        |row: &Value| number(row, "year") + (row["month"].as_f64().unwrap_or(6.5) - 1.0) / 12.0;
    let ratings = stats_text::rows(&player["ratings"]);
    if !ratings.is_empty() {
        chart = chart.line(
            format!("Rating of {whose}"),
            ratings.iter().map(|row| (when(row), number(row, "rating"))),
        );
    }
    let score = |row: &Value| {
        let finished = number(row, "games") - number(row, "unfinished");
        (number(row, "year"), 100.0 * (number(row, wins) + number(row, "draws") / 2.0) / finished)
    };
    chart
        .bars("Games by year", years.iter().map(|row| (number(row, "year"), number(row, "games"))))
        .line(format!("Score of {whose} in percent"), years.iter().map(score))
}
