//! What is built along the road: barriers, bridge rails, tunnels and gantries.

use chicane_formats::{Colour, Passage};
use chicane_game::arcade;
use chicane_world::network::RoadPlace;

use super::projection::{Row, Slice};
use super::upright::{Depth, Sprite, Uprights, WHITE};

pub(super) const TUNNEL_DARK: Colour = Colour([22, 18, 34]);
pub(super) const STEEL: [Colour; 2] = [Colour([232, 235, 245]), Colour([206, 210, 228])];
pub(super) const CONCRETE: [Colour; 2] = [Colour([176, 172, 188]), Colour([160, 156, 176])];
const BRIDGE_PAINT: [Colour; 2] = [Colour([232, 72, 52]), Colour([178, 44, 52])];
const TUNNEL_WALL: [Colour; 2] = [Colour([98, 88, 112]), Colour([86, 77, 102])];
const TUNNEL_TILES: [Colour; 2] = [Colour([186, 164, 140]), Colour([168, 147, 128])];
const LAMP: Colour = Colour([255, 226, 150]);
pub(super) const ROCK: Colour = Colour([158, 128, 116]);
const NAVY: Colour = Colour([29, 27, 51]);
const AMBER: Colour = Colour([255, 200, 48]);

pub(super) const BARRIER_M: f64 = 1.1;
const FENCE_WIRES_M: [f64; 2] = [1.95, 2.9];
const FENCE_POST_GAP: isize = 8;
const RAIL_M: f64 = 1.7;
/// Segments between a rail's posts, a bridge's pylons and a tunnel's lamps.
const POST_GAP: isize = 3;
const PYLON_GAP: isize = 60;
const LAMP_GAP: isize = 12;
const PYLON_M: f64 = 17.0;
/// From the road's edge to a tunnel's wall or a bridge's rail, as a share of that side's width.
pub(super) const VERGE: f64 = 0.14;
const LEAST_TUNNEL_M: f64 = 8.5;
/// The outline of the hill over a tunnel's mouth: metres beyond the wall, and height in tunnel heights.
const HILL: [(f64, f64); 7] =
    [(0.0, 2.5), (7.0, 2.4), (15.0, 2.1), (25.0, 1.7), (37.0, 1.1), (52.0, 0.55), (70.0, 0.0)];
/// The share of the hill's height that is bare rock, which rises and falls from point to point.
const ROCK_LINE: [f64; 2] = [0.62, 0.8];
const GANTRY_M: [f64; 2] = [7.5, 9.7];

/// One slice's two ends, seen on one side of the road.
#[derive(Clone, Copy)]
struct Side<'a> {
    ends: &'a [Row; 2],
    depth: Depth,
    /// -1 for the left and 1 for the right.
    sign: f64,
}

impl Side<'_> {
    /// Metres from the centre line to `reach` times the way to the edge.
    fn lateral_m(&self, end: usize, reach: f64) -> f64 {
        self.sign * reach * if self.sign < 0.0 { self.ends[end].left_m } else { self.ends[end].right_m }
    }

    /// A strip along the slice, between two points of its cross-section, each a reach and a height.
    fn strip(&self, from: (f64, f64), to: (f64, f64)) -> [[f32; 2]; 4] {
        let point = |end: usize, (reach, up_m): (f64, f64)| self.ends[end].point(self.lateral_m(end, reach), up_m);
        [point(0, from), point(1, from), point(1, to), point(0, to)]
    }
}

impl Uprights<'_> {
    pub fn add_roadworks(&mut self) {
        let view = self.view;
        let mut passage_before = view.road.slices.first().map(|slice| slice.segment.style.passage);
        for slice in &view.road.slices {
            let style = slice.segment.style;
            let entering = passage_before.replace(style.passage) != Some(style.passage);
            let Some(near) = view.road.visible_near(slice) else { continue };
            // Its far end, so that whatever stands on the slice is in front of its walls.
            let (ends, depth) = ([near, slice.far], self.depth(slice, slice.far.z_m));
            let is_walled = style.left_barrier || style.right_barrier || style.passage == Passage::Bridge;
            let middle = RoadPlace::new(view.spine.id(), slice.segment.distance_m + slice.segment.length_m / 2.0);
            let open = if is_walled { view.world.network().open_edges(middle) } else { [false; 2] };
            for (sign, barrier, is_open) in [(-1.0, style.left_barrier, open[0]), (1.0, style.right_barrier, open[1])] {
                let side = Side { ends: &ends, depth, sign };
                match style.passage {
                    Passage::Tunnel => self.add_tunnel(side, slice, entering),
                    _ if is_open => {}
                    Passage::Bridge => self.add_bridge(side, slice),
                    Passage::Ground if barrier => self.add_barrier(side, slice),
                    Passage::Ground => {}
                }
            }
        }
        arcade::gates(view.world).for_each(|gate| self.add_checkpoint(view.z_of(gate.distance_m)));
        view.lines_m().for_each(|line_m| self.add_gantry(line_m));
    }

    pub(super) fn band_of(&self, slice: &Slice) -> usize {
        let stripe_length = self.view.world.level.settings.camera.stripe_length as isize;
        slice.index.div_euclid(stripe_length).rem_euclid(2) as usize
    }

    fn add_barrier(&mut self, side: Side, slice: &Slice) {
        let (band, top_m) = (self.band_of(slice), BARRIER_M);
        self.face(side.depth, side.strip((1.0, top_m), (1.04, top_m)), STEEL[0]);
        self.face(side.depth, side.strip((1.0, 0.0), (1.0, top_m)), CONCRETE[band]);
        let paint = self.view.look_at(slice.segment.distance_m).kerb[band];
        self.face(side.depth, side.strip((1.0, top_m * 0.45), (1.0, top_m * 0.9)), paint);
        // Only a race car can leave the ground by one, and meet its fence.
        if self.view.world.level.mode.has_bots() {
            for up_m in FENCE_WIRES_M {
                self.face(side.depth, side.strip((1.02, up_m - 0.05), (1.02, up_m)), STEEL[1]);
            }
            if slice.index.rem_euclid(FENCE_POST_GAP) == 0 {
                let lateral_m = side.lateral_m(0, 1.02);
                self.board(
                    side.depth,
                    &side.ends[0],
                    [lateral_m - 0.06, lateral_m + 0.06],
                    [top_m, FENCE_WIRES_M[1]],
                    STEEL[1],
                );
            }
        }
    }

    fn add_bridge(&mut self, side: Side, slice: &Slice) {
        let (reach, depth, [paint, shaded]) = (1.0 + VERGE, side.depth, BRIDGE_PAINT);
        let (row, lateral_m) = (&side.ends[0], side.lateral_m(0, reach));
        self.face(depth, side.strip((1.0, 0.0), (reach, 0.0)), CONCRETE[self.band_of(slice)]);
        self.face(depth, side.strip((reach, 0.0), (reach, RAIL_M * 0.25)), STEEL[1]);
        self.face(depth, side.strip((reach, RAIL_M * 0.85), (reach, RAIL_M)), paint);
        // The cable hangs from pylon to pylon, and touches the rail half-way.
        let cable_m = |index: isize| {
            let from_middle = (index - 1).rem_euclid(PYLON_GAP) as f64 + 1.0 - PYLON_GAP as f64 / 2.0;
            RAIL_M + (PYLON_M - RAIL_M) * (from_middle * 2.0 / PYLON_GAP as f64).powi(2)
        };
        let (near_m, far_m) = (cable_m(slice.index), cable_m(slice.index + 1));
        let far = |up_m| side.ends[1].point(side.lateral_m(1, reach), up_m);
        let cable = [row.point(lateral_m, near_m), far(far_m), far(far_m - 0.35), row.point(lateral_m, near_m - 0.35)];
        self.face(depth, cable, paint);
        if slice.index.rem_euclid(PYLON_GAP) == 0 {
            let outer_m = lateral_m + side.sign * 1.3;
            self.board(depth, row, [0.0, lateral_m], [PYLON_M - 3.0, PYLON_M - 1.6], shaded);
            self.board(depth, row, [lateral_m, outer_m], [0.0, PYLON_M + 1.0], paint);
            self.board(depth, row, [lateral_m, lateral_m + side.sign * 0.35], [0.0, PYLON_M + 1.0], shaded);
        } else if slice.index.rem_euclid(POST_GAP) == 0 {
            self.board(depth, row, [lateral_m - 0.06, lateral_m + 0.06], [0.0, near_m], shaded);
        }
    }

    fn add_tunnel(&mut self, side: Side, slice: &Slice, is_mouth: bool) {
        let (band, wall, depth) = (self.band_of(slice), 1.0 + VERGE, side.depth);
        let roof_m = LEAST_TUNNEL_M.max(self.view.world.level.settings.camera.height_m * 1.5);
        let outline = [(wall, 0.0), (wall, roof_m * 0.28), (wall, roof_m * 0.62), (wall * 0.7, roof_m), (0.0, roof_m)];
        let wall_colour = TUNNEL_WALL[band];
        let colours =
            [TUNNEL_TILES[band], wall_colour, wall_colour.mix(TUNNEL_DARK, 0.3), wall_colour.mix(TUNNEL_DARK, 0.55)];
        for (pair, colour) in outline.windows(2).zip(colours) {
            self.face(depth, side.strip(pair[0], pair[1]), colour);
        }
        if slice.index.rem_euclid(LAMP_GAP) < POST_GAP {
            self.face(depth, side.strip((wall * 0.45, roof_m), (wall * 0.55, roof_m)), LAMP);
        }
        if is_mouth {
            self.add_mouth(side, slice, &outline[2..], roof_m);
        }
    }

    /// The hillside that a tunnel runs into. `arch` is its outline from the top of the wall to the middle of the roof.
    fn add_mouth(&mut self, side: Side, slice: &Slice, arch: &[(f64, f64)], roof_m: f64) {
        let (row, wall_m) = (&side.ends[0], side.lateral_m(0, 1.0 + VERGE));
        // It is lit and fogged as the land before it is.
        let outside = self.view.road.at(row.z_m - 0.01).map_or(slice, |(_, before)| before);
        let depth = self.depth(outside, row.z_m);
        let turf = self.view.look_at(slice.segment.distance_m).ground[1];
        let rock = ROCK.mix(TUNNEL_DARK, if side.sign < 0.0 { 0.0 } else { 0.12 });
        let hill = HILL.map(|(beyond_m, height)| (wall_m + side.sign * beyond_m, height * roof_m));
        let mut column = |(from_m, from_up_m): (f64, [f64; 2]), (to_m, to_up_m): (f64, [f64; 2]), colour| {
            let [a, d] = from_up_m.map(|up_m| row.point(from_m, up_m));
            let [b, c] = to_up_m.map(|up_m| row.point(to_m, up_m));
            self.face(depth, [a, b, c, d], colour);
        };
        for (count, pair) in hill.windows(2).enumerate() {
            let [(from_m, from_up_m), (to_m, to_up_m)] = [pair[0], pair[1]];
            let [from_rock_m, to_rock_m] =
                [(from_up_m, count), (to_up_m, count + 1)].map(|(up_m, count)| up_m * ROCK_LINE[count % 2]);
            column((from_m, [0.0, from_up_m]), (to_m, [0.0, to_up_m]), turf.mix(TUNNEL_DARK, 0.04 * count as f32));
            // Two facets, one lit and one shaded.
            column((from_m, [0.0, from_rock_m]), (to_m, [0.0, to_rock_m]), rock.mix(WHITE, 0.14));
            column((from_m, [0.0, from_rock_m]), (to_m, [0.0, 0.0]), rock.mix(TUNNEL_DARK, 0.1 * (count % 2) as f32));
        }
        let (top_m, frame_m) = (hill[0].1, roof_m * 1.22);
        column((0.0, [frame_m, top_m * 1.06]), (wall_m, [frame_m, top_m]), turf);
        column(
            (0.0, [frame_m, top_m * ROCK_LINE[1]]),
            (wall_m, [frame_m, top_m * ROCK_LINE[0]]),
            rock.mix(WHITE, 0.07),
        );
        for pair in arch.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|(reach, up_m)| (side.lateral_m(0, reach), [up_m, frame_m]));
            column(from, to, CONCRETE[0]);
        }
        let outer_m = wall_m + side.sign * 1.8;
        column((wall_m, [0.0, frame_m]), (outer_m, [0.0, frame_m]), CONCRETE[0]);
        column((0.0, [frame_m, frame_m + 0.6]), (outer_m, [frame_m, frame_m + 0.6]), STEEL[1]);
    }

    fn add_checkpoint(&mut self, z_m: f64) {
        const POST_M: f64 = 0.7;
        const ARROWS: u32 = 9;
        let Some((row, depth)) = self.at(z_m) else { return };
        let (left_m, right_m) = (-row.left_m * (1.0 + VERGE), row.right_m * (1.0 + VERGE));
        let [bottom_m, top_m] = GANTRY_M;
        for post_m in [left_m - POST_M, right_m] {
            self.board(depth, &row, [post_m, post_m + POST_M], [0.0, top_m], STEEL[0]);
            self.board(depth, &row, [post_m + POST_M * 0.65, post_m + POST_M], [0.0, top_m], CONCRETE[1]);
            self.board(depth, &row, [post_m - 0.1, post_m + POST_M + 0.1], [0.0, 1.4], AMBER);
        }
        self.board(depth, &row, [left_m - POST_M, right_m + POST_M], [bottom_m - 0.2, top_m + 0.2], AMBER);
        self.board(depth, &row, [left_m - POST_M, right_m + POST_M], GANTRY_M, NAVY);
        let pitch_m = (right_m - left_m) / f64::from(ARROWS);
        for arrow in 0..ARROWS {
            let middle_m = left_m + (f64::from(arrow) + 0.5) * pitch_m;
            let [left, right] = [-0.3, 0.3].map(|aside| row.point(middle_m + aside * pitch_m, top_m - 0.5));
            let tip = row.point(middle_m, bottom_m + 0.45);
            self.face(depth, [left, right, tip, tip], if arrow % 2 == 0 { AMBER } else { WHITE });
        }
    }

    /// Over a chequered line, unless the designer has put one there.
    fn add_gantry(&mut self, line_m: f64) {
        /// The gantry's width for each metre of road under it.
        const SPAN: f64 = 1.3;
        const LEAST_GAP_M: f64 = 20.0;
        /// Over a narrower road it stays this size, or it would hang in front of the driver's eyes.
        const LEAST_ROAD_M: f64 = 20.0;
        let Some((row, depth)) = self.at(self.view.z_of(line_m)) else { return };
        let world = self.view.world;
        let (asset, line) = (world.catalog.resolve("gantry"), world.road.frame_at(line_m).map());
        let near = world.scenery.chunks().filter(|chunk| self.view.may_see(chunk.bounds));
        if near.flat_map(|chunk| &chunk.props).any(|prop| prop.asset == asset && prop.map.distance(line) < LEAST_GAP_M)
        {
            return;
        }
        let width_px = ((row.left_m + row.right_m).max(LEAST_ROAD_M) * SPAN * row.px_per_m) as f32;
        let foot_px = row.point((row.right_m - row.left_m) / 2.0, 0.0);
        let gantry = Sprite { asset, foot_px, width_px, tint: WHITE };
        self.leaning(foot_px, row.lean_rad() as f32, |uprights| uprights.sprite(depth, gantry));
    }
}
