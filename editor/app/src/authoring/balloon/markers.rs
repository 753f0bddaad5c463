//! The marker tool, and the discs that markers show.

use chicane_core::Context;
use chicane_core::context::ToolGroup;
use chicane_core::document::Document;
use chicane_core::subject::{Tool, ToolKind, plain};
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_formats::{FlightKind, FlightMarker, Id, Kind, Object, Place};
use chicane_player::icon_of;
use chicane_world::flight::{self, Marker, Plane, colour_of};
use chicane_world::maths::rounded;
use egui::{Key, Rect, Ui, Vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::Balloon;

pub(super) const TOOL: ToolKind<Balloon> = ToolKind {
    id: "tool.flight_marker",
    label: "Flight marker",
    icon: Icon::CircleDot,
    group: ToolGroup::Course,
    keys: &[plain(Key::M)],
    available: super::shows_tile,
    make: || Box::<MarkerTool>::default(),
    settings: Some(|balloon, ui, _| balloon.marker.rows(ui)),
};

const FIRST_OBSTACLE: &str = "obstacle-blimp";
const OBSTACLES: [(&str, &str); 3] =
    [(FIRST_OBSTACLE, "Blimp"), ("obstacle-kite", "Kite"), ("obstacle-storm", "Storm")];
/// The most markers that one drag lays.
const LONGEST_ROW: usize = 64;
/// A marker's picture is at least this large on the map.
const SMALLEST_PICTURE: f32 = 14.0;

/// What the tool places.
pub(super) struct Choice {
    kind: FlightKind,
    obstacle: &'static str,
    spacing_m: f64,
}

impl Default for Choice {
    fn default() -> Self {
        Self { kind: FlightKind::Can, obstacle: FIRST_OBSTACLE, spacing_m: 14.0 }
    }
}

impl Choice {
    fn marker_at(&self, tile: Id, map: DVec2) -> Object {
        let is_unusual = self.kind == FlightKind::Obstacle && self.obstacle != flight::usual_asset(self.kind);
        let marker = FlightMarker { kind: self.kind, asset: is_unusual.then(|| self.obstacle.to_owned()) };
        let place = Place::Tile { tile, x_m: rounded(map.x, 2), z_m: rounded(map.y, 2) };
        Object::new(Kind::Flight(marker), place)
    }

    /// Makes the open gesture a row of markers from `start` towards `end`, and selects them.
    fn lay_row(&self, document: &mut Document, start: DVec2, end: DVec2) {
        let Some(tile) = document.shown_tile else { return };
        let way = end - start;
        let stride = way.normalize_or_zero() * self.spacing_m;
        let last_step = ((way.length() / self.spacing_m) as usize).min(LONGEST_ROW - 1);
        document.update(|edit| {
            edit.selection.clear();
            for step in 0..=last_step {
                let marker = self.marker_at(tile, start + stride * step as f64);
                let id = edit.level.add(marker, edit.ids);
                edit.selection.insert(id);
            }
        });
    }

    fn rows(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for kind in FlightKind::ALL {
                let button = widgets::icon_toggle(ui, icon_of(kind), kind.label(), self.kind == kind);
                if button.on_hover_text(kind.label()).clicked() {
                    self.kind = kind;
                }
            }
        });
        widgets::note(ui, effect_of(self.kind));
        if self.kind == FlightKind::Obstacle
            && let Some(obstacle) = rows::choice(ui, "Obstacle model", "", Some(&self.obstacle), &OBSTACLES)
        {
            self.obstacle = obstacle;
        }
        let help = "The distance between the markers that a drag lays.";
        Number::new("Row spacing", "m", 2.0..=100.0, help).edit(ui, &mut self.spacing_m);
    }
}

fn effect_of(kind: FlightKind) -> &'static str {
    match kind {
        FlightKind::Can => "A can is collected, up to the load limit.",
        FlightKind::DropZone => "A drop zone turns the load into points.",
        FlightKind::Cloud => "A cloud mists the screen.",
        FlightKind::Obstacle => "An obstacle costs a life.",
        FlightKind::Magnet => "A magnet draws cans in for a while.",
        FlightKind::Shield => "A shield bursts obstacles for a while.",
        FlightKind::DoubleScore => "Double score doubles every drop for a while.",
    }
}

#[derive(Default)]
struct MarkerTool {
    hover: Option<DVec2>,
    /// Where the row that is being dragged begins.
    start: Option<DVec2>,
}

/// The place on the tile that shows under the pointer, at the height that the balloon flies at.
fn aim(cx: &Context, pointer: &Pointer<'_>) -> DVec2 {
    let altitude_m = Plane::of(cx.level()).altitude_m;
    let on_plane = pointer.view.on_plane(pointer.screen, altitude_m).unwrap_or(pointer.map());
    let corner = DVec2::splat(flight::side_m(cx.level()) / 2.0);
    pointer.snap(on_plane, &cx.preferences).clamp(-corner, corner)
}

impl Tool<Balloon> for MarkerTool {
    fn hint(&self, balloon: &Balloon, _: &Context) -> String {
        let kind = balloon.marker.kind.label().to_lowercase();
        format!("Click places one {kind} · Drag lays a row · The balloon flies up the map, between the dashed lines")
    }

    fn pointer(&mut self, balloon: &mut Balloon, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let map = aim(cx, pointer);
        self.hover = Some(map);
        if phase == Phase::Press {
            self.start = Some(map);
            cx.document.begin("Place markers");
        }
        let Some(start) = self.start else { return };
        match phase {
            Phase::Press | Phase::Drag => balloon.marker.lay_row(&mut cx.document, start, map),
            Phase::Release => {
                self.start = None;
                cx.document.commit();
            }
            _ => {}
        }
    }

    fn overlay(&self, balloon: &Balloon, cx: &Context, overlay: &mut Overlay<'_>) {
        if !overlay.has_pointer || self.start.is_some() {
            return;
        }
        let Some(map) = self.hover else { return };
        let Some(tile) = cx.document.shown_tile else { return };
        let next = balloon.marker.marker_at(tile, map);
        if let Some(marker) = Marker::of(&next, &cx.world().catalog) {
            paint_marker(cx, overlay, &marker, true);
        }
    }
}

pub(super) fn paint(cx: &Context, overlay: &Overlay<'_>) {
    let Some(tile) = cx.document.flown_tile() else { return };
    for marker in flight::markers(cx.world(), tile) {
        if !cx.visibility.is_hidden(marker.source) {
            paint_marker(cx, overlay, &marker, overlay.view.is_map());
        }
    }
}

/// The 3D view draws a placed marker's model itself, so there it needs no picture.
fn paint_marker(cx: &Context, overlay: &Overlay<'_>, marker: &Marker, with_picture: bool) {
    let centre = Plane::of(cx.level()).to_world(marker.centre);
    let Some(screen) = overlay.on_screen(centre) else { return };
    if with_picture {
        let across = (2.0 * marker.radius_m / overlay.view.metres_per_point(centre)) as f32;
        let rect = Rect::from_center_size(screen, Vec2::splat(across.max(SMALLEST_PICTURE)));
        cx.pictures.paint(&overlay.painter, &cx.world().catalog, marker.asset, rect);
    }
    let is_selected = cx.document.selection.contains(&marker.source);
    let colour = if is_selected { theme::ACCENT } else { theme::colour(colour_of(marker.kind)) };
    overlay.ring(centre, marker.radius_m, (1.5, colour));
}
