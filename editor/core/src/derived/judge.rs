//! Has a bot drive the level after every edit, and keeps track of which edit each verdict is for.

use std::sync::Arc;

use chicane_game::{StartError, Venue};
use chicane_pipeline::checks::{self, Problem};
use chicane_pipeline::verdict::{Verdict, verdict};
use chicane_world::{Cancel, World};

use crate::document::Document;
use crate::worker::Worker;

/// A verdict, or why the level can't be played.
type Ruling = Result<Arc<Verdict>, StartError>;

struct Judged {
    world: Arc<World>,
    ruling: Ruling,
    /// Whether the level rested like this, rather than only passing through it in a drag.
    is_settled: bool,
}

impl Judged {
    fn problems(&self) -> Vec<Problem> {
        match &self.ruling {
            Ok(verdict) => checks::of_verdict(&self.world, verdict),
            // The quick checks say why there is nowhere to drive.
            Err(_) if !self.world.has_somewhere_to_drive() => Vec::new(),
            Err(error) => vec![Problem::error("unplayable", error.to_string())],
        }
    }
}

/// The bot's verdicts: how its drive of the level went. They come from a thread, some frames after each edit.
#[derive(Default)]
pub struct Judge {
    worker: Worker<(Arc<World>, Ruling)>,
    /// The world that the worker was last asked about.
    asked: Option<Arc<World>>,
    latest: Option<Judged>,
    before: Option<(Arc<Verdict>, Arc<World>)>,
    problems: Vec<Problem>,
    rulings: u64,
}

impl Judge {
    /// The ruling on exactly this world, once there is one.
    pub fn ruling(&self, world: &Arc<World>) -> Option<&Ruling> {
        let judged = self.latest.as_ref()?;
        Arc::ptr_eq(&judged.world, world).then_some(&judged.ruling)
    }

    /// The verdict on exactly this world. `None` while the bot is still driving it, or if it can't be played.
    pub fn current(&self, world: &Arc<World>) -> Option<&Verdict> {
        self.ruling(world)?.as_deref().ok()
    }

    /// The newest verdict, which may be for an older edit, with the world that it is for.
    pub fn latest(&self) -> Option<(&Verdict, &Arc<World>)> {
        let judged = self.latest.as_ref()?;
        let verdict = judged.ruling.as_deref().ok()?;
        Some((verdict, &judged.world))
    }

    /// The verdict from before the edit that [`Self::latest`] is for.
    pub fn before(&self) -> Option<&Verdict> {
        self.before.as_ref().map(|(verdict, _)| &**verdict)
    }

    /// The world that [`Self::before`] is for.
    pub fn world_before(&self) -> Option<&Arc<World>> {
        self.before.as_ref().map(|(_, world)| world)
    }

    /// The newest verdict on a level that was left as it was, and not only dragged through.
    pub fn last_settled(&self) -> Option<&Verdict> {
        match &self.latest {
            Some(judged) if judged.is_settled => judged.ruling.as_deref().ok(),
            _ => self.before(),
        }
    }

    /// Rises with each ruling that comes in, so that a view can tell when to work on it.
    pub fn rulings(&self) -> u64 {
        self.rulings
    }

    pub(super) fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// `venue` is the document's own, once every part of it is.
    pub(super) fn update(&mut self, egui: &egui::Context, document: &Document, venue: Option<Venue>) {
        let world = document.raced();
        if self.poll() {
            self.rulings += 1;
            self.problems = self.latest.as_ref().map(Judged::problems).unwrap_or_default();
        }
        if !document.in_gesture() {
            self.settle(world);
        }
        if let Some(venue) = venue
            && !self.has_asked_about(world)
        {
            self.ask(egui, world, move |cancel| verdict(&venue, cancel).map(Arc::new));
        }
    }

    pub(super) fn is_busy(&self, world: &Arc<World>, has_venue: bool) -> bool {
        self.worker.is_busy() || (has_venue && !self.has_asked_about(world))
    }

    fn has_asked_about(&self, world: &Arc<World>) -> bool {
        self.asked.as_ref().is_some_and(|asked| Arc::ptr_eq(asked, world))
    }

    fn ask(&mut self, ctx: &egui::Context, world: &Arc<World>, judge: impl FnOnce(&Cancel) -> Ruling + Send + 'static) {
        self.asked = Some(world.clone());
        let world = world.clone();
        self.worker.request(ctx, move |(), cancel| (world, judge(cancel)));
    }

    /// Returns whether a ruling came in.
    fn poll(&mut self) -> bool {
        match self.worker.poll() {
            Some(Ok((world, ruling))) => self.accept(world, ruling),
            Some(Err(panic)) => {
                let Some(world) = self.asked.clone() else { return false };
                self.accept(world, Err(StartError(format!("The bot failed: {panic}"))))
            }
            None => false,
        }
    }

    /// Takes a ruling, unless a newer edit has been asked about since. Returns whether it did.
    fn accept(&mut self, world: Arc<World>, ruling: Ruling) -> bool {
        if !self.has_asked_about(&world) {
            return false;
        }
        let kind_of = |world: &World| (world.level.mode, world.level.chosen_layout().map(|layout| layout.name.clone()));
        let kind = kind_of(&world);
        match self.latest.replace(Judged { world, ruling, is_settled: false }) {
            // Another game's or layout's lap is no measure of an edit.
            Some(replaced) if kind_of(&replaced.world) != kind => self.before = None,
            Some(replaced) if replaced.is_settled => self.before = replaced.ruling.ok().zip(Some(replaced.world)),
            Some(replaced) => self.worker.retire(replaced),
            None => {}
        }
        true
    }

    fn settle(&mut self, world: &Arc<World>) {
        if let Some(judged) = &mut self.latest
            && Arc::ptr_eq(&judged.world, world)
        {
            judged.is_settled = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use chicane_formats::{IdSource, Mode};
    use chicane_pipeline::{catalog_for, templates};

    use super::*;

    fn world_with_top_speed(top_speed_mps: f64) -> Arc<World> {
        let mut level = templates::level(Mode::Arcade, "Judged", &mut IdSource::seeded(1));
        level.settings_mut().handling.top_speed_mps = top_speed_mps;
        let catalog = catalog_for(&level, None);
        World::build(level, catalog)
    }

    /// It takes no notice of being cancelled, like a worker that had all but finished.
    fn ruling_on(world: &Arc<World>) -> Ruling {
        verdict(&world.clone().into(), &Cancel::default()).map(Arc::new)
    }

    fn judge_now(judge: &mut Judge, world: &Arc<World>) {
        let ruling = ruling_on(world);
        judge.ask(&egui::Context::default(), world, move |_| ruling);
        while !judge.poll() {
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_verdict_for_an_older_edit_is_never_current() {
        let [first, old, new] = [60.0, 30.0, 50.0].map(world_with_top_speed);
        let mut judge = Judge::default();
        judge_now(&mut judge, &first);
        assert!(judge.current(&first).is_some() && judge.current(&old).is_none());

        // The old edit's work is still under way when the new edit is made.
        let (started, has_started) = channel();
        let (release, is_released) = channel();
        let late = old.clone();
        let early = ruling_on(&new);
        judge.ask(&egui::Context::default(), &old, move |_| {
            started.send(()).unwrap();
            is_released.recv().unwrap();
            ruling_on(&late)
        });
        has_started.recv().unwrap();
        judge.ask(&egui::Context::default(), &new, move |_| early);
        release.send(()).unwrap();
        while !judge.poll() {
            assert!(judge.current(&new).is_none() && judge.current(&old).is_none());
        }
        // And if its answer were to come in last of all, it would change nothing.
        assert!(!judge.accept(old.clone(), ruling_on(&old)));
        assert_eq!(judge.ruling(&new), Some(&ruling_on(&new)));
        assert_ne!(ruling_on(&old), ruling_on(&new));
    }

    #[test]
    fn all_through_a_drag_the_change_is_from_before_it_began() {
        let [rested, dragged @ ..] = [60.0, 50.0, 40.0].map(world_with_top_speed);
        let mut judge = Judge::default();
        judge_now(&mut judge, &rested);
        judge.settle(&rested);
        for world in &dragged {
            judge_now(&mut judge, world);
            assert_eq!(judge.before(), ruling_on(&rested).as_deref().ok());
        }
    }
}
