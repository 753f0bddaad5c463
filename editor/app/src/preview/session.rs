//! A run in real time: who drives, how fast it plays, and where its playhead is.

use std::ops::RangeInclusive;
use std::sync::Arc;

use chicane_formats::Mode;
use chicane_formats::replay::Note;
use chicane_game::replay::{PoseReel, Recording};
use chicane_game::{Event, Input, Scene, Setup, StartError, TICK_S, Venue};

/// A longer frame slows the game down, so that a stall never plays out unseen.
const LONGEST_FRAME_S: f64 = 0.25;
/// How long the game plays on once it is over.
const AFTERMATH_TICKS: u64 = 180;

/// Who is at the wheel when the playhead reaches the end of the recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wheel {
    Bot,
    Person,
    /// Nobody: it is a finished run, and stops at its end.
    Spectator,
}

#[derive(Clone)]
pub struct Session {
    recording: Recording,
    /// Shown in place of the recording, for a replay that can't be simulated, with the tick that it is at.
    reel: Option<(PoseReel, u64)>,
    pub wheel: Wheel,
    pub paused: bool,
    /// A multiple of real time.
    pub speed: f64,
    /// The racer that the camera and the HUD follow while no person drives.
    pub focus: usize,
    /// Those pinned during this recording.
    pub notes: Vec<Note>,
    /// The part of a tick that real time is ahead by.
    owed_ticks: f64,
    /// Whether a person has driven any of it in slow motion.
    was_slowed: bool,
    /// The tick after which the game was over.
    ended: Option<u64>,
}

impl Session {
    pub fn start(mode: Mode, venue: &Venue, setup: &Setup, wheel: Wheel) -> Result<Self, StartError> {
        Ok(Self::of(Recording::start(mode, venue, setup)?, wheel))
    }

    pub fn of(recording: Recording, wheel: Wheel) -> Self {
        Self {
            recording,
            reel: None,
            wheel,
            paused: false,
            speed: 1.0,
            focus: 0,
            notes: Vec::new(),
            owed_ticks: 0.0,
            was_slowed: false,
            ended: None,
        }
    }

    /// Shows poses alone. `stand_in` gives them their venue.
    pub fn of_reel(reel: PoseReel, stand_in: Recording) -> Self {
        let first_tick = *reel.ticks().start();
        Self { reel: Some((reel, first_tick)), ..Self::of(stand_in, Wheel::Spectator) }
    }

    /// `None` while only poses are shown.
    pub fn recording(&self) -> Option<&Recording> {
        self.reel.is_none().then_some(&self.recording)
    }

    pub fn venue(&self) -> &Venue {
        self.recording.venue()
    }

    pub fn tick(&self) -> u64 {
        self.reel.as_ref().map_or(self.recording.tick(), |(_, tick)| *tick)
    }

    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.reel.as_ref().map_or(self.recording.ticks(), |(reel, _)| reel.ticks())
    }

    pub fn is_at_end(&self) -> bool {
        self.tick() == *self.ticks().end()
    }

    /// Whether there is nothing more to play: the game is well over, or a replay has run out.
    pub fn is_spent(&self) -> bool {
        let well_over = self.ended.is_some_and(|ended| self.tick() >= ended + AFTERMATH_TICKS);
        self.is_at_end() && (well_over || self.wheel == Wheel::Spectator)
    }

    pub fn is_running(&self) -> bool {
        !self.paused && !self.is_spent()
    }

    /// Whether it is a person's run, whose result stands beside others'.
    pub fn is_ranked(&self) -> bool {
        !self.was_slowed && self.recording().is_some_and(|run| run.is_comparable() && run.has_player())
    }

    pub fn is_on(&self, venue: &Venue) -> bool {
        let own = self.venue();
        Arc::ptr_eq(&own.world, &venue.world)
            && own.track.as_ref().map(Arc::as_ptr) == venue.track.as_ref().map(Arc::as_ptr)
    }

    /// Carries on from the playhead in a new recording.
    pub fn carry_over(&mut self, venue: &Venue) -> Result<(), StartError> {
        self.recording = self.recording.carried_over(venue)?;
        self.notes.clear();
        Ok(())
    }

    /// Pauses at `tick`, or at the nearer end.
    pub fn seek(&mut self, tick: u64) {
        match &mut self.reel {
            Some((reel, at)) => *at = tick.clamp(*reel.ticks().start(), *reel.ticks().end()),
            None => self.recording.seek(tick),
        }
        (self.paused, self.owed_ticks) = (true, 0.0);
    }

    /// How many ticks are due after a frame of `frame_s`.
    pub fn ticks_due(&mut self, frame_s: f64) -> u32 {
        if !self.is_running() {
            return 0;
        }
        self.owed_ticks += frame_s.min(LONGEST_FRAME_S) * self.speed / TICK_S;
        let due = self.owed_ticks.floor();
        self.owed_ticks -= due;
        due as u32
    }

    /// Plays one tick, and returns what happened in it. A person's input replaces whatever was recorded from here on.
    /// Without any, the bot stands in for them.
    pub fn play_tick(&mut self, input: Option<Input>) -> &[Event] {
        if self.is_spent() {
            return &[];
        }
        if let Some((_, tick)) = &mut self.reel {
            *tick += 1;
            return &[];
        }
        let tick = self.tick();
        match self.wheel {
            Wheel::Person => {
                self.notes.retain(|note| note.tick <= tick);
                self.was_slowed |= self.speed < 1.0 || self.paused;
                self.recording.step(input);
            }
            Wheel::Bot if self.is_at_end() => self.recording.step(None),
            Wheel::Bot | Wheel::Spectator => self.recording.advance(),
        }
        if self.is_at_end() {
            self.ended = self.recording.game().is_over().then(|| self.ended.unwrap_or(tick).min(tick));
        }
        self.recording.events()
    }

    /// How far the picture is from the tick before to this one.
    pub fn blend(&self) -> f64 {
        if self.is_running() { self.owed_ticks } else { 1.0 }
    }

    pub fn scene(&self) -> Scene {
        let mut scene = match &self.reel {
            Some((reel, tick)) => reel.scene(&self.venue().world, *tick as f64 - 1.0 + self.blend()),
            None => self.recording.game().scene(self.venue(), self.blend()),
        };
        if self.wheel != Wheel::Person && self.focus < self.recording.poses().len() {
            scene.focus = self.focus;
        }
        scene
    }
}
