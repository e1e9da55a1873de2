use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::{Engine, Error, ErrorKind, Launch, Result};

type Job = Box<dyn FnOnce(&mut Seat) + Send>;

/// The place of one engine, which is filled again whenever it is found empty.
pub(crate) struct Seat {
    launch: Launch,
    engine: Option<Engine>,
    cancelled: Arc<AtomicBool>,
}

impl Seat {
    pub(crate) fn new(launch: Launch, cancelled: Arc<AtomicBool>) -> Self {
        Self { launch, engine: None, cancelled }
    }

    pub(crate) fn engine(&mut self) -> Result<&mut Engine> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Error::cancelled());
        }
        let engine = match self.engine.take().filter(Engine::is_alive) {
            Some(engine) => engine,
            None => Engine::start(&self.launch, Some(self.cancelled.clone()))?,
        };
        Ok(self.engine.insert(engine))
    }

    pub(crate) fn new_game(&mut self) {
        self.engine.iter_mut().for_each(Engine::new_game);
    }

    fn attempt<T>(&mut self, work: &mut impl FnMut(&mut Engine) -> Result<T>) -> Result<T> {
        self.new_game();
        work(self.engine()?)
    }
}

/// Copies of one engine that share out work. Dropping the pool cancels what is left, and ends them.
///
/// Each piece of work gets an engine that has forgotten all before it, so that a result by depth
/// or nodes depends neither on the order nor on the number of engines. For that, a change of variant
/// starts a new process. If an engine dies, another
/// is started and tries that piece once more.
///
/// ```no_run
/// use rankfile::chess::Position;
/// use rankfile_engine::{Launch, Limit, Pool, Search};
///
/// let pool = Pool::new(&Launch::find()?, 4)?;
/// let searches = (0..960).filter_map(Position::chess960).map(|start| {
///     let search = Search::new(start, Limit::new().depth(12));
///     pool.submit(move |engine| engine.search(&search))
/// });
/// for pending in searches.collect::<Vec<_>>() {
///     println!("{:?}", pending.wait()?.score());
/// }
/// # Ok::<(), rankfile_engine::Error>(())
/// ```
#[derive(Debug)]
pub struct Pool {
    jobs: Option<Sender<Job>>,
    workers: Vec<JoinHandle<()>>,
    cancelled: Arc<AtomicBool>,
    name: String,
}

impl Pool {
    /// A pool of so many engines. One is started now, and the others when there is work for them.
    ///
    /// # Errors
    ///
    /// As for [`Launch::start`].
    pub fn new(launch: &Launch, engines: usize) -> Result<Self> {
        let (cancelled, (jobs, queue)) = (Arc::<AtomicBool>::default(), mpsc::channel::<Job>());
        let mut seats: Vec<_> =
            (0..engines.max(1)).map(|_| Seat::new(launch.clone(), cancelled.clone())).collect();
        let name = seats[0].engine()?.name().to_owned();
        let mut pool = Self { jobs: Some(jobs), workers: Vec::new(), cancelled, name };
        // The seat that was last in use is taken first, so that little work starts few engines.
        seats.reverse();
        let (count, seats) = (seats.len(), Arc::new(Mutex::new(seats)));
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..count {
            let (queue, seats) = (queue.clone(), seats.clone());
            let worker = thread::Builder::new().spawn(move || serve(&queue, &seats));
            pool.workers.push(worker.map_err(|error| {
                let message = format!("cannot start {count} engines: {error}");
                Error::new(ErrorKind::CannotStart(error.kind()), message)
            })?);
        }
        Ok(pool)
    }

    /// The name of the engine.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of engines.
    pub fn size(&self) -> usize {
        self.workers.len()
    }

    /// Queues work for the next free engine. It is skipped if its [`Pending`] is dropped first.
    pub fn submit<T: Send + 'static>(
        &self,
        mut work: impl FnMut(&mut Engine) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let ((reply, result), wanted) = (mpsc::sync_channel(1), Arc::new(()));
        let interest = Arc::downgrade(&wanted);
        let job = move |seat: &mut Seat| {
            if interest.strong_count() > 0 {
                let _ = reply.send(match seat.attempt(&mut work) {
                    Err(error) if error.kind() == ErrorKind::Died => seat.attempt(&mut work),
                    outcome => outcome,
                });
            }
        };
        // A job that cannot be queued is dropped, which reads as cancelled.
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(Box::new(job)));
        Pending { result, early: None, _wanted: wanted }
    }

    /// Kills the engines, and fails all work, queued or to come.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

fn serve(queue: &Mutex<Receiver<Job>>, seats: &Mutex<Vec<Seat>>) {
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let seats = || seats.lock().unwrap_or_else(PoisonError::into_inner);
    while let Some(job) = next() {
        let Some(mut seat) = seats().pop() else { return };
        job(&mut seat);
        seats().push(seat);
    }
    // Each worker ends one engine, so that those that are slow to quit are waited for together.
    let seat = seats().pop();
    drop(seat);
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.cancel();
        self.jobs = None;
        for worker in self.workers.drain(..) {
            // A panic in a job has been printed, and its result reads as cancelled.
            let _ = worker.join();
        }
    }
}

/// The result of work in a [`Pool`], which may be still to come.
#[derive(Debug)]
#[must_use = "work is skipped if no one waits for it"]
pub struct Pending<T> {
    result: Receiver<Result<T>>,
    early: Option<Result<T>>,
    _wanted: Arc<()>,
}

impl<T> Pending<T> {
    /// Waits up to `patience`, and returns whether [`wait`](Self::wait) would return at once.
    pub fn is_done_within(&mut self, patience: Duration) -> bool {
        if self.early.is_none() {
            self.early = match self.result.recv_timeout(patience) {
                Ok(result) => Some(result),
                Err(RecvTimeoutError::Disconnected) => Some(Err(Error::cancelled())),
                Err(RecvTimeoutError::Timeout) => None,
            };
        }
        self.early.is_some()
    }

    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.early, Some(Err(_)))
    }

    /// Waits for the result.
    ///
    /// # Errors
    ///
    /// Those of the work, and of starting an engine for it.
    pub fn wait(self) -> Result<T> {
        self.early.or_else(|| self.result.recv().ok()).unwrap_or_else(|| Err(Error::cancelled()))
    }
}
