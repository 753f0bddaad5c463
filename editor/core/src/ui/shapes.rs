//! Shapes that egui lacks.

use egui::{Color32, Mesh, Painter, Pos2};

/// A band of one colour, from each pair of points across it to the next.
pub fn strip(rungs: impl ExactSizeIterator<Item = [Pos2; 2]>, colour: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(2 * rungs.len());
    mesh.reserve_triangles(2 * rungs.len());
    for [one_end, other_end] in rungs {
        mesh.colored_vertex(one_end, colour);
        mesh.colored_vertex(other_end, colour);
    }
    joined_up(mesh)
}

/// Adds the triangles of a band whose vertices are in pairs across it.
pub(crate) fn joined_up(mut mesh: Mesh) -> Mesh {
    for last in 2..mesh.vertices.len() as u32 {
        mesh.add_triangle(last - 2, last - 1, last);
    }
    mesh
}

/// Paints a small disc with a rim. egui draws a filled circle with four vertices, and a stroked one with over sixty.
pub fn paint_dot(painter: &Painter, centre: Pos2, radius: f32, fill: Color32, rim: Color32) {
    painter.circle_filled(centre, radius + 1.0, rim);
    painter.circle_filled(centre, radius, fill);
}

/// A graph's points, from left to right, without those that are within a tenth of a point of a line between the rest.
pub fn thinned_graph(mut points: impl Iterator<Item = Pos2>) -> Vec<Pos2> {
    const SLACK: f32 = 0.1;
    let Some(mut from) = points.next() else { return Vec::new() };
    let (mut kept, mut last) = (vec![from], from);
    // The slopes from the last point kept that pass close to every point since.
    let (mut least, mut most) = (f32::MIN, f32::MAX);
    for point in points {
        let step = point - from;
        if step.y < least * step.x || step.y > most * step.x {
            kept.push(last);
            (from, least, most) = (last, f32::MIN, f32::MAX);
        }
        let (rise, per_point) = (point.y - from.y, (point.x - from.x).recip());
        (least, most) = (least.max((rise - SLACK) * per_point), most.min((rise + SLACK) * per_point));
        last = point;
    }
    kept.extend((last != from).then_some(last));
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_graph_keeps_its_shape_with_few_points() {
        let height = |x: f32| if x == 700.0 { 50.0 } else { 20.0 * (x.min(400.0) / 60.0).sin() };
        let points = (0..=500).map(|step| step as f32 * 2.0).map(|x| Pos2::new(x, height(x)));
        let kept = thinned_graph(points.clone());
        assert!(kept.len() < 60, "{}", kept.len());
        for point in points {
            let ends = kept.windows(2).find(|ends| (ends[0].x..=ends[1].x).contains(&point.x)).unwrap();
            let drawn = egui::remap(point.x, ends[0].x..=ends[1].x, ends[0].y..=ends[1].y);
            assert!((drawn - point.y).abs() < 0.101, "{point}: {drawn}");
        }
    }
}
