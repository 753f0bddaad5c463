//! Both bots on random mountain stages, whose hairpins bring one leg close beside the next.

use std::f64::consts::PI;

use chicane_formats::{Checkpoint, IdSource, Kind, Level, Object, Place, StartGrid, Surface};
use chicane_game::{EventKind, Rules};
use chicane_world::Random;

use crate::levels::{level_through, venue};
use crate::run::{BOTH, Run, bots};

const STAGES: u64 = 12;
/// From the edge of one leg to the edge of the next.
const CLOSEST_LEGS_M: f64 = 6.0;

/// The middle of a road that is being laid out, as (x, height, z). Its legs run east and west, one north of another.
struct Switchbacks {
    points: Vec<[f64; 3]>,
    end: [f64; 3],
    /// 1 for east, and -1 for west.
    way: f64,
}

impl Switchbacks {
    fn add_leg(&mut self, length_m: f64, grade: f64, spacing_m: f64) {
        let steps = (length_m / spacing_m).ceil();
        for _ in 0..steps as usize {
            self.end[0] += self.way * length_m / steps;
            self.end[1] += grade * length_m / steps;
            self.points.push(self.end);
        }
    }

    fn add_hairpin(&mut self, radius_m: f64, grade: f64, steps: usize) {
        let [x_m, y_m, z_m] = self.end;
        for step in 1..=steps {
            let angle = PI * step as f64 / steps as f64;
            let (out_m, across_m) = (radius_m * libm::sin(angle), radius_m * (1.0 - libm::cos(angle)));
            self.end = [x_m + self.way * out_m, y_m + grade * radius_m * angle, z_m - across_m];
            self.points.push(self.end);
        }
        self.way = -self.way;
    }

    /// From the end of a leg that runs west, round the west of them all to the start.
    fn add_way_home(&mut self) {
        let west_m = self.points.iter().map(|point| point[0]).fold(0.0, f64::min) - 30.0;
        self.add_leg(self.end[0] - west_m, 0.0, 30.0);
        let [_, height_m, north_m] = self.end;
        // It doubles back in a half circle, and loses its height on the way.
        let radius_m = north_m / 2.0;
        self.way = 1.0;
        self.add_hairpin(radius_m, -height_m / (PI * radius_m), 6);
        self.way = 1.0;
        self.add_leg(-west_m, 0.0, 30.0);
        self.points.pop();
    }
}

fn centre_line(random: &mut Random, width_m: f64, closed: bool) -> Vec<[f64; 3]> {
    let mut road = Switchbacks { points: vec![[0.0; 3]], end: [0.0; 3], way: 1.0 };
    let hairpins = if closed { 1 + 2 * random.below(3) } else { 1 + random.below(6) };
    let steepest = if closed { 0.02 } else { [0.0, 0.06, 0.12, -0.1][random.below(4)] };
    let widest_gap_m = [CLOSEST_LEGS_M, 10.0, 25.0][random.below(3)];
    let (spacing_m, steps) = (random.between(10.0, 50.0), 3 + random.below(6));
    road.add_leg(random.between(80.0, 200.0), steepest / 2.0, spacing_m);
    for _ in 0..hairpins {
        let radius_m = (width_m + random.between(CLOSEST_LEGS_M, widest_gap_m)) / 2.0;
        road.add_hairpin(radius_m, steepest * random.between(0.3, 1.0), steps);
        road.add_leg(random.between(30.0, 220.0), steepest * random.between(0.3, 1.0), spacing_m);
    }
    if closed {
        road.add_way_home();
    }
    let lowest_m = road.points.iter().map(|point| point[1]).fold(0.0, f64::min);
    road.points.into_iter().map(|[x_m, y_m, z_m]| [x_m, y_m - lowest_m, z_m]).collect()
}

fn stage(seed: u64) -> Level {
    let random = &mut Random::new(&[seed]);
    let (width_m, closed) = (random.between(7.0, 12.0), random.below(4) == 0);
    let mut level = level_through(centre_line(random, width_m, closed), closed);
    let mirror = [1.0, -1.0][random.below(2)];
    for point in level.roads[0].points_mut().unwrap() {
        (point.left_m, point.right_m, point.z_m) = (width_m / 2.0, width_m / 2.0, point.z_m * mirror);
    }
    let style = &mut level.roads[0].style;
    let walls = [(true, true), (true, true), (false, false), (false, false), (true, false)];
    (style.left_barrier, style.right_barrier) = walls[random.below(walls.len())];
    style.surface = if random.below(5) == 0 { Surface::Dirt } else { Surface::Asphalt };
    let terrain = &mut level.settings_mut().terrain;
    (terrain.hill_height_m, terrain.seed) = ([0.0, 18.0, 40.0][random.below(3)], seed as u32);
    add_markers(&mut level, random);
    level
}

fn add_markers(level: &mut Level, random: &mut Random) {
    let pieces: Vec<_> = level.roads[0].points().iter().map(|point| point.id).collect();
    let ids = &mut IdSource::seeded(2);
    if random.below(2) == 0 {
        let place = Place::Road { piece: pieces[1], along: random.unit(), offset: 0.0 };
        level.add(Object::new(Kind::StartGrid(StartGrid::default()), place), ids);
    }
    for _ in 0..random.below(2) * random.below(6) {
        let place = Place::Road { piece: pieces[random.below(pieces.len() - 1)], along: random.unit(), offset: 0.0 };
        level.add(Object::new(Kind::Checkpoint(Checkpoint::default()), place), ids);
    }
}

pub fn number_in(variable: &str) -> Option<u64> {
    Some(std::env::var(variable).ok()?.parse().expect(variable))
}

#[test]
fn both_bots_finish_random_mountain_stages_with_no_reset() {
    let first = number_in("CHICANE_STAGE_SEED").unwrap_or(0);
    let mut failures = Vec::new();
    for seed in first..first + number_in("CHICANE_STAGES").unwrap_or(STAGES) {
        let venue = venue(stage(seed));
        for driver in BOTH {
            let mut run = Run::new(&venue, &bots(1, driver, 1));
            while !run.race.is_over() && run.car(0).resets == 0 {
                run.step(None);
            }
            if let Some(reset) = run.events.iter().find(|event| event.kind == EventKind::Reset) {
                failures.push(format!("seed {seed}: the {driver:?} is reset at {:.0} m", reset.distance_m));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
