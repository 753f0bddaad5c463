//! Work off the UI thread of which none may be dropped, such as writing files.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::worker::catching;

type Job<Output> = Box<dyn FnOnce() -> Result<Output, String> + Send>;

/// A thread that runs every job, in order. Dropping it waits for those that are left.
pub struct Queue<Output> {
    jobs: Sender<(Job<Output>, egui::Context)>,
    answers: Receiver<Result<Output, String>>,
    unanswered: usize,
}

impl<Output: Send + 'static> Default for Queue<Output> {
    fn default() -> Self {
        let (jobs, inbox) = channel::<(Job<Output>, egui::Context)>();
        let (outbox, answers) = channel();
        std::thread::spawn(move || {
            for (job, ctx) in inbox {
                if outbox.send(catching(job).flatten()).is_ok() {
                    ctx.request_repaint();
                }
            }
        });
        Self { jobs, answers, unanswered: 0 }
    }
}

impl<Output> Queue<Output> {
    /// Runs `job` after all those before it. The window repaints when it is done.
    pub fn push(&mut self, ctx: &egui::Context, job: impl FnOnce() -> Result<Output, String> + Send + 'static) {
        if self.jobs.send((Box::new(job), ctx.clone())).is_ok() {
            self.unanswered += 1;
        }
    }

    /// What each job that has ended returned. A panic is an error with its message. Each is given once.
    pub fn finished(&mut self) -> Vec<Result<Output, String>> {
        let answers: Vec<_> = self.answers.try_iter().collect();
        self.unanswered -= answers.len();
        answers
    }

    /// The same, once every job has ended.
    pub fn wait(&mut self) -> Vec<Result<Output, String>> {
        self.answers.iter().take(std::mem::take(&mut self.unanswered)).collect()
    }

    /// Whether any job's result is yet to be taken.
    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }
}

impl<Output> Drop for Queue<Output> {
    fn drop(&mut self) {
        self.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_answers_in_order_and_a_panic_is_reported_and_stops_no_other() {
        let ctx = egui::Context::default();
        let mut queue = Queue::default();
        queue.push(&ctx, || Ok(1));
        queue.push(&ctx, || panic!("the disk is on fire"));
        queue.push(&ctx, || Ok(3));
        assert_eq!(queue.wait(), [Ok(1), Err("the disk is on fire".to_owned()), Ok(3)]);
        assert!(!queue.is_busy());
    }

    #[test]
    fn dropping_it_loses_no_job() {
        let (done, are_done) = channel();
        let mut queue = Queue::default();
        for number in 0..20 {
            let done = done.clone();
            queue.push(&egui::Context::default(), move || done.send(number).map_err(|error| error.to_string()));
        }
        drop(queue);
        assert_eq!(are_done.try_iter().count(), 20);
    }
}
