//! What the pane shows of each level: read, checked and drawn on a worker, one at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chicane_core::file_watch::{FileWatch, Stamp, stamp_of};
use chicane_core::ui::{pictures, text};
use chicane_core::worker::Worker;
use chicane_formats::io::FileError;
use chicane_formats::pack::PackSource;
use chicane_formats::{Mode, paths};
use chicane_pipeline::checks::{Finding, check_source};
use chicane_pipeline::{LevelSource, Playlist, thumbnail};
use chicane_world::{Cancel, World};
use egui::TextureHandle;

use super::open_pack::OpenPack;

/// Twice its width on screen, for sharp displays.
pub(super) const THUMBNAIL_WIDTH_PX: u32 = 176;
/// Twice its height on screen.
pub(super) const THUMBNAIL_HEIGHT_PX: u32 = 110;

pub(super) struct Summary {
    /// `None` if the file can't be read.
    pub level: Option<Outline>,
    /// Errors first, and none that is accepted.
    pub findings: Vec<Finding>,
    /// The files that it was made from.
    stamps: Vec<(PathBuf, Stamp)>,
}

pub(super) struct Outline {
    pub name: String,
    /// Its game and its size.
    pub detail: String,
    pub thumbnail: TextureHandle,
}

#[derive(Default)]
pub(super) struct Summaries {
    /// By the level's path in the pack.
    made: BTreeMap<String, Summary>,
    /// The path that the worker is on.
    making: Option<String>,
    worker: Worker<Summary>,
    watch: FileWatch,
}

impl Summaries {
    pub fn of(&self, listed: &str) -> Option<&Summary> {
        self.made.get(listed)
    }

    pub fn is_busy(&self) -> bool {
        self.making.is_some()
    }

    pub fn update(&mut self, egui: &egui::Context, pack: &OpenPack) {
        self.take_finished(egui, pack);
        if self.watch.take_change() {
            self.made.retain(|_, summary| summary.is_current());
        }
        if !self.is_busy() {
            self.start_next(egui, pack);
        }
    }

    fn take_finished(&mut self, egui: &egui::Context, pack: &OpenPack) {
        let Some(finished) = self.worker.poll() else { return };
        let summary = match finished {
            Ok(summary) => summary,
            Err(panic) => Summary::of_failure(FileError::new(pack.file(), panic).into()),
        };
        if let Some(listed) = self.making.take() {
            self.made.insert(listed, summary);
        }
        self.made.retain(|listed, _| pack.source().levels.contains(listed));
        let stamps = self.made.values().flat_map(|summary| &summary.stamps);
        self.watch.watch(egui, stamps.map(|(file, _)| file.clone()));
    }

    fn start_next(&mut self, egui: &egui::Context, pack: &OpenPack) {
        let levels = &pack.source().levels;
        let Some(listed) = levels.iter().find(|listed| !self.made.contains_key(*listed)).cloned() else { return };
        self.making = Some(listed.clone());
        let pack_file = pack.file().to_owned();
        let for_pictures = egui.clone();
        self.worker.request(egui, move |(), cancel| Summary::make(&for_pictures, listed, &pack_file, cancel));
    }
}

impl Summary {
    fn of_failure(finding: Finding) -> Self {
        Self { level: None, findings: vec![finding], stamps: Vec::new() }
    }

    /// Whether the files that it was made from are as they were.
    fn is_current(&self) -> bool {
        self.stamps.iter().all(|(file, stamp)| stamp_of(file) == *stamp)
    }

    fn make(egui: &egui::Context, listed: String, pack_file: &Path, cancel: &Cancel) -> Self {
        let file = paths::folder_of(pack_file).join(&listed);
        let mut stamps = vec![(file.clone(), stamp_of(&file))];
        let alone = PackSource { levels: vec![listed], ..PackSource::default() };
        let world = match Playlist::from_source(&alone, pack_file).and_then(|playlist| playlist.levels[0].world()) {
            Ok(world) => world,
            Err(error) => return Self { stamps, ..Self::of_failure(error.into()) },
        };
        let art_paths = world.level.assets.iter().map(|asset| &asset.path);
        let shared_paths = world.level.shared.iter().map(|shared| &shared.path);
        for path in art_paths.chain(shared_paths) {
            let used = paths::folder_of(&file).join(path);
            let stamp = stamp_of(&used);
            stamps.push((used, stamp));
        }

        let outline = Outline::of(egui, &world);
        let mut findings = check_source(&LevelSource::Open { world, file: Some(file) }, cancel).findings;
        findings.retain(|finding| !finding.accepted);
        Self { level: Some(outline), findings, stamps }
    }
}

impl Outline {
    fn of(egui: &egui::Context, world: &World) -> Self {
        let level = &world.level;
        let detail = match level.mode {
            Mode::Arcade => format!("Arcade, {}", text::metres(world.road.length_m())),
            Mode::Race => format!("Race, {}", text::metres(world.road.length_m())),
            Mode::Balloon => format!("Balloon, {}", text::counted(level.flight_tiles.len(), "tile")),
        };
        let picture = thumbnail(world, THUMBNAIL_WIDTH_PX, THUMBNAIL_HEIGHT_PX);
        Self { name: level.name.clone(), detail, thumbnail: pictures::texture(egui, "pack level", &picture) }
    }
}
