//! Recording, rewinding and replaying, in all three games.

use chicane_formats::replay::Replay;
use chicane_formats::{BotOffset, CustomAsset, IdSource, Level, Mode, Object, Place};
use chicane_game::race::offsets;
use chicane_game::replay::{PoseReel, Recording, ReplayError, Script, recorded_pose};
use chicane_game::{Driver, Input, Setup, Venue};
use chicane_pipeline::{LevelSource, replays, templates, venue_for};
use chicane_world::{Cancel, Random};
use serde_json::json;

use crate::levels::world_of;

const TICKS: u64 = 900;

fn starter(mode: Mode) -> Level {
    templates::level(mode, "Replayed", &mut IdSource::seeded(5))
}

fn start(level: &Level) -> Recording {
    let venue = venue_for(&world_of(level), level.mode, &Cancel::default()).unwrap();
    let mut setup = Setup { seed: 7, ..Setup::default() };
    if level.mode == Mode::Race {
        setup.entrants = vec![setup.entrants[0].clone(); 3];
    }
    Recording::start(level.mode, &venue, &setup).unwrap()
}

/// A clumsy driver, who now and then hands over to the bot.
fn input_at(tick: u64) -> Option<Input> {
    let mut random = Random::new(&[tick / 20]);
    (tick / 200).is_multiple_of(2).then(|| Input::new(random.between(0.7, 1.5), 0.0, random.between(-0.6, 0.6)))
}

fn play_to(recording: &mut Recording, last_tick: u64) {
    (recording.tick()..last_tick).for_each(|tick| recording.step(input_at(tick)));
}

fn played(level: &Level) -> Recording {
    let mut recording = start(level);
    play_to(&mut recording, TICKS);
    recording
}

fn through_a_file(recording: &Recording, file: Option<std::path::PathBuf>) -> Replay {
    let folder = tempfile::tempdir().unwrap();
    let (path, world) = (folder.path().join("run.chreplay"), recording.venue().world.clone());
    replays::bundle(recording, &LevelSource::Open { world, file }).save(&path).unwrap();
    Replay::load(&path).unwrap()
}

fn again(replay: &Replay) -> Result<Recording, ReplayError> {
    let venue = venue_for(&replays::world_of(replay), replay.heading.mode, &Cancel::default())?;
    Recording::of_replay(replay, &venue, &Cancel::default())
}

#[test]
fn a_saved_run_replays_to_the_same_checksum_at_every_tick() {
    for mode in Mode::ALL {
        let recording = played(&starter(mode));
        let replay = through_a_file(&recording, None);
        assert_eq!(replay.checksums.len() as u64, TICKS + 1);
        assert_eq!(again(&replay).unwrap().to_replay().checksums, recording.to_replay().checksums, "{mode:?}");
    }
}

#[test]
fn rewinding_and_playing_on_equals_playing_straight_through() {
    for mode in Mode::ALL {
        let straight = played(&starter(mode));
        let mut rewound = straight.clone();
        for tick in [0, 899, 61, 60, 433] {
            let mut so_far = Recording::start(mode, straight.venue(), straight.setup()).unwrap();
            play_to(&mut so_far, tick);
            rewound.seek(tick);
            assert_eq!((rewound.game().tick(), rewound.checksum()), (tick, so_far.checksum()), "{mode:?}");
        }
        (0..100).for_each(|_| rewound.step(Some(Input::new(1.0, 0.0, 1.0))));
        assert_eq!(*rewound.ticks().end(), 533);
        rewound.seek(400);
        play_to(&mut rewound, TICKS);
        assert!(rewound.to_replay() == straight.to_replay() && rewound.marks() == straight.marks(), "{mode:?}");
    }
}

#[test]
fn a_recording_that_began_at_an_edit_replays_and_is_not_comparable() {
    for mode in Mode::ALL {
        let mut level = starter(mode);
        let mut before = start(&level);
        (0..300).for_each(|_| before.step(None));
        assert!(before.is_comparable());
        level.settings_mut().handling.top_speed_mps = 40.0;
        let mut after = before.carried_over(start(&level).venue()).unwrap();
        assert_eq!(after.poses()[0][0].position, before.poses()[0][50].position);
        play_to(&mut after, 600);
        let replayed = again(&through_a_file(&after, None)).unwrap();
        assert_eq!((replayed.ticks(), replayed.is_comparable()), (300..=600, false), "{mode:?}");
    }
}

#[test]
fn a_replay_that_diverges_names_the_first_tick_that_differs() {
    let mut level = starter(Mode::Arcade);
    level.settings_mut().traffic.cars = 0;
    let mut recording = start(&level);
    (0..200).for_each(|tick| {
        recording.step(Some(if tick < 120 { Input::new(1.0, 0.0, 0.0) } else { Input::new(0.0, 1.0, 0.0) }))
    });
    let mut replay = recording.to_replay();
    replay.level.settings_mut().handling.braking_mps2 = 30.0;
    assert_eq!(again(&replay).err(), Some(ReplayError::Diverged(121)));
}

#[test]
fn a_replay_of_another_simulation_version_still_plays_its_poses() {
    let mut recording = played(&starter(Mode::Arcade));
    let mut replay = through_a_file(&recording, None);
    replay.heading.simulation_version += 1;
    assert!(matches!(again(&replay), Err(ReplayError::OtherVersion(_))));
    recording.seek(303);
    let shown = PoseReel::of(&replay).scene(&replays::world_of(&replay), 303.0).actors[0].pose.position;
    assert!(shown.distance(recording.game().racers(recording.venue())[0].pose.position) < 0.5);
}

#[test]
fn a_race_replays_the_same_when_its_bots_would_now_drive_otherwise() {
    let mut level = starter(Mode::Race);
    let venue = start(&level).venue().clone();
    let setup = Setup::with_bots(3, Driver::Learner);
    let drive = |venue: &Venue| {
        let mut recording = Recording::start(Mode::Race, venue, &setup).unwrap();
        for _ in 0..TICKS {
            recording.step(None);
        }
        recording
    };
    let recorded = drive(&venue);

    // Offsets change how a learner drives, and nothing else.
    let track = venue.track.as_deref().unwrap();
    let slow = BotOffset { speed_cap_mps: 8.0, ..BotOffset::default() };
    let caps = (0..track.route().points().len()).map(|node| (node, slow)).collect();
    offsets::keep(&mut level, &caps, &venue.world, track, &mut IdSource::seeded(3));
    let retrained = start(&level).venue().clone();
    assert!(drive(&retrained).poses() != recorded.poses());

    let mut replayed = Recording::of_replay(&recorded.to_replay(), &retrained, &Cancel::default()).unwrap();
    assert!(replayed.poses() == recorded.poses());
    replayed.seek(774);
    assert_eq!(recorded_pose(&replayed.game().racers(&retrained)[2]), recorded.poses()[2][129]);
}

#[test]
fn a_replay_carries_the_art_that_its_level_uses_and_no_other() {
    const SIGN: &str =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 2"><rect width="1" height="2"/></svg>"#;
    let (folder, mut level) = (tempfile::tempdir().unwrap(), starter(Mode::Arcade));
    for id in ["used", "unused"] {
        std::fs::write(folder.path().join(format!("{id}.svg")), SIGN).unwrap();
        level.assets.push(CustomAsset { id: id.into(), path: format!("{id}.svg"), ..CustomAsset::default() });
    }
    level.add(Object::prop("used", Place::Free { x_m: 50.0, z_m: 0.0 }), &mut IdSource::seeded(9));
    let replay = through_a_file(&start(&level), Some(folder.path().join("own.level.ron")));
    drop(folder);
    let catalog = replays::world_of(&replay).catalog.clone();
    assert_eq!(replay.assets.keys().collect::<Vec<_>>(), ["used.svg"]);
    assert!(catalog.failures().is_empty() && catalog.find("used").is_some());
}

#[test]
fn a_damaged_replay_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.chreplay");
    played(&starter(Mode::Arcade)).to_replay().save(&path).unwrap();
    let whole = std::fs::read(&path).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0xff;
    for bytes in [&whole[..whole.len() / 2], &flipped, b""] {
        std::fs::write(&path, bytes).unwrap();
        assert!(Replay::load(&path).unwrap_err().to_string().contains("run.chreplay: can't be opened as a replay"));
    }
}

#[test]
fn a_replay_with_no_racers_or_too_many_is_refused_by_their_count() {
    let mut replay = start(&starter(Mode::Arcade)).to_replay();
    for racers in [0, 1_000] {
        replay.poses = vec![Vec::new(); racers];
        let error = Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap_err();
        assert!(error.to_string().contains(&format!("it has {racers} racers")), "{error}");
    }
}

/// The script of a run that began at an edit, and the venue that it is played on.
fn script_under_way(mode: Mode) -> (Script, Venue) {
    let before = played(&starter(mode));
    let replay = before.carried_over(before.venue()).unwrap().to_replay();
    (Script::of(&replay).unwrap(), before.venue().clone())
}

#[test]
fn a_stored_state_with_a_wild_figure_or_index_is_refused() {
    let changes = [
        (Mode::Arcade, "Arcade/traffic/cars/0/asset", json!(9_999)),
        (Mode::Arcade, "Arcade/car/speed_mps", json!(1e300)),
        (Mode::Race, "Race/racers", json!([])),
        (Mode::Race, "Race/racers/1/team", json!(2)),
        (Mode::Race, "Race/racers/0/progress/place/index", json!(1 << 30)),
        (Mode::Race, "Race/blocks/0/holder", json!({ "Racer": 3 })),
        (Mode::Balloon, "Balloon/stream/side_m", json!(0.0)),
    ];
    for mode in Mode::ALL {
        let (script, venue) = script_under_way(mode);
        assert!(script.start(&venue).is_ok(), "{mode:?}");
        for (_, field, value) in changes.iter().filter(|change| change.0 == mode) {
            let mut fields = serde_json::to_value(&script).unwrap();
            *fields.pointer_mut(&format!("/start/{field}")).unwrap() = value.clone();
            assert!(serde_json::from_value::<Script>(fields).unwrap().start(&venue).is_err(), "{field}");
        }
    }
}
