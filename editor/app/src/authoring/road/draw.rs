//! The road tool: each click adds a point to a spline, and a drag out from an edge starts a side road.

use std::sync::Arc;

use chicane_core::document::{Document, Edit, Selection, road_edits};
use chicane_core::selecting::{Hit, SelectTool, pick, pick_road};
use chicane_core::subject::Tool;
use chicane_core::ui::rows::Number;
use chicane_core::ui::{text, theme, widgets};
use chicane_core::view::{Leg, Overlay, Phase, Pointer};
use chicane_core::{Context, roads};
use chicane_formats::{Id, RoadForm, RoadPlan, SplinePoint, details};
use chicane_world::World;
use chicane_world::maths::{at_height, on_map, rounded};
use chicane_world::network::RoadPlace;
use chicane_world::road::edit::{forget_trims_near, insert_point};
use egui::{CursorIcon, Ui};
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

use super::branch::{self, Step};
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
    /// Split a road at a place, and put the new point at `map` if it is off the road.
    Insert {
        at: RoadPlace,
        map: Option<DVec2>,
    },
    /// Go on with the side road that is being drawn.
    Continue(Step),
}

#[derive(Default)]
pub(super) struct DrawTool {
    intent: Intent,
    /// The leg that a new point at the road's end would make.
    leg: Option<Leg>,
    /// The road's edge that the pointer is on or was pressed on, and where that is. A drag from it starts a side road.
    edge: Option<(RoadPlace, DVec3)>,
    /// The world before the drag from that edge, once there is one.
    before_branching: Option<Arc<World>>,
    select: SelectTool,
}

/// Where a new point goes. It keeps the height of the selected or last point, and must still show under the pointer.
fn aim(cx: &Context, pointer: &Pointer<'_>, leg: Option<Leg>) -> DVec2 {
    let road = cx.road_in_hand();
    let points = cx.level().road_by_id(road.id()).map_or(&[][..], RoadPlan::points);
    let selected = cx.document.selected_pieces_of(road).first().and_then(|&index| points.get(index));
    let height_m = selected.or(points.last()).map_or(0.0, |neighbour| neighbour.y_m);
    let map = pointer.view.on_plane(pointer.screen, height_m).unwrap_or(pointer.map());
    match leg.filter(|_| pointer.modifiers.shift) {
        Some(leg) => leg.rounded(map, pointer.view),
        None => pointer.snap(map, &cx.preferences),
    }
}

fn is_selected_alone(document: &Document, point: Option<&SplinePoint>) -> bool {
    point.is_some_and(|point| document.selection.len() == 1 && document.selection.contains(&point.id))
}

fn position_of(point: &SplinePoint) -> DVec3 {
    DVec3::new(point.x_m, point.y_m, point.z_m)
}

impl Intent {
    fn of(cx: &Context, pointer: &Pointer<'_>, hit: Option<&Hit>) -> Self {
        let map = aim(cx, pointer, None);
        let world = cx.world();
        if let Some(side) = branch::unfinished(cx) {
            return match hit {
                Some(Hit::Thing(id, _)) if side.road.piece(*id).is_some() => Self::Edit,
                Some(Hit::Handle(_)) => Self::Edit,
                Some(Hit::Road(_, at)) if at.road == side.id && is_within(world, *at) => {
                    Self::Insert { at: *at, map: None }
                }
                _ => Self::Continue(Step::next(world, side.id, map, pointer)),
            };
        }
        let points = spline::points(cx.level());
        let is_closed = world.road.is_closed();
        let can_close = spline::can_loop(cx.level()) && !is_closed && is_selected_alone(&cx.document, points.last());
        let is_on_side_road = cx.document.selected_roads().next().is_some_and(|member| member.role.is_some());
        match hit {
            Some(Hit::Thing(id, _)) if can_close && *id == points[0].id => Self::Close,
            Some(Hit::Thing(id, _)) if world.network().road_of_piece(*id).is_some() => Self::Edit,
            _ if world.road.pieces().is_empty() => Self::Add { map, index: 0 },
            Some(Hit::Handle(_)) => Self::Edit,
            Some(Hit::Road(_, at)) if is_within(world, *at) => Self::insert(world, *at, None),
            _ if points.is_empty() => Self::Edit,
            _ if is_closed || is_on_side_road => match world.network().nearest(map) {
                Some((road, near)) => Self::insert(world, RoadPlace::new(road, near.distance_m), Some(map)),
                None => Self::Edit,
            },
            _ if points.len() > 1 && is_selected_alone(&cx.document, points.first()) => Self::Add { map, index: 0 },
            _ => Self::Add { map, index: points.len() },
        }
    }

    /// Sections have no points to insert, so a click selects one.
    fn insert(world: &World, at: RoadPlace, map: Option<DVec2>) -> Self {
        let is_spline = world.level.road_by_id(at.road).is_some_and(|plan| matches!(plan.form, RoadForm::Spline(_)));
        if is_spline { Self::Insert { at, map } } else { Self::Edit }
    }

    fn leg(self, world: &World) -> Option<Leg> {
        match self {
            Self::Add { index: 0, .. } => Leg::after(spline::points(&world.level)),
            Self::Add { .. } => Leg::after(spline::points(&world.level).iter().rev()),
            Self::Continue(Step::Extend { road, .. }) => branch::last_leg(world, road),
            _ => None,
        }
    }

    /// The same, with its new point at `map`.
    fn dragged_to(self, map: DVec2) -> Self {
        match self {
            Self::Continue(Step::Extend { road, .. }) => Self::Continue(Step::Extend { road, map }),
            Self::Edit | Self::Close | Self::Continue(_) => self,
            Self::Add { index, .. } => Self::Add { map, index },
            Self::Insert { at, .. } => Self::Insert { at, map: Some(map) },
        }
    }

    /// Adds the point and selects it.
    fn apply(self, edit: &mut Edit<'_>, first_width_m: f64) -> Option<Id> {
        let (id, map) = match self {
            Self::Edit | Self::Close | Self::Continue(_) => return None,
            Self::Add { map, index } => (add_point(edit, index, first_width_m)?, Some(map)),
            Self::Insert { at, map } => {
                (insert_point(edit.level, roads::with_id(edit.before, at.road), at.distance_m, edit.ids)?, map)
            }
        };
        let road = edit.level.road_of_piece(id)?.id;
        let points = edit.level.road_by_id_mut(road)?.points_mut()?;
        let point = points.iter_mut().find(|point| point.id == id)?;
        if let Some(map) = map {
            point.x_m = map.x;
            point.z_m = map.y;
        }
        if map.is_some() && matches!(self, Self::Insert { .. }) {
            forget_trims_near(edit.level, id);
        }
        *edit.selection = Selection::from([id]);
        Some(id)
    }

    /// Shows where the point would go, and what it would join.
    fn paint(self, world: &World, overlay: &Overlay<'_>) {
        let points = spline::points(&world.level);
        let (from, to) = match self {
            Self::Edit => return,
            Self::Continue(step) => return step.paint(world, overlay),
            Self::Close => (points.last().map(position_of), points.first().map(position_of).unwrap_or_default()),
            Self::Add { map, index } => {
                let neighbour = points.get(index.saturating_sub(1)).map(position_of);
                let height_m = neighbour.map_or(0.0, |neighbour| neighbour.y);
                (neighbour, at_height(map, height_m))
            }
            Self::Insert { at, map } => {
                let on_road = world.network().frame_at(at).unwrap_or_default().position;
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
                let distance = || text::metres(on_map(from).distance(on_map(to)));
                overlay.label(to, self.leg(world).map_or_else(distance, |leg| leg.describe(on_map(to))));
            }
        }
        overlay.dot(to, 4.5, theme::ACCENT);
    }
}

/// Whether a place is between the ends of its road.
fn is_within(world: &World, at: RoadPlace) -> bool {
    at.distance_m > 0.0 && at.distance_m < roads::with_id(world, at.road).length_m()
}

/// Makes the open gesture take a step with a side road, or no step, and says why if it can't.
fn take_step(cx: &mut Context, step: Option<Step>) {
    if let Some(Some(Err(cause))) = cx.document.update(|edit| step.map(|step| step.apply(edit))) {
        cx.notices.warning(format!("The side road can't go there: {cause}."));
    }
}

/// Adds an unbanked copy of its neighbour before the point with this index.
fn add_point(edit: &mut Edit<'_>, index: usize, first_width_m: f64) -> Option<Id> {
    road_edits::ensure_road(edit, |id| RoadPlan::from_points(id, Vec::new(), false));
    let road = edit.level.road()?.id;
    if edit.before.road.pieces().is_empty() {
        edit.level.set_detail(&details::FAITHFUL, road, true);
    }
    let points = edit.level.road_mut()?.points_mut()?;
    let half_m = rounded(first_width_m / 2.0, 2);
    let first = SplinePoint { left_m: half_m, right_m: half_m, ..SplinePoint::default() };
    let neighbour = points.get(index.saturating_sub(1)).copied().unwrap_or(first);
    let id = edit.ids.fresh();
    points.insert(index, SplinePoint { id, bank_deg: 0.0, ..neighbour });
    Some(id)
}

impl DrawTool {
    fn look_under(&mut self, cx: &Context, pointer: &Pointer<'_>) {
        let hit = pick(cx, pointer);
        self.intent = Intent::of(cx, pointer, hit.as_ref());
        self.leg = self.intent.leg(cx.world());
        if self.leg.is_some() {
            self.intent = self.intent.dragged_to(aim(cx, pointer, self.leg));
        }
        let may_branch = !matches!(self.intent, Intent::Continue(_) | Intent::Close);
        // Spans and props crowd a road's edge, so it is looked for under them too.
        let place = match hit {
            Some(Hit::Thing(id, _)) if cx.level().objects.contains(id) => {
                pick_road(cx, pointer).map(|(_, place)| place)
            }
            Some(Hit::Road(_, place)) => Some(place),
            _ => None,
        };
        let place = place.filter(|place| may_branch && is_within(cx.world(), *place));
        self.edge = place.and_then(|place| Some((place, branch::edge_under(cx.world(), place, pointer)?)));
    }

    /// What the press began gives way to a side road, which follows the pointer until the button is released.
    fn drag_out(&mut self, cx: &mut Context, from: RoadPlace, phase: Phase, pointer: &Pointer<'_>) {
        let before = self.before_branching.get_or_insert_with(|| {
            cx.document.cancel();
            cx.document.begin("Start a side road");
            cx.world().clone()
        });
        let height_m = before.network().frame_at(from).unwrap_or_default().position.y;
        let map = pointer.view.on_plane(pointer.screen, height_m).unwrap_or(pointer.map());
        let step = Step::dragged_out(before, from, pointer.snap(map, &cx.preferences));
        take_step(cx, step);
        self.select = SelectTool::default();
        if phase == Phase::Release {
            cx.document.commit();
            self.before_branching = None;
        }
    }
}

impl Tool<Road> for DrawTool {
    fn hint(&self, road: &Road, cx: &Context) -> String {
        let hint = match self.intent {
            _ if self.before_branching.is_some() => "Release to place the side road's first point · Esc cancels",
            _ if self.edge.is_some() => "Drag out from the edge, the way that cars go, to start a side road",
            Intent::Continue(Step::Join { .. }) => "Click to end the side road here",
            Intent::Continue(_) => "Click adds a point · Click on a road to join it · Esc leaves a dead end",
            Intent::Edit if sections::can_add(cx.level()) && !cx.world().road.is_empty() => {
                "Add sections in the inspector · Click one to select it, then drag its end to bend and stretch it"
            }
            Intent::Edit if cx.tools.ground_under_pointer().is_some() => return self.select.hint(road, cx),
            Intent::Close => "Click to close the loop",
            Intent::Add { .. } | Intent::Edit => {
                "Click adds a point · Shift rounds the length and angle · Click the first point to close the loop · Esc finishes"
            }
            Intent::Insert { .. } => "Click inserts a point · Drag a point to move it · Delete removes it",
        };
        hint.to_owned()
    }

    fn pointer(&mut self, road: &mut Road, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        if matches!(phase, Phase::Hover | Phase::Press) {
            self.look_under(cx, pointer);
        }
        if let Some((from, _)) = self.edge
            && pointer.moved
            && matches!(phase, Phase::Drag | Phase::Release)
        {
            return self.drag_out(cx, from, phase, pointer);
        }
        if phase == Phase::Press {
            match self.intent {
                Intent::Edit => {}
                Intent::Close => spline::toggle_loop(&mut cx.document),
                Intent::Continue(Step::Join { .. }) => cx.document.begin("End the side road"),
                Intent::Add { .. } | Intent::Continue(_) => cx.document.begin("Add a point"),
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
                let intent =
                    if pointer.moved { self.intent.dragged_to(aim(cx, pointer, self.leg)) } else { self.intent };
                if let Intent::Continue(step) = intent {
                    take_step(cx, Some(step));
                } else {
                    cx.document.update(|edit| intent.apply(edit, road.first_width_m));
                }
            }
            Phase::Release => cx.document.commit(),
            _ => {}
        }
    }

    fn overlay(&self, road: &Road, cx: &Context, overlay: &mut Overlay<'_>) {
        self.select.overlay(road, cx, overlay);
        if overlay.has_pointer && !cx.tools.is_pressed() {
            match self.edge {
                Some((_, position)) => overlay.badge(position, Icon::Split, theme::ACCENT),
                None => self.intent.paint(cx.world(), overlay),
            }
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
    if !cx.world().road.is_empty() {
        widgets::note(ui, "Drag out from a road's edge to start a side road.");
    }
    for id in [super::CONVERT, super::CLOSE_LOOP, super::PIT_LANE] {
        let command = cx.command(id);
        if command.is_enabled() {
            command.button(ui, cx);
        }
    }
}
