//! Figures along the lap, with its corners and sectors marked.

use maud::{Markup, html};

use crate::report::{Comparison, KMH_PER_MPS, Report};

const WIDTH: f64 = 1_000.0;
/// The room for the labels: left, top, right and bottom.
const MARGINS: [f64; 4] = [44.0, 22.0, 10.0, 24.0];
const READINGS: usize = 900;
/// A corner's number is left out if it would be closer than this to the last.
const LABEL_GAP: f64 = 15.0;
const ACCENT: &str = "#1766d6";
const OLD: &str = "#9aa2b4";

/// Distances from the start of the lap, each with its figure.
type Curve = Vec<[f64; 2]>;

fn along(report: &Report, figure_at: impl Fn(f64) -> f64) -> Curve {
    let distances_m = (0..READINGS).map(|reading| report.drive.length_m() * reading as f64 / READINGS as f64);
    distances_m.map(|gone_m| [gone_m, figure_at(report.drive.start_m() + gone_m)]).collect()
}

pub(super) fn speed(report: &Report, comparison: Option<&Comparison>) -> Markup {
    let mut curves = vec![(along(report, |at_m| report.drive.moment_at(at_m).speed_mps * KMH_PER_MPS), ACCENT)];
    if let Some(comparison) = comparison {
        curves.insert(
            0,
            (comparison.along.iter().map(|&[gone_m, _, speed_mps]| [gone_m, speed_mps * KMH_PER_MPS]).collect(), OLD),
        );
    }
    let [first, second, third] = report.lap.sectors_s;
    html! {
        (plot(report, "Speed, km/h", 260.0, &curves))
        p.note {
            "Shaded bands are corners. The dashed lines part the sectors, which take " (format!("{first:.2}, {second:.2} and {third:.2} s."))
            @if comparison.is_some() { " Grey is the older version, at the same places." }
        }
    }
}

pub(super) fn height(report: &Report) -> Markup {
    plot(
        report,
        "Height, m",
        160.0,
        &[(along(report, |at_m| report.venue.world.road.frame_at(at_m).position.y), ACCENT)],
    )
}

pub(super) fn gain(report: &Report, comparison: &Comparison) -> Markup {
    plot(
        report,
        "Time gained so far, s",
        180.0,
        &[(comparison.along.iter().map(|&[gone_m, gain_s, _]| [gone_m, gain_s]).collect(), ACCENT)],
    )
}

/// Round figures from at or below `low` to at or above `high`, about `count` of them.
fn marks(low: f64, high: f64, count: f64) -> Vec<f64> {
    let rough = ((high - low) / count).max(0.01);
    let power = libm::pow(10.0, libm::log10(rough).floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|step| *step >= rough).unwrap_or(10.0 * power);
    let first = (low / step).floor() as i64;
    (first..=((high / step).ceil() as i64).max(first + 1))
        .map(|mark| (mark as f64 * step * 100.0).round() / 100.0)
        .collect()
}

fn plot(report: &Report, title: &str, height: f64, curves: &[(Curve, &str)]) -> Markup {
    let (drive, [left, top, right, bottom]) = (&report.drive, MARGINS);
    let figures = || curves.iter().flat_map(|(curve, _)| curve).map(|point| point[1]);
    let levels = marks(figures().fold(f64::MAX, f64::min), figures().fold(f64::MIN, f64::max), height / 40.0);
    let (low, high, floor) = (levels[0], levels[levels.len() - 1], height - bottom);
    let tidy = |place: f64| (place * 10.0).round() / 10.0;
    let x_of = |gone_m: f64| tidy(left + (WIDTH - left - right) * (gone_m / drive.length_m()).clamp(0.0, 1.0));
    let y_of = |figure: f64| tidy(floor - (floor - top) * (figure - low) / (high - low));
    let mut bands: Vec<(usize, [f64; 2])> = report
        .corners
        .iter()
        .map(|corner| {
            let gone_m = drive.moment_at(corner.at_m).distance_m - drive.start_m();
            (corner.number, [x_of(gone_m), x_of(gone_m + corner.length_m)])
        })
        .collect();
    bands.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
    let mut labels: Vec<(usize, f64)> =
        bands.iter().map(|(number, [from, to])| (*number, tidy(from.midpoint(*to)))).collect();
    labels.dedup_by(|next, last| next.1 - last.1 < LABEL_GAP);
    html! {
        h3 { (title) }
        svg viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(title) {
            @for (_, [from, to]) in &bands { rect x=(from) y=(top) width=(tidy(to - from)) height=(floor - top) fill="#eef1f7" {} }
            @for (number, x) in labels { text x=(x) y=(top - 6.0) text-anchor="middle" { (number) } }
            @for level in &levels {
                line x1=(left) x2=(WIDTH - right) y1=(y_of(*level)) y2=(y_of(*level)) stroke="#dde1ea" {}
                text x=(left - 8.0) y=(y_of(*level) + 4.0) text-anchor="end" { (level) }
            }
            @for gone_m in marks(0.0, drive.length_m(), 10.0).into_iter().filter(|gone_m| *gone_m < drive.length_m() * 0.98) {
                text x=(x_of(gone_m)) y=(height - 6.0) text-anchor="middle" { (gone_m) " m" }
            }
            @for x in [1.0, 2.0].map(|third| x_of(drive.length_m() * third / 3.0)) {
                line x1=(x) x2=(x) y1=(top) y2=(floor) stroke=(OLD) stroke-dasharray="4 5" {}
            }
            @for (curve, colour) in curves {
                @let points: String = curve.iter().map(|&[gone_m, figure]| format!("{},{} ", x_of(gone_m), y_of(figure))).collect();
                polyline points=(points) stroke=(colour) stroke-width="2" {}
            }
        }
    }
}
