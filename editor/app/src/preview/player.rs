//! The game as a widget. It needs no editor, so `chicane play` shows the same one.

use std::path::Path;

use chicane_formats::Mode;
use chicane_formats::io::FileError;
use chicane_game::replay::Ghost;
use chicane_game::{Event, EventKind, Scene, Setup, StartError, Venue};
use egui::{Align2, Context, Rect, Response, Sense, Ui, WidgetInfo, vec2};

use super::controls::Controls;
use super::hud::{self, Hud, Minimap};
use super::records::{BestLap, Records};
use super::screen::{Screen, Shot};
use super::session::{Session, Wheel};
use super::{GhostChoice, Preferences, Viewing};
use crate::devices::Pad;
use crate::ui::theme;

/// The retro view crops its sides to fit, so a narrower space is left partly empty instead.
const NARROWEST_RETRO: f32 = 1.2;

/// Someone else's run, to race and to beat.
#[derive(Clone)]
pub struct Rival {
    pub name: String,
    pub ghost: Ghost,
    pub lap_s: Option<f64>,
    pub score: Option<u32>,
}

/// Call [`Self::update`] and then [`Self::show`] in every frame.
pub struct Player {
    /// Takes the place of the ghost that the preferences ask for.
    pub rival: Option<Rival>,
    pub bot_ghost: Option<Ghost>,
    /// The next friend to beat: their name, and their time or score.
    pub friend: Option<(String, String)>,
    /// The player's best flight.
    pub best_score: Option<u32>,
    /// What happened in this frame's ticks.
    pub events: Vec<Event>,
    /// Set when a record could not be stored. Take it, and tell the user.
    pub failure: Option<FileError>,
    /// Shows the road from this distance, with the run held.
    pub peek_m: Option<f64>,
    /// Of the 3D view. `None` follows the frame rate.
    pub quality: Option<chicane_render::Quality>,
    pub pad: Pad,
    /// Whether a driver pressed their gamepad's pause button in this frame. Pause, or go on.
    pub pause_pressed: bool,
    #[cfg(feature = "sound")]
    speaker: crate::devices::sound::Speaker,
    session: Option<Session>,
    controls: Controls,
    /// Where the pointer is over the picture, from (0, 0) to (1, 1), and whether its button is down.
    pointer: Option<(egui::Vec2, bool)>,
    records: Records,
    /// Whether a person has driven all of this lap, with no edit and no rewinding.
    lap_is_clean: bool,
    /// The tick at which the record last fell.
    record_tick: Option<u64>,
    screen: Option<Screen>,
    minimap: Minimap,
    /// Whether the picture is out of date.
    changed: bool,
    drawn_as: Option<(Preferences, Option<f64>, bool)>,
}

impl Player {
    /// Without `graphics` the game plays, and only its HUD shows. `home` keeps the fastest laps.
    pub fn new(ctx: &Context, graphics: Option<&egui_wgpu::RenderState>, home: &Path) -> Self {
        Self {
            rival: None,
            bot_ghost: None,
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
            session: None,
            controls: Controls::default(),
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
        self.load(Some(Session::start(venue.world.level.mode, venue, setup, wheel)?));
        Ok(())
    }

    /// Replaces the run.
    pub fn load(&mut self, session: Option<Session>) {
        if let Some(session) = &session {
            self.records.turn_to(&session.venue().world);
        }
        self.lap_is_clean = session.as_ref().is_some_and(|session| *session.ticks().end() == 0);
        (self.session, self.record_tick, self.changed) = (session, None, true);
    }

    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.changed = true;
        self.session.as_mut()
    }

    /// Whether a person has the wheel.
    pub fn is_driven(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.wheel == Wheel::Person)
    }

    pub fn is_loading(&self) -> bool {
        self.screen.as_ref().is_some_and(Screen::is_loading)
    }

    pub fn best_lap_s(&self) -> Option<f64> {
        self.records.best().map(|best| best.time_s)
    }

    /// Moves the run to an edited level, with the car staying where it is.
    pub fn carry_over(&mut self, venue: &Venue) -> Result<(), StartError> {
        self.records.turn_to(&venue.world);
        self.lap_is_clean = false;
        self.session_mut().map_or(Ok(()), |session| session.carry_over(venue))
    }

    /// Reads the controls, and plays the ticks that are due unless `held`.
    pub fn update(&mut self, ctx: &Context, held: bool) {
        self.events.clear();
        self.controls.listen(ctx, self.is_driven());
        self.pause_pressed = self.pad.listen(self.is_driven());
        self.screen.iter_mut().for_each(Screen::poll);
        if held || self.peek_m.is_some() || self.is_loading() {
            return;
        }
        let frame_s = ctx.input(|input| f64::from(input.stable_dt));
        let due = self.session.as_mut().map_or(0, |session| session.ticks_due(frame_s));
        (0..due).for_each(|_| self.play_tick());
    }

    /// Plays one tick, even while paused.
    pub fn play_tick(&mut self) {
        let Some(session) = &mut self.session else { return };
        let mut input = self.pad.take_input(self.controls.take_input());
        if let Some(recording) = session.recording().filter(|recording| recording.game().mode() == Mode::Balloon) {
            input = input.map(|input| hud::flight::with_pointer(input, self.pointer, recording));
        }
        self.lap_is_clean &=
            session.wheel == Wheel::Person && session.is_at_end() && session.speed >= 1.0 && !session.paused;
        self.lap_is_clean &= input.is_some();
        let first = self.events.len();
        self.events.extend(session.play_tick(input));
        self.changed = true;
        let lap = self.events[first..].iter().find_map(|event| match event.kind {
            EventKind::Lap(lap) if event.racer == 0 => Some(lap),
            _ => None,
        });
        if let Some(lap) = lap {
            self.end_lap(lap.time_s);
        }
        self.keep_within_budget();
    }

    /// Fills the rest of `ui` with the game.
    pub fn show(&mut self, ui: &mut Ui, preferences: &Preferences) -> Response {
        let (space, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Game view"));
        let Some((session, scene)) = self.session.as_ref().zip(self.scene(preferences)) else { return response };
        #[cfg(feature = "sound")]
        self.speaker.play(session, scene.focus, &self.events, &preferences.sound);
        let (world, is_running) = (&session.venue().world, session.is_running() && self.peek_m.is_none());
        let viewing = preferences.viewing(session.recording().map_or(world.level.mode, |run| run.game().mode()));
        let tallest = if viewing == Viewing::Retro { space.width() / NARROWEST_RETRO } else { f32::INFINITY };
        let rect = Rect::from_center_size(space.center(), vec2(space.width(), space.height().min(tallest)));
        let place = response.hover_pos().or(response.interact_pointer_pos());
        self.pointer = place.map(|place| ((place - rect.min) / rect.size(), response.is_pointer_button_down_on()));

        let drawn_as = Some((preferences.clone(), self.peek_m, is_running));
        let changed = std::mem::take(&mut self.changed) || is_running || self.drawn_as != drawn_as;
        self.drawn_as = drawn_as;
        if let Some(screen) = &mut self.screen {
            screen.paint(ui, rect, &Shot { world, scene: &scene, viewing, quality: self.quality, is_running, changed });
        }
        let fault = self.screen.as_ref().and_then(|screen| screen.fault.as_ref());
        let notice = fault.map(|cause| format!("The game can't be drawn: {cause}"));
        if let Some(notice) = notice.or(self.is_loading().then(|| "Loading the art…".to_owned())) {
            let font = theme::regular(theme::TEXT_SIZE);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, notice, font, theme::SUBDUED);
            return response;
        }
        if let Some(recording) = session.recording().filter(|_| preferences.show_hud && self.peek_m.is_none()) {
            let mut hud = Hud {
                canvas: hud::Canvas::new(ui.painter_at(rect), rect),
                recording,
                scene: &scene,
                unit: preferences.unit,
                best_lap_s: self.records.best().map(|best| best.time_s),
                best_score: self.best_score,
                record_tick: self.record_tick,
                rival: self.rival.as_ref(),
                friend: self.friend.as_ref(),
                minimap: &mut self.minimap,
            };
            hud.paint();
        }
        if self.pad.is_lost() {
            let advice = "The bot drives until you plug it in or press a driving key";
            hud::Canvas::new(ui.painter_at(rect), rect).banner("GAMEPAD UNPLUGGED", advice, hud::canvas::INK);
        }
        if is_running {
            ui.ctx().request_repaint();
        }
        response
    }

    /// What the picture shows now, ghost included.
    pub fn scene(&self, preferences: &Preferences) -> Option<Scene> {
        let session = self.session.as_ref()?;
        let world = &session.venue().world;
        if let Some(distance_m) = self.peek_m {
            return Some(Scene::at_distance(world, distance_m));
        }
        let mut scene = session.scene();
        let chosen = match preferences.ghost {
            _ if session.wheel != Wheel::Person => None,
            GhostChoice::Nobody => None,
            GhostChoice::BestLap => self.records.best().map(|best| &best.ghost),
            GhostChoice::Bot => self.bot_ghost.as_ref(),
        };
        if let Some((ghost, recording)) =
            self.rival.as_ref().map(|rival| &rival.ghost).or(chosen).zip(session.recording())
        {
            let lap_time_s = recording.game().racers(session.venue()).first().map_or(0.0, |car| car.lap_time_s);
            ghost.join(&mut scene, world, lap_time_s - (1.0 - session.blend()) * chicane_game::TICK_S);
        }
        Some(scene)
    }

    fn end_lap(&mut self, time_s: f64) {
        let was_clean = std::mem::replace(&mut self.lap_is_clean, true);
        let Some(recording) = self.session.as_ref().and_then(Session::recording) else { return };
        if was_clean && self.records.would_fall_to(time_s) {
            let laps = recording.game().racers(recording.venue()).first().map_or(1, |car| car.laps.len() as u32);
            let ghost = Ghost::of_lap(&recording.poses()[0], laps.saturating_sub(1));
            self.failure = self.records.set(BestLap { time_s, ghost }).err();
            self.record_tick = Some(recording.tick());
        }
    }

    /// A run that has filled its recording goes on in a new one.
    fn keep_within_budget(&mut self) {
        let is_full =
            |session: &&mut Session| session.is_at_end() && session.recording().is_some_and(|run| run.is_full());
        if let Some(session) = self.session.as_mut().filter(is_full).filter(|session| session.wheel != Wheel::Spectator)
        {
            let venue = session.venue().clone();
            session.paused |= session.carry_over(&venue).is_err();
        }
    }
}
