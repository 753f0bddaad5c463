//! The testers' window: a menu of levels, a run, and what is kept of it.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_formats::replay::Note;
use chicane_game::{Setup, TICK_RATE, Venue};
use chicane_kit::notices::Notices;
use chicane_kit::theme;
use chicane_kit::worker::Worker;
use chicane_player::{Player, Preferences, Session, Wheel};
use chicane_render::Quality;
use egui::{CentralPanel, Color32, Event, Frame, Key, Panel, Ui, ViewportCommand};

use crate::keeping::Keeper;
use crate::level_menu::LevelMenu;
use crate::overlay::{self, Overlay};
use crate::{Levels, level_menu, list};

/// A run that is left sooner than this, with no note, tells a designer nothing.
const SHORTEST_KEPT_TICKS: u64 = 8 * TICK_RATE as u64;

/// What is to be played, and how.
pub struct Options {
    levels: Arc<dyn Levels>,
    /// The folder of fastest laps.
    home: PathBuf,
    replay_folder: PathBuf,
    /// Goes on the player's car, notes and replays.
    pub player_name: Option<String>,
    /// The speed unit and the cameras. Changes last only for this window.
    pub preferences: Preferences,
    /// Without one it follows the graphics device.
    pub quality: Option<Quality>,
    /// Whether a run is saved even if it has no note.
    pub keeps_every_run: bool,
    /// What to show at the start.
    pub notices: Notices,
}

impl Options {
    /// With the usual preferences. Fastest laps are kept in `home`.
    pub fn new(levels: Arc<dyn Levels>, home: PathBuf, replay_folder: PathBuf) -> Self {
        let (preferences, notices) = Default::default();
        Self {
            levels,
            home,
            replay_folder,
            player_name: None,
            preferences,
            quality: None,
            keeps_every_run: false,
            notices,
        }
    }
}

/// The testers' window.
pub struct PlayApp {
    pub(crate) egui: egui::Context,
    pub(crate) levels: Arc<dyn Levels>,
    player_name: Option<String>,
    preferences: Preferences,
    keeps_every_run: bool,
    /// What the tester is being told.
    pub notices: Notices,
    /// The run on screen.
    pub player: Player,
    pub(crate) loader: Worker<Result<Venue, String>>,
    /// The level that is on screen, or on its way there.
    pub(crate) level: usize,
    /// While it is open, a bot drives the level beside it.
    pub(crate) in_menu: bool,
    pub(crate) menu: LevelMenu,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) keeper: Keeper,
}

impl PlayApp {
    /// In points.
    pub const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];

    /// Starts at the level menu, or with only one level, in it.
    pub fn new(egui: &egui::Context, graphics: Option<&egui_wgpu::RenderState>, options: Options) -> Self {
        let Options { levels, home, replay_folder, player_name, preferences, quality, keeps_every_run, notices } =
            options;
        theme::install(egui);

        let mut app = Self {
            egui: egui.clone(),
            player_name,
            preferences,
            keeps_every_run,
            notices,
            player: Player::new(egui, graphics, &home),
            loader: Worker::default(),
            level: 0,
            in_menu: levels.count() > 1,
            menu: LevelMenu::default(),
            overlay: None,
            keeper: Keeper::new(levels.clone(), replay_folder),
            levels,
        };
        app.player.quality = quality;
        app.load(0);
        app
    }

    /// Whether any background work is under way.
    pub fn is_busy(&self) -> bool {
        self.loader.is_busy() || self.player.is_loading() || self.keeper.is_busy() || self.menu.is_busy()
    }

    pub(crate) fn load(&mut self, level: usize) {
        self.leave_run();
        self.level = level;
        let levels = self.levels.clone();
        self.loader.request(&self.egui, move |(), cancel| levels.venue(level, cancel));
    }

    /// Starts the level that is on screen afresh. One that is still loading starts when it arrives.
    pub(crate) fn restart(&mut self) {
        self.leave_run();
        if self.loader.is_busy() {
            return;
        }
        if let Some(session) = self.player.session() {
            let venue = session.venue().clone();
            self.start(&venue);
        }
    }

    fn start(&mut self, venue: &Venue) {
        let level = &venue.world.level;
        let mut setup = if level.mode.has_bots() { Setup::for_race(&level.settings.race) } else { Setup::default() };
        if let Some(name) = &self.player_name {
            setup.entrants[0].name.clone_from(name);
        }
        let wheel = if self.in_menu { Wheel::Bot } else { Wheel::Person };
        if let Err(error) = self.player.start(venue, &setup, wheel) {
            self.fail(&error.to_string());
        }
    }

    fn fail(&mut self, cause: &str) {
        self.player.load(None);
        self.in_menu = true;
        self.notices.error(format!("That level can't be played.\n{cause}"));
    }

    /// A run with notes is kept to its end, so that nothing a tester wrote is lost.
    fn leave_run(&mut self) {
        self.rank_run();
        if let Some(Overlay::Note(note, _)) = self.overlay.take()
            && !note.text.trim().is_empty()
        {
            self.pin(note);
        }
        if self.player.session().is_some_and(|session| !session.notes.is_empty()) {
            self.save_replay();
        }
        if let Some(session) = self.player.session_mut() {
            session.notes.clear();
        }
        self.keeper.begin_another_run();
    }

    pub(crate) fn pin(&mut self, note: Note) {
        if let Some(session) = self.player.session_mut() {
            session.notes.push(note);
        }
    }

    fn rank_run(&mut self) {
        // While another level loads, the run on screen has been left already, and is not of `self.level`.
        if self.loader.is_busy() {
            return;
        }
        if let Some(session) = self.player.session() {
            self.keeper.rank(&self.egui, session, self.level);
            if self.keeps_every_run
                && session.recording().is_some_and(|run| run.has_player() && *run.ticks().end() >= SHORTEST_KEPT_TICKS)
            {
                self.keeper.save(&self.egui, session, self.level);
            }
        }
    }

    pub(crate) fn save_replay(&mut self) {
        if let Some(session) = self.player.session() {
            self.keeper.save(&self.egui, session, self.level);
        }
    }

    pub(crate) fn has_next(&self) -> bool {
        self.level + 1 < self.levels.count()
    }

    pub(crate) fn toggle_full_screen(&self) {
        let is_full = self.egui.input(|input| input.viewport().fullscreen == Some(true));
        self.egui.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
    }

    pub(crate) fn pressed(&self, key: Key) -> bool {
        list::pressed(&self.egui, key)
    }

    fn is_run_spent(&self) -> bool {
        self.player.session().is_some_and(Session::is_spent)
    }

    fn update(&mut self) {
        self.take_finished_work();
        if self.pressed(Key::F11) {
            self.toggle_full_screen();
        }
        let is_changing_level = self.loader.is_busy();
        if !self.in_menu && self.overlay.is_none() && !is_changing_level {
            self.keys_in_play();
        }
        let is_held = self.overlay.is_some() || is_changing_level;
        self.set_paused(is_held);
        self.player.update(&self.egui, is_held);
        if self.player.pause_pressed && !is_changing_level {
            self.toggle_pause();
        }
        if !is_held && self.is_run_spent() {
            self.run_ended();
        }
    }

    fn take_finished_work(&mut self) {
        match self.loader.poll().map(Result::flatten) {
            Some(Ok(venue)) => self.start(&venue),
            Some(Err(cause)) => self.fail(&cause),
            None => {}
        }
        self.keeper.report(&mut self.notices);
        if let Some(error) = self.player.failure.take() {
            self.notices.warning(format!("Your fastest lap won't be remembered.\n{error}"));
        }
    }

    fn set_paused(&mut self, paused: bool) {
        // Asking for the session to change has the picture drawn again.
        let differs = self.player.session().is_some_and(|session| session.paused != paused);
        if differs && let Some(session) = self.player.session_mut() {
            session.paused = paused;
        }
    }

    /// A result, or a note that is being typed, stays up.
    fn toggle_pause(&mut self) {
        match self.overlay {
            None => self.overlay = Some(Overlay::pause()),
            Some(Overlay::Menu { .. }) if !self.is_run_spent() => self.overlay = None,
            Some(_) => {}
        }
        self.egui.request_repaint();
    }

    fn keys_in_play(&mut self) {
        let lost_focus = self.egui.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if self.pressed(Key::Escape) || lost_focus {
            self.overlay = Some(Overlay::pause());
        } else if self.pressed(Key::T) {
            self.overlay = Overlay::note(&self.player);
        } else if self.pressed(Key::C) {
            self.next_camera();
        }
    }

    fn next_camera(&mut self) {
        let Some(session) = self.player.session() else { return };
        let mode = session.venue().world.level.mode;
        let viewing = self.preferences.viewing_mut(mode);
        *viewing = viewing.next(mode);
    }

    /// An arcade stage that was finished leads straight into the next level. Anything else shows how it went.
    fn run_ended(&mut self) {
        if self.in_menu {
            self.restart();
        } else if self.has_finished_stage() && self.has_next() {
            self.load(self.level + 1);
        } else {
            self.rank_run();
            self.overlay = Some(Overlay::result(&self.player));
        }
    }

    fn has_finished_stage(&self) -> bool {
        let Some(run) = self.player.recording() else { return false };
        let game = run.game();
        self.player.is_driven() && game.mode().has_stage_clock() && game.racers(run.venue())[0].finished
    }
}

impl eframe::App for PlayApp {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.update();
        if self.in_menu {
            let frame = Frame::new().fill(theme::PANEL).inner_margin(level_menu::MARGIN);
            let panel = Panel::left("levels").frame(frame).resizable(false).exact_size(level_menu::WIDTH);
            panel.show(ui, |ui| level_menu::show(self, ui));
        }
        CentralPanel::no_frame().frame(Frame::new().fill(Color32::BLACK)).show(ui, |ui| {
            let mut preferences = self.preferences.clone();
            preferences.show_hud = !self.in_menu;
            let screen = self.player.show(ui, &preferences).rect;
            overlay::show(self, ui, screen);
        });
        self.notices.show(&self.egui);
    }

    fn on_exit(&mut self) {
        self.leave_run();
        self.keeper.finish();
        self.player.finish_storing();
    }
}
