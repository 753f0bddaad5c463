//! Racing, and working with the bots.

use chicane::testing::bots::Bots;
use chicane_formats::{BotOffset, Id, IdSource, Kind, Level, Mode, RoadPlan, SplinePoint};
use chicane_game::RacerReport;
use chicane_game::race::Race;
use chicane_world::maths::on_map;
use egui::Key;
use glam::DVec2;

use crate::driver::User;

/// Two straights, with a hairpin at each end that a learner won't make at first.
pub fn hairpins() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Hairpins", Mode::Race, &mut ids);
    let half = [
        (0.0, 0.0),
        (60.0, 0.0),
        (120.0, 0.0),
        (150.0, 0.0),
        (160.0, 4.0),
        (164.0, 14.0),
        (160.0, 24.0),
        (150.0, 28.0),
        (120.0, 28.0),
        (60.0, 28.0),
    ];
    let places = half.into_iter().chain(half.map(|(x_m, z_m)| (-x_m, 28.0 - z_m)));
    let points = places.map(|(x_m, z_m)| SplinePoint {
        id: ids.fresh(),
        x_m,
        z_m,
        left_m: 6.0,
        right_m: 6.0,
        ..SplinePoint::default()
    });
    let points = points.collect();
    let mut road = RoadPlan::from_points(ids.fresh(), points, true);
    (road.style.left_barrier, road.style.right_barrier) = (true, true);
    level.roads = vec![road];
    level
}

fn race(user: &User) -> &Race {
    user.editor().cx.player.recording().unwrap().game().as_race().unwrap()
}

fn car(user: &User, index: usize) -> RacerReport<'_> {
    let recording = user.editor().cx.player.recording().unwrap();
    recording.game().racers(recording.venue()).remove(index)
}

/// Plays the preview on without drawing, and leaves it paused.
pub fn skip_until(user: &mut User, done: impl Fn(&User) -> bool) {
    for _ in 0..20_000 {
        if done(user) {
            user.editor_mut().cx.player.session_mut().unwrap().paused = true;
            return user.frames(2);
        }
        user.editor_mut().cx.player.play_tick();
    }
    panic!("it never happened");
}

fn offsets(user: &User) -> Vec<(Id, BotOffset)> {
    let level = user.level();
    level
        .objects
        .iter()
        .filter_map(|object| if let Kind::BotOffset(offset) = object.kind { Some((object.id, offset)) } else { None })
        .collect()
}

fn node(user: &User, index: usize) -> DVec2 {
    on_map(user.editor().cx.derived.course().unwrap().route.nodes[index].position)
}

fn zoom_in(user: &mut User, centre: DVec2) {
    user.editor_mut().act(|cx| cx.request(chicane_core::Request::LookAt { centre, points_per_m: 6.5 }));
    user.frames(2);
}

#[test]
fn training_is_kept_in_one_undoable_edit_and_its_offsets_stop_the_hits() {
    let mut user = User::with_pictures().editing(hairpins());
    user.settle();
    user.key(Key::X);
    user.click("Train the learner");
    user.settle();
    let laps = user.editor().subject::<Bots>().trainer.laps.clone();
    assert!(laps.len() == 10 && laps[0].wall_hits > laps[9].wall_hits && offsets(&user).is_empty(), "{laps:?}");

    user.click("Keep what was learnt");
    user.settle();
    assert!(!offsets(&user).is_empty());
    zoom_in(&mut user, DVec2::new(150.0, 20.0));
    user.picture("bots-training");
    user.undo();
    assert!(offsets(&user).is_empty());
    user.command("Redo");
    user.settle();

    user.command("Train the learner");
    user.settle();
    assert!(user.editor().subject::<Bots>().trainer.laps[0].wall_hits < laps[0].wall_hits);
}

#[test]
fn an_offset_is_dragged_typed_locked_marked_stale_and_cleared() {
    let mut user = User::new().editing(hairpins());
    user.settle();
    user.key(Key::X);
    user.editor_mut().cx.frame([DVec2::new(20.0, -20.0), DVec2::new(120.0, 20.0)]);
    user.frames(30);
    for index in [8, 12] {
        let from = node(&user, index);
        user.drag(user.on_map(from), user.on_map(from + DVec2::new(0.0, 4.0)));
        user.settle();
    }
    assert!(offsets(&user).len() == 2 && offsets(&user).iter().all(|(_, offset)| (offset.right_m - 4.0).abs() < 0.3));

    user.click_at(user.on_map(node(&user, 8)));
    user.set("Speed cap", "90");
    user.click("Locked");
    user.settle();
    user.click("Clear unlocked offsets");
    let [(_, kept)] = offsets(&user)[..] else { panic!("{:?}", offsets(&user)) };
    assert!(kept.locked && kept.speed_cap_mps == 25.0);

    assert!(!user.sees("It is still right"));
    user.editor_mut().cx.document.edit("Move a point", |edit| edit.level.roads[0].points_mut().unwrap()[1].z_m -= 5.0);
    user.settle();
    user.click("It is still right");
    user.settle();
    assert!(!user.sees("It is still right") && offsets(&user)[0].1.road_key != kept.road_key);
}

#[test]
fn clicking_a_car_shows_what_its_bot_thinks() {
    let mut user = User::with_pictures().editing(hairpins());
    user.settle();
    user.key(Key::C);
    let learner = (0..8).find(|index| car(&user, *index).driver == "learner").unwrap();
    let sees_a_wall = |user: &User| {
        let thought = race(user).thought(user.editor().cx.player.recording().unwrap().venue(), learner).unwrap();
        car(user, learner).pose.position.x > 146.0 && thought.ray.is_some_and(|ray| ray.hit.is_some())
    };
    skip_until(&mut user, sees_a_wall);
    let map = on_map(car(&user, learner).pose.position);
    zoom_in(&mut user, map + DVec2::new(18.0, 16.0));
    user.click_at(user.on_map(map));
    user.settle();
    assert_eq!(user.editor().cx.player.session().unwrap().focus, learner);
    assert!(user.sees(&format!("{}'s speed", car(&user, learner).name)) && user.sees("Brake"));
    user.picture("bots-thinking");

    user.click("Map follows");
    skip_until(&mut user, |user| car(user, learner).pose.position.z > 20.0);
    assert!(user.editor().cx.map_view.centre.distance(on_map(car(&user, learner).pose.position)) < 1.0);
}

#[test]
fn a_bot_takes_the_wheel_hands_it_back_and_the_race_ends_in_results() {
    let mut level = hairpins();
    level.settings_mut().race.laps = 1;
    let mut user = User::with_pictures().editing(level);
    user.settle();
    user.key(Key::F5);
    skip_until(&mut user, |user| race(user).countdown_s().unwrap() < 1.5);
    assert_eq!((car(&user, 0).driver, car(&user, 0).position), ("player", 8));
    user.picture("race-countdown");

    user.key(Key::Escape);
    skip_until(&mut user, |user| car(user, 0).speed_mps > 30.0);
    assert_eq!(car(&user, 0).driver, "ace");
    user.key(Key::F4);
    skip_until(&mut user, |user| car(user, 0).driver == "player");
    assert!(car(&user, 0).speed_mps > 25.0);

    user.key(Key::Escape);
    skip_until(&mut user, |user| user.editor().cx.player.recording().unwrap().game().is_over());
    assert_eq!(race(&user).team_scores().iter().map(|team| team.points).sum::<u32>(), 36);
    user.picture("race-results");
}

#[test]
fn an_arena_with_no_road_is_raced_in_the_preview_and_gets_a_verdict() {
    use chicane_formats::{Checkpoint, Object, Place, Platform, StartGrid};

    let mut ids = IdSource::seeded(3);
    let mut level = Level::new("Arena", Mode::Race, &mut ids);
    level.settings_mut().terrain.hill_height_m = 0.0;
    let checkpoint = |order| Kind::Checkpoint(Checkpoint { order, width_m: 20.0, ..Checkpoint::default() });
    for (kind, x_m, z_m, yaw_deg) in [
        (Kind::Platform(Platform { length_m: 160.0, width_m: 160.0, height_m: 0.1 }), 0.0, 0.0, 0.0),
        (Kind::StartGrid(StartGrid::default()), -40.0, 0.0, 0.0),
        (checkpoint(1), 40.0, 0.0, 180.0),
    ] {
        level.add(Object { yaw_deg, ..Object::new(kind, Place::Free { x_m, z_m }) }, &mut ids);
    }
    let mut user = User::new().editing(level);
    user.settle();
    assert!(user.sees("Verdict: Lap"));
    user.until(|user| on_map(car(user, 0).pose.position).distance(DVec2::new(40.0, 0.0)) < 20.0);
}

#[test]
fn a_training_result_is_not_dropped_unasked_when_another_level_opens() {
    let mut user = User::new().editing(hairpins());
    user.settle();
    user.command("Train the learner");
    user.settle();
    user.command("New arcade level");
    assert!(user.sees("has a training result"));
    user.click("Keep it");
    user.click("Save");
    user.give_path(&user.file("trained"));
    assert_eq!(user.level().mode, Mode::Arcade);
    let saved = Level::load(&user.file("trained.level.ron")).unwrap();
    assert!(saved.objects.iter().any(|object| matches!(object.kind, Kind::BotOffset(_))));
}
