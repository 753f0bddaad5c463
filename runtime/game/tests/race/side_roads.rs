//! Races over side roads: the traps that other games fell into, the rules, and the bots' choices.

use std::sync::LazyLock;

use chicane_formats::network::Role;
use chicane_formats::{Checkpoint, Id, Kind, Level, Mode, Object, Place, Side, details};
use chicane_game::race::{PENALTY_S, Prompt, Race, Track, Undrivable, estimated_cost_s};
use chicane_game::replay::{Recording, Script};
use chicane_game::{Contact, Driver, EventKind, Game, Input, Rules, Setup, TICK_S, Venue};
use chicane_world::Cancel;

use crate::levels::{level_through, stadium_with_bends_of, venue, with_wall};
use crate::networks::*;
use crate::run::{BOTH, Run, bots, under_way};

static CIRCUIT: LazyLock<(Venue, Roads)> = LazyLock::new(|| {
    let (level, roads) = circuit();
    (venue(level), roads)
});

/// One pit stop and one joker lap are compulsory, and the short cut may be taken once.
static WITH_RULES: LazyLock<(Venue, Roads)> = LazyLock::new(|| {
    let (mut level, roads) = circuit();
    level.set_detail(&details::LEAST_VISITS, roads.pit, 1);
    level.set_detail(&details::LEAST_VISITS, roads.joker, 1);
    level.set_detail(&details::MOST_VISITS, roads.joker, 1);
    level.set_detail(&details::MOST_VISITS, roads.cut, 1);
    (venue(level), roads)
});

fn run_via<'venue>(venue: &'venue Venue, setup: &Setup, via: &[Id]) -> Run<'venue> {
    Run { venue, race: Race::start_via(venue, setup, via).unwrap(), events: Vec::new() }
}

fn road_of(run: &Run, racer: usize) -> Id {
    run.car(racer).road.unwrap().road
}

fn resets(run: &Run) -> usize {
    run.count(EventKind::Reset)
}

/// Lets the bots drive until the first car is this far along a road.
fn drive_to(run: &mut Run, road: Id, distance_m: f64) {
    while run.car(0).road.is_none_or(|place| place.road != road || place.distance_m < distance_m) {
        run.step(None);
    }
}

/// The first car's controls at every tick of a race.
fn controls_of(mut run: Run) -> Vec<Input> {
    let mut controls = Vec::new();
    while !run.race.is_over() {
        run.step(None);
        controls.push(run.car(0).input);
    }
    controls
}

#[test]
fn the_ace_drives_a_side_road_on_every_lap_with_no_hit_and_no_step() {
    let (venue, roads) = &*CIRCUIT;
    for road in [roads.pit, roads.cut, roads.joker] {
        let mut run = run_via(venue, &bots(1, Driver::Ace, 3), &[road]);
        let mut height_m = run.car(0).pose.position.y;
        while !run.race.is_over() {
            run.step(None);
            let car = run.car(0);
            assert!((car.pose.position.y - height_m).abs() < 0.02, "a step at {}", car.pose.position);
            assert!([road, venue.world.road.id()].contains(&road_of(&run, 0)));
            height_m = car.pose.position.y;
        }
        assert_eq!((run.count(EventKind::Visit(road)), resets(&run), run.hits()), (3, 0, 0), "{road}");
    }
}

#[test]
fn a_side_road_across_the_lap_line_neither_loses_nor_doubles_a_lap() {
    let (venue, roads) = &*CIRCUIT;
    for driver in BOTH {
        let mut run = run_via(venue, &bots(1, driver, 3), &[roads.pit]);
        let mut lap_ends = Vec::new();
        while !run.race.is_over() {
            run.step(None);
            assert_eq!(run.race.warning(venue, 0), None);
            if run.car(0).laps.len() > lap_ends.len() {
                lap_ends.push((road_of(&run, 0), run.car(0).pose.position.x));
            }
        }
        assert_eq!(lap_ends.len(), 3);
        let line_x_m = venue.track.as_ref().unwrap().course().gates[0].position.x;
        assert!(lap_ends.iter().all(|(road, x_m)| *road == roads.pit && (x_m - line_x_m).abs() < 1.0), "{lap_ends:?}");
        let laps = run.car(0).laps;
        assert!((laps[1].time_s - laps[2].time_s).abs() < 0.3, "{laps:?}");
    }
}

#[test]
fn backing_over_the_lap_line_in_a_pit_lane_and_crossing_it_again_gains_no_lap() {
    let (venue, roads) = &*CIRCUIT;
    let mut run = run_via(venue, &bots(1, Driver::Ace, 3), &[roads.pit]);
    while run.car(0).laps.is_empty() {
        run.step(None);
    }
    let line_x_m = run.car(0).pose.position.x;
    while run.car(0).pose.position.x > line_x_m - 10.0 {
        run.step(Some(Input::new(0.0, 1.0, 0.0)));
    }
    assert_eq!(road_of(&run, 0), roads.pit);
    run.drive_past(line_x_m + 250.0, |run| assert_eq!(run.car(0).laps.len(), 1));
    assert!(run.finish().car(0).laps.iter().all(|lap| lap.time_s > 25.0));
}

#[test]
fn a_pit_entry_on_either_side_of_a_curve_is_taken_by_those_who_mean_to_and_no_others() {
    for side in [Side::Left, Side::Right] {
        let mut level = ring();
        let pit = add_pit_lane(&mut level, 300.0, 320.0, side);
        let venue = venue(level);
        for driver in BOTH {
            let run = run_via(&venue, &bots(1, driver, 2), &[pit]).finish();
            assert_eq!((run.count(EventKind::PitStop(pit)), resets(&run)), (2, 0), "{side:?}, {driver:?}");
            let run = Run::new(&venue, &bots(1, driver, 2)).finish();
            assert_eq!((run.count(EventKind::Visit(pit)), resets(&run)), (0, 0), "{side:?}, {driver:?}");
        }
        let mut run = Run::new(&venue, &bots(1, Driver::Ace, 2));
        while !run.race.is_over() {
            run.step(None);
            assert_ne!(road_of(&run, 0), pit, "{side:?}");
        }
    }
}

#[test]
fn a_reset_anywhere_along_a_side_road_keeps_the_car_on_that_way_and_on_its_surface() {
    let (venue, roads) = &*CIRCUIT;
    let (network, course) = (venue.world.network(), venue.track.as_ref().unwrap().course());
    let mut reset = Input::default();
    reset.reset = true;
    for road in [roads.pit, roads.cut] {
        let [first_m, last_m] = network.get(road).unwrap().apart_m;
        let mut run = run_via(venue, &bots(1, Driver::Ace, 2), &[road]);
        for distance_m in [first_m, first_m + 8.0, first_m.midpoint(last_m), last_m, last_m + 10.0] {
            drive_to(&mut run, road, distance_m);
            let mut tried = Run { venue, race: run.race.clone(), events: Vec::new() };
            tried.step(Some(reset));
            let (before, after) = (run.car(0), tried.car(0));
            let back_m = before.road.unwrap().distance_m - after.road.unwrap().distance_m;
            assert!(road_of(&tried, 0) == road && (3.0..10.0).contains(&back_m), "{distance_m}: {:?}", after.road);
            assert!(course.navmesh.locate(after.pose.position, 0.5).is_some(), "{distance_m}");
            assert!(tried.race.raced_m(venue, 0) < run.race.raced_m(venue, 0));
            let tried = tried.finish();
            assert_eq!((tried.race.visits(venue, 0).iter().map(|row| row.taken).sum::<u32>(), resets(&tried)), (2, 1));
        }
    }
}

#[test]
fn a_reset_beside_a_pit_lane_keeps_the_car_on_the_main_road() {
    let (venue, _) = &*CIRCUIT;
    let mut reset = Input::default();
    reset.reset = true;
    let mut run = Run::new(venue, &under_way(Driver::Ace, 60.0, -0.8, 10.0));
    run.step(Some(reset));
    assert_eq!((road_of(&run, 0), resets(&run)), (venue.world.road.id(), 1));
}

#[test]
fn places_never_jump_or_flicker_while_cars_are_on_different_roads() {
    let (venue, _) = &*WITH_RULES;
    let mut run = Run::new(venue, &bots(4, Driver::Ace, 3));
    let raced_m = |run: &Run| [0, 1, 2, 3].map(|racer| run.race.raced_m(venue, racer).unwrap());
    let (mut before_m, mut ticks_apart) = (raced_m(&run), 0);
    while run.cars().iter().all(|car| !car.finished) {
        let now_m = raced_m(&run);
        let cars = run.cars();
        for racer in 0..4 {
            // The short cut is a third as long as what it bypasses.
            let gained_m = now_m[racer] - before_m[racer];
            assert!((-0.5..5.0).contains(&gained_m), "{gained_m} m at {:?}", cars[racer].road);
            for other in (0..4).filter(|other| now_m[racer] > now_m[*other] + 1.01 && run.race.tick() > 300) {
                assert!(cars[racer].position < cars[other].position);
            }
        }
        ticks_apart += u32::from(road_of(&run, 0) != road_of(&run, 1));
        before_m = now_m;
        run.step(None);
    }
    assert!(ticks_apart > 600, "{ticks_apart}");
}

#[test]
fn eight_bots_make_their_compulsory_visits_and_no_more_than_they_may() {
    let (venue, roads) = &*WITH_RULES;
    let mut setup = bots(8, Driver::Ace, 3);
    for entrant in setup.entrants.iter_mut().step_by(3) {
        entrant.driver = Driver::Learner;
    }
    let run = Run::new(venue, &setup).finish();
    assert_eq!(resets(&run), 0);
    for row in run.race.standings() {
        let visits = run.race.visits(venue, row.racer);
        assert!(row.time_s.is_some() && row.penalty_s == 0.0, "{row:?}: {visits:?}");
        assert!(visits.iter().all(|road| road.owed == 0 && road.excess == 0), "{visits:?}");
    }
    assert_eq!((run.count(EventKind::PitStop(roads.pit)), run.count(EventKind::Visit(roads.joker))), (8, 8));
}

#[test]
fn eight_bots_sent_along_one_road_finish_three_laps_with_no_reset() {
    let (venue, roads) = &*CIRCUIT;
    for (road, driver) in [(roads.pit, Driver::Ace), (roads.cut, Driver::Ace), (roads.cut, Driver::Learner)] {
        let run = run_via(venue, &bots(8, driver, 3), &[road]).finish();
        assert!(run.cars().iter().all(|car| car.finished));
        assert_eq!((run.count(EventKind::Visit(road)), resets(&run)), (24, 0), "{road}, {driver:?}");
    }
}

#[test]
fn the_ace_takes_the_quickest_way_and_the_learner_tries_the_others() {
    let (venue, roads) = &*CIRCUIT;
    let taken = |run: &Run| [roads.pit, roads.cut, roads.joker].map(|road| run.count(EventKind::Visit(road)));
    assert_eq!(taken(&Run::new(venue, &bots(1, Driver::Ace, 3)).finish()), [0, 3, 0]);
    let [pit, cut, joker] = taken(&Run::new(venue, &bots(1, Driver::Learner, 8)).finish());
    assert!(pit == 0 && cut > joker && joker > 0, "{pit}, {cut}, {joker}");
}

#[test]
fn the_planned_cost_and_the_estimate_are_close_to_what_a_lap_shows() {
    let (venue, roads) = &*CIRCUIT;
    let lap_s = |via: Id| run_via(venue, &bots(1, Driver::Ace, 3), &[via]).finish().car(0).laps[1].time_s;
    let plain_s = lap_s(venue.world.road.id());
    for road in [roads.pit, roads.cut, roads.joker] {
        let driven_s = lap_s(road) - plain_s;
        let planned_s = venue.track.as_ref().unwrap().side_line(road).unwrap().cost_s();
        let estimated_s = estimated_cost_s(&venue.world, road).unwrap();
        assert!((planned_s - driven_s).abs() < 0.5, "{planned_s} s planned, {driven_s} s driven");
        assert!((estimated_s - driven_s).abs() < 1.0, "{estimated_s} s estimated, {driven_s} s driven");
    }
    assert_eq!(estimated_cost_s(&venue.world, venue.world.road.id()), None);
}

#[test]
fn a_car_keeps_the_speed_limit_by_itself_with_the_throttle_down() {
    let (venue, roads) = &*CIRCUIT;
    let [first_m, last_m] = venue.world.network().get(roads.pit).unwrap().apart_m;
    let limit_mps = *venue.world.level.detail(&details::SPEED_LIMIT_MPS, roads.pit);
    let mut run = run_via(venue, &bots(1, Driver::Ace, 2), &[roads.pit]);
    drive_to(&mut run, roads.pit, 0.0);
    let (mut fastest_mps, mut was_told) = (0.0_f64, false);
    while run.car(0).road.unwrap().distance_m < last_m {
        if run.car(0).road.unwrap().distance_m > first_m {
            fastest_mps = fastest_mps.max(run.car(0).speed_mps);
        }
        was_told |= run.race.prompt(venue, 0) == Some(Prompt::Limit { road: roads.pit, limit_mps });
        let aim = venue.world.network().road(roads.pit).unwrap().frame_at(run.car(0).road.unwrap().distance_m + 12.0);
        let (pose, gap) = (run.car(0).pose, aim.position - run.car(0).pose.position);
        let aside = chicane_world::maths::forward(pose.heading_rad).perp_dot(glam::DVec2::new(gap.x, gap.z));
        run.step(Some(Input::new(1.0, 0.0, aside / 2.0)));
    }
    assert!((fastest_mps - limit_mps).abs() < 1e-6 && was_told, "{fastest_mps}");
    assert_eq!(run.count(EventKind::PitStop(roads.pit)), 0);
    run.hold(Input::new(1.0, 0.0, 0.0), 30);
    assert!(run.car(0).speed_mps > limit_mps + 3.0);
}

#[test]
fn each_car_stands_in_its_own_box_for_the_stop_time() {
    let (venue, roads) = &*CIRCUIT;
    let boxes = venue.world.pit_boxes(roads.pit);
    let mut run = run_via(venue, &bots(4, Driver::Ace, 2), &[roads.pit]);
    let mut ticks = [0_u32; 4];
    while run.count(EventKind::PitStop(roads.pit)) < 4 {
        run.step(None);
        for racer in (0..4).filter(|racer| matches!(run.race.prompt(venue, *racer), Some(Prompt::Stopped { .. }))) {
            let gap_m = run.car(racer).pose.position.distance(boxes[racer].pose.position);
            assert!(gap_m < 1.0 && run.car(racer).speed_mps < 2.0, "{gap_m}");
            ticks[racer] += 1;
        }
    }
    assert!(ticks.iter().all(|ticks| (f64::from(*ticks) * TICK_S - 3.0).abs() < 0.02), "{ticks:?}");
}

#[test]
fn a_visit_missed_or_one_too_many_costs_a_penalty_after_a_warning() {
    let (ruled, roads) = &*WITH_RULES;
    let mut run = Run::new(ruled, &bots(1, Driver::Ace, 2));
    let mut prompts = Vec::new();
    for input in controls_of(run_via(&CIRCUIT.0, &bots(1, Driver::Ace, 2), &[roads.cut])) {
        run.step(Some(input));
        prompts.extend(run.race.prompt(ruled, 0));
    }
    for road in [roads.pit, roads.cut, roads.joker] {
        assert_eq!(run.count(EventKind::Penalty(road)), 1);
    }
    let costs_s = ruled.track.as_ref().unwrap().side_lines().iter().map(|side| side.cost_s().abs());
    let (row, laps) = (&run.race.standings()[0], run.car(0).laps);
    assert!((row.penalty_s - 3.0 * PENALTY_S - costs_s.sum::<f64>()).abs() < 1e-6);
    assert!((row.time_s.unwrap() - row.penalty_s - laps[0].time_s - laps[1].time_s).abs() < 1e-6);

    assert!(prompts.contains(&Prompt::Spent { road: roads.cut }));
    let mut chances = Vec::new();
    for prompt in prompts {
        match prompt {
            Prompt::Take { road, side: Side::Left, last_chance, .. } if road == roads.joker => {
                chances.push(last_chance)
            }
            _ => {}
        }
    }
    chances.dedup();
    assert_eq!(chances, [false, true]);
}

#[test]
fn a_penalty_puts_the_first_car_home_behind_those_that_kept_the_rules() {
    let (ruled, roads) = &*WITH_RULES;
    let mut run = Run::new(ruled, &bots(2, Driver::Ace, 2));
    // Each tick's controls come from a bot, but one that never plans a side road.
    while !run.race.is_over() {
        let mut trial = run.race.clone();
        trial.step(ruled, None, &mut Vec::new());
        run.step(Some(trial.racers(ruled)[0].input));
    }
    let home = run.events.iter().filter(|event| event.kind == EventKind::Finish).map(|event| event.racer);
    assert_eq!(home.collect::<Vec<_>>(), [0, 1]);
    assert_eq!(run.count(EventKind::Penalty(roads.pit)), 1);
    assert_eq!(run.race.standings().iter().map(|row| row.racer).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_bot_that_merges_gives_way_to_a_car_on_the_road_that_it_joins() {
    let (venue, roads) = &*WITH_RULES;
    let mut setup = bots(8, Driver::Ace, 6);
    for (index, entrant) in setup.entrants.iter_mut().enumerate() {
        entrant.skill = 1.0 - index as f64 / 8.0;
    }
    let mut run = Run::new(venue, &setup);
    // For each car, the last tick at which it was on the pit lane or the joker.
    let (mut aside_at, mut meetings) = ([0; 8], 0);
    while !run.race.is_over() {
        run.events.clear();
        run.step(None);
        let (cars, tick) = (run.cars(), run.race.tick());
        for racer in (0..8).filter(|racer| [roads.pit, roads.joker].contains(&cars[*racer].road.unwrap().road)) {
            aside_at[racer] = tick;
        }
        let since_s = |racer: usize| (tick - aside_at[racer]) as f64 * TICK_S;
        for merging in (0..8).filter(|racer| aside_at[*racer] > 0 && (TICK_S / 2.0..1.5).contains(&since_s(*racer))) {
            for other in (0..8).filter(|other| since_s(*other) > 5.0) {
                let gap_m = cars[merging].pose.position.distance(cars[other].pose.position);
                meetings += u32::from(gap_m < 60.0);
                assert!(
                    gap_m > 2.5 || cars[merging].contact != Some(Contact::Car),
                    "at {}",
                    cars[merging].pose.position
                );
            }
        }
    }
    assert!(meetings > 0);
}

#[test]
fn a_layout_in_reverse_keeps_its_rules_and_reports_the_roads_as_they_were_drawn() {
    let (mut level, roads) = circuit();
    level.set_detail(&details::LEAST_VISITS, roads.pit, 1);
    let main = level.roads[0].id;
    let venue = venue(in_layout(level, |layout| {
        (layout.via, layout.open, layout.reverse) = (vec![roads.cut], vec![roads.pit], true);
    }));
    let refusal = Race::start_via(&venue, &Setup::default(), &[roads.joker]).unwrap_err();
    assert_eq!(refusal.0, "A race can't take Side road 3: it is closed in the layout \"Other\".");
    for driver in BOTH {
        let mut run = run_via(&venue, &bots(1, driver, 3), &[roads.cut]);
        let mut seen = Vec::new();
        while !run.race.is_over() {
            run.step(None);
            let car = run.car(0);
            let frame = venue.world.network().built().frame_at(car.road.unwrap()).unwrap();
            assert!(frame.position.distance(car.pose.position) < 15.0, "{:?}", car.road);
            seen.push(road_of(&run, 0));
        }
        assert!([main, roads.cut, roads.pit].iter().all(|road| seen.contains(road)));
        assert_eq!((run.count(EventKind::PitStop(roads.pit)), resets(&run), run.car(0).laps.len()), (1, 0, 3));
    }
}

#[test]
fn a_stage_can_be_finished_by_a_branch_with_a_finish_of_its_own() {
    let mut level = level_through([0.0, 200.0, 400.0, 600.0].map(|x_m| [x_m, 0.0, 0.0]), false);
    let from = on_main(&level, 250.0);
    let branch = add_side_road(&mut level, from, &[[330.0, 30.0], [450.0, 110.0]], None);
    let venue = venue(level);
    for driver in BOTH {
        let run = run_via(&venue, &bots(1, driver, 1), &[branch]).finish();
        assert!(run.car(0).finished && road_of(&run, 0) == branch);
        assert_eq!((run.count(EventKind::Visit(branch)), resets(&run)), (1, 0));
    }
}

#[test]
fn a_road_that_bots_cannot_take_is_named_with_the_cause() {
    let (level, roads) = circuit();
    let mut level = with_wall(level, &[(370.0, 60.0), (400.0, 60.0)], 2.0);
    let anchor = world_of(&level).network().anchor_at(on_main(&level, 1100.0)).unwrap();
    let mut ids = ids_for(&level);
    level.add(Object::new(Kind::Checkpoint(Checkpoint::default()), Place::by_road(anchor, 0.0)), &mut ids);
    level.set_detail(&details::ROLE, roads.pit, Role::Scenery);
    let venue = venue(level);
    let expected = [(roads.cut, Undrivable::NoRoute), (roads.joker, Undrivable::MissesCheckpoint)];
    assert_eq!(venue.track.as_ref().unwrap().undrivable(), expected);
    let refusal = |road| Game::start_via(Mode::Race, &venue, &Setup::default(), &[road]).unwrap_err().0;
    assert_eq!(refusal(roads.joker), "A race can't take Side road 3: it misses a checkpoint.");
    assert_eq!(refusal(roads.pit), "A race can't take Pit lane: it is scenery, or doesn't lead back to the lap.");
    assert!(refusal(ids.fresh()).ends_with("the level has no such road."));
    assert_eq!(resets(&Run::new(&venue, &bots(1, Driver::Ace, 1)).finish()), 0);
}

#[test]
fn a_race_over_side_roads_rewinds_and_replays_exactly_even_from_a_pit_box() {
    let (venue, roads) = &*WITH_RULES;
    let mut recording = Recording::start_via(Mode::Race, venue, &bots(2, Driver::Ace, 2), &[roads.pit]).unwrap();
    let mut in_box = None;
    while !recording.game().is_over() {
        recording.step(None);
        if matches!(recording.game().as_race().unwrap().prompt(venue, 0), Some(Prompt::Stopped { .. })) {
            in_box.get_or_insert((recording.tick(), recording.checksum()));
        }
    }
    let replay = recording.to_replay();
    assert_eq!(Script::of(&replay).unwrap().via(), [roads.pit]);
    assert_eq!(Recording::of_replay(&replay, venue, &Cancel::default()).unwrap().checksum(), recording.checksum());

    let (tick, checksum) = in_box.unwrap();
    recording.seek(tick);
    assert_eq!(recording.checksum(), checksum);
    let mut carried_on = recording.carried_over(venue).unwrap();
    for _ in 0..600 {
        carried_on.step(None);
    }
    let again = Recording::of_replay(&carried_on.to_replay(), venue, &Cancel::default()).unwrap();
    assert_eq!(again.game().as_race().unwrap().visits(venue, 0)[0].stops, 1);
}

#[test]
fn an_edit_leaves_a_car_on_its_side_road_and_deleting_that_road_does_not_stop_the_race() {
    let ((before, roads), (after, _)) = (&*CIRCUIT, &*WITH_RULES);
    let mut run = run_via(before, &bots(1, Driver::Ace, 2), &[roads.cut]);
    drive_to(&mut run, roads.cut, 100.0);
    let mut edited = Run { venue: after, race: run.race.clone(), events: Vec::new() };
    edited.race.adapt(before, after).unwrap();
    assert_eq!(road_of(&edited, 0), roads.cut);
    let edited = edited.finish();
    assert_eq!((edited.count(EventKind::Visit(roads.cut)), resets(&edited)), (2, 0));

    let plain = venue(stadium_with_bends_of(60.0));
    run.race.adapt(before, &plain).unwrap();
    assert!(Run { venue: &plain, ..run }.finish().car(0).finished);
}

#[test]
fn a_stored_bake_gives_the_same_race_with_its_side_lines_or_without() {
    let (venue, _) = &*WITH_RULES;
    let (world, baked) = (&venue.world, venue.track.as_ref().unwrap().baked());
    let without = postcard::from_bytes(&postcard::to_stdvec(&baked).unwrap()).unwrap();
    let race_on = |venue: &Venue| Run::new(venue, &bots(2, Driver::Ace, 2)).finish().race;
    for baked in [baked, without] {
        let track = Track::from_baked(world, baked).unwrap();
        assert!(race_on(&Venue { world: world.clone(), track: Some(track) }) == race_on(venue));
    }
}

fn assert_every_way_is_driven(level: Level, seed: u64) {
    let venue = venue(level);
    assert_eq!(venue.track.as_ref().unwrap().undrivable(), [], "seed {seed}");
    for (road, _) in venue.world.network().side_ways() {
        for driver in BOTH {
            let run = run_via(&venue, &bots(1, driver, 3), &[road]).finish();
            // A road that leaves right by the lap line may be begun only twice in three laps.
            let (visits, is_clean) = (run.count(EventKind::Visit(road)), run.car(0).finished && resets(&run) == 0);
            assert!(
                is_clean && visits >= 2,
                "seed {seed}, {road}, {driver:?}: {visits} visits, {} resets",
                resets(&run)
            );
        }
    }
    let run = Run::new(&venue, &bots(8, Driver::Ace, 2)).finish();
    assert!(run.cars().iter().all(|car| car.finished) && resets(&run) == 0, "seed {seed}");
}

/// Set `CHICANE_NETWORKS` for a longer run, and `CHICANE_RANDOM_SEED` for another.
#[test]
fn both_bots_drive_every_way_of_any_network() {
    let figure = |name: &str, usual: u64| std::env::var(name).map_or(usual, |figure| figure.parse().unwrap());
    let first = figure("CHICANE_RANDOM_SEED", 0);
    for seed in first..first + figure("CHICANE_NETWORKS", 4) {
        assert_every_way_is_driven(random_network(seed), seed);
    }
}

#[test]
fn the_learner_turns_in_early_for_a_gap_beyond_a_third_road() {
    assert_every_way_is_driven(random_network(36), 36);
}

#[test]
fn a_road_whose_last_stretch_lies_on_a_third_counts_as_visited() {
    assert_every_way_is_driven(random_network(59), 59);
}
