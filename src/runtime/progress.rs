//! News of work in progress.

use std::sync::Mutex;
use std::time::Instant;

use crate::kernel::Watch;
use crate::runtime::options::{Event, Options};

/// Counts the items of one stage, and tells the observer.
pub(crate) struct Meter<'a> {
    options: &'a Options,
    activity: String,
    unit: &'static str,
    started: Instant,
    done_at_start: usize,
    done_and_total: Mutex<(usize, usize)>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(
        options: &'a Options,
        activity: String,
        unit: &'static str,
        done: usize,
        total: usize,
    ) -> Self {
        let done_and_total = Mutex::new((done, total));
        let meter = Self {
            options,
            activity,
            unit,
            started: Instant::now(),
            done_at_start: done,
            done_and_total,
        };
        meter.update(0, 0);
        meter
    }

    pub(crate) fn advance(&self) {
        self.update(1, 0);
    }

    pub(crate) fn advance_by(&self, count: usize) {
        self.update(count, 0);
    }

    pub(crate) fn grow(&self, extra: usize) {
        self.update(0, extra);
    }

    fn update(&self, more_done: usize, more_total: usize) {
        let Ok(mut counts) = self.done_and_total.lock() else { return };
        *counts = (counts.0 + more_done, counts.1 + more_total);
        let (done, total) = *counts;
        // The items that remain are taken to cost what the finished ones did on average.
        let time_left = || {
            let each =
                self.started.elapsed().checked_div((done - self.done_at_start).try_into().ok()?)?;
            each.checked_mul(total.saturating_sub(done).try_into().ok()?)
        };
        let (activity, unit) = (self.activity.clone(), self.unit);
        self.options.emit(&Event::Progress { activity, unit, done, total, time_left: time_left() });
    }
}

impl Watch for Options {
    fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    fn begin(&self, activity: String, proofs: usize) -> Box<dyn Fn() + Sync + '_> {
        let meter = Meter::start(self, activity, "proofs", 0, proofs);
        Box::new(move || meter.advance())
    }
}
