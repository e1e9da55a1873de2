//! Room for the few games and readers that are in use. `js/src/games/slots.ts` chooses which, and
//! makes one again if its slot was given away.

use std::cell::RefCell;
use std::io::Cursor;

use rankfile::any::{AnyGame, GameOrDiagram};
use rankfile_pgn::Reader;

use crate::exchange::Fault;

pub(super) struct Slots<T>(RefCell<Vec<Option<T>>>);

thread_local! {
    pub(super) static BOARDS: Slots<GameOrDiagram> = const { Slots(RefCell::new(Vec::new())) };
    pub(super) static READERS: Slots<Reader<Cursor<Vec<u8>>>> =
        const { Slots(RefCell::new(Vec::new())) };
}

impl<T> Slots<T> {
    pub(super) fn set(&self, slot: usize, value: Option<T>) {
        let mut slots = self.0.borrow_mut();
        if slots.len() <= slot {
            slots.resize_with(slot + 1, || None);
        }
        slots[slot] = value;
    }

    pub(super) fn with<R>(
        &self,
        slot: usize,
        work: impl FnOnce(&mut T) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        work(self.0.borrow_mut().get_mut(slot).and_then(Option::as_mut).ok_or("an empty slot")?)
    }
}

pub(super) fn with_board<R>(
    slot: usize,
    work: impl FnOnce(&mut GameOrDiagram) -> Result<R, Fault>,
) -> Result<R, Fault> {
    BOARDS.with(|boards| boards.with(slot, work))
}

pub(super) fn with_game<R>(
    slot: usize,
    work: impl FnOnce(&mut AnyGame) -> Result<R, Fault>,
) -> Result<R, Fault> {
    with_board(slot, |board| match board {
        GameOrDiagram::Game(game) => work(game),
        GameOrDiagram::Diagram(_) => Err("a free board has no rules".into()),
    })
}
