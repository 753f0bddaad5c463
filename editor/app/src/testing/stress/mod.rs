//! The stress test: many races at once, and where they went wrong.

mod corners;
mod heat_map;
mod pane;

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use chicane_core::context::{Home, Menu};
use chicane_core::preferences::{Preferences, Switch};
use chicane_core::subject::{Action, Pane};
use chicane_core::view::Overlay;
use chicane_core::worker::Worker;
use chicane_core::{Context, Request, Subject};
use chicane_formats::Level;
use chicane_game::StartError;
use chicane_game::replay::Recording;
use chicane_pipeline::stress::{self, Heat, Incident, IncidentKind, Plan, Report};
use chicane_player::{Session, Wheel};
use lucide_icons::Icon;

const RUN: &str = "stress.run";
const PANE_ID: &str = "stress";
const OVERLAY_GROUP: u8 = 6;
const HEAT_OVERLAY: Switch = Switch::off("overlay.heat");

/// A choice of what the heat map counts.
struct Layer {
    name: &'static str,
    kinds: &'static [IncidentKind],
}

const LAYERS: [Layer; 6] = [
    Layer { name: "All trouble", kinds: &IncidentKind::TROUBLE },
    Layer { name: "Crashes", kinds: &[IncidentKind::Crash] },
    Layer { name: "Off-road", kinds: &[IncidentKind::OffRoad] },
    Layer { name: "Resets", kinds: &[IncidentKind::Reset] },
    Layer { name: "Collisions", kinds: &[IncidentKind::Collision] },
    Layer { name: "Overtakes", kinds: &[IncidentKind::Overtake] },
];

/// The test's plan, and what the last one found.
#[derive(Default)]
pub struct Stress {
    /// What the next test runs.
    pub plan: Plan,
    /// That of the last test that ran to its end.
    pub report: Option<Arc<Report>>,
    /// The chosen layer of the report.
    pub heat: Heat,
    /// That layer's index in [`LAYERS`].
    layer: usize,
    /// Whether the level has changed since the report was made.
    is_stale: bool,
    /// The level that was last compared with the report's.
    compared: Weak<Level>,
    runner: Worker<Result<Option<Report>, StartError>>,
    races_done: Arc<AtomicUsize>,
    /// Plays a race again, up to the moment that is to be watched.
    finder: Worker<Result<Option<Recording>, StartError>>,
    /// The moment that was last asked for.
    watched: Option<Incident>,
    /// The hot spot that the pointer was on in the last frame.
    hovered_spot: Cell<Option<usize>>,
}

impl Subject for Stress {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(RUN, "Run the stress test", Icon::FlaskConical, Self::run)
            .menu(Menu::Level, Menu::BOTS_GROUP)
            .enabled(Self::can_run),
        Action::<Self>::overlay(HEAT_OVERLAY, "Heat map", Icon::Flame, OVERLAY_GROUP)
            .enabled(|stress, _| stress.report.is_some()),
    ];

    const PANES: &'static [Pane<Self>] =
        &[Pane::new(PANE_ID, "Stress test", Icon::FlaskConical, Home::Bottom, pane::show)
            .available(|cx| cx.mode().has_bots())];

    fn update(&mut self, cx: &mut Context) {
        self.take_report(cx);
        self.follow_edits(cx.document.history().level());
        self.take_moment(cx);
        self.watch_clicked_spot(&cx.egui);
    }

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self { plan: self.plan, ..Self::default() };
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.runner.is_busy() || self.finder.is_busy()
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        if cx.preferences.is_on(HEAT_OVERLAY) {
            heat_map::paint(self, cx, overlay);
        }
    }

    /// The heat map uses the same colours as the verdict's speeds, which then make way.
    fn colours_road(&self, cx: &Context) -> bool {
        !self.heat.spots.is_empty() && cx.preferences.is_on(HEAT_OVERLAY)
    }
}

impl Stress {
    fn can_run(&self, cx: &Context) -> bool {
        !self.runner.is_busy()
            && cx.mode().has_bots()
            && cx.derived.exact_venue(cx.raced()).is_some_and(|venue| venue.track.is_some())
    }

    fn run(&mut self, cx: &mut Context) {
        let Some(venue) = cx.derived.exact_venue(cx.raced()) else { return };
        self.races_done = Arc::default();
        let races_done = self.races_done.clone();
        let plan = self.plan;
        let egui = cx.egui.clone();
        self.runner.request(&cx.egui, move |(), cancel| {
            stress::run(&venue, plan, cancel, &|done| {
                races_done.fetch_max(done, Ordering::Relaxed);
                egui.request_repaint();
            })
        });
        cx.reveal(PANE_ID);
    }

    fn take_report(&mut self, cx: &mut Context) {
        match self.runner.poll() {
            Some(Ok(Ok(Some(report)))) => {
                self.finder.cancel();
                self.report = Some(Arc::new(report));
                self.watched = None;
                self.compared = Weak::new();
                self.show_layer(&mut cx.preferences, self.layer);
            }
            Some(Ok(Err(StartError(cause))) | Err(cause)) => {
                cx.notices.error(format!("The stress test failed: {cause}"));
            }
            Some(Ok(Ok(None))) | None => {}
        }
    }

    fn show_layer(&mut self, preferences: &mut Preferences, layer: usize) {
        self.layer = layer;
        self.heat = self.report.as_ref().map(|report| report.heat(LAYERS[layer].kinds)).unwrap_or_default();
        preferences.set(HEAT_OVERLAY, true);
    }

    /// Levels are compared once an edit, and never in a drag, because that reads all of both.
    fn follow_edits(&mut self, level: &Arc<Level>) {
        let Some(report) = &self.report else { return };
        if self.compared.as_ptr() != Arc::as_ptr(level) {
            self.is_stale = report.venue.world.level != *level;
            self.compared = Arc::downgrade(level);
        }
    }

    fn watch_clicked_spot(&mut self, egui: &egui::Context) {
        if let Some(hovered) = self.hovered_spot.take()
            && egui.input(|input| input.pointer.primary_clicked())
        {
            self.watch_spot(egui, hovered);
        }
    }

    /// Shows the next incident of the hot spot with this index.
    fn watch_spot(&mut self, egui: &egui::Context, index: usize) {
        if let Some(spot) = self.heat.spots.get(index).cloned() {
            self.watch_next(egui, &spot.incidents);
        }
    }

    /// Shows one of `incidents` in the preview: the first, or the one after that which was last watched.
    fn watch_next(&mut self, egui: &egui::Context, incidents: &[Incident]) {
        let Some(report) = self.report.clone() else { return };
        let last = incidents.iter().position(|incident| Some(*incident) == self.watched);
        let next = last.and_then(|last| incidents.get(last + 1));
        let Some(&incident) = next.or(incidents.first()) else { return };
        self.watched = Some(incident);
        self.finder.request(egui, move |(), cancel| report.lead_up_to(&incident, cancel));
    }

    fn take_moment(&mut self, cx: &mut Context) {
        let Some(found) = self.finder.poll() else { return };
        let Some(incident) = self.watched else { return };
        match found {
            Ok(Ok(Some(recording))) => show_moment(cx, recording, incident),
            Ok(Err(StartError(cause))) | Err(cause) => cx.notices.error(format!("That moment can't be shown: {cause}")),
            Ok(Ok(None)) => {}
        }
    }
}

/// Numbers are for corners.
fn letter_of(hot_spot: usize) -> char {
    ('A'..='Z').cycle().nth(hot_spot).unwrap_or('?')
}

fn show_moment(cx: &mut Context, recording: Recording, incident: Incident) {
    let mut session = Box::new(Session::of(recording, Wheel::Bot));
    session.focus = incident.racer;
    let is_on_open_level = cx.derived.venue(cx.raced()).is_ok_and(|venue| session.is_on(&venue));
    // On the edited level the race would go differently, so it plays on the level that was tested.
    let title = if is_on_open_level { None } else { Some(format!("Stress test, race {}", incident.race + 1)) };
    cx.request(Request::Watch { session, title });
}
