//! Cuts convex polygons and lines on the map by the quadrilaterals of a road's segments.

use glam::DVec2;

/// A corner this close to a line, in square metres of cross product, is on it.
const ON_LINE: f64 = 1e-9;

/// Convex, and wound as a [`Quad`] is.
pub(crate) type Polygon = Vec<DVec2>;

/// Near left, near right, far right and far left: anticlockwise from above.
pub(super) type Quad = [DVec2; 4];

/// The near and far sides come first, so that cuts run across the road and not along the line of its edge.
fn sides([a, b, c, d]: Quad) -> [[DVec2; 2]; 4] {
    [[a, b], [c, d], [b, c], [d, a]]
}

/// Positive outside a quad's side.
fn outside([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    (to - from).perp_dot(point - from)
}

/// The parts of `polygons` that lie inside any of `quads`, and the parts that lie outside them all.
pub(super) fn divide(polygons: Vec<Polygon>, quads: &[Quad]) -> (Vec<Polygon>, Vec<Polygon>) {
    let (mut covered, mut free) = (Vec::new(), polygons);
    for quad in quads {
        for polygon in std::mem::take(&mut free) {
            match cut_out(&polygon, *quad) {
                Some((inside, rest)) => {
                    covered.push(inside);
                    free.extend(rest);
                }
                None => free.push(polygon),
            }
        }
    }
    (covered, free)
}

/// The part inside the quad, and the rest. `None` if they don't overlap.
fn cut_out(polygon: &[DVec2], quad: Quad) -> Option<(Polygon, Vec<Polygon>)> {
    let is_beyond = |polygon: &[DVec2], side| polygon.iter().all(|corner| outside(side, *corner) >= -ON_LINE);
    if sides(quad).into_iter().any(|side| is_beyond(polygon, side)) {
        return None;
    }
    let (mut inside, mut rest) = (polygon.to_vec(), Vec::new());
    for side in sides(quad) {
        if is_beyond(&inside, side) {
            return None;
        }
        if inside.iter().any(|corner| outside(side, *corner) > ON_LINE) {
            let [within, beyond] = split(&inside, side);
            inside = within;
            rest.push(beyond);
        }
    }
    Some((inside, rest))
}

/// The part inside a line, and the part outside. The polygon has corners on both sides.
fn split(polygon: &[DVec2], line: [DVec2; 2]) -> [Polygon; 2] {
    let (mut within, mut beyond) = (Vec::new(), Vec::new());
    for (index, &corner) in polygon.iter().enumerate() {
        let next = polygon[(index + 1) % polygon.len()];
        let (here, there) = (outside(line, corner), outside(line, next));
        if here <= ON_LINE {
            within.push(corner);
        }
        if here >= -ON_LINE {
            beyond.push(corner);
        }
        if here.min(there) < -ON_LINE && here.max(there) > ON_LINE {
            let crossing = corner.lerp(next, here / (here - there));
            within.push(crossing);
            beyond.push(crossing);
        }
    }
    [within, beyond]
}

/// The shares of a line between which it is inside a quad.
pub(super) fn shares_inside([from, to]: [DVec2; 2], quad: Quad) -> Option<[f64; 2]> {
    let [mut first, mut last] = [0.0_f64, 1.0];
    for side in sides(quad) {
        let (start, end) = (outside(side, from), outside(side, to));
        match (start > 0.0, end > 0.0) {
            (true, true) => return None,
            (true, false) => first = first.max(start / (start - end)),
            (false, true) => last = last.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (first < last).then_some([first, last])
}

/// What is left of 0 to 1 without some ranges, but for scraps.
pub(super) fn remainder(mut taken: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    const SCRAP: f64 = 1e-3;
    taken.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut left, mut reached) = (Vec::new(), 0.0);
    for [from, to] in taken.into_iter().chain([[1.0, 1.0]]) {
        if from - reached > SCRAP {
            left.push([reached, from]);
        }
        reached = to.max(reached);
    }
    left
}
