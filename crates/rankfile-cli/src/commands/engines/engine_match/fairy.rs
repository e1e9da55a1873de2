//! `--openings` for a game by a definition.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use rankfile::fairy::{FairyGame, FairyHistory};
use rankfile_engine::Openings;
use rankfile_pgn::input::Files;
use rankfile_pgn::pipeline::{Chunk, Origin, Pipeline};
use rankfile_pgn::{Filter, Game};

use super::Args;
use crate::Soundness;
use crate::input::collection::report_faults;
use crate::input::positions::PositionArgs;
use crate::input::{Input, definitions, name_of};
use crate::output::{Output, report};

/// The openings; or `None` if they have faults, which have been reported.
pub fn openings(args: &Args, game: &FairyGame) -> Result<Option<Openings>> {
    ensure!(args.book.is_none(), "a Polyglot book has no moves for {}", args.game);
    let Some(path) = &args.openings else {
        return Ok(Some(Openings::fairy(vec![FairyHistory::new(game.start())])));
    };
    let (name, mut lines, mut count, mut faults) = (name_of(path), Vec::new(), 0, 0);
    let soundness = read(args, path, |line| {
        count += 1;
        let fault = match line.filter(|line| line.start().game() == game) {
            None => format!("it is not of {}", args.game),
            Some(line) => match line.outcome() {
                Some(outcome) => outcome.to_string(),
                // Those that the match cannot reach are checked, not kept.
                None => return lines.extend((count <= args.games.div_ceil(2)).then_some(line)),
            },
        };
        report::error(format_args!("{name}: number {count} is no opening: {fault}"));
        faults += 1;
    })?;
    if soundness == Soundness::Sound && count == 0 {
        report::error(format_args!("{name} holds no opening"));
    }
    Ok((soundness == Soundness::Sound && faults == 0 && count > 0).then(|| Openings::fairy(lines)))
}

/// Gives `add` each opening of a file, or `None` for one that is of 8x8 chess.
fn read(
    args: &Args,
    path: &Path,
    mut add: impl FnMut(Option<FairyHistory>) + Send,
) -> Result<Soundness> {
    let name = name_of(path);
    if !name.to_lowercase().split('.').skip(1).any(|ending| ending == "pgn") {
        return PositionArgs::of_file(path, args.game).for_each(
            &mut Output::stdout(),
            |position, _| {
                add(position.into_game()?.fairy_history());
                Ok(())
            },
        );
    }
    let files = Files::new(
        std::iter::once((name, Ok(Input::open(path)?))),
        definitions::read_options(args.game),
        1,
    );
    let history =
        |game: &Game<'_>, _: &Origin| Ok(game.fairy_line().transpose()?.map(|line| line.history()));
    let totals = Pipeline::new(Filter::new()).map(files, history, |event| {
        report_faults(event).into_iter().flat_map(Chunk::into_output).for_each(&mut add);
        anyhow::Ok(ControlFlow::Continue(()))
    });
    Ok(totals?.into())
}
