//! Samples a tile's shapes at the middle of each cell, and joins the samples that a car can drive between.
//!
//! Recast clips every triangle to every cell and then filters the voxels three times. Our shapes say what is
//! floor and what is solid, so sampling does the same job in less time, and measures steps to the millimetre.

use glam::{DVec2, IVec2};
use rerecast::{AreaType, CompactCell, CompactHeightfield, CompactSpan};

use super::tile::Layout;
use crate::course::Part;
use crate::course::collision::{Chunk, Fence, Floor};
use crate::maths::on_map;

/// The unit of the heights that Recast's stages see.
pub const CELL_HEIGHT_MM: i32 = 50;
/// The parts that have floors. A part's Recast area is its place here, plus one.
pub const FLOOR_PARTS: [Part; 4] = [Part::Road, Part::Land, Part::Ramp, Part::Platform];
/// Recast's directions, as steps on the map.
pub const WEST: u8 = 0;
pub const SOUTH: u8 = 1;
pub const EAST: u8 = 2;
pub const NORTH: u8 = 3;

/// The most floors above one another that Recast can join.
const MOST_LAYERS: u8 = 62;
/// A span's connections, with none made.
const UNCONNECTED: u32 = 0x00ff_ffff;
/// Ends a column's list. The sample with this index is never used.
const END: u32 = 0;

/// One floor at the middle of one cell.
#[derive(Clone, Copy, Default)]
struct Sample {
    top_mm: i32,
    underside_mm: i32,
    /// The next sample down in its column.
    below: u32,
    floor: u32,
    drivable: bool,
}

/// Every floor of a tile and its border.
pub struct Samples<'tile> {
    layout: &'tile Layout,
    /// The first cell, counted from the world's origin, so that two tiles sample a cell alike.
    origin: IVec2,
    /// The highest sample of each column.
    tops: Vec<u32>,
    samples: Vec<Sample>,
    floors: Vec<&'tile Floor>,
}

/// The drivable samples, in the form that Recast's later stages take.
pub struct Field {
    pub compact: CompactHeightfield,
    /// The exact height of each span.
    pub heights_mm: Vec<i32>,
    /// The height that Recast's heights count from.
    pub base_mm: i32,
}

fn millimetres(metres: f64) -> i32 {
    (metres * 1_000.0 + 0.5_f64.copysign(metres)) as i32
}

/// The first cell whose middle is at or past a place, given in cells.
#[inline]
fn first_cell_from(cells: f64) -> i32 {
    let whole = (cells - 0.5) as i32;
    whole.saturating_add(i32::from(f64::from(whole) < cells - 0.5))
}

impl<'tile> Samples<'tile> {
    pub fn new(origin: IVec2, chunks: &[&'tile Chunk], layout: &'tile Layout) -> Self {
        let columns = (layout.side() * layout.side()) as usize;
        let mut samples = Vec::with_capacity(columns / 2);
        samples.push(Sample::default());
        let mut field = Self { layout, origin, tops: vec![END; columns], samples, floors: Vec::new() };
        chunks.iter().flat_map(|chunk| &chunk.floors).for_each(|floor| field.add_floor(floor));
        // A ramp's or a platform's sides are in the samples already, as the difference between two heights.
        let fences = chunks.iter().flat_map(|chunk| &chunk.fences).filter(|fence| !fence.is_side());
        fences.for_each(|fence| field.block(fence));
        field
    }

    /// The cells of this tile whose middles lie between two places along an axis.
    #[inline]
    fn cells_between(&self, axis: usize, low_m: f64, high_m: f64) -> std::ops::Range<i32> {
        let (first, cell_m) = (self.origin[axis], self.layout.settings.cell_size_m);
        first_cell_from(low_m / cell_m).max(first)..first_cell_from(high_m / cell_m).min(first + self.layout.side())
    }

    #[inline]
    fn middle_m(&self, cell: i32) -> f64 {
        (f64::from(cell) + 0.5) * self.layout.settings.cell_size_m
    }

    #[inline]
    fn column(&self, x: i32, z: i32) -> usize {
        (x - self.origin.x + (z - self.origin.y) * self.layout.side()) as usize
    }

    fn add_floor(&mut self, floor: &'tile Floor) {
        let [low, high] = floor.bounds();
        let rows = self.cells_between(1, low.y, high.y);
        if rows.is_empty() || self.cells_between(0, low.x, high.x).is_empty() {
            return;
        }
        let drivable =
            floor.normal.y >= self.layout.least_up && floor.headroom_m >= self.layout.settings.agent_height_m;
        let index = self.floors.len() as u32;
        self.floors.push(floor);
        // Each edge is measured from its northern end, so two triangles agree on the edge that they share.
        let mut corners = floor.corners.map(on_map);
        corners.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [north, middle, south] = corners;
        let crossing = |from: DVec2, to: DVec2, z_m: f64| from.x + (to.x - from.x) * (z_m - from.y) / (to.y - from.y);
        for z in rows {
            let z_m = self.middle_m(z);
            let upper = z_m < middle.y || middle.y == south.y;
            let short_m = if upper { crossing(north, middle, z_m) } else { crossing(middle, south, z_m) };
            let long_m = crossing(north, south, z_m);
            for x in self.cells_between(0, short_m.min(long_m), short_m.max(long_m)) {
                let top_m = floor.height_at(DVec2::new(self.middle_m(x), z_m));
                let (top_mm, underside_mm) = (millimetres(top_m), millimetres(floor.underside_m(top_m)));
                self.insert(self.column(x, z), Sample { top_mm, underside_mm, below: END, floor: index, drivable });
            }
        }
    }

    #[inline]
    fn insert(&mut self, column: usize, sample: Sample) {
        let (index, mut above, mut below) = (self.samples.len() as u32, END, self.tops[column]);
        while below != END && self.samples[below as usize].top_mm > sample.top_mm {
            (above, below) = (below, self.samples[below as usize].below);
        }
        self.samples.push(Sample { below, ..sample });
        *if above == END { &mut self.tops[column] } else { &mut self.samples[above as usize].below } = index;
    }

    fn block(&mut self, fence: &Fence) {
        // However thin it is, it takes one of any two cells that it passes between.
        let radius_m = fence.radius_m.max(self.layout.settings.cell_size_m * 0.501);
        let [low, high] = Fence { radius_m, ..*fence }.bounds();
        for z in self.cells_between(1, low.y, high.y) {
            for x in self.cells_between(0, low.x, high.x) {
                let mut index = self.tops[self.column(x, z)];
                if index == END {
                    continue;
                }
                let map = DVec2::new(self.middle_m(x), self.middle_m(z));
                let (point, [bottom_m, top_m]) = fence.nearest(map);
                if point.distance_squared(map) > radius_m * radius_m {
                    continue;
                }
                let hindered_mm =
                    millimetres(bottom_m) - self.layout.height_mm + 1..millimetres(top_m) - self.layout.step_mm;
                while index != END {
                    let sample = &mut self.samples[index as usize];
                    sample.drivable &= !hindered_mm.contains(&sample.top_mm);
                    index = sample.below;
                }
            }
        }
    }

    /// Keeps the samples that have headroom, and joins neighbours. `None` if there are none.
    pub fn into_field(self) -> Option<Field> {
        let (cells, open) = self.with_headroom();
        let base_mm = open.iter().map(|(sample, _)| sample.top_mm).min()?.div_euclid(CELL_HEIGHT_MM) * CELL_HEIGHT_MM;
        let spans = open.iter().map(|(sample, _)| CompactSpan {
            y: u16::try_from((sample.top_mm - base_mm + CELL_HEIGHT_MM / 2) / CELL_HEIGHT_MM).unwrap_or(u16::MAX),
            data: UNCONNECTED,
            ..CompactSpan::default()
        });
        let area_of = |floor: &&Floor| FLOOR_PARTS.iter().zip(1..).find(|(part, _)| **part == floor.part);
        let areas: Vec<u8> = self.floors.iter().map(|floor| area_of(floor).map_or(0, |(_, area)| area)).collect();
        let mut compact = CompactHeightfield {
            width: self.layout.side() as u16,
            height: self.layout.side() as u16,
            border_size: self.layout.border as u16,
            cells,
            spans: spans.collect(),
            areas: open.iter().map(|(sample, _)| AreaType(areas[sample.floor as usize])).collect(),
            ..CompactHeightfield::default()
        };
        self.connect(&mut compact, &open);
        Some(Field { compact, heights_mm: open.iter().map(|(sample, _)| sample.top_mm).collect(), base_mm })
    }

    /// The cells, and each drivable sample with the height of whatever is over it.
    fn with_headroom(&self) -> (Vec<CompactCell>, Vec<(Sample, i32)>) {
        let mut cells = vec![CompactCell::default(); self.tops.len()];
        let mut open = Vec::with_capacity(self.samples.len());
        for (cell, &top) in cells.iter_mut().zip(&self.tops) {
            if top == END {
                continue;
            }
            let (first, mut index, mut roof_mm) = (open.len(), top, i32::MAX);
            while index != END && open.len() - first < MOST_LAYERS.into() {
                let sample = self.samples[index as usize];
                if sample.drivable && roof_mm >= sample.top_mm.saturating_add(self.layout.height_mm) {
                    open.push((sample, roof_mm));
                }
                (index, roof_mm) = (sample.below, roof_mm.min(sample.underside_mm));
            }
            cell.set_index(first as u32);
            cell.set_count((open.len() - first) as u8);
        }
        (cells, open)
    }

    fn connect(&self, compact: &mut CompactHeightfield, open: &[(Sample, i32)]) {
        let side = self.layout.side() as usize;
        let CompactHeightfield { cells, spans, .. } = compact;
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.count() > 0) {
            let east = cells.get(column + 1).filter(|_| (column + 1) % side != 0);
            for (axis, next, [out, back]) in [(0, east, [EAST, WEST]), (1, cells.get(column + side), [SOUTH, NORTH])] {
                let Some(next) = next else { continue };
                for here in cell.index_range() {
                    let joined = |&there: &usize| {
                        self.joins(&open[here], &open[there], axis) && spans[there].con(back).is_none()
                    };
                    if let Some(there) = next.index_range().find(joined) {
                        spans[here].set_con(out, (there - next.index() as usize) as u8);
                        spans[there].set_con(back, (here - cell.index() as usize) as u8);
                    }
                }
            }
        }
    }

    /// Whether a car can go from one sample to the next along an axis. What the slope explains is no step.
    #[inline]
    fn joins(&self, (from, from_roof_mm): &(Sample, i32), (to, to_roof_mm): &(Sample, i32), axis: usize) -> bool {
        let Layout { step_mm, height_mm, ref settings, .. } = *self.layout;
        let rise_mm = to.top_mm.saturating_sub(from.top_mm);
        let follows_slope = || {
            let [a, b] = [from, to]
                .map(|sample| millimetres(self.floors[sample.floor as usize].gradient[axis] * settings.cell_size_m));
            let slack_mm = if a == 0 || b == 0 { 0 } else { step_mm };
            (a.min(b).saturating_sub(slack_mm + 1)..=a.max(b).saturating_add(slack_mm + 1)).contains(&rise_mm)
        };
        *from_roof_mm.min(to_roof_mm) >= from.top_mm.max(to.top_mm).saturating_add(height_mm)
            && (rise_mm.saturating_abs() <= step_mm || follows_slope())
    }
}
