//! The marker tool, and the discs that markers show.

use chicane_formats::{FlightKind, FlightMarker, Kind, Object, Place};
use chicane_world::flight::{self, Marker, Plane, colour_of};
use egui::{Key, Rect, Ui, Vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::icon_of;
use crate::Editor;
use crate::shell::command::plain;
use crate::ui::rows::{self, Number};
use crate::ui::{theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool, ToolGroup, ToolKind};

pub(super) const TOOL: ToolKind = ToolKind {
    id: "tool.flight_marker",
    label: "Flight marker",
    icon: Icon::CircleDot,
    group: ToolGroup::Course,
    keys: &[plain(Key::M)],
    available: super::has_tile,
    make: || Box::new(MarkerTool::default()),
    settings: Some(settings),
};

const OBSTACLES: [(&str, &str); 3] =
    [("obstacle-blimp", "Blimp"), ("obstacle-kite", "Kite"), ("obstacle-storm", "Storm")];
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
        Self { kind: FlightKind::Can, obstacle: OBSTACLES[0].0, spacing_m: 14.0 }
    }
}

#[derive(Default)]
struct MarkerTool {
    hover: Option<DVec2>,
    /// Where the row that is being dragged begins.
    start: Option<DVec2>,
}

fn marker_at(editor: &Editor, map: DVec2) -> Option<Object> {
    let Choice { kind, obstacle, .. } = editor.balloon.marker;
    let asset = Some(obstacle).filter(|&asset| kind == FlightKind::Obstacle && asset != flight::usual_asset(kind));
    let map = map.map(|metres| chicane_world::maths::rounded(metres, 2));
    let place = Place::Tile { tile: editor.document.shown_tile?, x_m: map.x, z_m: map.y };
    Some(Object::new(Kind::Flight(FlightMarker { kind, asset: asset.map(str::to_owned) }), place))
}

impl Tool for MarkerTool {
    fn hint(&self, editor: &Editor) -> String {
        let kind = editor.balloon.marker.kind.label().to_lowercase();
        format!("Click places one {kind} · Drag lays a row · The balloon flies up the map, between the dashed lines")
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        let (level, half_m) = (editor.level(), flight::side_m(editor.level()) / 2.0);
        let on_plane = pointer.view.on_plane(pointer.screen, Plane::of(level).altitude_m).unwrap_or(pointer.map());
        let map = pointer.snap(on_plane, &editor.preferences).clamp(DVec2::splat(-half_m), DVec2::splat(half_m));
        self.hover = Some(map);
        if phase == Phase::Press {
            self.start = Some(map);
            editor.document.begin("Place markers");
        }
        if let (Some(start), Phase::Press | Phase::Drag) = (self.start, phase) {
            let (way, spacing_m) = (map - start, editor.balloon.marker.spacing_m);
            let steps = (0..=(way.length() / spacing_m) as usize).take(LONGEST_ROW);
            let row: Vec<Object> = steps
                .filter_map(|step| marker_at(editor, start + way.normalize_or_zero() * spacing_m * step as f64))
                .collect();
            editor.document.update(|edit| {
                *edit.selection = row.into_iter().map(|marker| edit.level.add(marker, edit.ids)).collect()
            });
        } else if phase == Phase::Release && self.start.take().is_some() {
            editor.document.commit();
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let next =
            self.hover.filter(|_| overlay.has_pointer && self.start.is_none()).and_then(|map| marker_at(editor, map));
        if let Some(marker) = next.and_then(|object| Marker::of(&object, &editor.world().catalog)) {
            paint_marker(editor, overlay, &marker, true);
        }
    }
}

fn settings(ui: &mut Ui, editor: &mut Editor) {
    let choice = &mut editor.balloon.marker;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for kind in FlightKind::ALL {
            if widgets::icon_toggle(ui, icon_of(kind), kind.label(), choice.kind == kind)
                .on_hover_text(kind.label())
                .clicked()
            {
                choice.kind = kind;
            }
        }
    });
    widgets::note(ui, effect_of(choice.kind));
    if choice.kind == FlightKind::Obstacle {
        choice.obstacle =
            rows::choice(ui, "Obstacle model", "", Some(&choice.obstacle), &OBSTACLES).unwrap_or(choice.obstacle);
    }
    Number::new("Row spacing", "m", 2.0..=100.0, "The distance between the markers that a drag lays.")
        .edit(ui, &mut choice.spacing_m);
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

pub(super) fn paint(editor: &Editor, overlay: &mut Overlay<'_>) {
    let Some(tile) = editor.document.shown_tile.filter(|_| super::is_flown(editor)) else { return };
    for marker in flight::markers(editor.world(), tile).filter(|marker| !editor.select.is_hidden(marker.source)) {
        paint_marker(editor, overlay, &marker, overlay.view.is_map());
    }
}

/// The 3D view draws a placed marker's model itself, so there it needs no picture.
fn paint_marker(editor: &Editor, overlay: &Overlay<'_>, marker: &Marker, with_picture: bool) {
    let centre = Plane::of(editor.level()).to_world(marker.centre);
    let Some(screen) = overlay.on_screen(centre) else { return };
    let is_selected = editor.document.selection.contains(&marker.source);
    let across = ((2.0 * marker.radius_m / overlay.view.metres_per_point(centre)) as f32).max(SMALLEST_PICTURE);
    if with_picture {
        editor.pictures.paint(
            &overlay.painter,
            &editor.world().catalog,
            marker.asset,
            Rect::from_center_size(screen, Vec2::splat(across)),
        );
    }
    overlay.ring(
        centre,
        marker.radius_m,
        (1.5, if is_selected { theme::ACCENT } else { theme::colour(colour_of(marker.kind)) }),
    );
}
