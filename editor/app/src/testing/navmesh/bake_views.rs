//! What the status bar and the inspector say of the bake.

use std::time::Duration;

use chicane_core::Context;
use chicane_core::derived::{Bake, Baking};
use chicane_core::ui::{rows, text, theme, widgets};
use egui::{Button, Color32, Ui};
use lucide_icons::Icon;

use super::{INSPECT_TOOL, PAUSE};

/// A bake that is quicker than this shows no progress, so that the status bar doesn't flicker during a drag.
const QUIET: Duration = Duration::from_millis(200);

/// The status bar's button.
struct Status {
    icon: Icon,
    colour: Color32,
    summary: String,
    help: &'static str,
    /// The id of the command that a click runs.
    command: &'static str,
}

impl Status {
    fn of(baking: &Baking) -> Option<Self> {
        if baking.is_paused() {
            let summary = "Baking paused".to_owned();
            let help = "Click to go on baking";
            return Some(Self { icon: Icon::Pause, colour: theme::WARNING, summary, help, command: PAUSE });
        }
        if let Some(progress) = baking.progress()
            && (baking.last().is_none() || progress.elapsed > QUIET)
        {
            let summary = format!("Navmesh: baking {}%", progress.percent);
            let help = "Click to pause baking";
            return Some(Self { icon: Icon::Hourglass, colour: theme::INFO, summary, help, command: PAUSE });
        }
        let route = &baking.last()?.course.route;
        let (icon, colour, summary) = if route.is_complete() {
            (Icon::Route, theme::SUBDUED, format!("Route {}", text::metres(route.length_m)))
        } else {
            (Icon::RouteOff, theme::ERROR, "No route".to_owned())
        };
        Some(Self { icon, colour, summary, help: "Click to inspect the navmesh", command: INSPECT_TOOL })
    }
}

pub(super) fn status(ui: &mut Ui, cx: &mut Context) {
    let baking = &cx.derived.baking;
    if !baking.is_wanted(cx.world()) {
        return;
    }
    if baking.progress().is_some() {
        ui.ctx().request_repaint_after(QUIET / 2);
    }
    let Some(Status { icon, colour, summary, help, command }) = Status::of(baking) else { return };
    let button = Button::new((summary.as_str(), widgets::glyph(icon).color(colour))).frame_when_inactive(false);
    if ui.add(button).accessible_name(summary).on_hover_text(help).clicked() {
        cx.command(command).run(cx);
    }
}

/// The settings beside what they made, for the tools that show the mesh.
pub(super) fn settings(ui: &mut Ui, cx: &mut Context) {
    widgets::section(ui, "Bake settings", true, |ui| {
        if let Some(change) = rows::tunables(ui, &[&cx.level().settings.nav]) {
            cx.document.tweak(change.label(), |edit| change.apply(&mut edit.level.settings_mut().nav));
        }
        if let Some(bake) = cx.derived.baking.last() {
            figures(ui, bake);
        }
    });
}

fn figures(ui: &mut Ui, bake: &Bake) {
    let mesh = &bake.course.navmesh;
    rows::fact(ui, "Polygons", text::grouped(mesh.polygons.len() as u64));
    rows::fact(ui, "Tiles", text::grouped(mesh.tiles.len() as u64));

    let route = &bake.course.route;
    let length = if route.is_complete() { text::metres(route.length_m) } else { "Broken".to_owned() };
    rows::fact(ui, "Route", format!("{length}, {}", text::counted(route.nodes.len(), "node")));

    let tiles = text::counted(bake.tiles_baked, "tile");
    rows::fact(ui, "Last bake", format!("{tiles} in {} ms", bake.took.as_millis()));
}
