use chicane_game::RacerReport;
use glam::DVec3;

/// The least distance between samples.
const SAMPLE_GAP_M: f64 = 2.0;

/// Below this share of its best speed, the bot has really slowed for something.
const CORNERING: f64 = 0.9;

/// The bot at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// How far along the road it was.
    pub distance_m: f64,
    /// How fast it went there.
    pub speed_mps: f64,
    /// Where it was, in the world.
    pub position: DVec3,
}

/// The bot's speed along the road.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpeedTrace {
    /// In order of distance, whatever order they were driven in.
    samples: Vec<Sample>,
    /// The speed at which the bot first stopped gaining, or its latest until then.
    launch_mps: f64,
    /// The slowest since.
    slowest_mps: Option<f64>,
}

impl SpeedTrace {
    /// In order of distance along the road.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The slowest and the fastest. The standing start is left out where there are corners to tell apart.
    pub fn range_mps(&self) -> Option<[f64; 2]> {
        let fastest_mps = self.samples.iter().map(|sample| sample.speed_mps).reduce(f64::max)?;
        Some([
            self.slowest_mps.filter(|slowest_mps| *slowest_mps < fastest_mps * CORNERING).unwrap_or(0.0),
            fastest_mps,
        ])
    }

    /// Where a place is driven twice, the first time stays.
    pub(super) fn add(&mut self, bot: &RacerReport<'_>) {
        let speed_mps = bot.speed_mps.abs();
        match self.slowest_mps {
            None if speed_mps >= self.launch_mps => self.launch_mps = speed_mps,
            slowest_mps => self.slowest_mps = Some(speed_mps.min(slowest_mps.unwrap_or(speed_mps))),
        }
        let index = self.samples.partition_point(|sample| sample.distance_m < bot.distance_m - SAMPLE_GAP_M);
        if self.samples.get(index).is_none_or(|next| next.distance_m > bot.distance_m + SAMPLE_GAP_M) {
            let sample = Sample { distance_m: bot.distance_m, speed_mps, position: bot.pose.position };
            self.samples.insert(index, sample);
        }
    }
}
