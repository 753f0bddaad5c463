//! Offsets stored in a level.

use chicane_formats::{BotOffset, IdSource, Kind, Level};
use chicane_game::race::offsets::{self, Placed};
use chicane_game::race::{Offsets, train};
use chicane_game::{Driver, Venue};
use chicane_world::Cancel;

use crate::levels::*;
use crate::run::{Run, bots};

fn keeping(venue: &Venue, learnt: &Offsets) -> Level {
    let mut level = Level::clone(&venue.world.level);
    offsets::keep(&mut level, learnt, &venue.world, venue.track.as_ref().unwrap(), &mut IdSource::seeded(9));
    level
}

fn placed(venue: &Venue) -> Vec<Placed> {
    offsets::placed(&venue.world, venue.track.as_ref().unwrap())
}

#[test]
fn an_offset_moves_the_learner_and_a_cap_slows_it() {
    let plain = venue(stadium());
    let passing = |offset: BotOffset| {
        let venue = venue(keeping(&plain, &(30..50).map(|node| (node, offset)).collect()));
        let mut run = Run::new(&venue, &bots(1, Driver::Learner, 1));
        run.drive_past(290.0, |_| {});
        (run.car(0).pose.position.z, run.car(0).speed_mps)
    };
    let (usual_m, usual_mps) = passing(BotOffset::default());
    assert!(passing(BotOffset { right_m: -4.0, ..BotOffset::default() }).0 < usual_m - 1.5);
    assert!(usual_mps > 50.0 && passing(BotOffset { speed_cap_mps: 20.0, ..BotOffset::default() }).1 < 20.5);
}

#[test]
fn an_edit_leaves_offsets_in_their_places_and_marks_only_the_nearby_ones_stale() {
    let offset = BotOffset { right_m: 1.0, ..BotOffset::default() };
    let before = venue(keeping(&venue(stadium()), &[(12, offset), (55, offset)].into()));
    assert!(placed(&before).iter().map(|placed| (placed.node, placed.stale)).eq([(12, false), (55, false)]));

    let mut level = Level::clone(&before.world.level);
    level.roads[0].points_mut().unwrap()[4].z_m -= 20.0;
    let after = venue(level);
    let (near, far) = (placed(&after)[0], placed(&after)[1]);
    assert!(near.stale && !far.stale);
    let node_of = |venue: &Venue, node: usize| venue.track.as_ref().unwrap().route().points()[node];
    assert!(node_of(&after, far.node).distance(node_of(&before, 55)) < 5.0);
}

#[test]
fn training_leaves_a_locked_offset_as_it_is() {
    let hairpins = stadium_with_bends_of(10.0);
    let plain = venue(hairpins.clone());
    let learnt = train(&plain, 2, &Cancel::default(), |_| {}).unwrap().offsets;
    let node = *learnt.keys().nth(learnt.len() / 2).expect("the learner hits a wall");
    let locked = BotOffset { right_m: 0.25, locked: true, ..BotOffset::default() };
    let mut level = hairpins;
    let object = offsets::object_on(node, locked, &plain.world, plain.track.as_ref().unwrap()).unwrap();
    let id = level.add(object.clone(), &mut IdSource::seeded(4));

    let venue = venue(level);
    let learnt = train(&venue, 2, &Cancel::default(), |_| {}).unwrap().offsets;
    assert_eq!(Kind::BotOffset(learnt[&node]), object.kind);
    let level = keeping(&venue, &learnt);
    assert!(level.objects.len() > 1 && level.objects.get(id).unwrap().kind == object.kind);
}
