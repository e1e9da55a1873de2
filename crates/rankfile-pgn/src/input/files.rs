use std::io::{self, Read, Seek};
use std::ops::ControlFlow;

use super::streams::is_truncation;
use super::{Collection, ReadError};
use crate::pipeline::{Damage, Event, FileError, Origin, Source};
use crate::{Batch, Game, ReadOptions};

/// PGN files as the [`Source`] of a pipeline. They may be compressed, and their games are numbered
/// through all of them.
#[derive(Debug)]
pub struct Files<I> {
    collection: Collection,
    inputs: I,
}

impl<I> Files<I> {
    /// `inputs` gives the name of each file and opens it, when its turn has come.
    pub fn new(inputs: I, options: ReadOptions, threads: usize) -> Self {
        Self { collection: Collection::new(options, threads), inputs }
    }
}

impl<I: IntoIterator<Item = (String, io::Result<R>)>, R: Read + Seek + Send> Source for Files<I> {
    type Batch = Batch;
    type Game<'a> = Game<'a>;

    #[inline]
    fn for_each_game(batch: &Batch, mut visit: impl FnMut(&Game<'_>)) {
        batch.games().for_each(|game| visit(&game));
    }

    fn overflow(batch: &Batch) -> &[u8] {
        batch.overflow()
    }

    fn for_each_batch<T: Send, E: From<FileError> + Send>(
        mut self,
        work: impl Fn(&Origin, &Batch, &mut dyn FnMut(T)) + Sync,
        mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E> {
        for (file, input) in self.inputs {
            // Reading stops at an error, which holds how the whole work ends.
            let deliver = |made| match consume(Event::Made(made)) {
                Ok(ControlFlow::Continue(())) => Ok(()),
                end => Err(end.map(drop)),
            };
            let read = input.map_err(ReadError::Unreadable);
            match read.and_then(|input| self.collection.read(&file, input, &work, deliver)) {
                Ok(()) => {}
                Err(ReadError::Caller(end)) => return end,
                Err(ReadError::Unreadable(cause)) => return Err(FileError::new(file, cause).into()),
                Err(ReadError::Damaged { games, verified_games, cause }) => {
                    let is_truncated = is_truncation(&cause);
                    let damage = Damage { file, games, verified_games, cause, is_truncated };
                    if consume(Event::Damaged(damage))?.is_break() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
