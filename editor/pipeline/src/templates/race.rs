//! A small walled circuit.

use chicane_formats::{IdSource, Kind, Level, Object, Place, RoadPlan, Scatter, SplinePoint, StartGrid};

use super::scatter;

const HALF_WIDTH_M: f64 = 7.0;
/// Each point's x, height and z.
const POINTS: [[f64; 3]; 11] = [
    [0.0, 2.0, 0.0],
    [0.0, 2.0, -130.0],
    [45.0, 4.0, -215.0],
    [140.0, 7.0, -220.0],
    [180.0, 8.0, -140.0],
    [250.0, 6.0, -85.0],
    [320.0, 4.0, -20.0],
    [290.0, 3.0, 90.0],
    [170.0, 2.0, 110.0],
    [75.0, 2.0, 175.0],
    [0.0, 2.0, 115.0],
];

pub(super) fn fill(level: &mut Level, ids: &mut IdSource) {
    let point = |[x_m, y_m, z_m]: [f64; 3]| SplinePoint {
        id: ids.fresh(),
        x_m,
        y_m,
        z_m,
        left_m: HALF_WIDTH_M,
        right_m: HALF_WIDTH_M,
        bank_deg: 0.0,
    };
    let points = POINTS.map(point);
    let (first, last) = (points[0].id, points[POINTS.len() - 1].id);
    let on_straight = |along, offset| Place::Road { piece: first, along, offset };
    let woods = Scatter { spacing_m: 12.0, near_offset: 2.2, far_offset: 6.0, ..Scatter::default() };
    let objects = [
        Object::new(Kind::StartGrid(StartGrid::default()), on_straight(0.1, 0.0)),
        Object::new(Kind::Block, on_straight(0.8, -0.5)),
        Object::new(Kind::Block, on_straight(0.8, 0.5)),
        Object::prop("billboard-chicane", on_straight(0.6, -1.4)),
        Object { yaw_deg: -90.0, ..Object::prop("grandstand", on_straight(0.15, 1.5)) },
        scatter("Woods", [points[1].id, last], &[("pine", 2.0), ("oak", 1.0), ("bush", 1.0)], woods),
    ];
    for object in objects {
        level.add(object, ids);
    }
    let mut road = RoadPlan::from_points(ids.fresh(), points.into(), true);
    (road.style.left_barrier, road.style.right_barrier, road.style.lanes) = (true, true, 2);
    level.roads = vec![road];
}
