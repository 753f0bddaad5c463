//! The stress test: many races at once, and where they went wrong.

mod heat_map;
mod pane;

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use chicane_formats::Level;
use chicane_game::StartError;
use chicane_game::replay::Recording;
use chicane_pipeline::stress::{self, Heat, Incident, IncidentKind, Plan, Report};
use lucide_icons::Icon;

use crate::Editor;
use crate::feature::Feature;
use crate::preview::{self, Session, Wheel, venue};
use crate::race::{MENU_GROUP, is_race};
use crate::shell::command::{Action, Menu};
use crate::shell::dock;
use crate::viewport::{SELECT_TOOL, ToolGroup};
use crate::worker::Worker;

const RUN: &str = "stress.run";
const SHOW_HEAT: &str = "overlay.heat";

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new(RUN, "Run the stress test", Icon::FlaskConical, start)
            .menu(Menu::Level, MENU_GROUP)
            .enabled(can_start),
        Action::new(SHOW_HEAT, "Heat map", Icon::Flame, |editor| editor.stress.shows_heat ^= true)
            .menu(Menu::Overlays, 6)
            .enabled(|editor| editor.stress.report.is_some())
            .checked(|editor| editor.stress.shows_heat),
    ],
    panes: &[pane::PANE],
    update,
    level_opened: |editor| editor.stress = State { plan: editor.stress.plan, ..State::default() },
    is_busy: |editor| editor.stress.runner.is_busy() || editor.stress.finder.is_busy(),
    overlay: heat_map::paint,
    ..Feature::NONE
};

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

#[derive(Default)]
pub struct State {
    pub plan: Plan,
    pub report: Option<Arc<Report>>,
    /// Whether the level has changed since the report was made, and the level that was last compared with it.
    is_stale: bool,
    compared: Weak<Level>,
    /// An index into [`LAYERS`], and that layer of the report.
    layer: usize,
    pub heat: Heat,
    shows_heat: bool,
    runner: Worker<Result<Option<Report>, StartError>>,
    races_done: Arc<AtomicUsize>,
    /// Plays a race again, up to the moment that is to be watched.
    finder: Worker<Result<Option<Recording>, StartError>>,
    /// The moment that was last asked for.
    watched: Option<Incident>,
    /// The hot spot that the pointer was on in the last frame.
    hovered_spot: Cell<Option<usize>>,
}

impl State {
    /// Whether a heat map is on show. It uses the same colours as the verdict's speeds, which then make way.
    pub fn colours_road(&self) -> bool {
        self.shows_heat && !self.heat.spots.is_empty()
    }

    fn show_layer(&mut self, layer: usize) {
        let heat = self.report.as_ref().map(|report| report.heat(LAYERS[layer].kinds));
        (self.layer, self.heat, self.shows_heat) = (layer, heat.unwrap_or_default(), true);
    }
}

/// Levels are compared once an edit, and never in a drag, because that reads all of both.
fn follow_edits(editor: &mut Editor) {
    let (state, level) = (&mut editor.stress, editor.document.history().level());
    if let Some(report) = state.report.as_ref().filter(|_| state.compared.as_ptr() != Arc::as_ptr(level)) {
        (state.is_stale, state.compared) = (report.venue.world.level != *level, Arc::downgrade(level));
    }
}

fn can_start(editor: &Editor) -> bool {
    !editor.stress.runner.is_busy()
        && is_race(editor)
        && venue::exact(editor).is_some_and(|venue| venue.track.is_some())
}

fn start(editor: &mut Editor) {
    let Some(venue) = venue::exact(editor) else { return };
    let (state, ctx) = (&mut editor.stress, editor.ctx.clone());
    state.races_done = Arc::default();
    let (plan, races_done) = (state.plan, state.races_done.clone());
    state.runner.request(&editor.ctx, move |(), cancel| {
        stress::run(&venue, plan, cancel, &|done| {
            races_done.fetch_max(done, Ordering::Relaxed);
            ctx.request_repaint();
        })
    });
    dock::reveal(editor, pane::PANE.id);
}

/// Shows one of `incidents` in the preview: the first, or the one after that which was last watched.
fn watch_next(editor: &mut Editor, incidents: &[Incident]) {
    let state = &mut editor.stress;
    let next = incidents.iter().position(|incident| Some(*incident) == state.watched).map_or(0, |last| last + 1);
    let (Some(report), Some(&incident)) = (state.report.clone(), incidents.get(next).or(incidents.first())) else {
        return;
    };
    state.watched = Some(incident);
    state.finder.request(&editor.ctx, move |(), cancel| report.lead_up_to(&incident, cancel));
}

fn update(editor: &mut Editor) {
    match editor.stress.runner.poll() {
        Some(Ok(Ok(Some(report)))) => {
            editor.stress.finder.cancel();
            (editor.stress.report, editor.stress.watched) = (Some(Arc::new(report)), None);
            editor.stress.compared = Weak::new();
            editor.stress.show_layer(editor.stress.layer);
        }
        Some(Ok(Err(StartError(cause))) | Err(cause)) => {
            editor.notices.error(format!("The stress test failed: {cause}"))
        }
        Some(Ok(Ok(None))) | None => {}
    }
    follow_edits(editor);
    match editor.stress.finder.poll().zip(editor.stress.watched) {
        Some((Ok(Ok(Some(recording))), incident)) => show_moment(editor, recording, incident),
        Some((Ok(Err(StartError(cause))) | Err(cause), _)) => {
            editor.notices.error(format!("That moment can't be shown: {cause}"))
        }
        Some((Ok(Ok(None)), _)) | None => {}
    }
    let clicked =
        editor.stress.hovered_spot.take().filter(|_| editor.ctx.input(|input| input.pointer.primary_clicked()));
    if let Some(spot) = clicked.and_then(|spot| editor.stress.heat.spots.get(spot).cloned()) {
        watch_next(editor, &spot.incidents);
    }
}

/// Whether a click in a view is free to mean a hot spot, rather than building something.
fn spots_take_clicks(editor: &Editor) -> bool {
    editor.tools.kind().id == SELECT_TOOL || editor.tools.kind().group == ToolGroup::Bots
}

fn show_moment(editor: &mut Editor, recording: Recording, incident: Incident) {
    let mut session = Session::of(recording.clone(), Wheel::Bot);
    if venue::latest(editor).is_ok_and(|venue| session.is_on(&venue)) {
        return preview::watch(editor, recording, incident.racer);
    }
    // On the edited level the race would go differently, so it plays on the level that was tested.
    session.focus = incident.racer;
    preview::host(editor, session, format!("Stress test, race {}", incident.race + 1));
}
