//! The roads that the view doesn't follow, drawn by where they lie beside the one that it does.

use chicane_formats::{Anchor, Passage};
use chicane_game::arcade::traffic::TwoWay;
use chicane_world::Road;
use chicane_world::maths::{lerp, on_map};
use chicane_world::network::RoadPlace;
use chicane_world::road::{Frame, Piece, Segment};
use glam::DVec3;

use super::paving::{Paving, Rung};
use super::projection::{NEAR_M, Row, Slice};
use super::roadworks::{BARRIER_M, CONCRETE};
use super::upright::Uprights;
use super::view::{View, sideways_opacity};

/// Segments in one plank. The land is surveyed no more finely.
const PLANK_SEGMENTS: usize = 4;
/// A plank whose ends are farther apart in the view than this has been measured from two parts of the road.
const TORN_M: f64 = 30.0;
/// The cosine of the widest angle at which a road takes its stripes from the one that is followed.
const ALONGSIDE: f64 = 0.7;

/// A few metres of another road.
pub(super) struct Plank<'a> {
    road: &'a Road,
    segment: &'a Segment,
    ends: [Crossing<'a>; 2],
}

/// A cross-section of another road.
#[derive(Clone, Copy)]
struct Crossing<'a> {
    frame: &'a Frame,
    segment: usize,
    /// The left edge and the right, each as metres ahead of the camera and to the right of the followed road.
    edges_m: [(f64, f64); 2],
}

impl<'a> View<'a> {
    /// All of the other roads that is in sight, and above ground.
    pub fn planks(&self) -> Vec<Plank<'a>> {
        let mut planks = Vec::new();
        for (road, piece) in self.other_pieces() {
            let mut near = None;
            for first in piece.segments.clone().step_by(PLANK_SEGMENTS) {
                let (last, segment) = ((first + PLANK_SEGMENTS).min(piece.segments.end), &road.segments()[first]);
                let along = ((first + last) as f64 / 2.0 - piece.segments.start as f64) / piece.segments.len() as f64;
                if segment.style.passage == Passage::Tunnel || self.is_followed(piece, along) {
                    near = None;
                    continue;
                }
                let start = near.or_else(|| self.crossing(&segment.near, first));
                near = self.crossing(road.far(last - 1), last);
                let plank = start.zip(near).map(|(start, end)| Plank { road, segment, ends: [start, end] });
                planks.extend(plank.filter(|plank| plank.is_in_view(self.sight_m())));
            }
        }
        planks
    }

    /// The pieces in sight of which any part is off the followed road.
    fn other_pieces(&self) -> Vec<(&'a Road, &'a Piece)> {
        let (built, mut pieces) = (self.world.network().built(), Vec::new());
        if built.side_roads().is_empty() {
            return pieces;
        }
        for road in built.roads().iter().map(|member| &*member.road) {
            for piece in road.pieces().iter().filter(|piece| !piece.segments.is_empty()) {
                let is_whole = self.spine.piece(piece.id).is_some_and(|part| part.length_m >= piece.length_m);
                if !is_whole && self.may_see(piece.bounds) {
                    pieces.push((road, piece));
                }
            }
        }
        pieces
    }

    fn is_followed(&self, piece: &Piece, along: f64) -> bool {
        self.spine.distance_of(Anchor { piece: piece.id, along }).is_some()
    }

    fn crossing(&self, frame: &'a Frame, segment: usize) -> Option<Crossing<'a>> {
        let [left, right] = frame.edges().map(|edge| self.locate(on_map(edge)));
        Some(Crossing { frame, segment, edges_m: [left?, right?] })
    }

    /// The row at a depth, held within what can be drawn.
    fn held_at(&self, z_m: f64) -> Option<(Row, &Slice<'a>)> {
        self.road.at(z_m.min(self.sight_m() - NEAR_M).max(NEAR_M))
    }
}

impl Plank<'_> {
    fn is_in_view(&self, sight_m: f64) -> bool {
        let [near, far] = self.ends.map(|end| end.edges_m);
        let is_torn =
            (0..2).any(|side| (near[side].0 - far[side].0).abs().max((near[side].1 - far[side].1).abs()) > TORN_M);
        !is_torn && near.iter().chain(&far).any(|(z_m, _)| (NEAR_M..sight_m).contains(z_m))
    }

    /// The row on its surface `lateral_m` to the right of its centre line, and how far that is from the followed road's.
    fn row_at(&self, view: &View, end: usize, lateral_m: f64) -> (Row, f64) {
        let Crossing { frame, edges_m: [left, right], .. } = self.ends[end];
        let share = (lateral_m + frame.left_m) / (frame.left_m + frame.right_m);
        let (z_m, aside_m) = (lerp(left.0, right.0, share), lerp(left.1, right.1, share));
        let row = view.held_at(z_m).map(|(row, _)| row).unwrap_or_default();
        if self.segment.style.passage == Passage::Bridge {
            let rise_m = frame.point(lateral_m).y - row.surface_height_m(aside_m);
            return (row.raised(rise_m * view.growth_at(z_m)), aside_m);
        }
        // The land is drawn coarsely, and would show through a road at its true height.
        (view.on_land(&row, aside_m), aside_m)
    }

    fn middle_m(&self, end: usize) -> (f64, f64) {
        let [left, right] = self.ends[end].edges_m;
        (left.0.midpoint(right.0), left.1.midpoint(right.1))
    }
}

impl Paving {
    pub fn add_planks(&mut self, view: &View, planks: &[Plank]) {
        for of_one_road in planks.chunk_by(|a, b| a.road.id() == b.road.id()) {
            let two_way = view.two_way_on(of_one_road[0].road);
            for plank in of_one_road {
                let part = two_way.iter().find(|part| part.covers(plank.road, plank.segment.distance_m));
                self.add_plank(view, plank, part.map_or(0.0, TwoWay::share));
            }
        }
    }

    fn add_plank(&mut self, view: &View, plank: &Plank, oncoming_share: f64) {
        let [Some(near), Some(far)] = [0, 1].map(|end| view.held_at(plank.middle_m(end).0)) else { return };
        let is_alongside = near.1.segment.near.forward().dot(plank.segment.near.forward()) > ALONGSIDE;
        let rungs = [(0, near), (1, far)].map(|(end, (row, slice))| {
            let Crossing { frame, segment, .. } = plank.ends[end];
            let mut rung = Rung::new([frame.left_m, frame.right_m], view.outdoor_fog_at(slice), |lateral_m| {
                let (row, aside_m) = plank.row_at(view, end, lateral_m);
                row.spot(aside_m)
            });
            let first = plank.ends[0].segment;
            rung.along = match is_alongside {
                true => view.pattern_phase(near.1.index) + (row.z_m - near.1.near.z_m) as f32,
                false => view.pattern_phase(first as isize) + (segment - first) as f32,
            };
            rung.opacity = sideways_opacity(plank.middle_m(end).1);
            rung.oncoming_share = oncoming_share;
            rung
        });
        self.add(&rungs, plank.segment.style, &view.look_on(plank.road, plank.segment.distance_m));
    }
}

impl Uprights<'_> {
    /// The other roads' props and barriers, and those that close a layout's mouths.
    pub fn add_byways(&mut self, planks: &[Plank]) {
        let (view, world) = (self.view, self.view.world);
        for (road, piece) in view.other_pieces() {
            let Some(index) = road.piece_index(piece.id) else { continue };
            for (layer, add) in self.prop_layers() {
                for prop in
                    layer.on_piece_of(road.id(), index).iter().filter(|prop| !view.is_followed(piece, prop.along))
                {
                    self.add_prop_by_map(prop, add);
                }
            }
        }
        for plank in planks {
            self.add_plank_barriers(plank);
        }
        for (count, &feet) in world.network().closures().iter().enumerate() {
            self.add_closure(feet, count % 2);
        }
    }

    fn add_plank_barriers(&mut self, plank: &Plank) {
        let (view, style) = (self.view, plank.segment.style);
        let barriers = [style.left_barrier, style.right_barrier].map(|has| has || style.passage == Passage::Bridge);
        if barriers == [false; 2] {
            return;
        }
        let place = RoadPlace::new(plank.road.id(), plank.segment.distance_m + PLANK_SEGMENTS as f64 / 2.0);
        let open = view.world.network().built().open_edges(place);
        let stripe = plank.ends[0].segment / PLANK_SEGMENTS % 2;
        for (side, offset) in [(0, -1.0), (1, 1.0)] {
            if barriers[side] && !open[side] {
                let feet = [0, 1].map(|end| plank.row_at(view, end, plank.ends[end].frame.lateral_m(offset)));
                self.add_fence(feet, stripe);
            }
        }
    }

    fn add_closure(&mut self, feet: [DVec3; 2], stripe: usize) {
        let view = self.view;
        let [first, second] = feet.map(|foot| {
            let (z_m, aside_m) = view.locate(on_map(foot))?;
            Some((view.on_land(&view.road.at(z_m)?.0, aside_m), aside_m))
        });
        if let Some(feet) = first.zip(second) {
            self.add_fence(feet.into(), stripe);
        }
    }

    /// A barrier between two feet, each a row and how far to the right it is.
    fn add_fence(&mut self, feet: [(Row, f64); 2], stripe: usize) {
        let Some((_, mut depth)) = self.at(feet[0].0.z_m.max(feet[1].0.z_m)) else { return };
        depth.opacity = sideways_opacity(feet[0].1) as f32;
        let paint = self.view.look_at(self.view.from.distance_m).kerb[stripe];
        for ([low, high], colour) in [([0.0, 1.0], CONCRETE[stripe]), ([0.45, 0.9], paint)] {
            let point = |end: usize, share: f64| feet[end].0.point(feet[end].1, share * BARRIER_M);
            self.face(depth, [point(0, low), point(1, low), point(1, high), point(0, high)], colour);
        }
    }
}
