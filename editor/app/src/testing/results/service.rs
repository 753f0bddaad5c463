//! The thread that owns the results store. Jobs run in order and none is dropped, because some are writes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use chicane_core::Context;
use chicane_pipeline::results::{ResultsError, Store};

use super::Results;

/// What to do on the UI thread once a job is done.
type Reply = Box<dyn FnOnce(&mut Results, &mut Context) + Send>;
type Job = Box<dyn FnOnce(&mut Keeper) -> Reply + Send>;

pub(super) struct Service {
    /// `None` only while it is being dropped.
    running: Option<(Sender<Job>, JoinHandle<()>)>,
    replies: Receiver<Reply>,
    unanswered: usize,
}

/// The thread's own state.
struct Keeper {
    home: PathBuf,
    store: Option<Store>,
    /// Where a damaged store was moved to, until the user is told.
    set_aside: Option<PathBuf>,
}

impl Service {
    pub fn start(home: &Path, egui: egui::Context) -> Self {
        let (jobs, inbox) = channel::<Job>();
        let (outbox, replies) = channel();
        let mut keeper = Keeper { home: home.to_owned(), store: None, set_aside: None };
        let thread = std::thread::spawn(move || {
            for job in inbox {
                let reply = job(&mut keeper);
                if outbox.send(reply).is_ok() {
                    egui.request_repaint();
                }
            }
        });
        Self { running: Some((jobs, thread)), replies, unanswered: 0 }
    }

    /// Runs `work` on the store, and later gives `then` its result.
    pub fn ask<T: Send + 'static>(
        &mut self,
        work: impl Fn(&Store) -> Result<T, ResultsError> + Send + 'static,
        then: impl FnOnce(&mut Results, &mut Context, Result<T, ResultsError>) + Send + 'static,
    ) {
        let job: Job = Box::new(move |keeper| {
            let result = keeper.run(&work);
            let set_aside = keeper.set_aside.take();
            Box::new(move |results, cx| {
                if let Some(aside) = set_aside {
                    let warning = "The results file was damaged, so a new one is begun.";
                    cx.notices.warning(format!("{warning}\nThe old one is kept as {}", aside.display()));
                    results.forget_ids();
                }
                then(results, cx, result);
            })
        });
        if let Some((jobs, _)) = &self.running
            && jobs.send(job).is_ok()
        {
            self.unanswered += 1;
        }
    }

    pub fn take_replies(&mut self) -> Vec<Reply> {
        let replies: Vec<Reply> = self.replies.try_iter().collect();
        self.unanswered -= replies.len();
        replies
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }
}

impl Drop for Service {
    /// Waits, so that a run which ended just before the editor did is kept.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

impl Keeper {
    /// Runs `work`, and once more on a new store if the old one turns out to be damaged.
    fn run<T>(&mut self, work: &impl Fn(&Store) -> Result<T, ResultsError>) -> Result<T, ResultsError> {
        match self.open_store().and_then(work) {
            Err(error) if error.is_damage() => {
                self.store = None;
                let (store, aside) = Store::start_afresh(&self.home)?;
                self.set_aside = Some(aside);
                work(self.store.insert(store))
            }
            result => result,
        }
    }

    fn open_store(&mut self) -> Result<&Store, ResultsError> {
        let store = match self.store.take() {
            Some(store) => store,
            None => Store::open(&self.home)?,
        };
        Ok(self.store.insert(store))
    }
}
