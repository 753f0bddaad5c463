use chicane_game::RacerReport;
use glam::DVec3;

/// The least distance between samples.
const SAMPLE_GAP_M: f64 = 2.0;

/// The bot at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub distance_m: f64,
    pub speed_mps: f64,
    pub position: DVec3,
}

/// The bot's speed along the road.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpeedTrace {
    /// In order of distance, whatever order they were driven in.
    samples: Vec<Sample>,
}

impl SpeedTrace {
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The slowest and the fastest, in m/s.
    pub fn range_mps(&self) -> Option<[f64; 2]> {
        self.samples.iter().map(|sample| [sample.speed_mps; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// Where a place is driven twice, the first time stays.
    pub(super) fn add(&mut self, bot: &RacerReport<'_>) {
        let index = self.samples.partition_point(|sample| sample.distance_m < bot.distance_m - SAMPLE_GAP_M);
        if self.samples.get(index).is_none_or(|next| next.distance_m > bot.distance_m + SAMPLE_GAP_M) {
            let sample =
                Sample { distance_m: bot.distance_m, speed_mps: bot.speed_mps.abs(), position: bot.pose.position };
            self.samples.insert(index, sample);
        }
    }
}
