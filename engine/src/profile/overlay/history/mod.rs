//! The recent past, in bounded memory. An `App` cannot be cloned, so stepping back shows these frames.

mod frame;

pub(super) use frame::{RuleFrame, StoredFrame, Sum};

use crate::Tick;
use crate::collision::Miss;
use std::collections::VecDeque;
use std::sync::Arc;

/// The last frames, and two that outlast them: the worst, and that of the last missed hit.
#[derive(Clone, Default)]
pub(super) struct History {
    recent: VecDeque<Arc<StoredFrame>>,
    worst: Option<Arc<StoredFrame>>,
    last_miss: Option<Arc<StoredFrame>>,
    misses: VecDeque<Miss>,
}

impl History {
    /// Ten seconds at 50 Hz.
    pub const FRAMES: usize = 500;
    const MISSES: usize = 32;

    pub fn push(&mut self, frame: Arc<StoredFrame>) {
        // The frames of a paused game all belong to its last tick.
        if let Some(last) = self.recent.back_mut().filter(|last| last.tick == frame.tick) {
            *last = frame;
            return;
        }
        keep_last(&mut self.recent, frame.clone(), Self::FRAMES);
        if self.worst.as_ref().is_none_or(|worst| frame.total > worst.total) {
            self.worst = Some(frame.clone());
        }
        for miss in frame.rules.iter().flat_map(|rule| &rule.misses) {
            keep_last(&mut self.misses, *miss, Self::MISSES);
            // The audit is sure of a miss only after the contact has ended.
            self.last_miss = self.recent.iter().find(|kept| kept.tick >= miss.tick).cloned();
        }
    }

    /// The last frames, oldest first.
    pub fn recent(&self) -> &VecDeque<Arc<StoredFrame>> {
        &self.recent
    }

    /// The first of the run's longest frames.
    pub fn worst(&self) -> Option<&Arc<StoredFrame>> {
        self.worst.as_ref()
    }

    /// The frame in which the last missed contact started.
    pub fn last_miss(&self) -> Option<&Arc<StoredFrame>> {
        self.last_miss.as_ref()
    }

    /// The last misses, oldest first.
    pub fn misses(&self) -> &VecDeque<Miss> {
        &self.misses
    }

    /// The kept frame that is next before `tick`.
    pub fn before(&self, tick: Tick) -> Option<&Arc<StoredFrame>> {
        self.kept().filter(|frame| frame.tick < tick).max_by_key(|frame| frame.tick)
    }

    /// The first kept frame from `tick` onwards.
    pub fn from(&self, tick: Tick) -> Option<&Arc<StoredFrame>> {
        self.kept().filter(|frame| frame.tick >= tick).min_by_key(|frame| frame.tick)
    }

    fn kept(&self) -> impl Iterator<Item = &Arc<StoredFrame>> {
        self.recent.iter().chain(&self.worst).chain(&self.last_miss)
    }
}

fn keep_last<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
