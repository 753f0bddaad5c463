//! Importing track files.

mod files;
mod kinds;
mod maps;
mod polygons;
mod reference;
mod reference_maps;
mod shapes;
mod side_roads;

use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_world::fit::{ImportOptions, Imported, import_named};
use chicane_world::maths::on_map;
use chicane_world::{Cancel, Road};

fn import_text(text: &str, format: TrackFormat) -> Result<Imported, String> {
    import_text_with(text, format, ImportOptions::default())
}

fn import_text_with(text: &str, format: TrackFormat, options: ImportOptions) -> Result<Imported, String> {
    let track = NamedTrack::parse(text, format, None).map_err(|error| error.to_string())?;
    import_named(&track, "test", &options, &Cancel::default()).map_err(|error| error.to_string())
}

fn road_of(imported: &Imported) -> Road {
    Road::of_plan_in(&imported.level, imported.level.road().unwrap())
}

/// `count` points round an oval, as (east, north).
fn oval(count: usize) -> Vec<[f64; 2]> {
    let angles = (0..count).map(|index| std::f64::consts::TAU * index as f64 / count as f64);
    angles.map(|angle| [1_200.0 * libm::cos(angle), 150.0 * libm::sin(angle)]).collect()
}

/// Segments in which an edge runs backwards, so that a triangle of the road would face down.
fn flipped_segments(road: &Road) -> usize {
    let flipped = road.segments().iter().enumerate().filter(|(index, segment)| {
        let ([a, b], [c, d]) = (segment.near.edges().map(on_map), road.far(*index).edges().map(on_map));
        [[a, c, b], [b, c, d], [a, d, b], [a, c, d]].iter().any(|[p, q, r]| (*q - *p).perp_dot(*r - *p) <= 0.0)
    });
    flipped.count()
}

fn steepest_grade(road: &Road) -> f64 {
    let segments = road.segments().iter().enumerate();
    let grades =
        segments.map(|(index, segment)| (road.far(index).position.y - segment.near.position.y) / segment.length_m);
    grades.map(f64::abs).fold(0.0, f64::max)
}
