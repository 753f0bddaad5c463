//! The Problems pane lists all that `chicane check` does.

use chicane_formats::{BotOffset, IdSource, Kind, Level, Mode, Object, Place, RoadPlan, SplinePoint, Wall};
use chicane_game::Venue;
use chicane_game::race::offsets;
use chicane_pipeline::checks::check_source;
use chicane_pipeline::{LevelSource, catalog_for};
use chicane_world::{Cancel, World};

use crate::driver::User;

fn walled_straight() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Straight", Mode::Race, &mut ids);
    let points =
        [0.0, -150.0, -300.0, -450.0].map(|z_m| SplinePoint { id: ids.fresh(), z_m, ..SplinePoint::default() });
    let mut road = RoadPlan::from_points(ids.fresh(), points.into(), false);
    (road.style.left_barrier, road.style.right_barrier) = (true, true);
    level.roads.push(road);
    level.settings_mut().traffic.cars = 0;
    level
}

fn blocked() -> Level {
    let mut level = walled_straight();
    let wall = Kind::Wall(Wall { points: vec![(-50.0, 0.0), (50.0, 0.0)], ..Wall::default() });
    level.add(Object::new(wall, Place::Free { x_m: 0.0, z_m: -200.0 }), &mut IdSource::seeded(2));
    level
}

/// Offsets steer the learner alone, and these hold it against a barrier.
fn leading_the_learner_astray() -> Level {
    let mut level = walled_straight();
    let venue = Venue::for_race(World::build(level.clone(), catalog_for(&level, None)));
    let track = venue.track.as_deref().unwrap();
    let nodes = track.route().points().iter().enumerate().filter(|(_, point)| point.z < -200.0);
    let learnt = nodes.map(|(node, _)| (node, BotOffset { right_m: 50.0, ..BotOffset::default() })).collect();
    offsets::keep(&mut level, &learnt, &venue.world, track, &mut IdSource::seeded(2));
    level
}

#[test]
fn the_pane_lists_what_the_slow_checks_find() {
    for (level, bot) in [(blocked(), "The ace bot"), (leading_the_learner_astray(), "The learner bot")] {
        let mut user = User::new().editing(level);
        user.click("Problems tab");
        user.settle();
        let source = LevelSource::Open { world: user.editor().cx.world().clone(), file: None };
        let findings = check_source(&source, &Cancel::default()).findings;
        let mut checked: Vec<&str> = findings.iter().map(|finding| finding.message.as_str()).collect();
        let mut listed: Vec<&str> =
            user.editor().cx.derived.problems().map(|problem| problem.message.as_str()).collect();
        checked.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, checked);
        assert!(user.sees(bot), "{listed:?}");
    }
}
