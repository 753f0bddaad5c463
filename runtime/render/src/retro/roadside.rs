//! Kerbs, run-off and barriers beside the road that the view follows.

use chicane_formats::Colour;
use chicane_formats::circuit::Barrier;
use chicane_world::course::Part;
use chicane_world::maths::lerp;
use chicane_world::roadside::{Fencing, Slab};

use super::projection::{Row, Slice};
use super::roadworks::{CONCRETE, STEEL, TUNNEL_DARK};
use super::upright::{Depth, Uprights, WHITE};

const RUN_OFF: [Colour; 2] = [Colour([132, 134, 152]), Colour([126, 128, 146])];
const GRAVEL: [Colour; 2] = [Colour([206, 190, 160]), Colour([197, 181, 151])];
const SAND: [Colour; 2] = [Colour([244, 214, 146]), Colour([236, 205, 136])];
const HEDGE: [Colour; 2] = [Colour([40, 124, 66]), Colour([32, 110, 60])];
const BOARDS: [Colour; 4] = [Colour([232, 60, 56]), WHITE, Colour([255, 210, 64]), Colour([60, 130, 236])];
/// Ground is sorted as this much farther than it is, so that whatever stands on it is drawn over it.
const UNDERFOOT_M: f64 = 1e4;
/// Segments between a fence's posts.
const POST_GAP: isize = 4;

/// One side of one slice.
struct Side<'a> {
    ends: [Row; 2],
    depth: Depth,
    slab: Slab<'a>,
    /// The side as the level has it, which a reverse layout swaps.
    built: usize,
    /// -1 for the left of the screen, and 1 for the right.
    sign: f64,
    /// How far along the slab each end is, from 0 to 1.
    shares: [f64; 2],
}

impl Side<'_> {
    /// A strip along the slice. Each line is its distance out at the slab's two ends, and its height.
    fn strip(&self, from: ([f64; 2], f64), to: ([f64; 2], f64)) -> [[f32; 2]; 4] {
        [self.point(0, from), self.point(1, from), self.point(1, to), self.point(0, to)]
    }

    fn point(&self, end: usize, (outs_m, up_m): ([f64; 2], f64)) -> [f32; 2] {
        self.ends[end].point(self.lateral_m(end, outs_m), up_m)
    }

    fn lateral_m(&self, end: usize, [near_m, far_m]: [f64; 2]) -> f64 {
        let edge_m = if self.sign < 0.0 { self.ends[end].left_m } else { self.ends[end].right_m };
        self.sign * (edge_m + lerp(near_m, far_m, self.shares[end]))
    }
}

impl Uprights<'_> {
    pub fn add_roadsides(&mut self) {
        let view = self.view;
        let (roadsides, built) = (view.world.roadsides(), view.world.network().built());
        if roadsides.is_empty() {
            return;
        }
        for slice in &view.road.slices {
            let middle_m = slice.segment.distance_m + slice.segment.length_m / 2.0;
            let Some(place) = view.spine.anchor_at(middle_m).and_then(|anchor| built.place_of(anchor)) else {
                continue;
            };
            let Some(segment) = built.road(place.road).map(|road| road.index_at(place.distance_m)) else { continue };
            let Some((slab, near)) = roadsides.slab_at(place.road, segment).zip(view.road.visible_near(slice)) else {
                continue;
            };
            let is_reversed = view.spine.is_reversed();
            let shares = [is_reversed, !is_reversed]
                .map(|is_far| (segment - slab.segment + usize::from(is_far)) as f64 / slab.rows() as f64);
            for sign in [-1.0, 1.0] {
                let built = usize::from((sign > 0.0) != is_reversed);
                let side = Side {
                    ends: [near, slice.far],
                    depth: self.depth(slice, slice.far.z_m),
                    slab,
                    built,
                    sign,
                    shares,
                };
                self.add_bands(&side, slice);
                if let Some(fencing) = slab.ends[0].flanks[built].fencing {
                    self.add_fencing(&side, slice, fencing);
                }
            }
        }
    }

    fn add_bands(&mut self, side: &Side<'_>, slice: &Slice) {
        let stripe = self.band_of(slice);
        for (part, [near_m, far_m]) in side.slab.bands(side.built) {
            let colours = match part {
                Part::Kerb | Part::RaisedKerb => side.slab.ends[0].paint.kerb_colours[side.built]
                    .unwrap_or(self.view.look_at(slice.segment.distance_m).kerb),
                Part::RunOff => RUN_OFF,
                Part::Gravel => GRAVEL,
                Part::Sand => SAND,
                _ => continue,
            };
            let corners_px = side.strip(([near_m[0], far_m[0]], 0.0), ([near_m[1], far_m[1]], 0.0));
            self.behind(UNDERFOOT_M, |uprights| uprights.face(side.depth, corners_px, colours[stripe]));
        }
    }

    fn add_fencing(&mut self, side: &Side<'_>, slice: &Slice, fencing: Fencing) {
        let (stripe, top_m) = (self.band_of(slice), fencing.height_m);
        let outs_m = side.slab.ends.map(|end| end.flanks[side.built].barrier_m);
        let mut beam = |from: f64, to: f64, colour: Colour| {
            self.face(side.depth, side.strip((outs_m, from * top_m), (outs_m, to * top_m)), colour);
        };
        let post = match fencing.profile {
            Barrier::GuardRail => {
                beam(0.15, 0.52, STEEL[1]);
                beam(0.6, 1.0, STEEL[0]);
                true
            }
            Barrier::CatchFence => {
                beam(0.0, 0.28, CONCRETE[stripe]);
                for up in [0.52, 0.76, 1.0] {
                    beam(up - 0.015, up, STEEL[1]);
                }
                true
            }
            profile => {
                let group = slice.index.div_euclid(POST_GAP).rem_euclid(4) as usize;
                let colour = match profile {
                    Barrier::Tyres => [TUNNEL_DARK, BOARDS[0], TUNNEL_DARK, WHITE][group],
                    Barrier::Hedge => HEDGE[stripe],
                    Barrier::Boards => BOARDS[group],
                    _ => CONCRETE[stripe],
                };
                beam(0.0, 1.0, colour);
                false
            }
        };
        if post && slice.index.rem_euclid(POST_GAP) == 0 {
            let lateral_m = side.lateral_m(0, outs_m);
            self.board(side.depth, &side.ends[0], [lateral_m - 0.07, lateral_m + 0.07], [0.0, top_m], CONCRETE[1]);
        }
    }
}
