//! The road tool: each click adds a point to the spline.

use chicane_core::Context;
use chicane_core::document::{Document, Edit, Selection, road_edits};
use chicane_core::selecting::{Hit, SelectTool, pick};
use chicane_core::subject::Tool;
use chicane_core::ui::rows::Number;
use chicane_core::ui::{text, theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_formats::{Id, RoadForm, RoadPlan, SplinePoint};
use chicane_world::World;
use chicane_world::maths::{at_height, on_map, rounded};
use chicane_world::road::edit::insert_point;
use egui::{CursorIcon, Ui};
use glam::{DVec2, DVec3};

use super::{Road, sections, spline};

/// What a click would do.
#[derive(Clone, Copy, Default, PartialEq)]
enum Intent {
    /// Select or drag what is there.
    #[default]
    Edit,
    Close,
    /// Add a point at `map`, before the one with this index.
    Add {
        map: DVec2,
        index: usize,
    },
    /// Split the road at a distance, and put the new point at `map` if it is off the road.
    Insert {
        distance_m: f64,
        map: Option<DVec2>,
    },
}

#[derive(Default)]
pub(super) struct DrawTool {
    intent: Intent,
    select: SelectTool,
}

/// Where a new point goes. It keeps the height of the selected or last point, and must still show under the pointer.
fn aim(cx: &Context, pointer: &Pointer<'_>) -> DVec2 {
    let points = spline::points(cx.level());
    let selected = cx.document.selected_pieces().first().and_then(|&index| points.get(index));
    let height_m = selected.or(points.last()).map_or(0.0, |neighbour| neighbour.y_m);
    let map = pointer.view.on_plane(pointer.screen, height_m).unwrap_or(pointer.map());
    pointer.snap(map, &cx.preferences)
}

fn is_selected_alone(document: &Document, point: Option<&SplinePoint>) -> bool {
    point.is_some_and(|point| document.selection.len() == 1 && document.selection.contains(&point.id))
}

fn position_of(point: &SplinePoint) -> DVec3 {
    DVec3::new(point.x_m, point.y_m, point.z_m)
}

impl Intent {
    fn of(cx: &Context, pointer: &Pointer<'_>) -> Self {
        let map = aim(cx, pointer);
        let road = &cx.world().road;
        let plan = match cx.level().road() {
            Some(plan) if !road.pieces().is_empty() => plan,
            _ => return Self::Add { map, index: 0 },
        };
        if !matches!(plan.form, RoadForm::Spline(_)) {
            return Self::Edit;
        }
        let points = plan.points();
        let can_close = spline::can_loop(cx.level()) && !plan.closed && is_selected_alone(&cx.document, points.last());
        match pick(cx, pointer) {
            Some(Hit::Thing(id, _)) if can_close && id == points[0].id => Self::Close,
            Some(Hit::Thing(id, _)) if road.piece(id).is_some() => Self::Edit,
            Some(Hit::Handle(_)) => Self::Edit,
            Some(Hit::Road(_, distance_m)) if distance_m > 0.0 && distance_m < road.length_m() => {
                Self::Insert { distance_m, map: None }
            }
            _ if plan.closed => match road.nearest(map) {
                Some(near) => Self::Insert { distance_m: near.distance_m, map: Some(map) },
                None => Self::Edit,
            },
            _ if points.len() > 1 && is_selected_alone(&cx.document, points.first()) => Self::Add { map, index: 0 },
            _ => Self::Add { map, index: points.len() },
        }
    }

    /// The same, with its new point at `map`.
    fn dragged_to(self, map: DVec2) -> Self {
        match self {
            Self::Edit | Self::Close => self,
            Self::Add { index, .. } => Self::Add { map, index },
            Self::Insert { distance_m, .. } => Self::Insert { distance_m, map: Some(map) },
        }
    }

    /// Adds the point and selects it.
    fn apply(self, edit: &mut Edit<'_>, first_width_m: f64) -> Option<Id> {
        let (id, map) = match self {
            Self::Edit | Self::Close => return None,
            Self::Add { map, index } => (add_point(edit, index, first_width_m)?, Some(map)),
            Self::Insert { distance_m, map } => {
                (insert_point(edit.level, &edit.before.road, distance_m, edit.ids)?, map)
            }
        };
        let points = edit.level.road_mut()?.points_mut()?;
        let point = points.iter_mut().find(|point| point.id == id)?;
        if let Some(map) = map {
            point.x_m = map.x;
            point.z_m = map.y;
        }
        *edit.selection = Selection::from([id]);
        Some(id)
    }

    /// Shows where the point would go, and what it would join.
    fn paint(self, world: &World, overlay: &Overlay<'_>) {
        let points = spline::points(&world.level);
        let (from, to) = match self {
            Self::Edit => return,
            Self::Close => (points.last().map(position_of), points.first().map(position_of).unwrap_or_default()),
            Self::Add { map, index } => {
                let neighbour = points.get(index.saturating_sub(1)).map(position_of);
                let height_m = neighbour.map_or(0.0, |neighbour| neighbour.y);
                (neighbour, at_height(map, height_m))
            }
            Self::Insert { distance_m, map } => {
                let on_road = world.road.frame_at(distance_m).position;
                match map {
                    Some(map) => (Some(on_road), at_height(map, on_road.y)),
                    None => (None, on_road),
                }
            }
        };
        if let Some(from) = from {
            overlay.bold_path([from, to], (1.5, theme::ACCENT));
            if self == Self::Close {
                overlay.label(to, "Close the loop");
            } else {
                overlay.label(to, text::metres(on_map(from).distance(on_map(to))));
            }
        }
        overlay.dot(to, 4.5, theme::ACCENT);
    }
}

/// Adds an unbanked copy of its neighbour before the point with this index.
fn add_point(edit: &mut Edit<'_>, index: usize, first_width_m: f64) -> Option<Id> {
    road_edits::ensure_road(edit, |id| RoadPlan::from_points(id, Vec::new(), false));
    let points = edit.level.road_mut()?.points_mut()?;
    let half_m = rounded(first_width_m / 2.0, 2);
    let first = SplinePoint { left_m: half_m, right_m: half_m, ..SplinePoint::default() };
    let neighbour = points.get(index.saturating_sub(1)).copied().unwrap_or(first);
    let id = edit.ids.fresh();
    points.insert(index, SplinePoint { id, bank_deg: 0.0, ..neighbour });
    Some(id)
}

impl Tool<Road> for DrawTool {
    fn hint(&self, road: &Road, cx: &Context) -> String {
        let hint = match self.intent {
            Intent::Edit if sections::can_add(cx.level()) && !cx.world().road.is_empty() => {
                "Add sections in the inspector · Click one to select it, then drag its end to bend and stretch it"
            }
            Intent::Edit if cx.tools.ground_under_pointer().is_some() => return self.select.hint(road, cx),
            Intent::Close => "Click to close the loop",
            Intent::Add { .. } | Intent::Edit => {
                "Click adds a point · Click the first point to close the loop · Esc finishes"
            }
            Intent::Insert { .. } => "Click inserts a point · Drag a point to move it · Delete removes it",
        };
        hint.to_owned()
    }

    fn pointer(&mut self, road: &mut Road, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        if matches!(phase, Phase::Hover | Phase::Press) {
            self.intent = Intent::of(cx, pointer);
        }
        if phase == Phase::Press {
            match self.intent {
                Intent::Edit => {}
                Intent::Close => spline::toggle_loop(&mut cx.document),
                Intent::Add { .. } => cx.document.begin("Add a point"),
                Intent::Insert { .. } => cx.document.begin("Insert a point"),
            }
        }
        if self.intent == Intent::Edit {
            if phase != Phase::DoubleClick {
                self.select.pointer(road, cx, phase, pointer);
            }
            return;
        }
        self.select = SelectTool::default();
        match phase {
            Phase::Press | Phase::Drag => {
                // Until the button is released, the new point follows the pointer.
                let intent = if pointer.moved { self.intent.dragged_to(aim(cx, pointer)) } else { self.intent };
                cx.document.update(|edit| intent.apply(edit, road.first_width_m));
            }
            Phase::Release => cx.document.commit(),
            _ => {}
        }
    }

    fn overlay(&self, road: &Road, cx: &Context, overlay: &mut Overlay<'_>) {
        self.select.overlay(road, cx, overlay);
        if overlay.has_pointer && !cx.tools.is_pressed() {
            self.intent.paint(cx.world(), overlay);
        }
    }

    fn cursor(&self) -> CursorIcon {
        if self.intent == Intent::Edit { Tool::<Road>::cursor(&self.select) } else { CursorIcon::Crosshair }
    }

    fn has_menu(&self) -> bool {
        self.intent == Intent::Edit
    }
}

pub(super) fn settings(road: &mut Road, ui: &mut Ui, cx: &mut Context) {
    if cx.world().road.pieces().is_empty() {
        widgets::note(ui, "Click on the map to draw a spline.");
        Number::new("Road width", "m", 2.0..=100.0, "From edge to edge.").edit(ui, &mut road.first_width_m);
        widgets::note(ui, "Or lay sections end to end:");
    }
    if sections::can_add(cx.level()) {
        sections::preset_buttons(ui, cx);
    } else {
        widgets::note(ui, "Click past the road's end to extend it, or on the road to insert a point.");
    }
    for id in [super::CONVERT, super::CLOSE_LOOP] {
        let command = cx.command(id);
        if command.is_enabled() {
            command.button(ui, cx);
        }
    }
}
