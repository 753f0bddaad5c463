//! What the pane shows of each level: read, checked and drawn on a worker, one at a time.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chicane_formats::Mode;
use chicane_formats::pack::PackSource;
use chicane_pipeline::checks::{Finding, check_source};
use chicane_pipeline::{LevelSource, Playlist, map_picture};
use chicane_world::Cancel;
use egui::TextureHandle;

use super::open_pack::OpenPack;
use crate::file_watch::{FileWatch, Stamp, stamp_of};
use crate::ui::{pictures, text};
use crate::worker::Worker;

/// Twice its size on screen, for sharp displays.
pub(super) const THUMBNAIL_PX: [u32; 2] = [176, 110];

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

    pub fn update(&mut self, ctx: &egui::Context, pack: &OpenPack) {
        let levels = &pack.source().levels;
        if let Some(made) = self.worker.poll() {
            let failed = |cause| Summary::of_failure(chicane_formats::io::FileError::new(pack.file(), cause).into());
            self.made.extend(self.making.take().map(|listed| (listed, made.unwrap_or_else(failed))));
            self.made.retain(|listed, _| levels.contains(listed));
            self.watch.watch(ctx, self.made.values().flat_map(|summary| &summary.stamps).map(|(file, _)| file.clone()));
        }
        if self.watch.take_change() {
            self.made.retain(|_, summary| summary.stamps.iter().all(|(file, stamp)| stamp_of(file) == *stamp));
        }
        if let Some(listed) = levels.iter().find(|listed| self.making.is_none() && !self.made.contains_key(*listed)) {
            self.making = Some(listed.clone());
            let (listed, pack_file, for_pictures) = (listed.clone(), pack.file().to_owned(), ctx.clone());
            self.worker.request(ctx, move |(), cancel| Summary::make(&for_pictures, listed, &pack_file, cancel));
        }
    }
}

impl Summary {
    fn of_failure(finding: Finding) -> Self {
        Self { level: None, findings: vec![finding], stamps: Vec::new() }
    }

    fn make(ctx: &egui::Context, listed: String, pack_file: &std::path::Path, cancel: &Cancel) -> Self {
        let file = chicane_formats::paths::folder_of(pack_file).join(&listed);
        let mut stamps = vec![(file.clone(), stamp_of(&file))];
        let playlist = Playlist::from_source(&PackSource { levels: vec![listed], ..PackSource::default() }, pack_file);
        let world = match playlist.and_then(|playlist| playlist.levels[0].world()) {
            Ok(world) => world,
            Err(error) => return Self { stamps, ..Self::of_failure(error.into()) },
        };
        let level = &world.level;
        let others = level.assets.iter().map(|asset| &asset.path).chain(level.shared.iter().map(|shared| &shared.path));
        let others = others.map(|path| chicane_formats::paths::folder_of(&file).join(path));
        stamps.extend(others.map(|other| (other.clone(), stamp_of(&other))));

        let detail = match level.mode {
            Mode::Arcade => format!("Arcade, {}", text::metres(world.road.length_m())),
            Mode::Race => format!("Race, {}", text::metres(world.road.length_m())),
            Mode::Balloon => format!("Balloon, {}", text::counted(level.flight_tiles.len(), "tile")),
        };
        let thumbnail = pictures::texture(ctx, "pack level", &map_picture(&world, THUMBNAIL_PX[0], THUMBNAIL_PX[1]));
        let outline = Outline { name: level.name.clone(), detail, thumbnail };
        let mut findings = check_source(&LevelSource::Open { world, file: Some(file) }, cancel).findings;
        findings.retain(|finding| !finding.accepted);
        Self { level: Some(outline), findings, stamps }
    }
}
