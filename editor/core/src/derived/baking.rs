//! Keeps the course in step with the level.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use chicane_pipeline::checks::{Problem, check_course};
use chicane_world::course::{Course, CourseBuilder};
use chicane_world::{Cancel, World};

use super::Stage;
use crate::document::Document;

/// How far from the mesh a car on the grid may stand, and still say which island it starts on.
const GRID_REACH_M: f64 = 5.0;

/// A finished bake.
pub struct Bake {
    /// A new `Arc` after each bake. Its world may be an edit or two behind.
    pub course: Arc<Course>,
    /// For each polygon, whether a car can get to it from the grid.
    pub reachable: Vec<bool>,
    /// How many tiles were not in the cache.
    pub tiles_baked: usize,
    /// On the worker, from start to end.
    pub took: Duration,
    pub(super) problems: Vec<Problem>,
}

/// How far a bake that is under way has got.
#[derive(Clone, Copy, Debug)]
pub struct BakeProgress {
    /// From 0 to 100.
    pub percent: u32,
    /// Since it was asked for.
    pub elapsed: Duration,
}

/// The stage that makes the course. A race always needs it, and any other level only while it is asked for.
pub struct Baking {
    /// Set by whoever shows the navmesh of a level that has no bots.
    pub is_asked_for: bool,
    is_paused: bool,
    pub(super) stage: Stage<World, Bake, CourseBuilder>,
    started: Instant,
    percent: Arc<AtomicU32>,
}

impl Default for Baking {
    fn default() -> Self {
        let stage = Stage::new("navmesh");
        Self { is_asked_for: false, is_paused: false, stage, started: Instant::now(), percent: Arc::default() }
    }
}

impl Baking {
    /// The last bake, which may be of an earlier edit.
    pub fn last(&self) -> Option<&Bake> {
        self.stage.last()
    }

    /// Whether this world is baked at all.
    pub fn is_wanted(&self, world: &World) -> bool {
        let mode = world.level.mode;
        mode.has_bots() || (self.is_asked_for && mode.has_road())
    }

    /// Whether the user has put baking off.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Puts baking off, or goes on with it.
    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
        self.stage.cancel();
    }

    /// `None` while no bake is under way.
    pub fn progress(&self) -> Option<BakeProgress> {
        let percent = self.percent.load(Ordering::Relaxed);
        self.stage.is_running().then(|| BakeProgress { percent, elapsed: self.started.elapsed() })
    }

    pub(super) fn is_busy(&self, world: &Arc<World>) -> bool {
        self.stage.is_running() || self.is_due(world)
    }

    fn is_due(&self, world: &Arc<World>) -> bool {
        self.is_wanted(world) && !self.is_paused && self.stage.is_due(world)
    }

    pub(super) fn update(&mut self, egui: &egui::Context, document: &Document) {
        let world = document.raced();
        self.stage.poll();
        if !self.is_wanted(world) {
            return self.stage.forget();
        }
        // During a drag each bake is left to finish, or none would ever show.
        let must_wait = document.in_gesture() && self.stage.is_running();
        if self.is_due(world) && !must_wait {
            self.started = Instant::now();
            self.percent = Arc::default();
            let percent = self.percent.clone();
            self.stage.start(egui, world, move |world, builder, cancel| bake(builder, &world, cancel, &percent));
        }
    }
}

fn bake(builder: &mut CourseBuilder, world: &Arc<World>, cancel: &Cancel, percent: &AtomicU32) -> Option<Bake> {
    let started = Instant::now();
    let note_progress = |share| {
        percent.fetch_max((share * 100.0) as u32, Ordering::Relaxed);
    };
    let course = builder.build(world, cancel, &note_progress).ok()?;
    let mesh = &course.navmesh;
    let reachable = match course.grid.iter().find_map(|slot| mesh.locate(slot.position, GRID_REACH_M)) {
        Some(start) => mesh.reachable_from(start),
        None => vec![true; mesh.polygons.len()],
    };
    let problems = if world.level.mode.has_bots() { check_course(&course) } else { Vec::new() };
    Some(Bake { course, reachable, problems, tiles_baked: builder.tiles_baked(), took: started.elapsed() })
}
