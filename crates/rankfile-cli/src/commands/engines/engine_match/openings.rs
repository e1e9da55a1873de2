//! `--openings`, `--book` and `--game`.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_engine::{GameLine, Openings};
use rankfile_opening::{Book, BookErrorKind};
use rankfile_pgn::ReadOptions;
use rankfile_pgn::input::Files;
use rankfile_pgn::pipeline::{Chunk, Origin, Pipeline};

use super::Args;
use crate::Soundness;
use crate::input::collection::report_faults;
use crate::input::positions::PositionArgs;
use crate::input::{Input, name_of};
use crate::output::report;

/// The openings; or `None` if they have faults, which have been reported.
pub fn read(args: &Args) -> Result<Option<Openings>> {
    if let Some(game) = args.game.fairy() {
        return super::fairy::openings(args, &game);
    }
    let variant = (args.game.variant()).with_context(|| {
        format!("engines play chess, its variants and games by a definition, not {}", args.game)
    })?;
    let openings = match &args.openings {
        Some(path) => match read_file(path, args, variant)? {
            Some(lines) => Openings::new(lines),
            None => return Ok(None),
        },
        None if args.game.is_chess960() => Openings::chess960(),
        None => Openings::new(vec![GameLine::new(VariantPosition::start(variant))]),
    };
    let Some(path) = &args.book else { return Ok(Some(openings)) };
    ensure!(variant == Variant::Chess, "a Polyglot book has no moves for {}", args.game);
    match Book::open(path) {
        Ok(book) => Ok(Some(openings.book(book, args.book_depth.into(), args.seed))),
        Err(error) if error.kind() == BookErrorKind::Damaged => {
            report::error(format_args!("{}: {error}", path.display()));
            Ok(None)
        }
        Err(error) => Err(error).context(format!("cannot read {}", path.display())),
    }
}

fn read_file(path: &Path, args: &Args, variant: Variant) -> Result<Option<Vec<GameLine>>> {
    let (name, wanted) = (name_of(path), args.games.div_ceil(2));
    let (mut lines, mut finished) = (Vec::new(), 0);
    // A file may have millions of lines. Those that the match cannot reach are checked, not kept.
    let mut add = |line: GameLine, place: u64| {
        if let Some(outcome) = line.positions().last().and_then(|end| end.outcome()) {
            report::error(format_args!("{name}:{place}: this is no opening: {outcome}"));
            finished += 1;
        } else if (lines.len() as u64) < wanted {
            lines.push(line);
        }
    };
    let soundness = if name.to_lowercase().split('.').skip(1).any(|ending| ending == "pgn") {
        let options = ReadOptions::new().variant(variant).chess960(args.game.is_chess960());
        let files = Files::new(std::iter::once((name.clone(), Ok(Input::open(path)?))), options, 1);
        let read = |game: &rankfile_pgn::Game<'_>, _: &Origin| {
            Ok((GameLine::from(&game.main_line()?), game.line()))
        };
        let totals = Pipeline::new(rankfile_pgn::Filter::new()).map(files, read, |event| {
            let found = report_faults(event).into_iter().flat_map(Chunk::into_output);
            found.for_each(|(line, place)| add(line, place));
            anyhow::Ok(ControlFlow::Continue(()))
        });
        totals?.into()
    } else {
        PositionArgs::of_file(path, args.game).for_each_chess_or_error(|input| {
            if let Ok(input) = input {
                add(GameLine::from(&input.history).chess960(input.is_chess960), input.line);
            }
            Ok(())
        })?
    };
    let is_sound = soundness == Soundness::Sound && finished == 0;
    if is_sound && lines.is_empty() {
        report::error(format_args!("{name} holds no opening"));
    }
    Ok((is_sound && !lines.is_empty()).then_some(lines))
}
