use std::sync::{Arc, Weak};

use chicane_pipeline::checks::Problem;
use chicane_world::Cancel;

use crate::worker::Worker;

/// A stage's newest result.
pub struct Newest<'a, Output> {
    /// The result itself.
    pub value: &'a Output,
    /// Whether it is of the input that was asked about, rather than of an earlier edit.
    pub is_current: bool,
}

/// One slow function of an input that edits replace. It runs off the UI thread, and once for each input.
///
/// `Cache` is what each run hands on to the next.
pub struct Stage<Input, Output, Cache = ()> {
    /// What messages call it.
    name: &'static str,
    worker: Worker<Option<Output>, Cache>,
    /// The input of the last run that was started.
    asked: Weak<Input>,
    newest: Option<(Weak<Input>, Output)>,
    failure: Option<Problem>,
}

impl<Input, Output, Cache> Stage<Input, Output, Cache>
where
    Input: Send + Sync + 'static,
    Output: Send + 'static,
    Cache: Default + 'static,
{
    /// One that has yet to run.
    pub fn new(name: &'static str) -> Self {
        Self { name, worker: Worker::default(), asked: Weak::new(), newest: None, failure: None }
    }

    /// Takes in the result of a run that has ended.
    pub fn poll(&mut self) {
        match self.worker.poll() {
            Some(Ok(Some(output))) => {
                self.retire_newest();
                self.newest = Some((self.asked.clone(), output));
                self.failure = None;
            }
            Some(Err(cause)) => {
                let advice = "Your level is unharmed; undo the last change to go on.";
                let message = format!("The {} stage failed: {cause}. {advice}", self.name);
                self.failure = Some(Problem::error("stage-failed", message));
            }
            Some(Ok(None)) | None => {}
        }
    }

    /// Whether it has yet to be started on `input`.
    pub fn is_due(&self, input: &Arc<Input>) -> bool {
        self.asked.as_ptr() != Arc::as_ptr(input)
    }

    /// Whether a run is under way.
    pub fn is_running(&self) -> bool {
        self.worker.is_busy()
    }

    /// Starts on `input`, and cancels any run before. `work` returns `None` if it is cancelled.
    pub fn start(
        &mut self,
        egui: &egui::Context,
        input: &Arc<Input>,
        work: impl FnOnce(Arc<Input>, &mut Cache, &Cancel) -> Option<Output> + Send + 'static,
    ) {
        self.asked = Arc::downgrade(input);
        let input = input.clone();
        self.worker.request(egui, move |cache, cancel| work(input, cache, cancel));
    }

    /// Gives up a run that is under way, so that its input is due again.
    pub fn cancel(&mut self) {
        if self.is_running() {
            self.worker.cancel();
            self.asked = Weak::new();
        }
    }

    /// Drops its result and any run that is under way, but keeps its thread and its cache.
    pub fn clear(&mut self) {
        self.worker.cancel();
        self.asked = Weak::new();
        self.retire_newest();
    }

    fn retire_newest(&mut self) {
        if let Some(newest) = self.newest.take() {
            self.retire(newest);
        }
    }

    pub(super) fn retire(&self, done_with: impl Send + 'static) {
        self.worker.retire(done_with);
    }

    /// Drops its result and its cache, if it has ever run.
    pub fn forget(&mut self) {
        if !self.asked.ptr_eq(&Weak::new()) || self.newest.is_some() {
            *self = Self::new(self.name);
        }
    }

    /// Its newest result, whatever that is of.
    pub fn last(&self) -> Option<&Output> {
        self.newest.as_ref().map(|(_, output)| output)
    }

    /// Its newest result, and whether that is of `input`.
    pub fn newest(&self, input: &Arc<Input>) -> Option<Newest<'_, Output>> {
        let (made_from, value) = self.newest.as_ref()?;
        Some(Newest { value, is_current: made_from.as_ptr() == Arc::as_ptr(input) })
    }

    /// What its last run panicked with, as a problem to list.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }
}
