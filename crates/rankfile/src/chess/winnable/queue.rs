use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// Nodes by a small priority, the lowest and then the oldest first.
#[derive(Default)]
pub(super) struct Queue {
    buckets: Vec<VecDeque<u32>>,
    lowest: usize,
}

impl Queue {
    pub(super) fn push(&mut self, priority: usize, node: u32) {
        if priority >= self.buckets.len() {
            self.buckets.resize_with(priority + 1, VecDeque::new);
        }
        self.buckets[priority].push_back(node);
        self.lowest = self.lowest.min(priority);
    }

    pub(super) fn pop(&mut self) -> Option<u32> {
        loop {
            match self.buckets.get_mut(self.lowest)?.pop_front() {
                Some(node) => return Some(node),
                None => self.lowest += 1,
            }
        }
    }
}
