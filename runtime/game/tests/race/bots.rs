//! What each bot does in one situation.

use chicane_formats::{Kind, Level, Place, Platform, Prop, Ramp};
use chicane_game::race::{Doing, Seen};
use chicane_game::{Contact, Driver, EventKind, Input, Rules, Setup};

use crate::levels::*;
use crate::run::{BOTH, Run, bots, in_file, under_way};

const FULL_WIDTH_M: f64 = 2.0 * HALF_WIDTH_M;

/// The hardest that a learner brakes on its way to x = 200, and what its ray saw there.
fn approach(level: Level, offset: f64) -> (f64, Vec<Seen>) {
    let venue = venue(level);
    let mut run = Run::new(&venue, &under_way(Driver::Learner, 60.0, offset, 45.0));
    let (mut hardest, mut seen) = (0.0_f64, Vec::new());
    run.drive_past(190.0, |run| {
        hardest = hardest.max(run.car(0).input.brake());
        seen.extend(run.race.thought(&venue, 0).unwrap().ray.and_then(|ray| ray.hit).map(|hit| hit.seen));
    });
    (hardest, seen)
}

#[test]
fn the_learner_keeps_its_foot_down_for_a_ramp_and_brakes_for_a_wall_in_the_same_place() {
    let ramp = |length_m| Kind::Ramp(Ramp { length_m, width_m: FULL_WIDTH_M, height_m: 2.5 });
    let level = with(stadium(), ramp(20.0), 210.0, 0.0);
    let level =
        with(level, Kind::Platform(Platform { length_m: 60.0, width_m: FULL_WIDTH_M, height_m: 2.5 }), 250.0, 0.0);
    let mut level = with(level, ramp(20.0), 290.0, 0.0);
    let down = level.objects.ids_where(|object| matches!(object.place, Place::Free { x_m: 290.0, .. }));
    level.objects.get_mut(down[0]).unwrap().yaw_deg = -90.0;
    let (braking, seen) = approach(level, 0.75);
    assert!(braking == 0.0 && seen.contains(&Seen::Ramp) && !seen.contains(&Seen::Wall), "{braking} for {seen:?}");

    let (braking, seen) = approach(with_wall(stadium(), &[(200.0, -HALF_WIDTH_M), (200.0, HALF_WIDTH_M)], 0.6), 0.0);
    assert!(braking > 0.5 && seen.contains(&Seen::Wall), "{braking} for {seen:?}");
}

#[test]
fn a_learner_learns_from_its_own_hit_but_not_from_being_rammed() {
    let venue = venue(with_wall(stadium(), &[(150.0, -HALF_WIDTH_M), (150.0, HALF_WIDTH_M)], 0.6));
    let outcome = |player_behind: Input| {
        let mut run = Run::new(&venue, &in_file(2, Driver::Learner, 95.0, 0.0, 40.0));
        run.hold(player_behind, 150);
        let hits = run.events.iter().filter(|event| event.racer == 1 && matches!(event.kind, EventKind::Hit(_)));
        (hits.map(|event| event.kind).collect::<Vec<_>>(), run.race.learnt(1).unwrap().len())
    };
    let (hits, learnt) = outcome(Input::new(0.0, 1.0, 0.0));
    assert!(hits[0] == EventKind::Hit(Contact::Wall) && learnt > 0, "{hits:?}");
    let (hits, learnt) = outcome(Input::new(1.0, 0.0, 0.0));
    assert!(hits[0] == EventKind::Hit(Contact::Car) && hits.contains(&EventKind::Hit(Contact::Wall)), "{hits:?}");
    assert_eq!(learnt, 0);
}

/// Where a bot passes a block that the player, on the other team, drops `aside_m` to the right of the bot's own way.
fn passing_side_m(driver: Driver, aside_m: f64) -> f64 {
    // A gap between two walls holds the bot's way in the middle of the road.
    let mut level = stadium();
    for (x_m, side) in [(120.0, -1.0), (120.0, 1.0), (330.0, -1.0), (330.0, 1.0)] {
        level = with_wall(level, &[(x_m, side * HALF_WIDTH_M), (x_m, side * 3.0)], 0.6);
    }
    let alone = venue(level.clone());
    let mut run = Run::new(&alone, &under_way(driver, 20.0, 0.0, 30.0));
    run.drive_past(230.0, |_| {});
    let block_m = run.car(0).pose.position.z + aside_m;

    let venue = venue(with(level, Kind::Block, 231.0, block_m));
    let mut run = Run::new(&venue, &in_file(2, driver, 231.0, block_m / HALF_WIDTH_M, 0.0));
    let mut drop = Input::default();
    drop.action = true;
    run.hold(Input::default(), 2);
    run.hold(drop, 1);
    assert_eq!(run.race.blocks().next().unwrap().1, Some(0));
    // The player drives on out of the way, and the rival comes round again.
    while run.car(1).pose.position.z < 40.0 {
        run.step(None);
    }
    run.events.clear();
    while !(230.0..232.0).contains(&run.car(1).distance_m) {
        run.step(None);
    }
    assert_eq!(run.count(EventKind::Hit(Contact::Block)), 0);
    run.car(1).pose.position.z - block_m
}

#[test]
fn both_bots_pass_the_other_teams_block_on_the_shorter_side() {
    for driver in BOTH {
        assert!(passing_side_m(driver, 1.0) < -2.0, "{driver:?}");
        assert!(passing_side_m(driver, -1.0) > 2.0, "{driver:?}");
    }
}

#[test]
fn both_bots_go_round_a_rock_on_their_line() {
    for driver in BOTH {
        let clear = venue(stadium());
        let mut run = Run::new(&clear, &bots(1, driver, 1));
        run.drive_past(300.0, |_| {});
        let spot = run.car(0).pose.position;
        let rocky = venue(with(stadium(), Kind::Prop(Prop { asset: "rock".into() }), spot.x, spot.z));
        let mut run = Run::new(&rocky, &bots(1, driver, 1));
        run.drive_past(spot.x, |_| {});
        assert!((run.car(0).pose.position.z - spot.z).abs() > 1.5, "{driver:?}");
        run.drive_past(400.0, |_| {});
        assert_eq!(run.hits(), 0, "{driver:?}");
    }
}

#[test]
fn both_bots_keep_out_of_a_dead_end_and_back_out_if_put_in_it() {
    let venue = venue(with_wall(stadium(), &[(200.0, 1.5), (225.0, 1.5), (225.0, HALF_WIDTH_M)], 0.6));
    for driver in BOTH {
        let mut run = Run::new(&venue, &bots(1, driver, 1));
        run.drive_past(300.0, |_| {});
        assert_eq!(run.hits(), 0, "{driver:?}");

        let (mut run, mut backed_out) = (Run::new(&venue, &under_way(driver, 215.0, 0.6, 15.0)), false);
        run.drive_past(300.0, |run| backed_out |= run.race.thought(&venue, 0).unwrap().doing == Doing::BackingOut);
        assert!(backed_out && run.car(0).resets == 0 && run.race.tick() < 1200, "{driver:?} at {}", run.race.tick());
    }
}

#[test]
fn a_bot_retires_at_a_wall_that_closes_the_road() {
    let venue = venue(with_wall(stadium(), &[(200.0, -HALF_WIDTH_M), (200.0, HALF_WIDTH_M)], 0.6));
    let run = Run::new(&venue, &bots(1, Driver::Ace, 1)).finish();
    assert!(!run.car(0).finished && run.car(0).resets > 0 && (150.0..200.0).contains(&run.car(0).distance_m));
}

#[test]
fn both_bots_overtake_a_slower_car() {
    let venue = venue(stadium());
    for driver in BOTH {
        let mut setup = bots(2, driver, 2);
        setup.entrants[1].skill = 0.0;
        let run = Run::new(&venue, &setup);
        assert_eq!(run.car(0).position, 2);
        assert_eq!(run.finish().car(0).position, 1, "{driver:?}");
    }
}

#[test]
fn both_bots_fetch_a_block_and_drop_it_in_front_of_the_other_team() {
    let venue = venue(with(with(stadium(), Kind::Block, 250.0, -3.0), Kind::Block, 250.0, 3.0));
    for driver in BOTH {
        let mut setup = in_file(2, driver, 20.0, 0.0, 20.0);
        setup.entrants[0].skill = 0.7;
        let mut run = Run::new(&venue, &setup);
        while !run.race.blocks().any(|(_, team)| team == Some(1)) {
            assert!(!run.race.is_over(), "{driver:?}");
            run.step(None);
        }
        assert!(run.car(1).position == 1 && run.count(EventKind::Pickup) > 0, "{driver:?}");
    }
}

#[test]
fn bots_get_through_traffic() {
    let venue = venue(stadium());
    let run = Run::new(&venue, &Setup { traffic: Some(20), ..bots(4, Driver::Ace, 2) }).finish();
    assert!(run.cars().iter().all(|car| car.finished && car.resets == 0));
    assert_eq!(run.race.scene(&venue, 1.0).actors.len(), 24);
}
