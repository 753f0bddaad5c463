//! The game as a widget. It needs no editor, so `chicane play` shows the same one.

use std::path::Path;

use chicane_game::replay::{Ghost, Recording};
use chicane_game::{Event, EventKind, Scene, Setup, StartError, Venue};
use egui::{Align2, Context, Response, Sense, Ui, WidgetInfo};

use super::controls::Controls;
use super::hud::flight::Pointer;
use super::hud::{self, Canvas, Hud, Minimap};
use super::records::{BestLap, Records};
use super::screen::{Screen, Shot};
use super::session::{Rival, Session, Wheel};
use super::{GhostChoice, Preferences};
use crate::Pad;
use chicane_kit::theme;

/// All that can change the picture while the run stands still.
#[derive(PartialEq)]
struct Look {
    preferences: Preferences,
    peek_m: Option<f64>,
    is_running: bool,
}

/// A run, with its controls, picture, HUD and sound. Call [`Self::update`] and then [`Self::show`] in every frame.
pub struct Player {
    /// Takes the place of the ghost that the preferences ask for.
    pub rival: Option<Rival>,
    /// The lap that [`GhostChoice::Bot`] shows. The player makes none itself.
    pub bot_ghost: Option<Ghost>,
    /// The bot's lap of an older version of the level. While there is one it shows, whoever drives.
    pub older_ghost: Option<Ghost>,
    /// The next friend to beat: their name, and their time or score.
    pub friend: Option<(String, String)>,
    /// The player's best flight.
    pub best_score: Option<u32>,
    /// What happened in this frame's ticks.
    pub events: Vec<Event>,
    /// Set when a record could not be stored. Take it, and tell the user.
    pub failure: Option<String>,
    /// Shows the road from this distance, with the run held.
    pub peek_m: Option<f64>,
    /// Of the 3D view. `None` follows the frame rate.
    pub quality: Option<chicane_render::Quality>,
    /// The gamepads, which drive together with the keys.
    pub pad: Pad,
    /// Whether a driver pressed their gamepad's pause button in this frame. Pause, or go on.
    pub pause_pressed: bool,
    #[cfg(feature = "sound")]
    speaker: crate::sound::Speaker,
    ctx: Context,
    session: Option<Session>,
    controls: Controls,
    pointer: Option<Pointer>,
    records: Records,
    /// Whether a person has driven all of this lap, with no edit and no rewinding.
    lap_is_clean: bool,
    /// The tick at which the record last fell.
    record_tick: Option<u64>,
    screen: Option<Screen>,
    minimap: Minimap,
    /// Whether the picture is out of date.
    changed: bool,
    drawn_as: Option<Look>,
}

impl Player {
    /// Without `graphics` the game plays, and only its HUD shows. `home` keeps the fastest laps.
    pub fn new(ctx: &Context, graphics: Option<&egui_wgpu::RenderState>, home: &Path) -> Self {
        Self {
            rival: None,
            bot_ghost: None,
            older_ghost: None,
            friend: None,
            best_score: None,
            events: Vec::new(),
            failure: None,
            peek_m: None,
            quality: None,
            pad: Pad::connected(ctx),
            pause_pressed: false,
            #[cfg(feature = "sound")]
            speaker: Default::default(),
            ctx: ctx.clone(),
            session: None,
            controls: Controls::new(ctx),
            pointer: None,
            records: Records::new(home),
            lap_is_clean: false,
            record_tick: None,
            screen: graphics.map(|graphics| Screen::new(ctx, graphics)),
            minimap: Minimap::default(),
            changed: true,
            drawn_as: None,
        }
    }

    /// Starts the level's own game.
    pub fn start(&mut self, venue: &Venue, setup: &Setup, wheel: Wheel) -> Result<(), StartError> {
        let session = Session::start(venue.world.level.mode, venue, setup, wheel)?;
        self.load(Some(session));
        Ok(())
    }

    /// Replaces the run.
    pub fn load(&mut self, session: Option<Session>) {
        if let Some(session) = &session {
            self.records.turn_to(session);
        }
        self.lap_is_clean = session.as_ref().is_some_and(|session| *session.ticks().end() == 0);
        self.session = session;
        self.record_tick = None;
        self.changed = true;
    }

    /// The run on show. `None` until one is started or loaded.
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// The run's recording, unless only poses are shown.
    pub fn recording(&self) -> Option<&Recording> {
        self.session()?.recording()
    }

    /// The run, to pause, seek or hand over. Asking for it has the picture drawn again.
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.changed = true;
        self.session.as_mut()
    }

    /// Whether a person has the wheel.
    pub fn is_driven(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.wheel == Wheel::Person)
    }

    /// Whether the level's art is still being prepared. The run waits meanwhile.
    pub fn is_loading(&self) -> bool {
        self.screen.as_ref().is_some_and(Screen::is_loading)
    }

    /// Whether a record lap is still on its way to the disk.
    pub fn is_storing(&self) -> bool {
        self.records.writer.is_busy()
    }

    /// Waits until every record lap is stored. Call it before the program ends.
    pub fn finish_storing(&mut self) {
        self.records.writer.wait();
    }

    /// The fastest clean lap that a person has driven here. An edit that could change a lap starts afresh.
    pub fn best_lap_s(&self) -> Option<f64> {
        self.records.best().map(|best| best.time_s)
    }

    /// Moves the run to an edited level, with the car staying where it is.
    pub fn carry_over(&mut self, venue: &Venue) -> Result<(), StartError> {
        self.lap_is_clean = false;
        self.changed = true;
        if let Some(session) = &mut self.session {
            session.carry_over(venue)?;
            self.records.turn_to(session);
        }
        Ok(())
    }

    /// Reads the controls, and plays the ticks that are due unless `held`.
    pub fn update(&mut self, ctx: &Context, held: bool) {
        self.events.clear();
        self.records.poll(ctx);
        for stored in self.records.writer.finished() {
            if let Err(cause) = stored {
                self.failure = Some(cause);
            }
        }
        let is_paused = self.session.as_ref().is_some_and(|session| session.paused);
        let is_typing = is_paused && ctx.text_edit_focused();
        self.controls.listen(self.is_driven() && !held && !is_typing);
        self.pause_pressed = self.pad.listen(self.is_driven());
        if let Some(screen) = &mut self.screen {
            screen.poll();
        }
        if held || self.peek_m.is_some() || self.is_loading() {
            return;
        }
        let Some(session) = &mut self.session else { return };
        let frame_s = ctx.input(|input| f64::from(input.stable_dt));
        for _ in 0..session.ticks_due(frame_s) {
            self.play_tick();
        }
    }

    /// Plays one tick, even while paused.
    pub fn play_tick(&mut self) {
        let Some(session) = &mut self.session else { return };
        let keys = self.controls.take_input();
        let mut input = self.pad.take_input(keys);
        if let Some(pointer) = self.pointer
            && let Some(recording) = session.recording()
        {
            input = input.map(|input| hud::flight::with_pointer(input, pointer, recording));
        }

        let person_drives = session.wheel == Wheel::Person && input.is_some();
        let is_live = session.is_at_end() && session.speed >= 1.0 && !session.paused;
        self.lap_is_clean &= person_drives && is_live;

        let events = session.play_tick(input);
        self.events.extend(events);
        self.changed = true;
        if let Some(time_s) = players_lap_s(events) {
            self.end_lap(time_s);
        }
        self.keep_within_budget();
    }

    /// Fills the rest of `ui` with the game.
    pub fn show(&mut self, ui: &mut Ui, preferences: &Preferences) -> Response {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Game view"));
        let Some(session) = &self.session else { return response };
        let Some(scene) = self.scene(preferences) else { return response };
        #[cfg(feature = "sound")]
        self.speaker.play(session, scene.focus, &self.events, &preferences.sound);

        let world = &session.venue().world;
        let mode = session.recording().map_or(world.level.mode, |run| run.game().mode());
        let viewing = preferences.viewing(mode);
        self.pointer = Pointer::over(rect, &response);

        let is_running = session.is_running() && self.peek_m.is_none();
        let look = Some(Look { preferences: preferences.clone(), peek_m: self.peek_m, is_running });
        let changed = self.changed || is_running || self.drawn_as != look;
        self.changed = false;
        self.drawn_as = look;
        if let Some(screen) = &mut self.screen {
            screen.paint(ui, rect, &Shot { world, scene: &scene, viewing, quality: self.quality, is_running, changed });
        }

        if let Some(notice) = self.why_no_picture() {
            let font = theme::regular(theme::TEXT_SIZE);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, notice, font, theme::SUBDUED);
            return response;
        }
        if preferences.show_hud && self.peek_m.is_none() {
            self.paint_hud(Canvas::new(ui.painter_at(rect), rect), &scene, preferences);
        }
        if self.pad.is_lost() {
            let advice = "The bot drives until you plug it in or press a driving key";
            Canvas::new(ui.painter_at(rect), rect).banner("GAMEPAD UNPLUGGED", advice, hud::canvas::INK);
        }
        if is_running {
            ui.ctx().request_repaint();
        }
        response
    }

    fn why_no_picture(&self) -> Option<String> {
        let screen = self.screen.as_ref()?;
        if let Some(cause) = &screen.fault {
            return Some(format!("The game can't be drawn: {cause}"));
        }
        screen.is_loading().then(|| "Loading the art…".to_owned())
    }

    fn paint_hud(&mut self, canvas: Canvas, scene: &Scene, preferences: &Preferences) {
        let Some(recording) = self.session.as_ref().and_then(Session::recording) else { return };
        let mut hud = Hud {
            canvas,
            recording,
            scene,
            unit: preferences.unit,
            best_lap_s: self.best_lap_s(),
            best_score: self.best_score,
            record_tick: self.record_tick,
            rival: self.rival.as_ref(),
            friend: self.friend.as_ref(),
            minimap: &mut self.minimap,
        };
        hud.paint();
    }

    /// What the picture shows now, ghost included.
    pub fn scene(&self, preferences: &Preferences) -> Option<Scene> {
        let session = self.session.as_ref()?;
        let world = &session.venue().world;
        if let Some(distance_m) = self.peek_m {
            return Some(Scene::at_distance(world, distance_m));
        }
        let mut scene = session.scene();
        if let Some(ghost) = self.ghost(preferences.ghost)
            && let Some(recording) = session.recording()
        {
            let racers = recording.game().racers(session.venue());
            let lap_time_s = racers.first().map_or(0.0, |car| car.lap_time_s);
            let picture_lag_s = (1.0 - session.blend()) * chicane_game::TICK_S;
            ghost.join(&mut scene, world, lap_time_s - picture_lag_s);
        }
        Some(scene)
    }

    fn ghost(&self, choice: GhostChoice) -> Option<&Ghost> {
        if let Some(rival) = &self.rival {
            return Some(&rival.ghost);
        }
        if self.older_ghost.is_some() || !self.is_driven() {
            return self.older_ghost.as_ref();
        }
        match choice {
            GhostChoice::Nobody => None,
            GhostChoice::BestLap => self.records.best().map(|best| &best.ghost),
            GhostChoice::Bot => self.bot_ghost.as_ref(),
        }
    }

    fn end_lap(&mut self, time_s: f64) {
        let was_clean = std::mem::replace(&mut self.lap_is_clean, true);
        let Some(recording) = self.session.as_ref().and_then(Session::recording) else { return };
        if was_clean {
            self.records.settle();
        }
        if was_clean && self.records.would_fall_to(time_s) {
            let racers = recording.game().racers(recording.venue());
            let laps = racers.first().map_or(1, |car| car.laps.len() as u32);
            let ghost = Ghost::of_lap(&recording.poses()[0], laps.saturating_sub(1));
            self.records.set(&self.ctx, BestLap { time_s, ghost });
            self.record_tick = Some(recording.tick());
        }
    }

    /// A run that has filled its recording goes on in a new one.
    fn keep_within_budget(&mut self) {
        let Some(session) = &mut self.session else { return };
        let is_full = session.is_at_end() && session.recording().is_some_and(|run| run.is_full());
        if is_full && session.wheel != Wheel::Spectator {
            let venue = session.venue().clone();
            if session.carry_over(&venue).is_err() {
                session.paused = true;
            }
        }
    }
}

/// The time of the lap that the player ended among `events`, if they did.
fn players_lap_s(events: &[Event]) -> Option<f64> {
    events.iter().find_map(|event| match event.kind {
        EventKind::Lap(lap) if event.racer == 0 => Some(lap.time_s),
        _ => None,
    })
}
