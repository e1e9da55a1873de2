//! What `convert` and `find` share: games are filtered, written in order, and their faults named.

mod format;
mod parcel;
mod parts;

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;

pub use self::format::{Encoding, Format};
use self::parcel::Packer;
use self::parts::Parts;
use crate::Soundness;
use crate::input::collection::{CollectionArgs, Event};
use crate::input::filters::FilterArgs;
use crate::output::verbatim::Verbatim;
use crate::output::{Outputs, report};

pub struct Export<'a> {
    pub collection: &'a CollectionArgs,
    pub filters: &'a FilterArgs,
    pub encoding: Encoding,
    pub output: Option<&'a Path>,
    pub rejects: Option<&'a Path>,
    pub split: Option<NonZeroU64>,
}

#[derive(Default)]
pub struct Totals {
    pub written: u64,
    pub faulty: u64,
    pub warnings: u64,
    damaged_files: u64,
}

impl Totals {
    pub fn soundness(&self) -> Soundness {
        Soundness::with_faults(self.faulty + self.damaged_files)
    }
}

impl Export<'_> {
    pub fn run(&self, threads: usize) -> Result<Totals> {
        let filter = self.filters.filter(self.collection.options()?)?;
        let mut outputs = Outputs::new(&self.collection.files);
        let rejects = self.rejects.map(|path| outputs.open(Some(path))).transpose()?;
        let mut rejects = rejects.map(Verbatim::new);
        let mut parts = Parts::new(outputs, self.output, self.split, &self.encoding)?;
        let mut totals = Totals::default();

        self.collection.to_read_once()?.for_each_batch(
            threads,
            |origin, batch, send| {
                let mut packer = Packer::new(send, self.rejects.is_some());
                packer.continue_reject(batch.overflow());
                for game in batch.games() {
                    let written = filter.matches(&game).and_then(|is_wanted| {
                        is_wanted
                            .then(|| self.encoding.write(&game, origin, &mut packer))
                            .transpose()
                    });
                    match written {
                        Ok(None) => {}
                        Ok(Some(warnings)) => packer.end_game(warnings),
                        Err(fault) => {
                            packer.reject(
                                report::one_line(origin.name(), &game, &fault),
                                game.bytes(),
                            );
                        }
                    }
                }
                packer.finish();
            },
            |event| {
                let mut parcel = match event {
                    Event::Made(parcel) => parcel,
                    Event::Damaged(damage) => {
                        totals.damaged_files += 1;
                        report::error(damage);
                        return Ok(ControlFlow::Continue(()));
                    }
                };
                let room = self.filters.limit.map(|limit| limit - totals.written);
                let flow = room.map_or(ControlFlow::Continue(()), |room| parcel.cut_after(room));
                parts.write(&parcel)?;
                parcel.faults.iter().for_each(|fault| report::note(&fault.message));
                if let Some(rejects) = &mut rejects {
                    if !parcel.overflow.is_empty() {
                        rejects.write_next(&parcel.overflow)?;
                    }
                    parcel.faults.iter().try_for_each(|fault| rejects.write_apart(&fault.game))?;
                }
                totals.written += parcel.games.len() as u64;
                totals.faulty += parcel.faults.len() as u64;
                totals.warnings +=
                    parcel.games.iter().map(|game| game.warnings as u64).sum::<u64>();
                Ok(flow)
            },
        )?;

        if let Some(mut rejects) = rejects {
            rejects.write_next(if totals.faulty > 0 { b"\n" } else { b"" })?;
            rejects.finish()?;
        }
        parts.finish(totals.written)?;
        Ok(totals)
    }
}
