//! A seeded stream of clicks, drags, keys and commands. `CHICANE_RANDOM_STEPS` and `CHICANE_RANDOM_SEED` vary it.

use std::collections::BTreeMap;

use chicane::shell::path_dialog::PathDialog;
use chicane_core::context::{Command, CommandKind};
use chicane_core::document::{Document, as_stored};
use chicane_formats::{Id, IdSource, Level, Mode, details};
use chicane_pipeline::{samples, templates};
use chicane_world::Network;
use chicane_world::network::RoadPlace;
use chicane_world::network::edit::add_side_road;
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use fastrand::Rng;

use crate::driver::User;

const NEW_LEVELS: [&str; 4] = ["file.new_arcade", "file.new_race", "file.new_balloon", "file.new_empty"];
const STEPS_PER_LEVEL: u64 = 300;
const STEPS_PER_AUDIT: u64 = 60;
const DRIVEN_FRAMES: usize = 200;
/// A run of this many steps must have used every command, but for those that need a file or wait for slow work.
const THOROUGH_STEPS: u64 = 50_000;
const OUT_OF_REACH: [&str; 5] =
    ["file.reload", "play.challenge", "bots.keep-training", "bots.clear-stale-offsets", "overlay.heat"];

struct Monkey {
    user: User,
    random: Rng,
    pointer: Pos2,
    held: Option<PointerButton>,
    modifiers: Modifiers,
    /// The open level's id, and its text when it was opened.
    opened: (Id, String),
    edits: usize,
    /// How often it has run each command.
    runs: BTreeMap<&'static str, u32>,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    /// Anywhere, but more often on the map, and on things in it.
    fn somewhere(&mut self) -> Pos2 {
        let (editor, random) = (self.user.editor(), &mut self.random);
        let (view, road) = (editor.cx.map_view, &editor.cx.world().road);
        let share = vec2(random.f32(), random.f32());
        match random.u8(..8) {
            0..3 => pos2(1280.0 * share.x, 720.0 * share.y),
            3 => view.rect.lerp_inside(share),
            4 => self.pointer + (share - vec2(0.5, 0.5)) * 80.0,
            5 => view.screen_of(road.frame_at(road.length_m() * random.f64()).map()),
            _ => view.screen_of(road.frame_at(random.choice(road.pieces()).map_or(0.0, |piece| piece.start_m)).map()),
        }
    }

    fn button(&mut self, button: PointerButton, pressed: bool) -> Event {
        self.held = pressed.then_some(button);
        Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers }
    }

    fn key(&self, key: Key) -> Vec<Event> {
        let event =
            |pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: self.modifiers };
        vec![event(true), event(false)]
    }

    fn events(&mut self) -> Vec<Event> {
        match (self.random.u8(..100), self.held) {
            (0..34, _) => {
                self.pointer = self.somewhere();
                return vec![Event::PointerMoved(self.pointer)];
            }
            (34..60, Some(button)) => return vec![self.button(button, false)],
            (34..48, None) => {
                let button = [PointerButton::Secondary, PointerButton::Middle].get(self.random.usize(..12)).copied();
                return vec![self.button(button.unwrap_or(PointerButton::Primary), true)];
            }
            (48..60, None) => return [true, false].map(|pressed| self.button(PointerButton::Primary, pressed)).into(),
            (60..66, _) => {
                let key = self.pick(Key::ALL);
                return self.key(key);
            }
            (66..70, _) => {
                let key = self.pick(&[Key::Escape, Key::Enter, Key::Delete, Key::ArrowUp]);
                return self.key(key);
            }
            (70..73, _) => {
                let text = self.pick(&["0", "-1", "1e9", "0.0001", "NaN", "99999", "7", "é\"\\"]);
                return [vec![Event::Text(text.into())], self.key(Key::Enter)].concat();
            }
            (73..76, _) => {
                let none = Modifiers::NONE;
                self.modifiers =
                    self.pick(&[none, none, none, none, Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND]);
                return vec![Event::ModifiersChanged(self.modifiers)];
            }
            (76..79, _) => {
                let (delta, phase) = (vec2(0.0, self.random.f32() * 8.0 - 4.0), egui::TouchPhase::Move);
                let (source, modifiers) = (egui::MouseWheelSource::Wheel, Modifiers::NONE);
                return vec![Event::MouseWheel { unit: MouseWheelUnit::Line, delta, phase, source, modifiers }];
            }
            (79, _) => return [false, true].map(Event::WindowFocused).into(),
            (80..86, _) => self.run(|command| matches!(command.kind(), CommandKind::Tool(_))),
            (86..89, _) => self.run(|command| ["edit.undo", "edit.redo", "edit.duplicate"].contains(&command.id())),
            _ => self.run(|_| true),
        }
        Vec::new()
    }

    fn run(&mut self, wanted: impl Fn(&Command) -> bool) {
        let commands = self.user.editor().cx.commands().iter().copied().filter(wanted);
        let enabled: Vec<Command> = commands.filter(|command| command.is_enabled()).collect();
        // One that is seldom enabled would hardly ever come up by chance.
        let rarest = enabled.iter().copied().min_by_key(|command| self.runs.get(command.id()));
        if let Some(command) = if self.random.bool() { rarest } else { self.random.choice(enabled) } {
            *self.runs.entry(command.id()).or_default() += 1;
            self.user.editor_mut().act(|cx| command.run(cx));
        }
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.user.harness.input_mut().events.extend(events);
        self.user.frames(1);
    }

    /// Closes every dialog.
    fn escape(&mut self) {
        for _ in 0..3 {
            self.frame(Vec::new());
            self.frame(vec![Event::Key {
                key: Key::Escape,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            }]);
        }
    }

    /// Replaces the level, whatever is under way.
    fn start_over(&mut self, command: &str) {
        self.user.editor_mut().cx.document.mark_unsaved();
        self.user.editor_mut().act(|cx| cx.command(command).run(cx));
        self.user.frames(2);
        if self.user.sees("Don't save") {
            self.user.press_directly("Don't save");
        }
        self.note_level();
    }

    /// For what new levels lack: side roads, layouts, corners, dressing and forks.
    fn open(&mut self, level: Level) {
        self.user.editor_mut().act(|cx| cx.open(Document::new(level, None)));
        self.opened = (self.user.level().id, self.user.level().to_ron());
    }

    /// Chance seldom leaves the wheel alone for long enough to make a run that can be watched again.
    fn drive_a_while(&mut self) {
        for id in ["play.play", "play.stop"] {
            self.user.editor_mut().act(|cx| cx.command(id).run(cx));
            self.user.frames(DRIVEN_FRAMES);
        }
    }

    fn any_sample(&mut self) -> Level {
        Level::from_ron(self.random.choice(samples::all()).unwrap().text).unwrap()
    }

    /// Side roads that leave any road and join any, however they cross or overlap. A race's points have set directions.
    fn any_network(&mut self) -> Level {
        let (mode, ids) = (self.pick(&[Mode::Race, Mode::Arcade]), &mut IdSource::seeded(self.random.u64(..)));
        let (mut level, random) = (templates::level(mode, "Network", ids), &mut self.random);
        for _ in 0..3 {
            let network = Network::of_roads(&level);
            let [from, to] = [(); 2].map(|()| {
                let road = &random.choice(network.roads()).unwrap().road;
                RoadPlace::new(road.id(), road.length_m() * random.f64())
            });
            let [start, end] = [from, to].map(|place| network.frame_at(place).unwrap());
            let through = start.map().midpoint(end.map()) + start.right() * (random.f64() - 0.5) * 160.0;
            let mut tried = level.clone();
            if add_side_road(&mut tried, &network, from, &[through], Some(to), ids).is_ok() {
                level = tried;
            }
        }
        assert!(!level.side_roads().is_empty());
        let road = Network::of_roads(&level).main().road.clone();
        for piece in road.pieces().iter().filter(|_| mode == Mode::Race) {
            let heading_deg = road.frame_at(piece.start_m).heading_rad.to_degrees().rem_euclid(360.0).floor();
            level.set_detail(&details::HEADING_DEG, piece.id, Some(heading_deg));
        }
        level
    }

    fn note_level(&mut self) {
        let level = self.user.level();
        if level.id != self.opened.0 {
            self.opened = (level.id, level.to_ron());
        }
    }

    fn audit(&mut self) {
        let level = as_stored(Level::clone(&self.user.level()));
        assert!(Level::from_ron(&level.to_ron()).unwrap() == level, "the level doesn't read back as it was");

        self.user.editor_mut().cx.cancel_gesture();
        let document = &mut self.user.editor_mut().cx.document;
        let (position, now) = (document.history().position(), document.level().clone());
        self.edits += position;
        (0..position).for_each(|_| document.undo());
        assert!(document.level().to_ron() == self.opened.1, "undoing everything doesn't give the first bytes");
        (0..position).for_each(|_| document.redo());
        assert!(*document.level() == now, "redoing everything doesn't come back");
    }
}

#[test]
fn random_use_never_panics_always_saves_and_undoes_to_the_first_bytes() {
    let setting = |name: &str, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (steps, random) = (setting("CHICANE_RANDOM_STEPS", 1_800), Rng::with_seed(setting("CHICANE_RANDOM_SEED", 1)));
    let (pointer, modifiers) = (Pos2::ZERO, Modifiers::NONE);
    let mut monkey = Monkey {
        user: User::new(),
        random,
        pointer,
        held: None,
        modifiers,
        opened: Default::default(),
        edits: 0,
        runs: BTreeMap::new(),
    };
    // New ids come from this thread's generator.
    fastrand::seed(monkey.random.u64(..));
    monkey.opened.1 = monkey.user.level().to_ron();
    for step in 0..steps {
        if step % STEPS_PER_LEVEL == 0 {
            match (step / STEPS_PER_LEVEL) as usize % (NEW_LEVELS.len() + 2) {
                turn if turn < NEW_LEVELS.len() => monkey.start_over(NEW_LEVELS[turn]),
                turn => {
                    let level = if turn == NEW_LEVELS.len() { monkey.any_network() } else { monkey.any_sample() };
                    monkey.open(level);
                }
            }
            if steps >= THOROUGH_STEPS && !monkey.runs.contains_key("play.last_run") {
                monkey.drive_a_while();
            }
        }
        let events = monkey.events();
        monkey.frame(events);
        let in_dialog = monkey.user.harness.ctx.memory(|memory| memory.top_modal_layer().is_some());
        let editor = monkey.user.editor_mut();
        // In a path dialog, a random click could write to any folder.
        editor.cx.preferences.typed_paths = true;
        editor.subject_mut::<PathDialog>().close();
        editor.cx.egui.set_zoom_factor(1.0);
        let failed = editor.cx.derived.problems().find(|problem| problem.code == "stage-failed");
        assert!(failed.is_none(), "at step {step}: {failed:?}");
        monkey.note_level();
        if in_dialog && monkey.random.u8(..6) == 0 {
            monkey.escape();
        }
        if step % STEPS_PER_AUDIT == STEPS_PER_AUDIT - 2 {
            monkey.audit();
        }
    }
    assert!(monkey.edits > 0, "nothing was ever edited");
    let commands = monkey.user.editor().cx.commands().iter().map(|command| command.id());
    let unused: Vec<&str> = commands.filter(|id| !monkey.runs.contains_key(id) && !OUT_OF_REACH.contains(id)).collect();
    assert!(steps < THOROUGH_STEPS || unused.is_empty(), "these were never run: {unused:?}");
}
