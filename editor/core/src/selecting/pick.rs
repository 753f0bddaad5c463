//! What is under the pointer, or inside a box.

use chicane_formats::circuit::Roadside;
use chicane_formats::details::Owner;
use chicane_formats::{Id, Kind, Object};
use chicane_world::World;
use chicane_world::maths::{at_height, gap_to_box};
use chicane_world::network::RoadPlace;
use chicane_world::scenery::{PlacedProp, Stance};
use egui::{Pos2, Rect, Vec2};
use glam::DVec3;

use crate::Context;
use crate::context::Visibility;
use crate::document::{Document, Selection};
use crate::roads;
use crate::ui::rows;
use crate::view::{Footprint, Handle, Pointer, View, outline, placement};

/// How close to a thing the pointer must be.
pub(super) const REACH: f32 = 8.0;
/// On the map a prop's picture can reach this far from its place.
const PICTURE_REACH_M: f64 = 30.0;
/// In 3D the ground under the pointer can be this far behind the prop that it is on.
const SIGHT_REACH_M: f64 = 150.0;
/// The road can be picked this many points of the screen outside its edge.
const ROAD_SLACK: f64 = 4.0;

/// What the pointer is on.
pub enum Hit {
    /// A spot that some subject offers for dragging.
    Handle(Handle),
    /// A spline point or an object, and where it is.
    Thing(Id, DVec3),
    /// A road's surface: its piece, and the place along it.
    Road(Id, RoadPlace),
}

/// The points of every spline, and where each is.
pub(super) fn spline_points(cx: &Context) -> impl Iterator<Item = (Id, DVec3)> {
    let plans = if cx.mode().has_road() { &cx.level().roads[..] } else { &[] };
    let built = plans.iter().filter_map(|plan| Some((plan, cx.world().network().get(plan.id)?)));
    built.flat_map(|(plan, member)| plan.points().iter().map(|point| (point.id, roads::position_of(member, point))))
}

/// The objects that show as outlines. Scatter rules show only while selected, and are picked by their props.
pub(super) fn outlined(cx: &Context) -> impl Iterator<Item = &Object> {
    let objects = &cx.world().objects;
    let scatters = objects.scatters().filter(|rule| cx.document.selection.contains(&rule.id));
    let stretches = objects.spans().chain(scatters);
    let standing = objects.structures().chain(objects.markers());
    let on_tile = cx.document.shown_tile.into_iter().flat_map(|tile| objects.on_flight_tile(tile));
    stretches.chain(standing).chain(on_tile).filter(|object| !cx.visibility.is_hidden(object.id))
}

/// Where a view shows a prop's foot. The map needs no height, and is spared the work of finding one.
pub(super) fn foot_of(world: &World, view: &dyn View, prop: &PlacedProp) -> DVec3 {
    if view.is_map() { at_height(prop.map, 0.0) } else { world.position_of(prop) }
}

/// What a click would take: a spline point or a handle before an object, and an object before the road.
///
/// Nothing that is hidden or locked is picked.
pub fn pick(cx: &Context, pointer: &Pointer<'_>) -> Option<Hit> {
    let road_hit = || pick_road(cx, pointer).map(|(piece, place)| Hit::Road(piece, place));
    point_or_handle_hit(cx, pointer)
        .or_else(|| object_hit(cx, pointer))
        .or_else(road_hit)
        .or_else(|| roadside_hit(cx, pointer))
}

/// Keeps the hit that is closest to the pointer, of those within reach that may be picked.
struct Closest<'a> {
    visibility: &'a Visibility,
    gap: f32,
    hit: Option<Hit>,
}

impl<'a> Closest<'a> {
    fn new(visibility: &'a Visibility) -> Self {
        Self { visibility, gap: f32::INFINITY, hit: None }
    }

    fn offer(&mut self, gap: f32, hit: Hit) {
        let is_closer = gap <= REACH && gap < self.gap;
        if is_closer && self.may_pick(&hit) {
            self.gap = gap;
            self.hit = Some(hit);
        }
    }

    fn may_pick(&self, hit: &Hit) -> bool {
        match hit {
            Hit::Thing(id, _) | Hit::Road(id, _) => self.visibility.can_pick(*id),
            Hit::Handle(_) => true,
        }
    }
}

fn point_or_handle_hit(cx: &Context, pointer: &Pointer<'_>) -> Option<Hit> {
    let mut closest = Closest::new(&cx.visibility);
    for (id, position) in spline_points(cx) {
        closest.offer(pointer.points_to(position), Hit::Thing(id, position));
    }
    for handle in pointer.handles {
        closest.offer(pointer.points_to(handle.position), Hit::Handle(handle.clone()));
    }
    closest.hit
}

fn object_hit(cx: &Context, pointer: &Pointer<'_>) -> Option<Hit> {
    let mut closest = Closest::new(&cx.visibility);
    for object in outlined(cx).filter(|object| !outline::is_roadside(cx.world(), object)) {
        offer_outline(&mut closest, &cx.document, pointer, object);
    }
    offer_props(&mut closest, cx.world(), pointer);
    closest.hit
}

/// The span that gives the road what is under the pointer.
fn roadside_hit(cx: &Context, pointer: &Pointer<'_>) -> Option<Hit> {
    let world = cx.world();
    let (road, near) = roads::nearest(world, pointer.map()).filter(|_| !world.roadsides().is_empty())?;
    let side = usize::from(near.lateral_m > 0.0);
    let end = world.roadsides().slab_at(road.id(), near.segment)?.ends[0];
    let (flank, slack_m) = (&end.flanks[side], ROAD_SLACK * pointer.view.metres_per_point(pointer.ground));
    let out_m = near.lateral_m.abs() - [end.frame.left_m, end.frame.right_m][side];
    let is_on_kerb = flank.edges_m[0] > 0.0 && out_m < flank.edges_m[0] + 2.0 * slack_m;
    let is_on_barrier = flank.fencing.is_some() && out_m > flank.barrier_m - slack_m;
    let gives_it = |own: &Roadside| match (is_on_kerb, is_on_barrier) {
        (true, _) => own.kerb.is_some(),
        (_, true) => own.barrier.is_some() || own.barrier_m.is_some() || own.barrier_model.is_some(),
        _ => own.bands_m()[1..].iter().any(Option::is_some),
    };
    let spans = world.objects.spans().filter(|span| {
        cx.visibility.can_pick(span.id) && gives_it(world.level.roadsides(Owner::Object(span.id))[side])
    });
    let over = spans.filter_map(|span| {
        let stretch = road.stretch_of(span)?;
        let past_m = near.distance_m - stretch.start_m;
        (0.0..=stretch.length_m)
            .contains(&if road.is_closed() { road.wrap(past_m) } else { past_m })
            .then_some((stretch.length_m, span))
    });
    let (_, span) = over.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| out_m < flank.reach_m + 2.0 * slack_m)?;
    Some(Hit::Thing(span.id, placement::pose(&cx.document, span)?.position))
}

fn offer_outline(closest: &mut Closest<'_>, document: &Document, pointer: &Pointer<'_>, object: &Object) {
    let line = outline::of(document, pointer.view, object);
    let position = match line[..] {
        [point] => Some(point),
        _ => placement::pose(document, object).map(|pose| pose.position),
    };
    let Some(position) = position else { return };

    let on_screen: Vec<Pos2> = line.iter().filter_map(|&point| pointer.view.project(point)).collect();
    let is_area = matches!(object.kind, Kind::Ramp(_) | Kind::Platform(_));
    let mut gap = if is_area && is_inside(pointer.screen, &on_screen) { REACH } else { f32::INFINITY };
    for ends in on_screen.windows(2) {
        gap = gap.min(gap_to_segment(pointer.screen, ends[0], ends[1]));
    }
    // A long stretch is easy to hit, and gives way to small things beside it.
    let is_stretch = object.kind.end().is_some();
    let gap = if is_stretch { gap * 2.0 } else { gap.min(pointer.points_to(position) - 3.0) };
    closest.offer(gap, Hit::Thing(object.id, position));
}

fn offer_props(closest: &mut Closest<'_>, world: &World, pointer: &Pointer<'_>) {
    let view = pointer.view;
    let reach_m = if view.is_map() {
        PICTURE_REACH_M + f64::from(REACH) * view.metres_per_point(pointer.ground)
    } else {
        SIGHT_REACH_M
    };
    let is_near = |bounds| gap_to_box(pointer.map(), bounds) < reach_m;
    for chunk in world.scenery.chunks_with_decals().filter(|chunk| is_near(chunk.bounds)) {
        for prop in chunk.props.iter().filter(|prop| is_near([prop.map; 2])) {
            let position = foot_of(world, view, prop);
            if let Some(gap) = gap_to_prop(world, pointer, prop, position) {
                closest.offer(gap, Hit::Thing(prop.source, position));
            }
        }
    }
}

/// Scaled so that the prop's edge is at [`REACH`], however large it is on the screen.
fn gap_to_prop(world: &World, pointer: &Pointer<'_>, prop: &PlacedProp, position: DVec3) -> Option<f32> {
    let art = &world.catalog[prop.asset];
    let is_decal = Stance::of(&world.level, prop.source).lays_flat(art);
    if (pointer.view.is_map() || is_decal)
        && let Some(footprint) = Footprint::of(art, is_decal, prop)
    {
        let least_m = f64::from(REACH) * pointer.view.metres_per_point(position);
        return Some(footprint.share_out(pointer.map(), least_m) as f32 * REACH);
    }
    let points_per_m = prop.scale / pointer.view.metres_per_point(position) as f32;
    let radius = art.width_m.min(art.height_m) as f32 * points_per_m / 2.0;
    // Any other shows as standing up the screen from its foot.
    let foot = pointer.view.project(position)?;
    let top = foot - Vec2::Y * (art.height_m as f32 * points_per_m - 1.5 * radius);
    Some(gap_to_segment(pointer.screen, foot, top) * REACH / radius.max(REACH / 2.0))
}

/// The piece and the place of the road under the pointer, whatever else is there.
pub fn pick_road(cx: &Context, pointer: &Pointer<'_>) -> Option<(Id, RoadPlace)> {
    if !cx.mode().has_road() {
        return None;
    }
    let (road, near) = roads::nearest(cx.world(), pointer.map())?;
    let slack_m = ROAD_SLACK * pointer.view.metres_per_point(road.frame_at(near.distance_m).position);
    let piece = road.anchor_at(near.distance_m)?.piece;
    let may_pick = roads::is_on(road, &near, pointer.map(), slack_m) && cx.visibility.can_pick(piece);
    may_pick.then(|| (piece, RoadPlace::new(road.id(), near.distance_m)))
}

/// The points and single objects inside a box on the screen, and the sections if there is nothing else.
pub(super) fn inside(cx: &Context, view: &dyn View, area: Rect) -> Selection {
    let world = cx.world();
    let mut catch = Catch { visibility: &cx.visibility, view, area, ids: Selection::new() };
    for (id, position) in spline_points(cx) {
        catch.offer(id, position);
    }
    let rules: Selection = world.objects.scatters().map(|rule| rule.id).collect();
    for chunk in world.scenery.chunks_with_decals().filter(|chunk| view.shows(chunk.bounds)) {
        for prop in chunk.props.iter().filter(|prop| !rules.contains(&prop.source)) {
            catch.offer(prop.source, foot_of(world, view, prop));
        }
    }
    for object in outlined(cx).filter(|object| object.kind.end().is_none()) {
        if let Some(pose) = placement::pose(&cx.document, object) {
            catch.offer(object.id, pose.position);
        }
    }
    let has_sections = world.level.road().is_some_and(|road| !road.sections().is_empty());
    if catch.ids.is_empty() && has_sections {
        for piece in world.road.pieces() {
            let middle = world.road.frame_at(piece.start_m + piece.length_m / 2.0);
            catch.offer(piece.id, middle.position);
        }
    }
    catch.ids
}

/// Keeps all that is inside a box on the screen and may be picked.
struct Catch<'a> {
    visibility: &'a Visibility,
    view: &'a dyn View,
    area: Rect,
    ids: Selection,
}

impl Catch<'_> {
    fn offer(&mut self, id: Id, position: DVec3) {
        let is_inside = self.view.project(position).is_some_and(|screen| self.area.contains(screen));
        if is_inside && self.visibility.can_pick(id) {
            self.ids.insert(id);
        }
    }
}

fn gap_to_segment(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_sq(to).max(f32::EPSILON);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// Whether a point is inside a closed, convex line.
fn is_inside(point: Pos2, corners: &[Pos2]) -> bool {
    let sides = corners.windows(2).map(|ends| (ends[1] - ends[0]).rot90().dot(point - ends[0]) > 0.0);
    rows::shared(sides).is_some()
}
