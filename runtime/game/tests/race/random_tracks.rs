//! The ace on random tracks with hills, bank, ice, dirt, narrow parts and hairpins.

use std::f64::consts::{PI, TAU};

use chicane_assets::Catalog;
use chicane_formats::{Anchor, IdSource, Kind, Level, Object, Place, Span, Surface};
use chicane_game::{Driver, EventKind, Rules};
use chicane_world::{Random, World};
use glam::DVec2;
use rayon::prelude::*;

use crate::levels::{level_through, venue};
use crate::mountains::number_in;
use crate::run::{Run, bots};

const TRACKS: u64 = 8;

/// A star of corners round the origin. Some of its rays are drawn out into a spur with a hairpin at its end.
fn centre_line(random: &mut Random) -> Vec<DVec2> {
    let (corners, size_m) = (7 + random.below(8), random.between(150.0, 330.0));
    let mut points = Vec::new();
    for corner in 0..corners {
        let out = DVec2::from_angle(TAU * (corner as f64 + random.between(-0.2, 0.2)) / corners as f64);
        let reach_m = size_m * random.between(0.7, 1.2);
        if random.below(4) > 0 {
            points.push(out * reach_m);
            continue;
        }
        let (radius_m, tip_m) = (random.between(12.0, 22.0), reach_m + random.between(70.0, 160.0));
        let round = (0..=4)
            .map(|step| out * tip_m + out.rotate(DVec2::from_angle(PI * (f64::from(step) / 4.0 - 0.5))) * radius_m);
        let leg =
            |side: f64| [reach_m + 15.0, tip_m - 25.0].map(|along_m| out * along_m + out.perp() * side * radius_m);
        points.extend(leg(-1.0).into_iter().chain(round).chain(leg(1.0).into_iter().rev()));
    }
    points
}

pub fn track(seed: u64) -> Level {
    let random = &mut Random::new(&[seed, 17]);
    let (mirror, closed) = ([1.0, -1.0][random.below(2)], random.below(5) > 0);
    let (hill_m, wave_m, phase) = (random.between(0.0, 14.0), random.between(90.0, 200.0), random.between(0.0, TAU));
    let height_m = |map: DVec2| hill_m * (1.0 + libm::sin(map.x / wave_m + phase) * libm::cos(map.y / wave_m));
    let mut level =
        level_through(centre_line(random).into_iter().map(|map| [map.x, height_m(map), map.y * mirror]), closed);
    let (width_m, mut bank_deg) = (random.between(8.0, 14.0), 0.0_f64);
    for point in level.roads[0].points_mut().unwrap() {
        let half_m = if random.below(6) == 0 { random.between(2.5, 3.5) } else { width_m / 2.0 };
        bank_deg = (bank_deg + random.between(-5.0, 5.0)).clamp(-10.0, 10.0);
        (point.left_m, point.right_m, point.bank_deg) = (half_m, half_m, bank_deg);
    }
    let (pieces, ids): (Vec<_>, _) =
        (level.roads[0].points().iter().map(|point| point.id).collect(), &mut IdSource::seeded(2));
    for surface in [Surface::Ice, Surface::Dirt, Surface::Ice, Surface::Dirt].into_iter().take(random.below(5)) {
        let first = random.below(pieces.len() - 2);
        let span = Span {
            end: Anchor { piece: pieces[first + 1], along: random.unit() },
            surface: Some(surface),
            ..Span::default()
        };
        level.add(
            Object::new(Kind::Span(span), Place::Road { piece: pieces[first], along: random.unit(), offset: 0.0 }),
            ids,
        );
    }
    let (style, is_walled) = (&mut level.roads[0].style, random.below(2) == 0);
    (style.left_barrier, style.right_barrier) = (is_walled, is_walled);
    let terrain = &mut level.settings_mut().terrain;
    (terrain.hill_height_m, terrain.seed) = ([0.0, 18.0][random.below(2)], seed as u32);
    level
}

/// The spline can swing a spur's two legs into each other, and then no car gets through.
fn runs_into_itself(level: &Level) -> bool {
    let road = World::build(level.clone(), Catalog::builtin()).road.clone();
    let places: Vec<_> = road.segments().iter().step_by(3).collect();
    places.iter().enumerate().any(|(index, one)| {
        places[..index].iter().any(|other| {
            let along_m = one.distance_m - other.distance_m;
            let clear_m = one.near.left_m + other.near.left_m;
            along_m.min(road.length_m() - along_m) > 3.0 * clear_m
                && one.near.map().distance(other.near.map()) < clear_m
        })
    })
}

#[test]
fn the_ace_finishes_random_tracks_with_no_reset() {
    let first = number_in("CHICANE_STAGE_SEED").unwrap_or(0);
    let drivable = (first..).filter(|&seed| !runs_into_itself(&track(seed)));
    let seeds: Vec<u64> = drivable.take(number_in("CHICANE_STAGES").unwrap_or(TRACKS) as usize).collect();
    println!("the last seed is {:?}", seeds.last());
    let failures = seeds.into_par_iter().filter_map(|seed| {
        let venue = venue(track(seed));
        let mut run = Run::new(&venue, &bots(1, Driver::Ace, 2));
        while !run.race.is_over() && run.car(0).resets == 0 {
            run.step(None);
        }
        if run.hits() + run.count(EventKind::OffRoad) > 0 {
            println!("seed {seed}: {} hits, {} times off the road", run.hits(), run.count(EventKind::OffRoad));
        }
        (!run.car(0).finished).then(|| format!("seed {seed}: it is reset at {:.0} m", run.car(0).distance_m))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
