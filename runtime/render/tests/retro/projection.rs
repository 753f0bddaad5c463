use chicane_formats::RetroCamera;
use chicane_render::retro::{Projection, Viewpoint};
use chicane_world::Road;

use crate::level_of;

fn rows<const COLUMNS: usize>(name: &str) -> Vec<[f64; COLUMNS]> {
    let path = format!("{}/arcade/{name}", std::env::var("CHICANE_REFERENCE").unwrap());
    let rows = csv::Reader::from_path(path).unwrap().into_deserialize::<Vec<f64>>();
    rows.map(|row| row.unwrap().try_into().unwrap()).collect()
}

fn project(road: &Road, camera_m: f64, offset: f64, size_px: [u32; 2]) -> Projection<'_> {
    let camera = RetroCamera::default();
    Projection::new(
        road,
        &camera,
        Viewpoint { distance_m: camera_m + camera.car_ahead_m(), offset, wraps: true },
        size_px,
    )
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn six_cameras_see_the_reference_road_where_the_reference_does() {
    let road = Road::of_plan(&level_of(&rows("sections.csv")).roads[0]);
    let expected: Vec<[f64; 13]> = rows("projection.csv");
    assert_eq!(expected.len(), 6 * 299);
    for rows in expected.chunk_by(|a, b| a[0] == b[0]) {
        let projection = project(&road, rows[0][0], rows[0][1], [1024, 768]);
        for row in rows {
            let (slice, place) = (&projection.slices[row[2] as usize], format!("camera {}, n {}", row[0], row[2]));
            assert_eq!(slice.index as f64, row[3], "{place}");
            let ends = [slice.near, slice.far].map(|end| [end.x_px, end.y_px, end.right_m * end.px_per_m]);
            for (ours, theirs) in ends.as_flattened().iter().chain([&slice.clip_y_px]).zip(&row[4..11]) {
                assert!((ours - theirs).abs() <= 1.0, "{place}: {ours} for {theirs}, in {row:?}");
            }
            let under_a_pixel_shows = (slice.near.y_px.min(slice.clip_y_px) - slice.far.y_px).abs() < 1.0;
            assert!(slice.drawn == (row[11] == 1.0) || under_a_pixel_shows, "{place}: {slice:?}");
            assert!((slice.clear - row[12]).abs() < 1e-4, "{place}");
        }
    }
}

#[test]
fn a_wider_screen_shows_more_to_the_sides_and_stretches_nothing() {
    let road = Road::of_plan(&level_of(&[[50.0, 300.0, 50.0, 4.0, 20.0]]).roads[0]);
    let [usual, wide] = [1024, 2048].map(|width_px| project(&road, 30.0, 0.5, [width_px, 768]).slices[40].near);
    assert_eq!((usual.px_per_m, usual.y_px), (wide.px_per_m, wide.y_px));
    assert!((wide.x_px - usual.x_px - 512.0).abs() < 1e-9);
}

#[test]
fn a_hairpin_is_drawn_no_sharper_than_the_curve_limit() {
    let [limit, hairpin] = [8.0, 80.0].map(|curve| {
        let road = Road::of_plan(&level_of(&[[0.0, 400.0, 0.0, curve, 0.0]]).roads[0]);
        project(&road, 10.0, 0.0, [1024, 768]).slices[100].near.x_px
    });
    assert_eq!(limit, hairpin);
}
