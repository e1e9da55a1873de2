//! What `convert` and `find` share: games are filtered, written in order, and their faults named.

mod exercises;
mod fairy;
mod format;
mod parts;
mod rejects;
mod text;

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use rankfile_pgn::Code;
use rankfile_pgn::pipeline::{Chunk, Event, Totals};
use rankfile_table::Builder;

pub use self::format::{Format, Target};
use self::parts::{Parts, Payload};
pub use self::rejects::Rejects;
pub use self::text::TextFormat;
use crate::input::collection::{CollectionArgs, report_faults};
use crate::input::filters::FilterArgs;

pub struct Export<'a> {
    pub collection: &'a CollectionArgs,
    pub filters: &'a FilterArgs,
    pub target: Target,
    pub output: Option<&'a Path>,
    pub rejects: Option<&'a Path>,
    pub split: Option<NonZeroU64>,
}

impl Export<'_> {
    pub fn run(&self, threads: usize) -> Result<Totals> {
        let pipeline =
            self.filters.pipeline(self.collection.options()?)?.keep_rejects(self.rejects.is_some());
        let mut outputs = self.collection.outputs()?;
        let rejects = Rejects::open(&mut outputs, self.rejects)?;
        let parts = Parts::new(outputs, self.output, self.split, &self.target)?;
        let mut writer = ChunkWriter { parts, rejects, has_met_no_pgn: false };

        let inputs = self.collection.to_read_once()?;
        let progress = inputs.progress();
        let files = || inputs.passing(pipeline.filter(), &progress, threads);
        let totals = match (&self.target, inputs.database(threads)) {
            (Target::Text(format), Some(database)) if format.needs_only_moves() => pipeline.run(
                database.games(pipeline.filter()).main_lines_only(),
                Vec::new,
                |game, origin, sink| {
                    Ok(format.write_stored(game, origin, pipeline.filter(), sink)?)
                },
                |event| writer.write(event),
            ),
            (Target::Text(format), _) => pipeline.run(
                files(),
                Vec::new,
                |game, origin, sink| Ok(format.write(game, origin, pipeline.filter(), sink)?),
                |event| writer.write(event),
            ),
            (Target::Page(layout, exporter, _), _) => pipeline.map(
                files(),
                |game, _| Ok(layout.entry(&exporter.transcript(game)?)),
                |event| writer.write(event),
            ),
            (Target::Csv(table) | Target::Parquet(table), _) => pipeline.run(
                files(),
                || table.builder(),
                Builder::encode,
                |event| writer.write(event),
            ),
        }?;
        drop(progress);
        writer.finish(&totals)?;
        Ok(totals)
    }
}

struct ChunkWriter<'a> {
    parts: Parts<'a>,
    rejects: Rejects,
    has_met_no_pgn: bool,
}

impl ChunkWriter<'_> {
    fn write(&mut self, event: Event<Chunk<impl Payload>>) -> Result<ControlFlow<()>> {
        if let Event::Made(chunk) = &event {
            self.parts.write(chunk)?;
            let mut codes = chunk.faults().map(|fault| fault.diagnostic().code());
            self.has_met_no_pgn |= codes.any(|code| matches!(code, Code::NotText | Code::NotPgn));
        }
        report_faults(event).map_or(Ok(()), |chunk| self.rejects.write(&chunk))?;
        Ok(ControlFlow::Continue(()))
    }

    fn finish(self, totals: &Totals) -> Result<()> {
        self.rejects.finish(totals)?;
        let outputs = self.parts.finish(totals.games)?;
        // An archive of a kind that is not read gives no game at all.
        if self.has_met_no_pgn && totals.games == 0 {
            outputs.commit_beside()
        } else {
            outputs.commit_after(totals)
        }
    }
}
