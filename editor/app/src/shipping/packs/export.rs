//! Exports the open pack on a worker.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use chicane_core::names::file_name;
use chicane_core::ui::notices::Notices;
use chicane_core::ui::{rows, widgets};
use chicane_core::worker::Worker;
use chicane_formats::pack::PACK_ENDING;
use chicane_formats::paths;
use chicane_pipeline::Playlist;
use chicane_pipeline::export::{ExportError, Report, Watch, export, export_each, export_playable};
use egui::Ui;

use super::open_pack::OpenPack;
use crate::shipping::builds::Build;

/// The kinds of file that a pack can be exported as.
pub(super) const KINDS: &[(&str, &str)] = &[("Level pack", PACK_ENDING), ("glTF", ".glb"), ("JSON", ".json")];

/// What to make of the pack.
pub(super) enum Job {
    File(PathBuf),
    /// A file for each level, named after this one.
    Each(PathBuf),
    Build(Build),
}

/// The names of the files that [`Job::Each`] might write over, such as `tour-01-coast.glb` for `tour.glb`.
pub(super) fn files_named_after(out: &Path) -> Vec<String> {
    let start = format!("{}-", out.file_stem().unwrap_or_default().display()).to_lowercase();
    let is_numbered = |name: &String| {
        name.to_lowercase().strip_prefix(&start).is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
    };
    let files = std::fs::read_dir(paths::folder_of(out)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut names: Vec<String> = files
        .filter(|file| file.extension() == out.extension())
        .map(|file| file_name(&file))
        .filter(is_numbered)
        .collect();
    names.sort();
    names
}

/// What an export wrote.
struct Written {
    name: String,
    /// `None` for several files.
    report: Option<Report>,
}

#[derive(Default)]
pub(super) struct Export {
    worker: Worker<Result<Written, ExportError>>,
    levels: usize,
    levels_done: Arc<AtomicUsize>,
    last: Option<Written>,
}

impl Export {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn start(&mut self, egui: &egui::Context, pack: &OpenPack, job: Job) {
        self.levels = pack.source().levels.len();
        self.levels_done = Arc::default();
        self.last = None;

        let source = pack.source().clone();
        let pack_file = pack.file().to_owned();
        let levels_done = self.levels_done.clone();
        let for_progress = egui.clone();
        self.worker.request(egui, move |(), cancel| {
            let level_done = || {
                levels_done.fetch_add(1, Ordering::Relaxed);
                for_progress.request_repaint();
            };
            let playlist = Playlist::from_source(&source, &pack_file)?;
            let watch = Watch { cancel, level_done: &level_done };
            let (report, out) = match job {
                Job::File(out) => (export(&playlist, &out, watch)?, out),
                Job::Build(Build { system, player, out }) => {
                    (export_playable(&playlist, system, &player, &out, watch)?, out)
                }
                Job::Each(out) => {
                    let files = export_each(&playlist, &out, watch, &|_| Ok(()))?;
                    return Ok(Written {
                        name: files.iter().map(|file| file_name(file)).collect::<Vec<_>>().join(", "),
                        report: None,
                    });
                }
            };
            Ok(Written { name: file_name(&out), report: Some(report) })
        });
    }

    pub fn update(&mut self, notices: &mut Notices) {
        match self.worker.poll() {
            Some(Ok(Ok(written))) => {
                notices.done(format!("Exported {}", written.name));
                self.last = Some(written);
            }
            Some(Ok(Err(error))) => notices.error(format!("The pack wasn't exported: {error}")),
            Some(Err(panic)) => notices.error(format!("The pack wasn't exported: {panic}")),
            None => {}
        }
    }

    /// Its progress while it runs, and afterwards what it wrote.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.is_busy() {
            ui.horizontal(|ui| {
                let done = self.levels_done.load(Ordering::Relaxed);
                if widgets::progress(ui, "Cancel the export", done, self.levels, "level") {
                    self.worker.cancel();
                }
            });
        } else if let Some(Written { name, report: Some(report) }) = &self.last {
            let title = format!("{name}, {}", Report::size_text(report.bytes));
            widgets::section(ui, &title, true, |ui| {
                for &(part, bytes) in &report.parts {
                    rows::fact(ui, part, Report::size_text(bytes));
                }
            });
        }
    }

    pub fn status(&self, ui: &mut Ui) {
        if self.is_busy() {
            let done = self.levels_done.load(Ordering::Relaxed);
            ui.weak(format!("Exporting the pack: {done} of {}", self.levels));
        }
    }
}
