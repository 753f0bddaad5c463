//! Measures the room on each side of a line.
//!
//! The navmesh says which way is open, but its edge is only as true as its cells. So where that edge is the road's
//! or a wall's, the real one is measured instead.

use std::borrow::Cow;

use chicane_world::course::{Course, Part, Spot};
use chicane_world::maths::{at_height, on_map};
use chicane_world::network::RoadPlace;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Path;
use super::gates::Gate;
use super::solver::Finish;
use super::speeds::Conditions;
use super::splice::Splice;
use crate::race::car::GRAVITY_MPS2;
use crate::race::ground::{self, Underfoot};

/// Room is measured no further than this to each side.
const WIDEST_M: f64 = 30.0;
/// The gap that a line leaves between the car and the road's edge.
pub(super) const EDGE_MARGIN_M: f64 = 0.27;
/// The gap that a line leaves between the car and anything other than the road's edge. Walls have ends and corners
/// that may fall between two ribs.
const OBSTACLE_MARGIN_M: f64 = 0.7;
/// A finished line may come no closer than this to anything solid.
const GRAZE_M: f64 = 0.18;
/// The mesh's edge lies within this many cells of where it should.
const EDGE_ERROR_CELLS: f64 = 3.0;
/// The room on each side where there is no mesh, as in a jump.
const UNMESHED_ROOM_M: f64 = 0.3;
/// A rib that meets the road's edge at less than this sine runs along it.
const GLANCING: f64 = 0.3;

/// A cross-section of the corridor. Each pair is (left, right), in metres to the right of the line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rib {
    /// Where the middle of a car can be.
    pub room_m: [f64; 2],
    /// Where the road ends or the ground drops away, if that is what bounds the room.
    pub edges_m: [Option<f64>; 2],
}

impl Rib {
    /// Measures it from a line that has moved `shift_m` to the right.
    pub(super) fn recentre(&mut self, shift_m: f64) {
        self.room_m = self.room_m.map(|side_m| side_m - shift_m);
        self.edges_m = self.edges_m.map(|edge_m| Some(edge_m? - shift_m));
    }

    /// Keeps only the room within a range, or else the part of that range that is nearest.
    pub(super) fn confine(&mut self, [low_m, high_m]: [f64; 2]) {
        let [left_m, right_m] = self.room_m;
        self.room_m = [low_m.clamp(left_m, right_m), high_m.clamp(left_m, right_m)];
    }
}

pub(super) struct Surveyor<'course> {
    pub course: &'course Course,
    pub gates: &'course [Gate],
    /// Only for the line of a side road.
    pub splice: Option<&'course Splice<'course>>,
}

impl Surveyor<'_> {
    /// Close enough together that no hole in the navmesh fits between two.
    pub fn rib_spacing_m(&self) -> f64 {
        (2.0 * self.course.navmesh.settings.agent_radius_m).clamp(1.0, 2.0)
    }

    /// One across each point of `path`. Rough ones take the navmesh's word for where each wall is, in a third of the time.
    pub fn ribs(&self, path: &Path, finish: Finish) -> Vec<Rib> {
        let road = &self.course.world.road;
        let (mut spot, mut segment) = (None, None);
        let ribs = path.points().iter().enumerate().map(|(index, &point)| {
            spot = self.spot_at(point, spot);
            // It slides along the road from the last rib, until the line leaves the road.
            let followed = segment.map(|segment| road.follow(on_map(point), segment));
            let on_road = followed.filter(|place| place.offset.abs() <= 1.0);
            segment = Some(on_road.unwrap_or_else(|| ground::place_on_road(self.course, point)).segment);
            match spot {
                Some(spot) => {
                    let (right, segment) = (path.tangent(index).perp(), segment.unwrap_or_default());
                    self.out_of_mouths(self.rib(point, right, spot, segment, finish), point, right, segment)
                }
                None => Rib { room_m: [-UNMESHED_ROOM_M, UNMESHED_ROOM_M], edges_m: [None; 2] },
            }
        });
        let mut ribs: Vec<Rib> = ribs.collect();
        for gate in self.gates {
            let index = gate.place_on(path).index;
            for index in [index, path.after(index)] {
                ribs[index].confine(gate.opening_m(path.map(index), path.tangent(index).perp()));
            }
        }
        ribs
    }

    /// The ribs that the line itself must keep within.
    pub fn held<'ribs>(&self, path: &Path, ribs: &'ribs [Rib]) -> Cow<'ribs, [Rib]> {
        let mut held = Cow::Borrowed(ribs);
        if let Some(splice) = self.splice {
            splice.hold(path, held.to_mut());
        }
        held
    }

    /// Ends a rib at the edge of its own road, where it reaches on into another.
    fn out_of_mouths(&self, mut rib: Rib, point: DVec3, right: DVec2, segment: usize) -> Rib {
        /// A line that is further off the road than this many half-widths has left it on purpose.
        const FARTHEST_OFFSET: f64 = 2.0;
        let world = &self.course.world;
        let is_by_a_mouth = || {
            let place = world.road.segments().get(segment).map(|it| RoadPlace::new(world.road.id(), it.distance_m));
            !world.network().side_roads().is_empty()
                && place.is_some_and(|place| world.network().meets_another_at(place))
        };
        if self.splice.is_none() && !is_by_a_mouth() {
            return rib;
        }
        let place = world.road.follow(on_map(point), segment);
        let frame = world.road.frame_at(place.distance_m);
        let (across, radius_m) = (frame.right().dot(right), world.level.settings.car.radius_m);
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let edge_m = (frame.lateral_m(sign) - place.lateral_m) / across;
            if across < GLANCING
                || place.offset.abs() > FARTHEST_OFFSET
                || (rib.room_m[side] - edge_m) * sign < -radius_m
            {
                continue;
            }
            let beyond = frame.point(frame.lateral_m(sign) + sign * EDGE_MARGIN_M);
            let keeps_out = match self.splice {
                Some(splice) => splice.is_between_noses(place.distance_m),
                None => {
                    self.course.follow(beyond, RoadPlace::new(world.road.id(), place.distance_m)).road
                        != world.road.id()
                }
            };
            if keeps_out {
                let room_m = edge_m - sign * (radius_m + EDGE_MARGIN_M) / across;
                rib.confine(if sign > 0.0 { [f64::MIN, room_m] } else { [room_m, f64::MAX] });
                rib.edges_m[side] = Some(edge_m);
            }
        }
        rib
    }

    /// Narrows the ribs on either side of each place where `line`, which is `shifts_m` along them, grazes something
    /// solid. Says whether there was any.
    pub fn fend_off(&self, line: &Path, shifts_m: &[f64], ribs: &mut [Rib]) -> bool {
        let radius_m = self.course.world.level.settings.car.radius_m + GRAZE_M;
        let mut grazed = false;
        for index in 0..line.legs() {
            let ends = [index, line.after(index)];
            let Some(hit) = self.course.collision.sweep(line.points()[index], line.points()[ends[1]], radius_m) else {
                continue;
            };
            let pushes_right = line.leg(index).perp_dot(on_map(hit.normal)) > 0.0;
            for end in ends {
                let shift_m = shifts_m[end];
                ribs[end].confine(if pushes_right {
                    [shift_m + GRAZE_M, f64::MAX]
                } else {
                    [f64::MIN, shift_m - GRAZE_M]
                });
            }
            grazed = true;
        }
        grazed
    }

    /// `path` at the heights that a car driving along it would have.
    pub fn laid_on_ground(&self, path: &Path) -> Path {
        let mut height_m = path.points()[0].y + self.edge_error_m();
        let points = path.points().iter().map(|point| {
            height_m = self.course.collision.ground(point.with_y(height_m.max(point.y))).height_m;
            point.with_y(height_m)
        });
        Path::new(points.collect(), path.is_closed())
    }

    pub fn conditions(&self, path: &Path) -> Vec<Conditions> {
        let conditions = path.points().iter().enumerate().map(|(index, &point)| {
            let (ground, tangent) = (Underfoot::at(self.course, point), path.tangent(index));
            Conditions {
                limits: ground.limits(self.course, point),
                grade: ground.gradient.dot(tangent),
                bank_mps2: -GRAVITY_MPS2 * tangent.perp_dot(ground.gradient) / (1.0 + ground.gradient.length_squared()),
            }
        });
        let mut conditions: Vec<Conditions> = conditions.collect();
        if let Some(splice) = self.splice {
            splice.limit_speeds(path, &mut conditions);
        }
        conditions
    }

    fn edge_error_m(&self) -> f64 {
        EDGE_ERROR_CELLS * self.course.navmesh.settings.cell_size_m
    }

    /// Walking from the last spot is quicker than a search.
    fn spot_at(&self, point: DVec3, last: Option<Spot>) -> Option<Spot> {
        let mesh = &self.course.navmesh;
        let walked = last.and_then(|last| {
            let (way, length_m) = (on_map(point) - last.map()).normalize_and_length();
            let (gone_m, spot) = mesh.reach(last, way, length_m);
            (gone_m >= length_m && (spot.position.y - point.y).abs() < 1.0).then_some(spot)
        });
        walked.or_else(|| mesh.locate(point, self.edge_error_m() + mesh.settings.agent_radius_m))
    }

    fn rib(&self, point: DVec3, right: DVec2, spot: Spot, segment: usize, finish: Finish) -> Rib {
        // A spot on the very edge of the mesh would see no way along a rib that grazes that edge.
        let inward = (spot.map() - on_map(point)).normalize_or_zero();
        let spot = if spot.map().distance(on_map(point)) > 1e-3 {
            self.course.navmesh.reach(spot, inward, 0.25).1
        } else {
            spot
        };
        let [left, right] = [-right, right].map(|way| self.side(point, way, spot, segment, finish));
        let middle_m = (right.0 - left.0) / 2.0;
        Rib {
            room_m: [(-left.0).min(middle_m), right.0.max(middle_m)],
            edges_m: [left.1.map(|edge_m| -edge_m), right.1],
        }
    }

    /// How far from `point` a car can be along `way`, and how far the edge is if that is what stops it.
    fn side(&self, point: DVec3, way: DVec2, spot: Spot, segment: usize, finish: Finish) -> (f64, Option<f64>) {
        let (mesh, radius_m) = (&self.course.navmesh, self.course.world.level.settings.car.radius_m);
        let (reach_m, end) = mesh.reach(spot, way, WIDEST_M);
        let mesh_m = (end.map() - on_map(point)).dot(way);
        if reach_m >= WIDEST_M {
            return (mesh_m, None);
        }
        let near_m = mesh.settings.agent_radius_m + self.edge_error_m();
        let end = at_height(on_map(point) + way * mesh_m, end.position.y);
        let road_edge = self.to_road_edge_m(end, way, segment).filter(|(gap_m, sine)| {
            let to_edge = way * (gap_m - radius_m).max(0.0);
            gap_m * sine < near_m && !self.drops_off_structure(end, to_edge)
        });
        let (edge_m, room_m) = match road_edge {
            Some((gap_m, sine)) => (mesh_m + gap_m, mesh_m + gap_m - (radius_m + EDGE_MARGIN_M) / sine),
            None => {
                let edge_m = mesh_m + mesh.settings.agent_radius_m;
                (edge_m, edge_m - radius_m - OBSTACLE_MARGIN_M)
            }
        };
        if finish == Finish::Rough {
            return (room_m, Some(edge_m));
        }
        let clear_m = room_m.min(mesh_m) - self.edge_error_m();
        let [from, to] = [clear_m, edge_m].map(|along_m| at_height(on_map(point) + way * along_m, end.y));
        let Some(hit) = self.course.collision.sweep(from, to, radius_m + OBSTACLE_MARGIN_M) else {
            return (room_m, Some(edge_m));
        };
        let swept_m = clear_m + hit.distance_m - hit.depth_m;
        match hit.part {
            // The wide disc finds the point of a tight corner, which the road's width alone would miss.
            Part::Barrier | Part::Tunnel => (room_m.min(swept_m + OBSTACLE_MARGIN_M - EDGE_MARGIN_M), Some(edge_m)),
            _ => (room_m.min(swept_m), None),
        }
    }

    /// Whether a car at `point` would fall off the side of a ramp or a platform if it moved by `shift`.
    fn drops_off_structure(&self, point: DVec3, shift: DVec2) -> bool {
        if self.course.world.objects.structures().next().is_none() {
            return false;
        }
        let here = self.course.collision.ground(point);
        matches!(here.part, Part::Ramp | Part::Platform) && {
            let there = self.course.collision.ground(point + at_height(shift, 0.0));
            here.source != there.source && there.height_m < here.height_m
        }
    }

    /// How far along `way` the road's edge is from a point on the road, and the sine of the angle between them.
    fn to_road_edge_m(&self, point: DVec3, way: DVec2, segment: usize) -> Option<(f64, f64)> {
        let road = &self.course.world.road;
        let place = road.follow(on_map(point), segment);
        let frame = road.segments().get(place.segment).map(|_| road.frame_at(place.distance_m))?;
        let across = frame.right().dot(way);
        let gap_m = if across < 0.0 { frame.left_m + place.lateral_m } else { frame.right_m - place.lateral_m };
        let on_this_road = gap_m > 0.0 && (frame.point(place.lateral_m).y - point.y).abs() < self.edge_error_m();
        (on_this_road && across.abs() > GLANCING).then(|| (gap_m / across.abs(), across.abs()))
    }
}
