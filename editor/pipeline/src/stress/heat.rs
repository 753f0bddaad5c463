//! Incidents counted along the road.

use chicane_world::Road;

use super::Incident;

/// The length of road that one count covers.
const BIN_M: f64 = 10.0;
/// A hot spot gathers this many counts on each side of its own.
const SPOT_BINS: usize = 3;
const MOST_SPOTS: usize = 8;

/// How often something happened on each stretch of road.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat {
    /// For equal stretches of [`Self::bin_m`], from the start of the road.
    pub counts: Vec<usize>,
    /// The length of road that each count covers.
    pub bin_m: f64,
    /// The hottest first. No incident is in two.
    pub spots: Vec<HotSpot>,
}

/// A short stretch where incidents gather.
#[derive(Clone, Debug, PartialEq)]
pub struct HotSpot {
    /// Never empty. Those from the busiest part of the spot come first.
    pub incidents: Vec<Incident>,
}

impl HotSpot {
    /// The incident that stands for it.
    pub fn typical(&self) -> &Incident {
        &self.incidents[0]
    }
}

impl Heat {
    pub(super) fn of<'a>(road: &Road, incidents: impl Iterator<Item = &'a Incident>) -> Self {
        let count = ((road.length_m() / BIN_M).round() as usize).max(1);
        let bin_m = road.length_m() / count as f64;
        let mut bins = vec![Vec::new(); count];
        for incident in incidents {
            bins[((incident.distance_m / bin_m) as usize).min(count - 1)].push(*incident);
        }
        let counts = bins.iter().map(Vec::len).collect();
        let spots = std::iter::from_fn(|| take_hottest(&mut bins, road.is_closed())).take(MOST_SPOTS).collect();
        Self { counts, bin_m, spots }
    }
}

fn take_hottest(bins: &mut [Vec<Incident>], closed: bool) -> Option<HotSpot> {
    let count = bins.len();
    // A bin and its neighbours.
    let around = |middle: usize| {
        let steps = (1..=SPOT_BINS.min((count - 1) / 2) as isize).flat_map(|step| [-step, step]);
        let near = std::iter::once(0).chain(steps).map(move |step| middle as isize + step);
        near.filter(move |bin| closed || (0..count as isize).contains(bin))
            .map(move |bin| bin.rem_euclid(count as isize) as usize)
    };
    let heat = |middle: &usize| (around(*middle).map(|bin| bins[bin].len()).sum::<usize>(), bins[*middle].len());
    let hottest = (0..count).filter(|middle| !bins[*middle].is_empty()).max_by_key(heat)?;
    let mut near: Vec<Vec<Incident>> = around(hottest).map(|bin| std::mem::take(&mut bins[bin])).collect();
    near.sort_by_key(|bin| std::cmp::Reverse(bin.len()));
    Some(HotSpot { incidents: near.concat() })
}
