//! The road tool: each click adds a point to the spline.

use chicane_formats::{Id, RoadPlan, SplinePoint};
use chicane_world::maths::{at_height, on_map, rounded};
use chicane_world::road::edit::insert_point;
use egui::{CursorIcon, Ui};
use glam::{DVec2, DVec3};

use super::{is_spline, sections};
use crate::Editor;
use crate::document::{Edit, Selection};
use crate::select::{Hit, SelectTool, pick};
use crate::shell::command::Command;
use crate::ui::rows::Number;
use crate::ui::{text, theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool};

/// What a click would do.
#[derive(Clone, Copy, Default)]
enum Intent {
    /// Select or drag what is there.
    #[default]
    Edit,
    Close,
    /// Add a point at this place, before the one with this index.
    Add(DVec2, usize),
    /// Split the road at a distance, and put the new point at this place if it is off the road.
    Insert(f64, Option<DVec2>),
}

#[derive(Default)]
pub(super) struct DrawTool {
    intent: Intent,
    select: SelectTool,
}

/// Where a new point goes. It keeps the height of the selected or last point, and must still show under the pointer.
fn aim(pointer: &Pointer<'_>, editor: &Editor) -> DVec2 {
    let points = editor.level().road().map_or(&[][..], RoadPlan::points);
    let neighbour = editor.document.selected_pieces().first().and_then(|&index| points.get(index)).or(points.last());
    let level_with_it = pointer.view.on_plane(pointer.screen, neighbour.map_or(0.0, |point| point.y_m));
    pointer.snap(level_with_it.unwrap_or(pointer.map()), &editor.preferences)
}

impl Intent {
    fn of(pointer: &Pointer<'_>, editor: &Editor) -> Self {
        let (map, road) = (aim(pointer, editor), &editor.world().road);
        let Some(plan) = editor.level().road().filter(|_| !road.pieces().is_empty()) else { return Self::Add(map, 0) };
        let (points, selection) = (plan.points(), &editor.document.selection);
        let is_only =
            |point: Option<&SplinePoint>| point.is_some_and(|point| *selection == Selection::from([point.id]));
        let can_close = points.len() >= 3 && !plan.closed && is_only(points.last());
        match pick(editor, pointer) {
            _ if !is_spline(plan) => Self::Edit,
            Some(Hit::Thing(id, _)) if can_close && id == points[0].id => Self::Close,
            Some(Hit::Thing(id, _)) if road.piece(id).is_some() => Self::Edit,
            Some(Hit::Handle(_)) => Self::Edit,
            Some(Hit::Road(_, distance_m)) if distance_m > 0.0 && distance_m < road.length_m() => {
                Self::Insert(distance_m, None)
            }
            _ if plan.closed => road.nearest(map).map_or(Self::Edit, |near| Self::Insert(near.distance_m, Some(map))),
            _ => Self::Add(map, if points.len() > 1 && is_only(points.first()) { 0 } else { points.len() }),
        }
    }

    /// Adds the point and selects it.
    fn apply(self, edit: &mut Edit<'_>, first_width_m: f64) -> Option<Id> {
        let (id, map) = match self {
            Self::Edit | Self::Close => return None,
            Self::Insert(distance_m, map) => (insert_point(edit.level, &edit.before.road, distance_m, edit.ids)?, map),
            Self::Add(map, index) => {
                super::ensure_road(edit, |id| RoadPlan::from_points(id, Vec::new(), false));
                let points = edit.level.road_mut()?.points_mut()?;
                let half_m = rounded(first_width_m / 2.0, 2);
                let first = SplinePoint { left_m: half_m, right_m: half_m, ..SplinePoint::default() };
                let neighbour = points.get(index.saturating_sub(1)).copied().unwrap_or(first);
                points.insert(index, SplinePoint { id: edit.ids.fresh(), bank_deg: 0.0, ..neighbour });
                (points[index].id, Some(map))
            }
        };
        let point = edit.level.road_mut()?.points_mut()?.iter_mut().find(|point| point.id == id)?;
        (point.x_m, point.z_m) = map.map_or((point.x_m, point.z_m), Into::into);
        *edit.selection = Selection::from([id]);
        Some(id)
    }
}

impl Tool for DrawTool {
    fn hint(&self, editor: &Editor) -> String {
        match self.intent {
            Intent::Edit if sections::can_add(editor) && !editor.world().road.is_empty() => {
                "Add sections in the inspector · Click one to select it, then drag its end to bend and stretch it"
                    .to_owned()
            }
            Intent::Edit if editor.tools.ground_under_pointer().is_some() => self.select.hint(editor),
            Intent::Close => "Click to close the loop".to_owned(),
            Intent::Add(..) | Intent::Edit => {
                "Click adds a point · Click the first point to close the loop · Esc finishes".to_owned()
            }
            Intent::Insert(..) => "Click inserts a point · Drag a point to move it · Delete removes it".to_owned(),
        }
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        match phase {
            Phase::Hover => self.intent = Intent::of(pointer, editor),
            Phase::Press => {
                self.intent = Intent::of(pointer, editor);
                match self.intent {
                    Intent::Edit => {}
                    Intent::Close => Command::named("road.close").run(editor),
                    Intent::Add(..) => editor.document.begin("Add a point"),
                    Intent::Insert(..) => editor.document.begin("Insert a point"),
                }
            }
            _ => {}
        }
        // Until the button is released, the new point follows the pointer.
        let dragged_to = pointer.moved.then(|| aim(pointer, editor));
        let intent = match self.intent {
            Intent::Edit => {
                return if phase != Phase::DoubleClick {
                    self.select.pointer(phase, pointer, editor)
                };
            }
            Intent::Add(map, index) => Intent::Add(dragged_to.unwrap_or(map), index),
            Intent::Insert(distance_m, map) => Intent::Insert(distance_m, dragged_to.or(map)),
            Intent::Close => Intent::Close,
        };
        self.select = SelectTool::default();
        match phase {
            Phase::Press | Phase::Drag => {
                editor.document.update(|edit| intent.apply(edit, editor.road.first_width_m));
            }
            Phase::Release => editor.document.commit(),
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        self.select.overlay(editor, overlay);
        if !overlay.has_pointer || editor.tools.is_pressed() {
            return;
        }
        let points = editor.level().road().map_or(&[][..], RoadPlan::points);
        let position = |point: &SplinePoint| DVec3::new(point.x_m, point.y_m, point.z_m);
        let (from, to) = match self.intent {
            Intent::Edit => return,
            Intent::Close => (points.last().map(position), points.first().map(position).unwrap_or_default()),
            Intent::Add(map, index) => {
                let from = points.get(index.saturating_sub(1)).map(position);
                (from, at_height(map, from.map_or(0.0, |from| from.y)))
            }
            Intent::Insert(distance_m, map) => {
                let on_road = editor.world().road.frame_at(distance_m).position;
                (map.map(|_| on_road), map.map_or(on_road, |map| at_height(map, on_road.y)))
            }
        };
        if let Some(from) = from {
            overlay.bold_path([from, to], (1.5, theme::ACCENT));
            let closes = matches!(self.intent, Intent::Close);
            overlay.label(
                to,
                if closes { "Close the loop".to_owned() } else { text::metres(on_map(from).distance(on_map(to))) },
            );
        }
        overlay.dot(to, 4.5, theme::ACCENT);
    }

    fn cursor(&self) -> CursorIcon {
        if matches!(self.intent, Intent::Edit) { self.select.cursor() } else { CursorIcon::Crosshair }
    }

    fn has_menu(&self) -> bool {
        matches!(self.intent, Intent::Edit)
    }
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    if editor.world().road.pieces().is_empty() {
        widgets::note(ui, "Click on the map to draw a spline.");
        Number::new("Road width", "m", 2.0..=100.0, "From edge to edge.").edit(ui, &mut editor.road.first_width_m);
        widgets::note(ui, "Or lay sections end to end:");
    }
    if sections::can_add(editor) {
        sections::preset_buttons(ui, editor);
    } else {
        widgets::note(ui, "Click past the road's end to extend it, or on the road to insert a point.");
    }
    for command in ["road.convert", "road.close"].map(Command::named) {
        if command.is_enabled(editor) {
            command.button(ui, editor);
        }
    }
}
