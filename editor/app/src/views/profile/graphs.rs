//! The figures that the profile plots.

use chicane_core::subject::Trace;
use chicane_player::SpeedUnit;
use chicane_world::Road;
use chicane_world::road::{Frame, UNIT_CURVE_RADIUS_M};

use super::Axis;

/// A curve gentler than this reads as straight.
const LEAST_CURVE: f64 = 0.05;
/// A bend that leans outward by more than this is off camber.
const OFF_CAMBER_DEG: f64 = 0.5;

/// What a lane shows. The lanes are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Height,
    Curve,
    /// The left edge above the axis, and the right edge below.
    Width,
    /// Above the axis it leans into a right turn, as the curve lane has those.
    Bank,
    Speed,
}

/// What the figures are read from.
pub(super) struct Sources<'a> {
    pub road: &'a Road,
    pub traces: &'a [Trace],
    pub unit: SpeedUnit,
}

/// The road at one distance.
struct Sample {
    frame: Frame,
    curve: f64,
}

impl Sources<'_> {
    fn sample(&self, distance_m: f64) -> Sample {
        let index = self.road.index_at(distance_m);
        let segment = &self.road.segments()[index];
        let share = (distance_m - segment.distance_m) / segment.length_m;
        Sample { frame: segment.near.towards(self.road.far(index), share), curve: segment.curve }
    }

    /// In the user's unit.
    fn speed(&self, trace: &Trace, distance_m: f64) -> f64 {
        let passed = trace.samples.partition_point(|&(at_m, _)| at_m < distance_m);
        self.unit.of_mps(speed_mps(trace, passed, distance_m))
    }

    /// A quantity's value at a distance, as text.
    pub fn reading(&self, quantity: Quantity, distance_m: f64) -> String {
        let Sample { frame, curve } = self.sample(distance_m);
        match quantity {
            Quantity::Height => {
                let behind_m = self.road.frame_at(distance_m - 0.5).position.y;
                let ahead_m = self.road.frame_at(distance_m + 0.5).position.y;
                format!("{:.1} m, {:+.0}%", frame.position.y, (ahead_m - behind_m) * 100.0)
            }
            Quantity::Curve if curve.abs() < LEAST_CURVE => "Straight".to_owned(),
            Quantity::Curve => format!("{curve:.1}, radius {:.0} m", UNIT_CURVE_RADIUS_M / curve.abs()),
            Quantity::Width => format!("{:.1} + {:.1} m", frame.left_m, frame.right_m),
            Quantity::Bank => {
                let bank_deg = frame.bank_rad.to_degrees();
                let is_off_camber = bank_deg * curve.signum() < -OFF_CAMBER_DEG && curve.abs() >= LEAST_CURVE;
                format!("{:.1}°{}", bank_deg.abs(), if is_off_camber { ", off camber" } else { "" })
            }
            Quantity::Speed => {
                let mut readings = Vec::new();
                for trace in self.traces {
                    let speed = self.speed(trace, distance_m);
                    readings.push(format!("{} {speed:.0} {}", trace.label, self.unit.label()));
                }
                readings.join(" · ")
            }
        }
    }
}

/// Between the two samples round a distance, which is beyond `passed` of them. Past either end of a trace it stays as it was there.
fn speed_mps(trace: &Trace, passed: usize, distance_m: f64) -> f64 {
    let (before, after) = trace.samples.split_at(passed);
    match (before.last(), after.first()) {
        (Some(&(from_m, from_mps)), Some(&(to_m, to_mps))) => egui::remap(distance_m, from_m..=to_m, from_mps..=to_mps),
        (Some(&(_, end_mps)), None) | (None, Some(&(_, end_mps))) => end_mps,
        (None, None) => 0.0,
    }
}

/// The lines of every lane, sampled at the same distances.
pub(super) struct Graphs {
    /// Where those are on the screen.
    pub xs: Vec<f32>,
    /// By quantity, then by line, then by distance.
    lines: [Vec<Vec<f64>>; 5],
}

impl Graphs {
    /// Samples the stretch that an axis shows.
    pub fn across(sources: &Sources<'_>, axis: &Axis) -> Self {
        let length_m = sources.road.length_m();
        let distances_m: Vec<f64> = axis.samples_m().map(|distance_m| distance_m.min(length_m)).collect();
        let samples: Vec<Sample> = distances_m.iter().map(|&distance_m| sources.sample(distance_m)).collect();
        let line = |value: fn(&Sample) -> f64| samples.iter().map(value).collect();
        let speed_line = |trace: &Trace| {
            let mut passed = trace.samples.partition_point(|&(at_m, _)| at_m < axis.start_m);
            let speeds = distances_m.iter().map(|&distance_m| {
                passed += trace.samples[passed..].iter().take_while(|&&(at_m, _)| at_m < distance_m).count();
                sources.unit.of_mps(speed_mps(trace, passed, distance_m))
            });
            speeds.collect()
        };

        let heights = vec![line(|sample| sample.frame.position.y)];
        let curves = vec![line(|sample| sample.curve)];
        let widths = vec![line(|sample| sample.frame.left_m), line(|sample| -sample.frame.right_m)];
        let banks = vec![line(|sample| sample.frame.bank_rad.to_degrees())];
        let speeds = sources.traces.iter().map(speed_line).collect();
        Self {
            xs: distances_m.iter().map(|&at_m| axis.x_of(at_m)).collect(),
            lines: [heights, curves, widths, banks, speeds],
        }
    }

    /// The lines of one lane.
    pub fn of(&self, quantity: Quantity) -> &[Vec<f64>] {
        &self.lines[quantity as usize]
    }

    /// The lowest value on those lines, and the highest.
    pub fn extremes(&self, quantity: Quantity) -> [f64; 2] {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for &value in self.of(quantity).iter().flatten() {
            low = low.min(value);
            high = high.max(value);
        }
        [low, high]
    }
}
