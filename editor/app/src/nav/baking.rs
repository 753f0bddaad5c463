//! Keeps the course in step with the level, on a worker.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use chicane_formats::Mode;
use chicane_pipeline::checks::{Problem, check_course};
use chicane_world::course::{Course, CourseBuilder};
use chicane_world::{Cancel, Cancelled, World};
use egui::{Button, Ui};
use lucide_icons::Icon;

use super::layers::Layers;
use crate::Editor;
use crate::shell::command::Command;
use crate::ui::{rows, text, theme, widgets};
use crate::viewport::ToolKind;
use crate::worker::Worker;

pub const PAUSE: &str = "level.pause-baking";
/// The name that its problems are listed under.
const SOURCE: &str = "navmesh";
/// A bake that is quicker than this shows no progress, so that the status bar doesn't flicker during a drag.
const QUIET: Duration = Duration::from_millis(200);
/// How far from the mesh a car on the grid may stand, and still say which island it starts on.
const GRID_REACH_M: f64 = 5.0;

/// A finished bake.
pub struct Bake {
    pub course: Arc<Course>,
    /// For each polygon, whether a car can get to it from the grid.
    pub reachable: Vec<bool>,
    problems: Vec<Problem>,
    tiles_baked: usize,
    took: Duration,
}

#[derive(Default)]
pub struct Baking {
    pub last: Option<Bake>,
    pub is_paused: bool,
    worker: Worker<Result<Bake, Cancelled>, CourseBuilder>,
    /// The world of the newest request.
    requested: Weak<World>,
    started: Option<Instant>,
    percent: Arc<AtomicU32>,
}

fn is_wanted(editor: &Editor) -> bool {
    let needed = editor.level().mode == Mode::Race || Layers::shown(editor).any();
    needed && editor.is_driving_level()
}

fn is_due(editor: &Editor) -> bool {
    let baking = &editor.nav.baking;
    is_wanted(editor) && !baking.is_paused && baking.requested.as_ptr() != Arc::as_ptr(editor.world())
}

pub fn is_busy(editor: &Editor) -> bool {
    editor.nav.baking.worker.is_busy() || is_due(editor)
}

pub fn update(editor: &mut Editor) {
    match editor.nav.baking.worker.poll() {
        Some(Ok(Ok(mut bake))) => {
            editor.problems.report(SOURCE, std::mem::take(&mut bake.problems));
            editor.nav.baking.last = Some(bake);
        }
        Some(Err(cause)) => editor.problems.report_failure(SOURCE, &cause),
        Some(Ok(Err(Cancelled))) | None => {}
    }
    let baking = &mut editor.nav.baking;
    let (is_running, has_run) = (baking.worker.is_busy(), baking.started.is_some());
    if has_run && !is_wanted(editor) {
        editor.nav.baking = Baking::default();
        editor.problems.report(SOURCE, Vec::new());
    } else if is_due(editor) && !(is_running && editor.document.in_gesture()) {
        // During a drag each bake is left to finish, or none would ever show.
        start(editor);
    }
}

fn start(editor: &mut Editor) {
    let (baking, world) = (&mut editor.nav.baking, editor.document.world().clone());
    (baking.requested, baking.started, baking.percent) = (Arc::downgrade(&world), Some(Instant::now()), Arc::default());
    let percent = baking.percent.clone();
    baking.worker.request(&editor.ctx, move |builder, cancel| bake(builder, &world, cancel, &percent));
}

fn bake(
    builder: &mut CourseBuilder,
    world: &Arc<World>,
    cancel: &Cancel,
    percent: &AtomicU32,
) -> Result<Bake, Cancelled> {
    let started = Instant::now();
    let course =
        builder.build(world, cancel, &|share| _ = percent.fetch_max((share * 100.0) as u32, Ordering::Relaxed))?;
    let mesh = &course.navmesh;
    let start = course.grid.iter().find_map(|slot| mesh.locate(slot.position, GRID_REACH_M));
    let reachable = start.map_or_else(|| vec![true; mesh.polygons.len()], |start| mesh.reachable_from(start));
    let problems = if world.level.mode == Mode::Race { check_course(&course) } else { Vec::new() };
    Ok(Bake { course, reachable, problems, tiles_baked: builder.tiles_baked(), took: started.elapsed() })
}

pub fn toggle_pause(editor: &mut Editor) {
    let baking = &mut editor.nav.baking;
    baking.is_paused = !baking.is_paused;
    if baking.is_paused && baking.worker.is_busy() {
        baking.worker.cancel();
        baking.requested = Weak::new();
    }
}

pub fn status(ui: &mut Ui, editor: &mut Editor) {
    let baking = &editor.nav.baking;
    if !is_wanted(editor) {
        return;
    }
    let is_running = baking.worker.is_busy();
    if is_running {
        ui.ctx().request_repaint_after(QUIET / 2);
    }
    let shows_progress =
        is_running && (baking.last.is_none() || baking.started.is_some_and(|started| started.elapsed() > QUIET));
    let (icon, colour, summary, help) = match &baking.last {
        _ if baking.is_paused => (Icon::Pause, theme::WARNING, "Baking paused".to_owned(), "Click to go on baking"),
        _ if shows_progress => {
            let summary = format!("Navmesh: baking {}%", baking.percent.load(Ordering::Relaxed));
            (Icon::Hourglass, theme::INFO, summary, "Click to pause baking")
        }
        Some(bake) if bake.course.route.is_complete() => (
            Icon::Route,
            theme::SUBDUED,
            format!("Route {}", text::metres(bake.course.route.length_m)),
            "Click to inspect the navmesh",
        ),
        Some(_) => (Icon::RouteOff, theme::ERROR, "No route".to_owned(), "Click to inspect the navmesh"),
        None => return,
    };
    let pauses = baking.is_paused || shows_progress;
    let button = Button::new((summary.as_str(), widgets::glyph(icon).color(colour))).frame_when_inactive(false);
    if ui.add(button).accessible_name(summary).on_hover_text(help).clicked() {
        if pauses { Command::named(PAUSE) } else { Command::Use(ToolKind::named(super::INSPECT_TOOL)) }.run(editor);
    }
}

/// What the last bake made.
pub fn figures(ui: &mut Ui, editor: &Editor) {
    let Some(Bake { course, tiles_baked, took, .. }) = &editor.nav.baking.last else { return };
    let (mesh, route) = (&course.navmesh, &course.route);
    rows::fact(ui, "Polygons", text::grouped(mesh.polygons.len() as u64));
    rows::fact(ui, "Tiles", text::grouped(mesh.tiles.len() as u64));
    let length = if route.is_complete() { text::metres(route.length_m) } else { "Broken".to_owned() };
    rows::fact(ui, "Route", format!("{length}, {}", text::counted(route.nodes.len(), "node")));
    rows::fact(ui, "Last bake", format!("{} in {} ms", text::counted(*tiles_baked, "tile"), took.as_millis()));
}
