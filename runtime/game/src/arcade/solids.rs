//! The fixed things that the car can hit, measured from the road.

use std::sync::Arc;

use chicane_formats::{Kind, Object, Passage};
use chicane_world::maths::{forward, gap_to_box, on_map, right};
use chicane_world::road::Frame;
use chicane_world::scenery::{Footing, PlacedProp, PropChunk};
use chicane_world::{Road, World};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::along::{lap_m, signed_ahead_m};
use super::ramps::ramps;
use crate::Contact;

/// The car passes under anything lifted higher than this.
pub(super) const HEADROOM_M: f64 = 2.5;
/// A wall is felt as posts this far apart, which is less than the car's width.
const POST_GAP_M: f64 = 1.0;
/// How far beyond a chunk's bounds its props may reach.
const LARGEST_PROP_M: f64 = 40.0;

/// A prop that stands this far above or below the road is on another one.
const STOREY_M: f64 = 4.0;

/// Something solid, as a bar across part of the road.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub ahead_m: f64,
    pub lateral_m: f64,
    pub half_width_m: f64,
    pub contact: Contact,
}

/// Where to look for solids.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    /// What it is all measured from.
    pub road: &'a Road,
    pub from_m: f64,
    pub reach_m: f64,
    pub lateral_m: f64,
    /// Things farther to the side than this may be left out.
    pub aside_m: f64,
    /// Of the car, above the road.
    pub height_m: f64,
}

/// One straight face of a wall or a platform, on the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Face {
    ends: [DVec2; 2],
    half_thickness_m: f64,
}

/// Props are read from the world as they are needed. Only the structures' faces are worked out beforehand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Solids {
    faces: Vec<Face>,
}

impl Solids {
    pub fn of(world: &World) -> Self {
        Self::at_height(world, 0.0)
    }

    /// The outlines of the ramps that a car on its way through `frame` could not drive up.
    pub fn of_ramps(world: &World, frame: &Frame) -> Self {
        let nav = &world.level.settings.nav;
        let mut faces = Vec::new();
        for ramp in
            ramps(world).filter(|ramp| ramp.is_level_with(frame.position) && ramp.is_in_the_way(frame.forward(), nav))
        {
            let corners = ramp.outline();
            faces.extend(corners.windows(2).map(|ends| Face { ends: [ends[0], ends[1]], half_thickness_m: 0.0 }));
        }
        Self { faces }
    }

    fn at_height(world: &World, height_m: f64) -> Self {
        let faces = world.objects.structures().filter_map(|object| faces_of(object, world, height_m));
        Self { faces: faces.flatten().collect() }
    }

    /// Visits its faces, and no props.
    pub fn each_face(&self, world: &World, search: Search, mut visit: impl FnMut(Solid)) {
        if !self.faces.is_empty() {
            self.each_on_map(world, search.road.index_at(search.from_m), search, &[], &mut visit);
        }
    }

    pub fn each(&self, world: &World, search: Search, mut visit: impl FnMut(Solid)) {
        let segment = search.road.index_at(search.from_m);
        // Where roads meet, one's props can stand on another, so all are found by the map.
        let of_all_roads: Vec<Arc<PropChunk>>;
        let free = if world.network().built().side_roads().is_empty() {
            each_anchored_prop(world, segment, search, &mut visit);
            world.scenery.free()
        } else {
            let (here, radius_m) = (search.road.segments()[segment].near.map(), search.reach_m + search.aside_m);
            let radius_m = radius_m + search.lateral_m.abs() + LARGEST_PROP_M;
            let near = world.scenery.chunks().filter(|chunk| gap_to_box(here, chunk.bounds) < radius_m);
            of_all_roads = near.cloned().collect();
            &of_all_roads
        };
        if search.height_m > 0.0 {
            Self::at_height(world, search.height_m).each_on_map(world, segment, search, free, &mut visit);
        } else if !self.faces.is_empty() || !free.is_empty() {
            self.each_on_map(world, segment, search, free, &mut visit);
        }
    }

    fn each_on_map(
        &self,
        world: &World,
        segment: usize,
        search: Search,
        free: &[Arc<PropChunk>],
        visit: &mut impl FnMut(Solid),
    ) {
        let road = search.road;
        let centre = on_map(road.frame_at(search.from_m + search.reach_m / 2.0).point(search.lateral_m));
        let radius_m = search.reach_m / 2.0 + search.aside_m + POST_GAP_M;
        let mut offer = |map: DVec2, half_width_m: f64, contact| {
            if map.distance(centre) <= radius_m + half_width_m {
                let place = road.follow(map, segment);
                let ahead_m = signed_ahead_m(search.from_m, place.distance_m, lap_m(world, road));
                if (0.0..=search.reach_m).contains(&ahead_m) {
                    visit(Solid { ahead_m, lateral_m: place.lateral_m, half_width_m, contact });
                }
            }
        };
        for face in &self.faces {
            face.posts_near(centre, radius_m).for_each(|post| offer(post, face.half_thickness_m, Contact::Wall));
        }
        // The ground is below a bridge and above a tunnel.
        let is_on_the_ground = road.segments()[segment].style.passage == Passage::Ground;
        let is_level = |prop: &PlacedProp| match prop.footing {
            Footing::Ground => is_on_the_ground,
            Footing::Road { height_m } => {
                let is_near = prop.map.distance(centre) < radius_m + LARGEST_PROP_M;
                is_near
                    && (road.segments()[road.follow(prop.map, segment).segment].near.position.y - height_m).abs()
                        < STOREY_M
            }
        };
        let is_near = |bounds: [DVec2; 2]| gap_to_box(centre, bounds) < radius_m + LARGEST_PROP_M;
        for prop in free.iter().filter(|chunk| is_near(chunk.bounds)).flat_map(|chunk| &chunk.props) {
            if let Some(half_width_m) = solid_radius_m(prop, world, search.height_m).filter(|_| is_level(prop)) {
                offer(prop.map, half_width_m, Contact::Prop);
            }
        }
    }
}

impl Face {
    fn posts_near(&self, centre: DVec2, radius_m: f64) -> impl Iterator<Item = DVec2> {
        let [start, end] = self.ends;
        let (direction, length_m) = ((end - start).normalize_or(DVec2::X), start.distance(end));
        let (along_m, aside_m) = ((centre - start).dot(direction), (centre - start).perp_dot(direction).abs());
        let radius_m = radius_m + self.half_thickness_m;
        let first = ((along_m - radius_m) / POST_GAP_M).max(0.0) as u64;
        let end = ((along_m + radius_m).min(length_m) / POST_GAP_M + 2.0) as u64;
        let posts = if aside_m <= radius_m { first..end } else { 0..0 };
        posts.map(move |post| start + direction * (post as f64 * POST_GAP_M).min(length_m))
    }
}

/// `None` for a ramp, and for what the car passes under or over.
fn faces_of(object: &Object, world: &World, car_height_m: f64) -> Option<Vec<Face>> {
    let (corners, thickness_m, height_m) = match &object.kind {
        Kind::Wall(wall) => (wall.points.clone(), wall.thickness_m, wall.height_m),
        Kind::Platform(platform) => {
            let (x, y) = (platform.width_m / 2.0, platform.length_m / 2.0);
            (vec![(-x, -y), (x, -y), (x, y), (-x, y), (-x, -y)], 0.0, platform.height_m)
        }
        _ => return None,
    };
    let top_m = object.lift_m + height_m * object.scale;
    if object.lift_m >= car_height_m + HEADROOM_M || top_m <= car_height_m + world.level.settings.nav.step_height_m {
        return None;
    }
    let pose = world.pose_of(object)?;
    let place = |(right_m, ahead_m): (f64, f64)| {
        on_map(pose.position) + (right(pose.heading_rad) * right_m + forward(pose.heading_rad) * ahead_m) * object.scale
    };
    let half_thickness_m = thickness_m * object.scale / 2.0;
    Some(corners.windows(2).map(|pair| Face { ends: [place(pair[0]), place(pair[1])], half_thickness_m }).collect())
}

fn each_anchored_prop(world: &World, segment: usize, search: Search, visit: &mut impl FnMut(Solid)) {
    let (road, pieces) = (&world.road, world.road.pieces());
    let first = road.segments()[segment].piece as usize;
    for count in first..=first + pieces.len() {
        let (index, lap_m) = if count < pieces.len() { (count, 0.0) } else { (count - pieces.len(), road.length_m()) };
        let start_m = pieces[index].start_m + lap_m - search.from_m;
        if start_m > search.reach_m {
            return;
        }
        let ahead_m = |prop: &PlacedProp| start_m + prop.along * pieces[index].length_m;
        let props = world.scenery.on_piece(index);
        let props = &props[props.partition_point(|prop| ahead_m(prop) < 0.0)..];
        for prop in props.iter().take_while(|prop| ahead_m(prop) <= search.reach_m) {
            if let Some(half_width_m) = solid_radius_m(prop, world, search.height_m) {
                visit(Solid {
                    ahead_m: ahead_m(prop),
                    lateral_m: prop.lateral_m,
                    half_width_m,
                    contact: Contact::Prop,
                });
            }
        }
    }
}

fn solid_radius_m(prop: &PlacedProp, world: &World, car_height_m: f64) -> Option<f64> {
    let (asset, scale, lift_m) = (&world.catalog[prop.asset], f64::from(prop.scale), f64::from(prop.lift_m));
    let is_in_the_way = lift_m < car_height_m + HEADROOM_M && lift_m + asset.height_m * scale > car_height_m;
    (asset.radius_m > 0.0 && is_in_the_way).then_some(asset.radius_m * scale)
}
