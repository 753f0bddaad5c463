//! The thread that owns the results store. Jobs run in order and none is dropped, because some are writes.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use chicane_pipeline::results::{ResultsError, Store};

use crate::Editor;

/// What to do on the UI thread once a job is done.
type Reply = Box<dyn FnOnce(&mut Editor) + Send>;
type Job = Box<dyn FnOnce(&mut Keeper) -> Reply + Send>;

pub(super) struct Service {
    /// `None` only while it is being dropped.
    running: Option<(Sender<Job>, JoinHandle<()>)>,
    replies: Receiver<Reply>,
    unanswered: usize,
}

struct Keeper {
    home: Box<Path>,
    store: Option<Store>,
    /// Where a damaged store was moved to, until the user is told.
    set_aside: Option<String>,
}

impl Service {
    pub fn start(home: &Path, ctx: egui::Context) -> Self {
        let ((jobs, inbox), (outbox, replies)) = (channel::<Job>(), channel());
        let mut keeper = Keeper { home: home.into(), store: None, set_aside: None };
        let thread = std::thread::spawn(move || {
            for job in inbox {
                if outbox.send(job(&mut keeper)).is_ok() {
                    ctx.request_repaint();
                }
            }
        });
        Self { running: Some((jobs, thread)), replies, unanswered: 0 }
    }

    /// Runs `work` on the store, and later gives `then` its result.
    pub fn ask<T: Send + 'static>(
        &mut self,
        work: impl Fn(&Store) -> Result<T, ResultsError> + Send + 'static,
        then: impl FnOnce(&mut Editor, Result<T, ResultsError>) + Send + 'static,
    ) {
        let job: Job = Box::new(move |keeper| {
            let (result, set_aside) = (keeper.run(&work), keeper.set_aside.take());
            Box::new(move |editor| {
                if let Some(aside) = set_aside {
                    editor.notices.warning(format!(
                        "The results file was damaged, so a new one is begun.\nThe old one is kept as {aside}"
                    ));
                    editor.results.forget_ids();
                }
                then(editor, result);
            })
        });
        self.unanswered += usize::from(self.running.as_ref().is_some_and(|(jobs, _)| jobs.send(job).is_ok()));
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
    fn run<T>(&mut self, work: &impl Fn(&Store) -> Result<T, ResultsError>) -> Result<T, ResultsError> {
        let store = self.store.take().map_or_else(|| Store::open(&self.home), Ok);
        match store.and_then(|store| work(self.store.insert(store))) {
            Err(error) if error.is_damage() => {
                self.store = None;
                let (store, aside) = Store::start_afresh(&self.home)?;
                self.set_aside = Some(aside.display().to_string());
                work(self.store.insert(store))
            }
            result => result,
        }
    }
}
