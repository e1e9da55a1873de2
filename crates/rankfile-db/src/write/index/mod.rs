//! Makes the index of a group of new segments, in bounded memory.
//!
//! The games are replayed from their files: a sample twice for the [`Plan`], and then all of them.
//! What they are filed under is dealt into [`Heaps`], each of which is then sorted by itself.

mod filing;
mod heaps;
mod lines;
mod plan;
mod ranks;
mod sections;
mod summaries;
mod trace;

use std::path::Path;

use self::filing::Filing;
use self::heaps::Heaps;
use self::lines::Lines;
use self::plan::Plan;
use crate::Error;
use crate::error::At;
use crate::format::catalog::{Entry, Part};
use crate::format::fewest::Fewest;
use crate::format::file;
use crate::format::section::{NewSection, Spool};

/// Writes the index under the name of the first segment, and returns its size.
pub(super) fn write(folder: &Path, group: &[Entry], threads: usize) -> Result<u64, Error> {
    let lines = Lines { folder, group, threads };
    let plan = Plan::new(&lines)?;
    let [mut postings, mut visits] = [(); 2].map(|()| Heaps::new(folder, lines.rows()));
    let (mut fewest, mut diagrams) = (Spool::of_numbers(folder, 2 * Fewest::HALF), Vec::new());
    let mut facts = Vec::with_capacity(lines.rows() as usize);
    lines.for_each(
        |lines| Filing::of(lines, &plan),
        |filing: Filing| {
            postings.extend(&filing.postings)?;
            visits.extend(&filing.visits)?;
            facts.extend(filing.facts);
            diagrams.extend(filing.diagrams);
            fewest.extend(filing.fewest.into_iter().map(u64::from))
        },
    )?;
    let [summaries, summary_offsets, lists] =
        sections::summarize(&lines, &plan, visits, facts).at(folder)?;
    let [crowded, common] = plan.into_sections();
    let [bucket_offsets, postings] = sections::pack_postings(&lines, postings).at(folder)?;
    // In the order that `Index::open` takes them.
    let sections = vec![
        crowded,
        common,
        summaries,
        summary_offsets,
        lists,
        bucket_offsets,
        postings,
        fewest.finish().at(folder)?,
        NewSection::of_numbers(diagrams.iter().map(|&row| row.into())),
    ];
    file::write(&group[0].path(folder, Part::Index), group[0].index_seed(), sections)
}
