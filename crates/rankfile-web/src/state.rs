//! What all requests share.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rankfile::any::GameName;
use rankfile::fairy::Definitions;
use rankfile_db::Explorer;
use rankfile_engine::{Engine, Launch, Limit};
use rankfile_syzygy::Tablebases;

use crate::Library;
use crate::refusal::{Refusal, Result};

#[derive(Debug)]
pub(crate) struct State {
    pub(crate) library: Arc<Library>,
    /// The files that were last dropped on the page.
    pub(crate) dropped: Recent<Library>,
    /// An explorer remembers which games pass its filter, so the last ones are kept.
    pub(crate) explorers: Recent<Explorer>,
    pub(crate) definitions: Option<&'static Definitions>,
    pub(crate) tablebases: Option<Arc<Tablebases>>,
    pub(crate) engine: Option<SharedEngine>,
}

#[derive(Debug)]
pub(crate) struct SharedEngine {
    pub(crate) launch: Launch,
    pub(crate) name: String,
    pub(crate) review_limit: Limit,
    pub(crate) running: Mutex<Engine>,
    /// How many have asked for `running`. An analysis ends when a later one waits.
    pub(crate) claims: AtomicU64,
    /// Held by the one review that is under way.
    pub(crate) reviewing: Mutex<()>,
}

impl State {
    pub(crate) fn game_name(&self, name: &str) -> Result<GameName> {
        match self.definitions.filter(|own| own.defines(name)) {
            Some(own) => Ok(GameName::of_fairy(&own.game(name).map_err(Refusal::bad)?)),
            None => Ok(name.parse()?),
        }
    }

    /// The dropped file of this id, or else the games that the server was started with.
    pub(crate) fn library(&self, id: Option<&str>) -> Result<Arc<Library>> {
        let Some(id) = id else { return Ok(self.library.clone()) };
        let gone = || Refusal::missing("that file is no longer open; drop it on the page again");
        self.dropped.get(id).ok_or_else(gone)
    }

    pub(crate) fn engine(&self) -> Result<&SharedEngine> {
        self.engine.as_ref().ok_or_else(|| Refusal::missing("the server has no engine"))
    }
}

/// The few values that were last used, by their keys.
#[derive(Debug)]
pub(crate) struct Recent<T>(Mutex<VecDeque<(String, Arc<T>)>>);

impl<T> Recent<T> {
    const KEPT: usize = 8;

    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(crate) fn get(&self, key: &str) -> Option<Arc<T>> {
        let mut entries = lock(&self.0);
        let place = entries.iter().position(|(other, _)| other == key)?;
        let entry = entries.remove(place)?;
        entries.push_front(entry);
        Some(entries[0].1.clone())
    }

    pub(crate) fn get_or_make(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        if let Some(known) = self.get(key) {
            return Ok(known);
        }
        let (made, mut entries) = (Arc::new(make()?), lock(&self.0));
        entries.push_front((key.into(), made.clone()));
        entries.truncate(Self::KEPT);
        Ok(made)
    }
}

/// A request that has failed leaves nothing half done that the next would trip over.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
