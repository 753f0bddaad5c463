//! Chicane's bake beside C++ Recast's, on the same triangles and settings, on one thread.
//!
//! docs/navmesh.md says what each side does.

mod recast;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_formats::Level;
use chicane_world::course::{CourseBuilder, NavBaker, NavMesh};
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::{Cancel, World};

use self::recast::{Partition, Tiles};

const RUNS: usize = 9;
/// How many points are moved, one at a time, spread round the circuit.
const EDITS: usize = 16;
/// C++ Recast is given whichever of these tile sizes suits it.
const TILE_CELLS: [i32; 3] = [32, 64, 128];

fn main() {
    let reference = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").expect("set CHICANE_REFERENCE"));
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool exists yet");
    for (circuit, barriers) in [("Monza", false), ("Monza", true), ("Spa", false), ("Spa", true)] {
        let name = format!("{circuit}{}", if barriers { " with barriers" } else { "" });
        compare(&name, &reference.join(format!("circuits/tracks/{circuit}.csv")), barriers);
    }
}

fn compare(name: &str, file: &Path, barriers: bool) {
    let level = import_file(file, &ImportOptions { barriers, ..Default::default() }).expect("it imports").level;
    let world = World::build(level.clone(), Catalog::builtin());
    let triangles = CourseBuilder::default().collision(&world).triangles();
    let tilings = TILE_CELLS.map(|cells| Tiles::new(&triangles, level.settings.nav, cells));

    // The sides take turns, so that a busy moment slows them alike.
    let [mut ours_ms, mut watershed_ms, mut monotone_ms] = [f64::MAX; 3];
    for _ in 0..RUNS {
        ours_ms = ours_ms.min(time_ms(|| Baker::default().bake(&world)));
        for tiles in &tilings {
            watershed_ms = watershed_ms.min(time_ms(|| tiles.bake(Partition::Watershed)));
            monotone_ms = monotone_ms.min(time_ms(|| tiles.bake(Partition::Monotone)));
        }
    }
    let rebakes_ms = rebakes_ms(&level, &world);
    let mean_rebake_ms = rebakes_ms.iter().sum::<f64>() / EDITS as f64;
    let slowest_rebake_ms = rebakes_ms.into_iter().fold(0.0, f64::max);

    let (ours, theirs) = (Baker::default().bake(&world), tilings[1].bake(Partition::Watershed));
    let area_m2: f64 = ours.polygons.iter().map(|polygon| polygon.area_m2()).sum();
    println!("{name}: {} triangles", triangles.len());
    println!(
        "  C++ Recast  {watershed_ms:.1} ms ({monotone_ms:.1} monotone), {} polygons, {:.0} m²",
        theirs.polygons, theirs.area_m2
    );
    println!(
        "  Chicane     {ours_ms:.1} ms, {} polygons, {area_m2:.0} m²; rebake {mean_rebake_ms:.1} ms",
        ours.polygons.len()
    );
    report(&format!("{name}: full bake / C++"), ours_ms / watershed_ms, 0.7);
    report(&format!("{name}: full bake / C++ monotone"), ours_ms / monotone_ms, 0.7);
    report(&format!("{name}: rebake / C++, mean"), mean_rebake_ms / watershed_ms, 0.1);
    report(&format!("{name}: rebake / C++, slowest of {EDITS}"), slowest_rebake_ms / watershed_ms, 0.1);
}

/// From a world to a stitched navmesh: shapes, collision grid, tiles and links.
#[derive(Default)]
struct Baker(CourseBuilder, NavBaker);

impl Baker {
    fn bake(&mut self, world: &Arc<World>) -> NavMesh {
        self.1.bake(&self.0.collision(world), &Cancel::default(), &|_| {}).expect("nothing cancels it")
    }
}

fn rebakes_ms(level: &Level, world: &Arc<World>) -> Vec<f64> {
    let mut baker = Baker::default();
    let edits = (0..EDITS).map(|edit| {
        let mut edited = level.clone();
        let points = edited.roads[0].points_mut().expect("an import is a spline");
        let index = edit * points.len() / EDITS;
        points[index].x_m += 3.0;
        let edited = World::build(edited, Catalog::builtin());
        let runs = (0..RUNS).map(|_| {
            baker.bake(world);
            time_ms(|| baker.bake(&edited))
        });
        runs.fold(f64::MAX, f64::min)
    });
    edits.collect()
}

fn time_ms<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1_000.0
}

fn report(name: &str, ratio: f64, most: f64) {
    let (measured, target) = (format!("{ratio:.3}"), format!("<= {most}"));
    println!("{name:<58} {measured:>12}   target {target:<12} {}", if ratio <= most { "ok" } else { "MISS" });
}
