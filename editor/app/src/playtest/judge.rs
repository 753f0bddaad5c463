//! Has a bot drive the level after every edit, and keeps track of which edit each verdict is for.

use std::sync::Arc;

use chicane_game::StartError;
use chicane_pipeline::checks;
use chicane_pipeline::verdict::{Verdict, verdict};
use chicane_world::{Cancel, World};

use super::verdict_views::Chart;
use crate::Editor;
use crate::preview::venue;
use crate::worker::Worker;

/// A verdict, or why the level can't be played.
type Ruling = Result<Arc<Verdict>, StartError>;

struct Judged {
    world: Arc<World>,
    ruling: Ruling,
    /// Whether the level rested like this, rather than only passing through it in a drag.
    is_settled: bool,
}

#[derive(Default)]
pub struct Judge {
    worker: Worker<(Arc<World>, Ruling)>,
    /// The world that the worker was last asked about.
    asked: Option<Arc<World>>,
    latest: Option<Judged>,
    before: Option<Arc<Verdict>>,
}

impl Judge {
    /// The ruling on exactly this world, once there is one.
    pub fn ruling(&self, world: &Arc<World>) -> Option<&Ruling> {
        self.latest.as_ref().filter(|judged| Arc::ptr_eq(&judged.world, world)).map(|judged| &judged.ruling)
    }

    pub fn current(&self, world: &Arc<World>) -> Option<&Verdict> {
        self.ruling(world)?.as_deref().ok()
    }

    /// The newest verdict, which may be for an older edit, with the world that it is for.
    pub fn latest(&self) -> Option<(&Verdict, &Arc<World>)> {
        let judged = self.latest.as_ref()?;
        Some((judged.ruling.as_deref().ok()?, &judged.world))
    }

    /// The verdict from before the edit that [`Self::latest`] is for.
    pub fn before(&self) -> Option<&Verdict> {
        self.before.as_deref()
    }

    fn has_asked_about(&self, world: &Arc<World>) -> bool {
        self.asked.as_ref().is_some_and(|asked| Arc::ptr_eq(asked, world))
    }

    fn ask(&mut self, ctx: &egui::Context, world: &Arc<World>, judge: impl FnOnce(&Cancel) -> Ruling + Send + 'static) {
        let world = self.asked.insert(world.clone()).clone();
        self.worker.request(ctx, move |(), cancel| (world, judge(cancel)));
    }

    /// Returns whether a ruling came in.
    fn poll(&mut self) -> bool {
        let (world, ruling) = match (self.worker.poll(), &self.asked) {
            (Some(Ok(answer)), _) => answer,
            (Some(Err(panic)), Some(world)) => (world.clone(), Err(StartError(format!("The bot failed: {panic}")))),
            _ => return false,
        };
        self.accept(world, ruling)
    }

    /// Takes a ruling, unless a newer edit has been asked about since. Returns whether it did.
    fn accept(&mut self, world: Arc<World>, ruling: Ruling) -> bool {
        if !self.has_asked_about(&world) {
            return false;
        }
        if let Some(replaced) = self.latest.replace(Judged { world, ruling, is_settled: false })
            && replaced.is_settled
        {
            self.before = replaced.ruling.ok();
        }
        true
    }

    fn settle(&mut self, world: &Arc<World>) {
        self.latest.iter_mut().for_each(|judged| judged.is_settled |= Arc::ptr_eq(&judged.world, world));
    }
}

pub(super) fn update(editor: &mut Editor) {
    if !editor.shell.is_editing() {
        return;
    }
    let (world, exact) = (editor.world().clone(), venue::exact(editor));
    let judge = &mut editor.playtest.judge;
    if judge.poll() {
        editor.playtest.charts =
            [judge.before(), judge.latest().map(|(verdict, _)| verdict)].map(|verdict| verdict.map(Chart::of));
        editor.preview.player.bot_ghost = judge.latest().map(|(verdict, _)| verdict.ghost.clone());
        let problems = judge.latest().map(|(verdict, world)| checks::of_verdict(world, verdict));
        editor.problems.report("bot", problems.unwrap_or_default());
    }
    if !editor.document.in_gesture() {
        judge.settle(&world);
    }
    if let Some(venue) = exact.filter(|_| !judge.has_asked_about(&world)) {
        judge.ask(&editor.ctx, &world, move |cancel| verdict(&venue, cancel).map(Arc::new));
    }
}

pub(super) fn is_busy(editor: &Editor) -> bool {
    let judge = &editor.playtest.judge;
    let is_due = editor.shell.is_editing() && !judge.has_asked_about(editor.world()) && venue::exact(editor).is_some();
    judge.worker.is_busy() || is_due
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
        let ([first, old, new], mut judge) = ([60.0, 30.0, 50.0].map(world_with_top_speed), Judge::default());
        judge_now(&mut judge, &first);
        assert!(judge.current(&first).is_some() && judge.current(&old).is_none());

        // The old edit's work is still under way when the new edit is made.
        let ((started, has_started), (release, is_released)) = (channel(), channel());
        let (late, early) = (old.clone(), ruling_on(&new));
        judge.ask(&egui::Context::default(), &old, move |_| {
            started.send(()).unwrap();
            is_released.recv().map(|()| ruling_on(&late)).unwrap()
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
        let ([rested, dragged @ ..], mut judge) = ([60.0, 50.0, 40.0].map(world_with_top_speed), Judge::default());
        judge_now(&mut judge, &rested);
        judge.settle(&rested);
        for world in &dragged {
            judge_now(&mut judge, world);
            assert_eq!(judge.before(), ruling_on(&rested).as_deref().ok());
        }
    }
}
