//! A sheet of puzzles from lists of positions, in place of games.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use rankfile_draw::{Layout, Page};

use super::Export;
use crate::Soundness;
use crate::input::positions::PositionArgs;

/// Ends the reading of a list, which may have millions of lines.
#[derive(Debug)]
struct Enough;

impl fmt::Display for Enough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the limit is reached")
    }
}

fn is_list(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).any(|ending| ["csv", "epd", "fen"].contains(&ending))
}

impl Export<'_> {
    pub fn has_lists(&self) -> bool {
        self.collection.files.iter().any(|path| is_list(path))
    }

    pub fn write_sheet_of_lists(&self, title: &str) -> Result<Soundness> {
        let (files, pipeline) =
            (&self.collection.files, self.filters.pipeline(self.collection.options()?)?);
        ensure!(
            files.iter().all(|path| is_list(path)),
            "a sheet is made of games or of lists, not of both"
        );
        ensure!(
            pipeline.filter().needs().is_nothing && self.split.is_none() && self.rejects.is_none(),
            "a list of positions takes --limit, but no other filter, no --split and no --rejects"
        );
        let mut outputs = self.collection.outputs()?;
        let mut page = Page::new(Layout::Sheet, title, outputs.open(self.output)?)?;
        let (mut added, mut soundness) = (0, Soundness::Sound);
        for path in files {
            let read =
                PositionArgs::of_file(path, self.collection.game).for_each_exercise(|game| {
                    ensure!(pipeline.most_games().is_none_or(|most| added < most), Enough);
                    added += 1;
                    Ok(page.add(&Layout::Sheet.entry(&game))?)
                });
            match read {
                Err(error) if error.is::<Enough>() => break,
                Ok(Soundness::Sound) => {}
                other => soundness = other?,
            }
        }
        page.finish()?.finish()?;
        let has_failed = crate::output::report::has_reported_error();
        if added > 0 || !has_failed {
            outputs.commit()?;
        }
        Ok(if has_failed { Soundness::Faulty } else { soundness })
    }
}
