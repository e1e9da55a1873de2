//! Work that threads share, with its results in order.

use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;
use std::thread;

/// More threads than this would only hold memory.
const MOST_THREADS: usize = 32;

/// Calls `work` for each of `0..tasks` on any thread, and gives what it sends to `consume`, in
/// order and on this thread, until that breaks.
pub(crate) fn in_order<T: Send, B>(
    tasks: usize,
    threads: usize,
    work: impl Fn(usize, &mut dyn FnMut(T)) + Sync,
    mut consume: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let threads = threads.min(tasks).min(MOST_THREADS);
    thread::scope(|scope| {
        let work = &work;
        let spawn = |first| {
            // `None` ends a task.
            let (sender, receiver) = sync_channel(8);
            let serve = move || {
                (first..tasks).step_by(threads).all(|task| {
                    work(task, &mut |made| drop(sender.send(Some(made))));
                    sender.send(None).is_ok()
                })
            };
            thread::Builder::new().spawn_scoped(scope, serve).ok().map(|_| receiver)
        };
        let helpers: Vec<_> = (0..threads).filter(|_| threads > 1).map(spawn).collect();
        (0..tasks).try_for_each(|task| match helpers.get(task % threads) {
            Some(Some(helper)) => helper.iter().map_while(|made| made).try_for_each(&mut consume),
            // There is one thread, or the system has refused another.
            _ => {
                let mut flow = ControlFlow::Continue(());
                work(task, &mut |made| {
                    if flow.is_continue() {
                        flow = consume(made);
                    }
                });
                flow
            }
        })
    })
}

/// Gives `work(0)`, `work(1)` and so on to `consume`.
pub(crate) fn for_each<T: Send>(
    tasks: usize,
    threads: usize,
    work: impl Fn(usize) -> T + Sync,
    mut consume: impl FnMut(T),
) {
    let consume = |made| {
        consume(made);
        ControlFlow::<()>::Continue(())
    };
    let _ = in_order(tasks, threads, |task, send| send(work(task)), consume);
}

/// The same for work that can fail, up to the first failure.
pub(crate) fn try_for_each<T: Send, E: Send>(
    tasks: usize,
    threads: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let consume = |made: Result<T, E>| {
        made.and_then(&mut consume).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    in_order(tasks, threads, |task, send| send(work(task)), consume)
        .break_value()
        .map_or(Ok(()), Err)
}

/// Calls both functions, side by side if there are threads for it.
pub(crate) fn both<A: Send, B>(
    threads: usize,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let helper = (threads > 1).then(|| thread::Builder::new().spawn_scoped(scope, &first).ok());
        let second = second();
        let join = |helper: thread::ScopedJoinHandle<'_, A>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        (helper.flatten().map_or_else(&first, join), second)
    })
}
