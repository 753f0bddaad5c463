//! Slow work off the UI thread, where the newest request wins.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};

use chicane_world::Cancel;

type Job<Output, State> = Box<dyn FnOnce(&mut State, &Cancel) -> Output + Send>;

struct Answer<Output> {
    /// That of the request.
    number: u64,
    /// What the job returned, or the message of its panic.
    result: Result<Output, String>,
}

struct Request<Output, State> {
    number: u64,
    job: Job<Output, State>,
    cancel: Cancel,
    ctx: egui::Context,
}

enum Errand<Output, State> {
    Run(Request<Output, State>),
    Drop(Box<dyn Send>),
}

/// A thread that runs one job at a time. `State` is what jobs hand on to one another, such as a cache.
pub struct Worker<Output, State = ()> {
    errands: Sender<Errand<Output, State>>,
    answers: Receiver<Answer<Output>>,
    /// The number of the last request. They count up from 1.
    newest: u64,
    /// The newest job's flag, until its answer is taken.
    awaited: Option<Cancel>,
}

impl<Output: Send + 'static, State: Default + 'static> Default for Worker<Output, State> {
    fn default() -> Self {
        let (errands, inbox) = channel();
        let (outbox, answers) = channel();
        std::thread::spawn(move || serve(&inbox, &outbox));
        Self { errands, answers, newest: 0, awaited: None }
    }
}

impl<Output, State> Worker<Output, State> {
    /// Starts `job` and cancels any before it. The window repaints when it is done.
    pub fn request(&mut self, ctx: &egui::Context, job: impl FnOnce(&mut State, &Cancel) -> Output + Send + 'static) {
        self.cancel();
        self.newest += 1;
        let cancel = Cancel::default();
        let request = Request { number: self.newest, job: Box::new(job), cancel: cancel.clone(), ctx: ctx.clone() };
        if self.errands.send(Errand::Run(request)).is_ok() {
            self.awaited = Some(cancel);
        }
    }

    /// Has its thread drop `done_with`. Freeing a large result takes long enough to show in a drag.
    pub fn retire(&self, done_with: impl Send + 'static) {
        // If the thread is gone, it is dropped here.
        let _ = self.errands.send(Errand::Drop(Box::new(done_with)));
    }

    /// The newest job's result, once, or the message of its panic. Older jobs' results are never given.
    pub fn poll(&mut self) -> Option<Result<Output, String>> {
        let answer = self.answers.try_iter().find(|answer| answer.number == self.newest)?;
        let was_awaited = self.awaited.take().is_some();
        was_awaited.then_some(answer.result)
    }

    /// The same, but it blocks until the newest job has ended. `None` if no result is awaited.
    pub fn wait(&mut self) -> Option<Result<Output, String>> {
        self.awaited.take()?;
        let answer = self.answers.iter().find(|answer| answer.number == self.newest)?;
        Some(answer.result)
    }

    /// True from a request until its result is taken or it is cancelled, even if the job itself has ended.
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    /// Asks the newest job to stop, without waiting for it. Its result is never given.
    pub fn cancel(&mut self) {
        if let Some(flag) = self.awaited.take() {
            flag.cancel();
        }
    }
}

impl<Output, State> Drop for Worker<Output, State> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn serve<Output, State: Default>(inbox: &Receiver<Errand<Output, State>>, outbox: &Sender<Answer<Output>>) {
    let mut state = State::default();
    for errand in inbox {
        let Request { number, job, cancel, ctx } = match errand {
            Errand::Run(request) => request,
            Errand::Drop(retired) => {
                drop(retired);
                continue;
            }
        };
        if cancel.is_cancelled() {
            continue;
        }
        let result = catching(|| job(&mut state, &cancel));
        if result.is_err() {
            // The job may have left it half changed.
            state = State::default();
        }
        if !cancel.is_cancelled() && outbox.send(Answer { number, result }).is_ok() {
            ctx.request_repaint();
        }
    }
}

/// Runs `work`, and turns a panic into its message.
pub fn catching<Output>(work: impl FnOnce() -> Output) -> Result<Output, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(message_of)
}

fn message_of(panic: Box<dyn Any + Send>) -> String {
    if let Some(message) = panic.downcast_ref::<String>() {
        message.clone()
    } else if let Some(&message) = panic.downcast_ref::<&str>() {
        message.to_owned()
    } else {
        "an unknown fault".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer<Output, State>(worker: &mut Worker<Output, State>) -> Result<Output, String> {
        loop {
            if let Some(result) = worker.poll() {
                return result;
            }
        }
    }

    #[test]
    fn an_older_job_that_finishes_late_is_never_reported() {
        let ctx = egui::Context::default();
        let mut worker = Worker::<&str>::default();
        let (started, has_started) = channel();
        let (release, is_released) = channel();
        worker.request(&ctx, move |_, _| {
            started.send(()).unwrap();
            is_released.recv().unwrap();
            "old"
        });
        has_started.recv().unwrap();
        worker.request(&ctx, |_, _| "new");
        release.send(()).unwrap();
        assert_eq!(answer(&mut worker), Ok("new"));
        assert!(!worker.is_busy());
    }

    #[test]
    fn what_is_retired_is_dropped_on_the_workers_thread() {
        struct Tells(Sender<std::thread::ThreadId>);
        impl Drop for Tells {
            fn drop(&mut self) {
                self.0.send(std::thread::current().id()).unwrap();
            }
        }
        let (tell, told) = channel();
        let mut worker = Worker::<_>::default();
        worker.retire(Tells(tell));
        worker.request(&egui::Context::default(), |(), _| std::thread::current().id());
        assert_eq!(answer(&mut worker), Ok(told.recv().unwrap()));
    }

    #[test]
    fn a_panic_is_reported_and_the_next_job_starts_afresh() {
        let ctx = egui::Context::default();
        let mut worker = Worker::<u32, u32>::default();
        worker.request(&ctx, |state, _| {
            *state = 7;
            panic!("broken stage")
        });
        assert_eq!(answer(&mut worker), Err("broken stage".to_owned()));
        worker.request(&ctx, |state, _| *state);
        assert_eq!(answer(&mut worker), Ok(0));
    }
}
