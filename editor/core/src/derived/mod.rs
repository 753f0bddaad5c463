//! Every slow stage between the open level and what is shown of it. Each is worked out once, however many ask.
//!
//! ```text
//! World --+--> checks
//!         +--> course --> racing line --> venue --> verdict --> the learner's trial
//! ```

mod baking;
mod judge;
mod stage;

use std::sync::Arc;

use chicane_game::race::Track;
use chicane_game::{StartError, Venue};
use chicane_pipeline::checks::{self, Problem};
use chicane_world::World;
use chicane_world::course::Course;

pub use self::baking::{Bake, BakeProgress, Baking};
pub use self::judge::Judge;
pub use self::stage::{Newest, Stage};
use crate::document::Document;

/// The newest result of each slow stage. Questions that take a world say whether that is of exactly that world.
pub struct Derived {
    /// The course: collision, navmesh and route.
    pub baking: Baking,
    /// The bot's verdict.
    pub judge: Judge,
    checks: Stage<World, Vec<Problem>>,
    track: Stage<Course, Arc<Track>>,
    trial: Stage<World, Vec<Problem>>,
}

impl Default for Derived {
    fn default() -> Self {
        Self {
            baking: Baking::default(),
            judge: Judge::default(),
            checks: Stage::new("checking"),
            track: Stage::new("racing line"),
            trial: Stage::new("learner's trial"),
        }
    }
}

impl Derived {
    /// Takes in what has finished, and starts what is due. The wiring calls it as a frame starts, and after an edit.
    pub fn update(&mut self, egui: &egui::Context, document: &Document) {
        self.update_checks(egui, document.raced());
        self.baking.update(egui, document);
        self.update_track(egui, document);
        let venue = self.exact_venue(document.raced());
        self.judge.update(egui, document, venue);
        self.update_trial(egui, document);
    }

    /// Whether any stage is yet to catch up with the document.
    pub fn is_busy(&self, document: &Document) -> bool {
        let world = document.raced();
        let is_checking = self.checks.is_running() || self.checks.is_due(world);
        let is_planning = self.track.is_running() || self.unplanned_course(world).is_some();
        let is_judging = self.judge.is_busy(world, self.exact_venue(world).is_some());
        let is_trying = self.trial.is_running() || self.untried_venue(document).is_some();
        is_checking || self.baking.is_busy(world) || is_planning || is_judging || is_trying
    }

    /// The last course that was baked. It is a new `Arc` after each bake, and its world may be an edit or two behind.
    pub fn course(&self) -> Option<&Arc<Course>> {
        self.baking.last().map(|bake| &bake.course)
    }

    /// The course of exactly this world, once it is baked.
    pub fn course_of(&self, world: &Arc<World>) -> Option<&Arc<Course>> {
        self.course().filter(|course| Arc::ptr_eq(&course.world, world))
    }

    /// The venue for `world`. A race's track may be a few edits older.
    pub fn venue(&self, world: &Arc<World>) -> Result<Venue, StartError> {
        if !world.level.mode.has_bots() || !world.has_somewhere_to_drive() {
            return Ok(world.clone().into());
        }
        match self.track.last() {
            Some(track) => Ok(Venue { world: world.clone(), track: Some(track.clone()) }),
            None => Err(StartError("The track is being baked.".into())),
        }
    }

    /// The venue in which every part is of exactly this world. `None` while some part is being rebuilt.
    pub fn exact_venue(&self, world: &Arc<World>) -> Option<Venue> {
        let is_current = |track: &Arc<Track>| Arc::ptr_eq(&track.course().world, world);
        self.venue(world).ok().filter(|venue| venue.track.as_ref().is_none_or(is_current))
    }

    /// Lets go of an older track off the UI thread, since whoever holds it last frees its whole course.
    pub fn retire(&self, track: Arc<Track>) {
        self.track.retire(track);
    }

    /// All that the stages have found wrong with the level, and any stage that has itself failed.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let quick = self.checks.last().into_iter().flatten();
        let of_course = self.baking.last().into_iter().flat_map(|bake| &bake.problems);
        let of_bots = self.judge.problems().iter().chain(self.trial.last().into_iter().flatten());
        let failures = [self.checks.failure(), self.baking.stage.failure(), self.track.failure(), self.trial.failure()];
        of_bots.chain(quick).chain(of_course).chain(failures.into_iter().flatten())
    }

    fn update_checks(&mut self, egui: &egui::Context, world: &Arc<World>) {
        self.checks.poll();
        // A check under way is left to finish, or a long drag would never show one.
        if self.checks.is_due(world) && !self.checks.is_running() {
            self.checks.start(egui, world, |world, (), _| Some(checks::check_world(&world)));
        }
    }

    fn update_track(&mut self, egui: &egui::Context, document: &Document) {
        self.track.poll();
        // During a drag a line is left to finish, or the race would not follow until the drag ended.
        if document.in_gesture() && self.track.is_running() {
            return;
        }
        if let Some(course) = self.unplanned_course(document.raced()).cloned() {
            self.track.start(egui, &course, |course, (), cancel| Track::build(course, cancel).ok());
        }
    }

    fn update_trial(&mut self, egui: &egui::Context, document: &Document) {
        let world = document.raced();
        self.trial.poll();
        if self.trial.is_due(world) {
            self.trial.cancel();
        }
        if let Some(venue) = self.untried_venue(document) {
            // What stops the ace stops the learner too, and one fault is listed once.
            let stops_ace = self.judge.problems().iter().any(Problem::is_error);
            self.trial.start(egui, world, move |_, (), cancel| {
                Some(if stops_ace { Vec::new() } else { checks::of_learner(&venue, cancel) })
            });
        }
    }

    /// The learner's lap waits for a drag to end, so that it takes no time from the verdict.
    fn untried_venue(&self, document: &Document) -> Option<Venue> {
        let world = document.raced();
        let is_due = !document.in_gesture() && self.trial.is_due(world) && self.judge.ruling(world).is_some();
        if is_due { self.exact_venue(world) } else { None }
    }

    fn unplanned_course(&self, world: &World) -> Option<&Arc<Course>> {
        self.course().filter(|course| world.level.mode.has_bots() && self.track.is_due(course))
    }
}
