//! What is under the pointer, or inside a box.

use chicane_formats::{Id, Kind, Object};
use chicane_world::maths::{at_height, gap_to_box};
use egui::{Pos2, Rect};
use glam::{DVec2, DVec3};

use crate::Editor;
use crate::document::Selection;
use crate::feature::FEATURES;
use crate::viewport::{Handle, Pointer, View, outline, placement};

/// How close to a thing the pointer must be.
pub(super) const REACH: f32 = 8.0;
/// In 3D the ground under the pointer can be this far behind the prop that it is on.
const SIGHT_REACH_M: f64 = 150.0;

pub enum Hit {
    Handle(Handle),
    /// A spline point or an object, and where it is.
    Thing(Id, DVec3),
    /// The road itself: its piece, and the distance along.
    Road(Id, f64),
}

pub(super) fn handles(editor: &Editor) -> Vec<Handle> {
    let mut handles = Vec::new();
    FEATURES.iter().for_each(|feature| (feature.handles)(editor, &mut handles));
    handles
}

pub(super) fn spline_points(editor: &Editor) -> impl Iterator<Item = (Id, DVec3)> {
    let points = editor.level().road().filter(|_| editor.is_driving_level()).map_or(&[][..], |road| road.points());
    points.iter().map(|point| (point.id, DVec3::new(point.x_m, point.y_m, point.z_m)))
}

/// The objects that show as outlines. Scatter rules show only while selected, and are picked by their props.
pub(super) fn outlined(editor: &Editor) -> impl Iterator<Item = &Object> {
    let objects = &editor.world().objects;
    let on_tile = editor.document.shown_tile.into_iter().flat_map(|tile| objects.on_flight_tile(tile));
    let scatters = objects.scatters().filter(|rule| editor.document.selection.contains(&rule.id));
    let all = objects.spans().chain(scatters).chain(objects.structures()).chain(objects.markers()).chain(on_tile);
    all.filter(|object| !editor.select.is_hidden(object.id))
}

pub fn pick(editor: &Editor, pointer: &Pointer<'_>) -> Option<Hit> {
    let handles = handles(editor).into_iter().map(|handle| (pointer.points_to(handle.position), Hit::Handle(handle)));
    let points = spline_points(editor).map(|(id, at)| (pointer.points_to(at), Hit::Thing(id, at)));
    let allowed =
        |(gap, hit): &(f32, Hit)| *gap <= REACH && !matches!(hit, Hit::Thing(id, _) if !editor.select.can_pick(*id));
    let closest = |hits: &mut dyn Iterator<Item = (f32, Hit)>| {
        hits.filter(allowed).min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
    };
    closest(&mut points.chain(handles))
        .or_else(|| closest(&mut object_hits(editor, pointer).chain(prop_hits(editor, pointer))))
        .or_else(|| road_hit(editor, pointer))
}

fn object_hits(editor: &Editor, pointer: &Pointer<'_>) -> impl Iterator<Item = (f32, Hit)> {
    outlined(editor).filter_map(|object| {
        let line = outline::of(&editor.document, pointer.view, object);
        let screen: Vec<Pos2> = line.iter().filter_map(|&point| pointer.view.project(point)).collect();
        let to_line = screen.windows(2).map(|ends| gap_to_segment(pointer.screen, ends[0], ends[1]));
        let position = match line[..] {
            [point] => point,
            _ => placement::pose(&editor.document, object)?.position,
        };
        let is_area = matches!(object.kind, Kind::Ramp(_) | Kind::Platform(_)) && is_inside(pointer.screen, &screen);
        let gap = to_line.fold(if is_area { REACH } else { f32::INFINITY }, f32::min);
        let is_stretch = object.kind.end().is_some();
        let gap = if is_stretch { gap * 2.0 } else { gap.min(pointer.points_to(position) - 3.0) };
        Some((gap, Hit::Thing(object.id, position)))
    })
}

fn prop_hits(editor: &Editor, pointer: &Pointer<'_>) -> impl Iterator<Item = (f32, Hit)> {
    let (world, view) = (editor.world(), pointer.view);
    let reach_m =
        if view.is_map() { 30.0 + f64::from(REACH) * view.metres_per_point(pointer.ground) } else { SIGHT_REACH_M };
    let is_near = move |bounds: [DVec2; 2]| gap_to_box(pointer.map(), bounds) < reach_m;
    let props = world.scenery.chunks().filter(move |chunk| is_near(chunk.bounds)).flat_map(|chunk| &chunk.props);
    props.filter(move |prop| is_near([prop.map; 2])).filter_map(move |prop| {
        let (art, position) = (
            &world.catalog[prop.asset],
            if view.is_map() { at_height(prop.map, 0.0) } else { world.position_of(prop) },
        );
        // Both views show a prop standing up the screen from its foot.
        let points_per_m = prop.scale / view.metres_per_point(position) as f32;
        let (foot, radius) = (view.project(position)?, art.width_m.min(art.height_m) as f32 * points_per_m / 2.0);
        let top = foot - egui::Vec2::Y * (art.height_m as f32 * points_per_m - 1.5 * radius);
        let gap = gap_to_segment(pointer.screen, foot, top);
        Some((gap * REACH / radius.max(REACH / 2.0), Hit::Thing(prop.source, position)))
    })
}

fn road_hit(editor: &Editor, pointer: &Pointer<'_>) -> Option<Hit> {
    let road = &editor.world().road;
    let near = road.nearest(pointer.map()).filter(|_| editor.is_driving_level())?;
    let frame = road.frame_at(near.distance_m);
    let slack_m = 4.0 * pointer.view.metres_per_point(frame.position);
    let is_on = frame.map().distance(pointer.map()) <= frame.lateral_m(near.offset.signum()).abs() + slack_m;
    let piece = road.anchor_at(near.distance_m)?.piece;
    (is_on && editor.select.can_pick(piece)).then_some(Hit::Road(piece, near.distance_m))
}

/// The points and single objects inside a box on the screen, and the sections if there is nothing else.
pub(super) fn inside(editor: &Editor, view: &dyn View, area: Rect) -> Selection {
    let world = editor.world();
    let rules: Selection = world.objects.scatters().map(|rule| rule.id).collect();
    let props = world.scenery.chunks().filter(|chunk| view.shows(chunk.bounds)).flat_map(|chunk| &chunk.props);
    let props = props
        .filter(|prop| !rules.contains(&prop.source))
        .map(|prop| (prop.source, if view.is_map() { at_height(prop.map, 0.0) } else { world.position_of(prop) }));
    let others = outlined(editor).filter(|object| object.kind.end().is_none());
    let others = others.filter_map(|object| Some((object.id, placement::pose(&editor.document, object)?.position)));
    let caught = |&(id, at): &(Id, DVec3)| {
        editor.select.can_pick(id) && view.project(at).is_some_and(|screen| area.contains(screen))
    };
    let things: Selection =
        spline_points(editor).chain(props).chain(others).filter(caught).map(|thing| thing.0).collect();
    if !things.is_empty() || world.level.road().is_none_or(|road| road.sections().is_empty()) {
        return things;
    }
    let middles = world
        .road
        .pieces()
        .iter()
        .map(|piece| (piece.id, world.road.frame_at(piece.start_m + piece.length_m / 2.0).position));
    middles.filter(caught).map(|piece| piece.0).collect()
}

fn gap_to_segment(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_sq(to).max(f32::EPSILON);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// Whether a point is inside a closed, convex line.
fn is_inside(point: Pos2, corners: &[Pos2]) -> bool {
    let sides = corners.windows(2).map(|ends| (ends[1] - ends[0]).rot90().dot(point - ends[0]) > 0.0);
    crate::ui::rows::shared(sides).is_some()
}
