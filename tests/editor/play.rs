//! `chicane play`.

use std::path::Path;
use std::time::{Duration, Instant};

use chicane_formats::pack::PackSource;
use chicane_formats::replay::Replay;
use chicane_formats::{IdSource, Level, Mode, RoadPlan, Section};
use chicane_pipeline::export::{Watch, export};
use chicane_pipeline::results::Store;
use chicane_pipeline::{Playlist, templates};
use chicane_play::{Options, PlayApp};
use chicane_player::Wheel;
use chicane_world::Cancel;
use eframe::App;
use egui::{Event, Key};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

struct Tester {
    harness: Harness<'static, PlayApp>,
    folder: TempDir,
}

impl Tester {
    /// Plays `levels` from a built pack, whose sources are gone.
    fn playing(levels: &[Level], pictures: bool) -> Self {
        Self::start(levels, pictures, false)
    }

    fn start(levels: &[Level], pictures: bool, is_build: bool) -> Self {
        let (sources, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let names = levels.iter().map(|level| format!("{}.level.ron", level.name));
        let source = PackSource { title: "Grand tour".into(), levels: names.collect() };
        levels.iter().zip(&source.levels).for_each(|(level, name)| level.save(&sources.path().join(name)).unwrap());
        let (playlist, pack) =
            (Playlist::from_source(&source, &sources.path().join("a.pack.ron")), folder.path().join("a.chpack"));
        export(&playlist.unwrap(), &pack, Watch { cancel: &Cancel::default(), level_done: &|| () }).unwrap();

        let [home, replays] = ["home", "replays"].map(|name| folder.path().join(name));
        let mut options = match is_build {
            true => Options::new(std::sync::Arc::new(chicane_formats::pack::Pack::open(&pack).unwrap()), home, replays),
            false => chicane::play::options(Playlist::open(&pack).unwrap(), home, replays),
        };
        options.player_name = Some("Ada".into());
        options.keeps_every_run = is_build;
        let builder = Harness::builder().with_size([960.0, 540.0]).with_step_dt(0.1);
        let harness = if pictures { builder.wgpu() } else { builder }
            .build_eframe(|window| PlayApp::new(&window.egui_ctx, window.wgpu_render_state.as_ref(), options));
        let mut tester = Self { harness, folder };
        tester.until(|_| true);
        tester
    }

    /// Runs frames until `done`, with nothing loading. The limit only turns a hang into a failure.
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.harness.run_steps(2);
        while self.harness.state().is_busy() || !done(self) {
            assert!(started.elapsed() < Duration::from_secs(240), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.until(|_| true);
    }

    fn click(&mut self, name: &str) {
        self.harness.get_by_label(name).click();
        self.until(|_| true);
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The level on screen, who drives it, and how far the run has got.
    fn run(&self) -> (String, Wheel, u64) {
        let session = self.harness.state().player.session().unwrap();
        (session.venue().world.level.name.clone(), session.wheel, session.tick())
    }

    fn picture(&mut self, name: &str) {
        if let Some(folder) = std::env::var_os("CHICANE_PICTURES") {
            self.harness.render().unwrap().save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
    }
}

fn stage(name: &str) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new(name, Mode::Arcade, &mut ids);
    level.roads =
        vec![RoadPlan::from_sections(ids.fresh(), vec![Section { id: ids.fresh(), hold: 80, ..Section::default() }])];
    (level.settings_mut().stage.ends_at_goal, level.settings_mut().traffic.cars) = (true, 0);
    level
}

#[test]
fn each_game_is_chosen_from_the_menu_played_and_paused() {
    let games = [(Mode::Arcade, "Coast"), (Mode::Race, "Ring"), (Mode::Balloon, "Sky")];
    let mut tester =
        Tester::playing(&games.map(|(mode, name)| templates::level(mode, name, &mut IdSource::seeded(1))), true);
    tester.picture("play-menu");
    for (_, name) in games {
        assert_eq!((tester.run().0.as_str(), tester.run().1), (name, Wheel::Bot));
        tester.press(Key::Enter);
        assert_eq!((tester.run().0.as_str(), tester.run().1), (name, Wheel::Person));
        tester.press(Key::Escape);
        let paused = tester.run();
        tester.harness.run_steps(3);
        assert_eq!(tester.run(), paused);
        tester.picture(&format!("play-{name}"));
        tester.press(Key::Escape);
        assert!(tester.run().2 > paused.2);
        tester.press(Key::Escape);
        tester.click("Choose a level");
        tester.press(Key::ArrowDown);
    }
}

#[test]
fn stages_follow_one_another_and_the_last_shows_its_result() {
    let mut tester = Tester::playing(&[stage("First"), stage("Second")], false);
    tester.click("First");
    tester.harness.key_down(Key::ArrowUp);
    tester.until(|tester| tester.run().0 == "Second");
    tester.until(|tester| tester.sees("Finished in"));
    assert!(!tester.sees("Next level"));
    let ended = tester.run().2;
    // The throttle is still held, and its repeats leave the menu where it is.
    tester.harness.key_down(Key::ArrowUp);
    tester.press(Key::ArrowDown);
    tester.press(Key::Enter);
    assert!(tester.run().1 == Wheel::Spectator && tester.run().2 < ended);
    tester.harness.state_mut().on_exit();
    assert_eq!(Store::open(&tester.folder.path().join("home")).unwrap().runs(None).unwrap().len(), 2);
}

#[test]
fn a_note_is_saved_at_once_in_a_replay_that_needs_no_pack() {
    let mut tester = Tester::playing(&[stage("Only")], false);
    tester.harness.key_down(Key::ArrowUp);
    tester.until(|tester| tester.run().2 > 30);
    tester.press(Key::T);
    tester.harness.event(Event::Text("Too dark here".into()));
    tester.press(Key::Enter);
    assert!(tester.sees("Paused"));
    let replay = Replay::load(&tester.folder.path().join("replays/only-1.chreplay")).unwrap();
    let note = &replay.heading.notes[0];
    assert_eq!((note.text.as_str(), note.author.as_str(), note.tick), ("Too dark here", "Ada", tester.run().2));
    assert_eq!(replay.level.name, "Only");
}

#[test]
fn closing_in_mid_drive_keeps_the_laps_so_far_and_a_note_that_is_half_typed() {
    let mut level = stage("Only");
    level.settings_mut().stage.ends_at_goal = false;
    let mut tester = Tester::playing(&[level], false);
    tester.harness.key_down(Key::ArrowUp);
    tester.until(|tester| {
        let run = tester.harness.state().player.session().unwrap().recording().unwrap();
        !run.game().racers(run.venue())[0].laps.is_empty()
    });
    tester.press(Key::T);
    tester.harness.event(Event::Text("The bend is".into()));
    tester.harness.run_steps(2);
    tester.harness.state_mut().on_exit();

    let runs = Store::open(&tester.folder.path().join("home")).unwrap().runs(None).unwrap();
    assert!(matches!(&runs[..], [run] if run.player == "Ada"));
    let replay = Replay::load(&tester.folder.path().join("replays/only-1.chreplay")).unwrap();
    assert_eq!(replay.heading.notes[0].text, "The bend is");
}

#[test]
fn a_builds_runs_and_notes_come_back_into_the_editor_once() {
    let level = templates::level(Mode::Race, "Ring", &mut IdSource::seeded(1));
    let mut tester = Tester::start(std::slice::from_ref(&level), false, true);
    tester.harness.key_down(Key::ArrowUp);
    tester.until(|tester| tester.run().2 > 900);
    tester.harness.key_up(Key::ArrowUp);
    tester.press(Key::Escape);
    tester.click("Play again");
    tester.until(|tester| tester.run().2 > 60);
    tester.press(Key::T);
    tester.harness.run_steps(3);
    tester.harness.event(Event::Text("Too bumpy".into()));
    tester.press(Key::Enter);
    tester.harness.state_mut().on_exit();
    let replays = tester.folder.path().join("replays");
    std::fs::create_dir(replays.join("sent again")).unwrap();
    std::fs::copy(replays.join("ring-2.chreplay"), replays.join("sent again/a.chreplay")).unwrap();

    let mut user = crate::driver::User::with_pictures().editing(level);
    for _ in 0..2 {
        user.editor_mut().act(|cx| cx.open_file(&replays));
        user.settle();
        assert!(user.sees("2 runs on this level, with 1 note. 1 duplicate ignored."));
        let notes: Vec<_> =
            user.editor().cx.notebook.notes().map(|note| (note.text.as_str(), note.author.as_str())).collect();
        assert_eq!(notes, [("Too bumpy", "Ada")]);
    }
    user.picture("testers");
}
