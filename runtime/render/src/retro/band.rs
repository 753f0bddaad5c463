//! Groups the slices in view into bands, which are longer the farther away they are.

use super::projection::{Row, Slice};
use super::relief::STATION_GAP;
use super::view::View;

/// A band is no longer than this share of its distance from the eye.
const LENGTH_PER_DEPTH: f64 = 1.0 / 16.0;
/// Patterns repeat within this many stripes, which keeps their phase precise.
const PATTERN_STRIPES: isize = 96;

/// A run of slices in one style, across which the land and the road are both drawn flat.
pub(super) struct Band<'a> {
    pub first: &'a Slice<'a>,
    pub rows: [Row; 2],
    /// The slices that begin at each end.
    pub ends: [&'a Slice<'a>; 2],
    /// Segments along the road at each end, less a whole number of patterns.
    pub along: [f32; 2],
}

impl View<'_> {
    /// From the eye outward. They end at the same segments from frame to frame, so the land doesn't ripple.
    pub fn bands(&self) -> Vec<Band<'_>> {
        let slices = &self.road.slices;
        let mut bands = Vec::new();
        let mut start = 0;
        for run in slices.chunk_by(are_one_band) {
            start += run.len();
            let (first, last) = (&run[0], &run[run.len() - 1]);
            let Some(near) = self.road.visible_near(first) else { continue };
            let along = self.pattern_phase(first.index);
            bands.push(Band {
                first,
                rows: [near, last.far],
                ends: [first, slices.get(start).unwrap_or(last)],
                along: [along + (near.segments - first.near.segments) as f32, along + run.len() as f32],
            });
        }
        bands
    }

    pub fn pattern_phase(&self, segment: isize) -> f32 {
        segment.rem_euclid(PATTERN_STRIPES * self.world.level.settings.camera.stripe_length as isize) as f32
    }
}

fn are_one_band(before: &Slice, next: &Slice) -> bool {
    let longest = ((next.near.z_m * LENGTH_PER_DEPTH) as usize).clamp(1, STATION_GAP);
    next.index % (1 << longest.ilog2()) != 0 && next.segment.style == before.segment.style
}
