//! The land's heights and shores, surveyed along lines that run out from each edge of the road.

use std::cell::RefCell;
use std::collections::BTreeMap;

use chicane_formats::Passage;
use chicane_world::maths::{lerp, on_map};
use chicane_world::road::Frame;
use chicane_world::terrain::ROAD_CLEARANCE_M;
use chicane_world::{Road, Terrain};

/// The land is surveyed at every so many segments, and runs smoothly between.
pub(super) const STATION_GAP: usize = 8;
/// How far from the road's edge each post of a line is. Past the last, the land is level.
pub(super) const POSTS_M: [f64; 11] = [0.0, 2.0, 7.0, 13.0, 20.0, 29.0, 40.0, 54.0, 72.0, 95.0, 125.0];
/// No shore has any effect from farther away than this.
pub(super) const SHORE_REACH_M: f64 = 40.0;
const SHORE_HALVINGS: u32 = 3;

/// The land at one place.
#[derive(Clone, Copy, Default)]
pub(super) struct Post {
    /// Above the road's edge on that side.
    pub rise_m: f64,
    /// To the nearest shore. It is negative on dry land.
    pub offshore_m: f64,
}

/// From the road's edge outward.
pub(super) type Line = [Post; POSTS_M.len()];

pub(super) struct Relief<'a> {
    terrain: &'a Terrain,
    road: &'a Road,
    /// The left line and the right, by segment.
    stations: RefCell<BTreeMap<usize, [Line; 2]>>,
}

impl<'a> Relief<'a> {
    pub fn new(terrain: &'a Terrain, road: &'a Road) -> Self {
        Self { terrain, road, stations: RefCell::default() }
    }

    /// The left line and the right, `segments` along the road. Past either end they stay as they are there.
    pub fn lines_at(&self, segments: f64) -> [Line; 2] {
        let count = self.road.segments().len();
        if count == 0 {
            return Default::default();
        }
        let segments = segments.clamp(0.0, count as f64);
        let segment = (segments as usize).min(count - 1);
        let first = segment - segment % STATION_GAP;
        let last = (first + STATION_GAP).min(count);
        let share = (segments - first as f64) / (last - first) as f64;
        let (mut lines, next) = (self.station(first), self.station(last));
        // The road is drawn as if on level ground, which in a tunnel reaches beyond the walls.
        let level_posts = match self.road.segments()[segment].style.passage {
            Passage::Bridge => 0,
            Passage::Ground => 2,
            Passage::Tunnel => 3,
        };
        for (line, next) in lines.iter_mut().zip(next) {
            for (number, (post, next)) in line.iter_mut().zip(next).enumerate() {
                post.rise_m = if number < level_posts { 0.0 } else { lerp(post.rise_m, next.rise_m, share) };
                post.offshore_m = lerp(post.offshore_m, next.offshore_m, share);
            }
        }
        lines
    }

    /// How far the land is above the road's nearer edge. It is 0 on the road, whose widths are `widths_m`.
    pub fn rise_m(&self, segments: f64, widths_m: [f64; 2], lateral_m: f64) -> f64 {
        let side = usize::from(lateral_m > 0.0);
        let out_m = lateral_m.abs() - widths_m[side];
        if out_m <= 0.0 {
            return 0.0;
        }
        let line = self.lines_at(segments)[side];
        let outer = POSTS_M.partition_point(|&post_m| post_m < out_m).clamp(1, POSTS_M.len() - 1);
        let share = (out_m - POSTS_M[outer - 1]) / (POSTS_M[outer] - POSTS_M[outer - 1]);
        lerp(line[outer - 1].rise_m, line[outer].rise_m, share.min(1.0))
    }

    fn station(&self, segment: usize) -> [Line; 2] {
        *self.stations.borrow_mut().entry(segment).or_insert_with(|| {
            let frame = self.road.segments().get(segment).map_or(self.road.far(segment), |segment| &segment.near);
            [-1.0, 1.0].map(|side| self.survey(frame, side))
        })
    }

    fn survey(&self, frame: &Frame, side: f64) -> Line {
        let edge = frame.point(frame.lateral_m(side));
        let outward = frame.right() * side;
        let map_at = |out_m: f64| on_map(edge) + outward * out_m;
        let is_wet = |out_m: f64| self.terrain.is_water(map_at(out_m));
        let wet = POSTS_M.map(is_wet);
        let mut shores_m = Vec::new();
        for outer in (1..POSTS_M.len()).filter(|&outer| wet[outer - 1] != wet[outer]) {
            let mut between_m = [POSTS_M[outer - 1], POSTS_M[outer]];
            for _ in 0..SHORE_HALVINGS {
                let middle_m = (between_m[0] + between_m[1]) / 2.0;
                between_m[usize::from(is_wet(middle_m) == wet[outer])] = middle_m;
            }
            shores_m.push((between_m[0] + between_m[1]) / 2.0);
        }
        std::array::from_fn(|post| {
            let gaps_m = shores_m.iter().map(|shore_m| (shore_m - POSTS_M[post]).abs());
            let gap_m = gaps_m.fold(SHORE_REACH_M, f64::min);
            let rise_m = self.terrain.height_at(map_at(POSTS_M[post])) + ROAD_CLEARANCE_M - edge.y;
            Post { rise_m, offshore_m: if wet[post] { gap_m } else { -gap_m } }
        })
    }
}
