//! Threads that each read a batch in turn, work on it side by side, and deliver in order.
//!
//! No thread only reads or only writes. So two cores do twice the work, a batch stays in one
//! core's cache, and decompression on one thread overlaps parsing on the others. Spinning in place of
//! sleeping gains nothing, nor does giving each thread a half of the file.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::source::Source;
use crate::game::{Batch, Progress};

/// More threads than this would only wait for the input, and hold memory while they did.
const MOST_THREADS: usize = 32;

/// Works on `first`, which is numbered already, and then on the rest of `source`.
pub(super) fn run<R: Read + Send, T: Send, E: From<io::Error> + Send>(
    source: Source<R>,
    first: Batch,
    progress: Progress,
    threads: usize,
    work: impl Fn(&Batch, &mut dyn FnMut(T)) + Sync,
    consume: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let threads = threads.clamp(1, MOST_THREADS);
    let shared = Shared {
        input: Mutex::new(Input { source, next_turn: 1, failure: None }),
        numbering: Monitor::new(Numbering { turn: 1, progress, is_stopped: false }),
        output: Monitor::new(Output {
            consume,
            turn: 0,
            waiting: BTreeMap::new(),
            is_stopped: false,
            failure: None,
        }),
        room: threads + 2,
    };
    if first.games().len() > 0 {
        work(&first, &mut |value| shared.deliver(0, Some(value)));
    }
    shared.deliver(0, None);
    drop(first);
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let spawn =
            |_| thread::Builder::new().spawn_scoped(scope, || shared.work(&work, &mut || {})).ok();
        // Threads would cost a small file more time than all of its games do.
        let mut helpers = Some(1..threads);
        shared.work(&work, &mut || {
            helpers.take().into_iter().flatten().map_while(spawn).for_each(drop)
        });
    });
    let (output, input) = (shared.output.lock().failure.take(), lock(&shared.input).failure.take());
    output.or(input.map(E::from)).map_or(Ok(()), Err)
}

struct Shared<R, T, C, E> {
    input: Mutex<Input<R>>,
    numbering: Monitor<Numbering>,
    output: Monitor<Output<T, C, E>>,
    /// How many values may wait for their turn.
    room: usize,
}

struct Input<R> {
    source: Source<R>,
    next_turn: u64,
    failure: Option<io::Error>,
}

/// A batch's games are numbered after it is framed, and after every earlier batch is.
struct Numbering {
    turn: u64,
    progress: Progress,
    is_stopped: bool,
}

struct Output<T, C, E> {
    consume: C,
    turn: u64,
    /// The values of later batches. `None` marks a batch's end.
    waiting: BTreeMap<u64, Vec<Option<T>>>,
    is_stopped: bool,
    failure: Option<E>,
}

impl<R: Read, T, C: FnMut(T) -> Result<(), E>, E> Shared<R, T, C, E> {
    /// `on_more` is called whenever some input is left after a batch.
    fn work(&self, work: &impl Fn(&Batch, &mut dyn FnMut(T)), on_more: &mut dyn FnMut()) {
        let _guard = OnPanic(|| self.stop());
        let mut batch = Batch::new(lock(&self.input).source.options);
        loop {
            let mut input = lock(&self.input);
            match input.source.next(&mut batch) {
                Ok(true) => {}
                Ok(false) => return,
                Err(failure) => return input.failure = Some(failure),
            }
            if input.source.has_more() {
                on_more();
            }
            let turn = input.next_turn;
            input.next_turn += 1;
            // While one thread has a huge game, the others get none, which bounds the memory.
            let exclusive =
                (batch.filled > (1 << 20) + 2 * batch.options.batch_bytes).then_some(input);

            batch.frame();
            let mut numbering = self
                .numbering
                .wait_while(|numbering| numbering.turn != turn && !numbering.is_stopped);
            if numbering.is_stopped {
                return;
            }
            batch.number(&mut numbering.progress);
            numbering.turn += 1;
            drop(numbering);
            self.numbering.changed.notify_all();

            work(&batch, &mut |value| self.deliver(turn, Some(value)));
            self.deliver(turn, None);
            if exclusive.is_some() {
                batch = Batch::new(batch.options);
            }
        }
    }

    /// Hands over a value of the batch `turn`, or with `None` its end.
    fn deliver(&self, turn: u64, value: Option<T>) {
        let mut output = self.output.wait_while(|output| {
            let waiting = output.waiting.values().flatten().flatten().count();
            value.is_some() && output.turn != turn && waiting >= self.room && !output.is_stopped
        });
        if output.is_stopped {
            return;
        }
        let output = &mut *output;
        output.waiting.entry(turn).or_default().push(value);
        while let Some(values) = output.waiting.remove(&output.turn) {
            for value in values {
                match value.map(&mut output.consume) {
                    None => output.turn += 1,
                    Some(Ok(())) => {}
                    Some(Err(failure)) => {
                        (output.failure, output.is_stopped) = (Some(failure), true);
                        return self.stop_reading();
                    }
                }
            }
        }
        self.output.changed.notify_all();
    }

    fn stop(&self) {
        self.output.lock().is_stopped = true;
        self.stop_reading();
    }

    fn stop_reading(&self) {
        self.numbering.lock().is_stopped = true;
        self.numbering.changed.notify_all();
        self.output.changed.notify_all();
    }
}

/// A value that threads lock and wait on.
struct Monitor<T> {
    value: Mutex<T>,
    changed: Condvar,
}

impl<T> Monitor<T> {
    fn new(value: T) -> Self {
        Self { value: Mutex::new(value), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        lock(&self.value)
    }

    fn wait_while(&self, condition: impl FnMut(&mut T) -> bool) -> MutexGuard<'_, T> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}

/// A panic in the caller's code is passed on by the scope, so poisoning adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the other threads from waiting for one that has panicked.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.0)();
        }
    }
}
