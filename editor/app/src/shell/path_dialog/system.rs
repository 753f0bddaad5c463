//! The system's own file dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chicane_core::context::PathRequest;
use chicane_core::ui::widgets;
use chicane_core::worker::Worker;

use super::Answer;

/// Where the system has no dialog, asking for one looks just like Cancel. But no person cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

pub(super) struct SystemDialog {
    /// Answers with the choice, and how long it took.
    worker: Worker<(Option<PathBuf>, Duration)>,
}

impl SystemDialog {
    pub fn open(egui: &egui::Context, request: &PathRequest, folder: &Path) -> Self {
        let mut dialog = rfd::AsyncFileDialog::new().set_title(request.title).set_directory(folder);
        let takes_any = request.kinds.iter().any(|(_, ending)| ending.is_empty());
        if request.new_name.is_none() && !takes_any {
            dialog = dialog.add_filter("All that fit", &extensions(request.kinds));
        }
        for kind in request.kinds.chunk_by(|(name, _), (next, _)| name == next).filter(|_| !takes_any) {
            let (name, _) = kind[0];
            dialog = dialog.add_filter(name, &extensions(kind));
        }
        let new_name = request.new_name.clone();
        let mut worker = Worker::default();
        worker.request(egui, move |(), _| {
            let asked = Instant::now();
            let file = match new_name {
                Some(name) => pollster::block_on(dialog.set_file_name(name).save_file()),
                None => pollster::block_on(dialog.pick_file()),
            };
            (file.map(PathBuf::from), asked.elapsed())
        });
        Self { worker }
    }

    pub fn show(&mut self, egui: &egui::Context, request: &PathRequest) -> Answer {
        let mut type_instead = false;
        let closed = widgets::dialog(egui, request.title, 320.0, |ui| {
            widgets::note(ui, "Choose a file in the system's dialog.");
            widgets::dialog_buttons(ui, |ui| type_instead = ui.button("Type a path instead").clicked());
        });
        match self.worker.poll() {
            Some(Ok((Some(path), _))) => Answer::Chosen(path),
            _ if closed => Answer::Cancelled,
            Some(Ok((None, took))) if took > QUICKEST_CANCEL => Answer::Cancelled,
            None if !type_instead => Answer::Undecided,
            _ => Answer::TypeInstead,
        }
    }
}

/// Filters know only what follows a name's last dot.
fn extensions(kinds: &[(&str, &'static str)]) -> Vec<&'static str> {
    kinds.iter().filter_map(|(_, ending)| ending.rsplit('.').next()).collect()
}
