//! A run in real time: who drives, how fast it plays, and where its playhead is.

use std::ops::RangeInclusive;
use std::sync::Arc;

use chicane_formats::Mode;
use chicane_formats::replay::Note;
use chicane_game::replay::{Ghost, PoseReel, Recording};
use chicane_game::{Event, Input, Scene, Setup, StartError, TICK_S, Venue};

/// A longer frame slows the game down, so that a stall never plays out unseen.
const LONGEST_FRAME_S: f64 = 0.25;
/// How long the game plays on once it is over.
const AFTERMATH_TICKS: u64 = 180;

/// Who is at the wheel when the playhead reaches the end of the recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wheel {
    /// The game's own driver, who first plays back whatever is recorded ahead of the playhead.
    Bot,
    /// Whoever has the keys or a gamepad. Driving after a rewind replaces what was recorded from there on.
    Person,
    /// Nobody: it is a finished run, and stops at its end.
    Spectator,
}

/// Someone else's run, to race and to beat.
#[derive(Clone)]
pub struct Rival {
    /// Who made the run, as the HUD announces them when they are beaten.
    pub name: String,
    /// Their poses, which are shown beside the player and touch nothing.
    pub ghost: Ghost,
    /// The lap time to beat, if they drove one.
    pub lap_s: Option<f64>,
    /// The points to beat, in a game that is scored.
    pub score: Option<u32>,
}

/// Poses without a game behind them, and the playhead among them.
#[derive(Clone)]
struct Reel {
    poses: PoseReel,
    tick: u64,
}

/// A recording that is played against the clock, and can be paused, slowed and rewound.
#[derive(Clone)]
pub struct Session {
    recording: Recording,
    /// Shown in place of the recording, for a replay that can't be simulated.
    reel: Option<Reel>,
    /// Who drives. It may change in the middle of a run.
    pub wheel: Wheel,
    /// Whether the clock is stopped. Single ticks can still be played.
    pub paused: bool,
    /// A multiple of real time. A person who drives below 1 is no longer ranked.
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
    /// A new run of `mode`'s game, at tick 0. It fails if `venue` lacks something that the game needs.
    pub fn start(mode: Mode, venue: &Venue, setup: &Setup, wheel: Wheel) -> Result<Self, StartError> {
        Ok(Self::of(Recording::start(mode, venue, setup)?, wheel))
    }

    /// Plays on from wherever the recording's playhead is, at real speed.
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
        let tick = *reel.ticks().start();
        Self { reel: Some(Reel { poses: reel, tick }), ..Self::of(stand_in, Wheel::Spectator) }
    }

    /// The inputs so far, and the game at the playhead. `None` while only poses are shown.
    pub fn recording(&self) -> Option<&Recording> {
        self.reel.is_none().then_some(&self.recording)
    }

    /// What the run is played on, which may be from before the level's last edit.
    pub fn venue(&self) -> &Venue {
        self.recording.venue()
    }

    /// Where the playhead is, in steps of [`TICK_S`] from the start of the run.
    pub fn tick(&self) -> u64 {
        match &self.reel {
            Some(reel) => reel.tick,
            None => self.recording.tick(),
        }
    }

    /// All that the playhead can be moved to. It starts after 0 in a run that was carried over.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        match &self.reel {
            Some(reel) => reel.poses.ticks(),
            None => self.recording.ticks(),
        }
    }

    /// Whether nothing is recorded ahead of the playhead.
    pub fn is_at_end(&self) -> bool {
        self.tick() == *self.ticks().end()
    }

    /// Whether there is nothing more to play: the game is well over, or a replay has run out.
    pub fn is_spent(&self) -> bool {
        let well_over = self.ended.is_some_and(|ended| self.tick() >= ended + AFTERMATH_TICKS);
        self.is_at_end() && (well_over || self.wheel == Wheel::Spectator)
    }

    /// Whether ticks fall due as time passes: it is neither paused nor spent.
    pub fn is_running(&self) -> bool {
        !self.paused && !self.is_spent()
    }

    /// Whether it is a person's run, whose result stands beside others'.
    pub fn is_ranked(&self) -> bool {
        !self.was_slowed && self.recording().is_some_and(|run| run.is_comparable() && run.has_player())
    }

    /// Whether it is played on this very world and track. Equal ones that were built again don't count.
    pub fn is_on(&self, venue: &Venue) -> bool {
        let own = self.venue();
        let same_world = Arc::ptr_eq(&own.world, &venue.world);
        let same_track = own.track.as_ref().map(Arc::as_ptr) == venue.track.as_ref().map(Arc::as_ptr);
        same_world && same_track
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
            Some(reel) => {
                let ticks = reel.poses.ticks();
                reel.tick = tick.clamp(*ticks.start(), *ticks.end());
            }
            None => self.recording.seek(tick),
        }
        self.paused = true;
        self.owed_ticks = 0.0;
    }

    /// How many ticks are due after a frame of `frame_s`.
    pub(crate) fn ticks_due(&mut self, frame_s: f64) -> u32 {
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
        if let Some(reel) = &mut self.reel {
            reel.tick += 1;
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
            let earliest_end = self.ended.unwrap_or(tick).min(tick);
            self.ended = self.recording.game().is_over().then_some(earliest_end);
        }
        self.recording.events()
    }

    /// How far the picture is from the tick before to this one, from 0 to 1.
    pub(crate) fn blend(&self) -> f64 {
        if self.is_running() { self.owed_ticks } else { 1.0 }
    }

    /// What a renderer should draw now: between two ticks while it runs, and without any ghost.
    pub fn scene(&self) -> Scene {
        let mut scene = match &self.reel {
            Some(reel) => reel.poses.scene(&self.venue().world, reel.tick as f64 - 1.0 + self.blend()),
            None => self.recording.game().scene(self.venue(), self.blend()),
        };
        if self.wheel != Wheel::Person && self.focus < self.recording.poses().len() {
            scene.focus = self.focus;
        }
        scene
    }
}
