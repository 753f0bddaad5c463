//! The middle of a track that is drawn as a filled shape.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point};

use super::Outline;

/// A ribbon is at least this many times as long as it is wide.
const THINNESS: f64 = 20.0;
/// Each outline is measured at about this many points in one width, within these limits.
const SAMPLES_PER_WIDTH: f64 = 3.0;
const SAMPLES: (usize, usize) = (64, 3_000);

/// `None` unless the shape is a ring between two outlines, or one strip.
pub(super) fn middle_of(outlines: &[Outline], is_stroked: bool) -> Option<Outline> {
    let mut outlines: Vec<(f64, &Outline)> = outlines.iter().map(|outline| (outline.perimeter(), outline)).collect();
    outlines.sort_by(|a, b| b.0.total_cmp(&a.0));
    let longest = outlines.first()?.0;
    // Arrows and letters may be part of the same path.
    outlines.retain(|(perimeter, _)| *perimeter > longest / 2.0);
    let (area, perimeter) = match outlines[..] {
        // SVG fills a stroked line too, unless it is told not to.
        [(perimeter, strip)] if strip.closed || !is_stroked => (strip.area().abs(), perimeter),
        [(first, one), (second, other)] => ((one.area().abs() - other.area().abs()).abs(), first + second),
        _ => return None,
    };
    let width = 2.0 * area / perimeter;
    if !width.is_normal() || perimeter / 2.0 < width * THINNESS {
        return None;
    }
    match outlines[..] {
        [(_, strip)] => middle_of_strip(strip, width),
        [(_, one), (_, other)] => {
            let mut other = sampled(other, width);
            other.push(other[0]);
            Some(Outline { points: between(&sampled(one, width), &other, width)?, closed: true })
        }
        _ => None,
    }
}

fn middle_of_strip(strip: &Outline, width: f64) -> Option<Outline> {
    let points = sampled(strip, width);
    let count = points.len();
    let reach = ((width * count as f64 / strip.perimeter()).ceil() as usize).clamp(1, count / 16);
    let at = |index: usize| points[index % count];
    // Its two ends are where the outline turns outward through a half circle in the shortest way.
    let turn = |index: usize| {
        let (before, after) = (at(index + 1) - at(index), at(index + 2) - at(index + 1));
        libm::atan2(before.cross(after), before.dot(after)) * strip.area().signum()
    };
    let pinch = |tip: usize| {
        let turned: f64 = (0..2 * reach - 1).map(|step| turn(tip + count - reach + step)).sum();
        turned - at(tip + count - reach).distance(at(tip + reach)) / width
    };
    let first = (0..count).max_by(|&a, &b| pinch(a).total_cmp(&pinch(b)))?;
    let second = (first + count / 3..first + count * 2 / 3).max_by(|&a, &b| pinch(a).total_cmp(&pinch(b)))?;
    let [one, other] = [first + reach..=second - reach, second + reach..=first + count - reach]
        .map(|side| side.map(at).collect::<Vec<_>>());
    let points = between(&one, &other, width)?;
    // A lap is often cut at its start line.
    let closed = points.first()?.distance(*points.last()?) < 5.0 * width;
    Some(Outline { points, closed })
}

/// Halfway from each point of one edge to the other edge. `None` if the two don't run side by side.
fn between(one: &[Point], other: &[Point], width: f64) -> Option<Vec<Point>> {
    let (mut middle, mut strays) = (Vec::new(), 0);
    for &point in one {
        let legs = other.windows(2).map(|ends| Line::new(ends[0], ends[1]));
        let feet = legs.map(|leg| leg.eval(leg.nearest(point, 0.0).t));
        let foot = feet.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))?;
        if (width / 3.0..width * 2.0).contains(&foot.distance(point)) {
            middle.push(point.midpoint(foot));
        } else {
            strays += 1;
        }
    }
    (strays < one.len() / 5).then_some(middle)
}

/// Points at even steps round an outline.
fn sampled(outline: &Outline, width: f64) -> Vec<Point> {
    let perimeter = outline.perimeter();
    let count = ((perimeter / width * SAMPLES_PER_WIDTH) as usize).clamp(SAMPLES.0, SAMPLES.1);
    let (mut points, mut start) = (Vec::new(), 0.0);
    for (from, to) in outline.legs() {
        let length = from.distance(to);
        while points.len() < count && perimeter * (points.len() as f64 / count as f64) < start + length {
            points.push(from.lerp(to, (perimeter * (points.len() as f64 / count as f64) - start) / length));
        }
        start += length;
    }
    points
}
