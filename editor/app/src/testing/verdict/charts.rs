//! What the views need of the verdicts' speeds, worked out once rather than in every frame.

use std::sync::Arc;

use chicane_core::derived::Judge;
use chicane_core::subject::Trace;
use chicane_core::ui::theme;
use chicane_pipeline::verdict::{Sample, Verdict};
use chicane_world::Road;
use chicane_world::road::Matching;
use egui::Color32;

use super::STALE_OPACITY;

/// A standing start within this far of the road's beginning is where the profile's trace begins.
const RUN_IN_M: f64 = 150.0;

#[derive(Default)]
pub(super) struct Charts {
    /// Of the verdict before the last edit.
    before: Option<Chart>,
    latest: Option<Chart>,
    /// The judge's count when they were made, and whether that was during a drag.
    made_at: (u64, bool),
}

struct Chart {
    /// Distances and speeds.
    samples: Arc<[(f64, f64)]>,
    range_mps: Option<[f64; 2]>,
}

impl Charts {
    pub fn follow(&mut self, judge: &Judge, is_dragging: bool) {
        if self.made_at == (judge.rulings(), is_dragging) {
            return;
        }
        self.made_at = (judge.rulings(), is_dragging);
        let roads = judge.world_before().zip(judge.latest()).map(|(before, (_, latest))| (&before.road, &latest.road));
        let before = judge.before().map(Chart::of);
        // Matching two roads would show in a drag's frames, so the old speeds find their places when it ends.
        self.before =
            if is_dragging { before } else { before.zip(roads).map(|(chart, (from, to))| chart.moved(from, to)) };
        self.latest = judge.latest().map(|(verdict, _)| Chart::of(verdict));
    }

    /// The slowest speed of the latest verdict, and the fastest.
    pub fn latest_range_mps(&self) -> Option<[f64; 2]> {
        self.latest.as_ref()?.range_mps
    }

    /// `is_current` says whether the latest verdict is on the level as it now is.
    pub fn add_traces(&self, is_current: bool, traces: &mut Vec<Trace>) {
        let Some(latest) = &self.latest else { return };
        if let Some(before) = &self.before {
            traces.push(before.trace("Before", theme::SUBDUED));
        }
        if is_current {
            traces.push(latest.trace("Bot", theme::WARNING));
        } else {
            traces.push(latest.trace("Bot (testing…)", theme::WARNING.gamma_multiply(STALE_OPACITY)));
        }
    }
}

impl Chart {
    fn of(verdict: &Verdict) -> Self {
        let samples = verdict.speeds.samples();
        // Where the grid is just past 0 m, the lap's last metres come before it, and would show as a spike.
        let mut run_in = samples.iter().take_while(|sample| sample.distance_m < RUN_IN_M);
        let start = run_in.position(|sample| sample.speed_mps == 0.0).unwrap_or(0);
        // Where it is just before, the run-up stands in place of those metres.
        let end_m = samples.last().map_or(0.0, |last| last.distance_m);
        let is_on_grid =
            |sample: &Sample| sample.speed_mps == 0.0 && sample.distance_m > (end_m - RUN_IN_M).max(RUN_IN_M);
        let end = samples.iter().position(is_on_grid).filter(|_| verdict.outcome.lap_s().is_some());
        let from_start =
            samples[start..end.unwrap_or(samples.len())].iter().map(|sample| (sample.distance_m, sample.speed_mps));
        Self { samples: from_start.collect(), range_mps: verdict.speeds.range_mps() }
    }

    /// The same speeds at the same places, on another version of the road.
    fn moved(self, from: &Road, to: &Road) -> Self {
        if from.key() == to.key() {
            return self;
        }
        let matching = Matching::new(from, to);
        let mut samples: Vec<_> =
            self.samples.iter().map(|&(distance_m, speed_mps)| (matching.across_m(distance_m), speed_mps)).collect();
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { samples: samples.into(), ..self }
    }

    fn trace(&self, label: &'static str, colour: Color32) -> Trace {
        Trace { label, colour, samples: self.samples.clone() }
    }
}
