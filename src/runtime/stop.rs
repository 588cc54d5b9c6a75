//! Asking work to end early.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::kernel::Watch;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A signal to stop: a deadline, a request from another thread, or both. Clones share the request.
///
/// Work that is stopped keeps what it has settled, and reports the rest as unknown. A step that cannot
/// be interrupted, such as loading a formula into a solver, may run on in the background for a while.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
    parent: Option<Box<Stop>>,
}

impl Stop {
    /// A signal that is raised only by [`Stop::request`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A signal that is also raised once `timeout` has passed.
    #[must_use]
    pub fn after(timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..Self::default() }
    }

    /// Raises the signal.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// The flag that [`Stop::request`] sets, for a signal handler to set instead.
    #[must_use]
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.requested)
    }

    /// Whether [`Stop::request`] was called.
    #[must_use]
    pub fn was_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
    }

    /// The same as [`Self::child`], but also raised once `timeout` has passed.
    pub(crate) fn child_within(&self, timeout: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(timeout)).min();
        Self { deadline, ..self.child() }
    }

    /// A signal that is raised with this one, and can also be raised alone.
    pub(crate) fn child(&self) -> Self {
        Self {
            requested: Arc::default(),
            deadline: self.deadline,
            parent: Some(Box::new(self.clone())),
        }
    }

    /// Like [`Self::child`], but with only one `parts`-th of the time that is left.
    pub(crate) fn child_with_share_of_time(&self, parts: u32) -> Self {
        Self {
            deadline: self.time_left().map(|time| Instant::now() + time / parts),
            ..self.child()
        }
    }

    /// Whether work should stop: on request, or because the deadline has passed.
    #[must_use]
    pub fn is_raised(&self) -> bool {
        self.was_requested()
            || self.time_left() == Some(Duration::ZERO)
            || self.parent.as_ref().is_some_and(|parent| parent.is_raised())
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// For work that cannot be interrupted. It runs on a thread of its own, which is left behind if
    /// the signal is raised first. So it must own all that it uses, and no file that has a name.
    pub(crate) fn race<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        self.race_and_answer(|_| work(), |()| Some(()))
    }

    /// Like [`Self::race`], for work that has questions. Once it is left behind, it gets no answers.
    pub(crate) fn race_and_answer<Q: Send + 'static, A: Send + 'static, T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn(Q) -> Option<A>) -> T + Send + 'static,
        mut answer: impl FnMut(Q) -> Option<A>,
    ) -> Option<T> {
        let ((ask, questions), (reply, answers)) = (mpsc::channel(), mpsc::channel());
        let work = move || work(&|question| ask.send(question).ok().and(answers.recv().ok()?));
        let thread = (!self.is_raised()).then(|| std::thread::spawn(work))?;
        while !self.is_raised() {
            match questions.recv_timeout(POLL_INTERVAL) {
                Ok(question) => _ = reply.send(answer(question)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
                }
            }
        }
        None
    }
}

impl Watch for Stop {
    fn is_stopped(&self) -> bool {
        self.is_raised()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_never_looks_at_the_signal_is_left_behind_and_gets_no_more_answers() {
        let (stop, (release, released), (tell, told)) =
            (Stop::new(), mpsc::channel(), mpsc::channel());
        let work = move |ask: &dyn Fn(u8) -> Option<u8>| {
            let first = ask(1);
            let () = released.recv().unwrap();
            tell.send([first, ask(2)]).unwrap();
        };
        let answer = |question| {
            stop.request();
            Some(question + 10)
        };
        assert_eq!(stop.race_and_answer(work, answer), None);
        release.send(()).unwrap();
        assert_eq!(told.recv(), Ok([Some(11), None]));
    }

    #[test]
    fn a_race_gives_its_result_unless_the_signal_is_raised() {
        assert_eq!(Stop::new().race(|| 7), Some(7));
        assert_eq!(Stop::after(Duration::ZERO).race(|| 7), None);
    }
}
