//! How long an import takes: of a real circuit, and of maps with far too many laps to try.
#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_world::Cancel;
use chicane_world::fit::{ImportOptions, import_file, import_named};
use serde_json::{Value, json};

fn main() {
    match std::env::var_os("CHICANE_REFERENCE").map(PathBuf::from) {
        Some(reference) => report("Silverstone's extract: import", 1.0, || {
            import_file(&reference.join("circuits/osm/silverstone.json"), &ImportOptions::default())
                .expect("it imports");
        }),
        None => println!("import: Silverstone is skipped, since it needs CHICANE_REFERENCE"),
    }
    for (kind, name) in [("residential", "streets"), ("raceway", "raceways")] {
        let text = grid(kind);
        report(&format!("A grid of 10,000 {name}: an answer or a refusal"), 5.0, || {
            let track = NamedTrack::parse(&text, TrackFormat::Osm, None).expect("it reads");
            black_box(import_named(&track, name, &ImportOptions::default(), &Cancel::default()).is_ok());
        });
    }
}

/// A way for each side of each block.
fn grid(highway: &str) -> String {
    let place = |[east, north]: [u32; 2]| json!({"lon": f64::from(east) * 1e-3, "lat": f64::from(north) * 1e-3});
    let corners = (0..71).flat_map(|east| (0..71).map(move |north| [east, north]));
    let ways = corners.flat_map(|[east, north]| {
        [[east + 1, north], [east, north + 1]].map(
            |to| json!({"type": "way", "tags": {"highway": highway}, "geometry": [place([east, north]), place(to)]}),
        )
    });
    json!({"elements": ways.collect::<Vec<Value>>()}).to_string()
}

fn report(name: &str, most_s: f64, mut work: impl FnMut()) {
    let times_s = (0..3).map(|_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    });
    let best_s = times_s.fold(f64::MAX, f64::min);
    let (measured, target) = (format!("{best_s:.2} s"), format!("<= {most_s} s"));
    println!("{name:<58} {measured:>12}   target {target:<12} {}", if best_s <= most_s { "ok" } else { "MISS" });
}
