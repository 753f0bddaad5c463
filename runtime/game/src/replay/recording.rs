use std::ops::RangeInclusive;

use chicane_formats::replay::{Heading, POSE_TICKS, RecordedPose, Replay};
use chicane_formats::{Id, Mode};
use chicane_world::Cancel;

use super::racer_inputs::RacerInputs;
use super::snapshots::Snapshots;
use super::{ReplayError, Script, recorded_pose, simulation_version, stored_script};
use crate::{Event, Game, Input, Setup, StartError, StartPlace, Venue};

/// What inputs, checksums, poses and marks may take together: many hours of one car.
const BUDGET_BYTES: usize = 96 << 20;

/// Something that happened to the player's car, and the tick after which it had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// Counted as the game counts them, and not from the start of the recording.
    pub tick: u64,
    /// What happened, and where.
    pub event: Event,
}

/// A run on one unchanging venue, with a playhead that can go to any tick of it.
#[derive(Clone)]
pub struct Recording {
    venue: Venue,
    setup: Setup,
    /// The state at the playhead.
    game: Game,
    /// Ticks from the start state to the playhead.
    played: usize,
    inputs: Vec<Option<Input>>,
    racer_inputs: RacerInputs,
    /// As a replay stores them.
    checksums: Vec<u64>,
    snapshots: Snapshots,
    poses: Vec<Vec<RecordedPose>>,
    marks: Vec<Mark>,
    /// What happened in the tick that was last played, to any racer.
    events: Vec<Event>,
    is_fresh: bool,
    is_comparable: bool,
}

impl Recording {
    /// Begins a new run of the game of `mode`, with nothing played yet.
    pub fn start(mode: Mode, venue: &Venue, setup: &Setup) -> Result<Self, StartError> {
        Self::start_via(mode, venue, setup, &[])
    }

    /// The same, with every bot taking the side roads `via` on every lap. See [`Game::start_via`].
    pub fn start_via(mode: Mode, venue: &Venue, setup: &Setup, via: &[Id]) -> Result<Self, StartError> {
        Ok(Self::from_state(Game::start_via(mode, venue, setup, via)?, venue, setup, true))
    }

    /// Simulates a replay again, checking every tick. The playhead is left at the end.
    pub fn of_replay(replay: &Replay, venue: &Venue, cancel: &Cancel) -> Result<Self, ReplayError> {
        let script = Script::of(replay)?;
        let mut recording = Self::from_state(script.start(venue)?, venue, &script.setup, script.is_fresh);
        script.verify(replay, 0, &recording)?;
        for (played, &input) in script.inputs.iter().enumerate() {
            cancel.check().map_err(|_| ReplayError::Cancelled)?;
            recording.record(input, script.recorded(played));
            script.verify(replay, played + 1, &recording)?;
        }
        recording.is_comparable &= replay.heading.comparable;
        Ok(recording)
    }

    /// A new recording that carries on from the playhead on an edited level. It isn't comparable.
    pub fn carried_over(&self, venue: &Venue) -> Result<Self, StartError> {
        let mut game = self.game.clone();
        game.adapt(&self.venue, venue)?;
        Ok(Self::from_state(game, venue, &self.setup, false))
    }

    /// Plays a tick from the playhead. Whatever had been recorded after it is dropped.
    pub fn step(&mut self, input: Option<Input>) {
        self.record(input, &[]);
    }

    /// Adds a tick in which bots do as in `recorded`, or else as they see fit.
    fn record(&mut self, input: Option<Input>, recorded: &[Input]) {
        if !self.is_at_end() {
            self.forget_future();
        }
        let changes_driver = self.inputs.last().is_some_and(|last| last.is_some() != input.is_some());
        self.is_comparable &= !changes_driver || self.game.is_over();
        self.events.clear();
        self.game.step_as_recorded(&self.venue, input, recorded, &mut self.events);
        self.played += 1;
        self.inputs.push(input);
        self.racer_inputs.push(&self.game);
        self.checksums.push(self.game.replay_checksum());
        self.snapshots.offer(&self.game, self.played as u64);
        let tick = self.tick();
        self.marks.extend(self.events.iter().filter(|event| event.racer == 0).map(|&event| Mark { tick, event }));
        self.record_poses();
    }

    /// Plays the next recorded tick, unless the playhead is at the end.
    pub fn advance(&mut self) {
        self.events.clear();
        if let Some(&input) = self.inputs.get(self.played) {
            self.game.step_as_recorded(&self.venue, input, self.racer_inputs.row(self.played), &mut self.events);
            self.played += 1;
        }
    }

    /// Moves the playhead to `tick`, or to the nearer end.
    pub fn seek(&mut self, tick: u64) {
        let wanted = tick.saturating_sub(*self.ticks().start()).min(self.inputs.len() as u64);
        let (snapshot, played) = self.snapshots.before(wanted);
        if !(played..=wanted).contains(&(self.played as u64)) {
            (self.game, self.played) = (snapshot.clone(), played as usize);
        }
        while (self.played as u64) < wanted {
            self.advance();
        }
        self.events.clear();
    }

    /// All of it, without the level's own art or any notes.
    pub fn to_replay(&self) -> Replay {
        let (end, start) = (self.clone_at_end(), self.snapshots.start().clone());
        let script = Script {
            setup: self.setup.clone(),
            ignores_ramps: start.as_arcade().is_some_and(|arcade| arcade.ignores_ramps),
            start,
            is_fresh: self.is_fresh,
            inputs: self.inputs.clone(),
            racer_inputs: Some(self.racer_inputs.clone()),
        };
        let player = end.racers(&self.venue).into_iter().next();
        let heading = Heading {
            simulation_version: simulation_version(end.mode()),
            mode: end.mode(),
            player: player.as_ref().map(|player| player.name.to_owned()).unwrap_or_default(),
            seed: self.setup.seed,
            first_tick: *self.ticks().start(),
            comparable: self.is_comparable,
            best_lap_s: player.and_then(|player| player.laps.iter().map(|lap| lap.time_s).reduce(f64::min)),
            score: end.score(),
            notes: Vec::new(),
        };
        Replay {
            heading,
            level: (*self.venue.world.level).clone(),
            assets: Default::default(),
            script: stored_script::write(script),
            checksums: self.checksums.clone(),
            poses: self.poses.clone(),
        }
    }

    /// What all of it is played on.
    pub fn venue(&self) -> &Venue {
        &self.venue
    }

    /// What the run was started with, even if this recording began later.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The state at the playhead.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The [`Game::checksum`] of the state at the playhead.
    pub fn checksum(&self) -> u64 {
        self.game.checksum()
    }

    pub(super) fn replay_checksum(&self) -> u64 {
        self.checksums[self.played]
    }

    /// Where the playhead is.
    pub fn tick(&self) -> u64 {
        self.ticks().start() + self.played as u64
    }

    /// The ticks that the playhead can go to.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        let first = self.snapshots.start().tick();
        first..=first + self.inputs.len() as u64
    }

    /// Whether nothing is recorded after the playhead.
    pub fn is_at_end(&self) -> bool {
        self.played == self.inputs.len()
    }

    /// Whether it was played from the start on one level, with no rewinding and no change of driver.
    pub fn is_comparable(&self) -> bool {
        self.is_comparable
    }

    /// Whether a person gave any of its inputs.
    pub fn has_player(&self) -> bool {
        self.inputs.iter().any(Option::is_some)
    }

    /// Whether it has used up its budget of memory, so that the run should go on in a new one.
    pub fn is_full(&self) -> bool {
        let poses_bytes: usize = self.poses.iter().map(|track| size_of_val(&track[..])).sum();
        let others = [size_of_val(&self.inputs[..]), size_of_val(&self.checksums[..]), size_of_val(&self.marks[..])];
        poses_bytes + self.racer_inputs.size_bytes() + others.iter().sum::<usize>() > BUDGET_BYTES
    }

    /// What happened to any racer in the tick that was just played.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// All that happened to the player's car, in order, on either side of the playhead.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Each racer's, from the first tick and every [`POSE_TICKS`] after.
    pub fn poses(&self) -> &[Vec<RecordedPose>] {
        &self.poses
    }

    fn from_state(game: Game, venue: &Venue, setup: &Setup, is_fresh: bool) -> Self {
        let mut recording = Self {
            venue: venue.clone(),
            setup: setup.clone(),
            played: 0,
            inputs: Vec::new(),
            racer_inputs: RacerInputs::default(),
            checksums: vec![game.replay_checksum()],
            snapshots: Snapshots::new(game.clone()),
            poses: vec![Vec::new(); game.racers(venue).len()],
            marks: Vec::new(),
            events: Vec::new(),
            is_fresh,
            is_comparable: is_fresh && setup.place == StartPlace::Start,
            game,
        };
        recording.record_poses();
        recording
    }

    fn record_poses(&mut self) {
        if (self.played as u64).is_multiple_of(POSE_TICKS) {
            for (track, racer) in self.poses.iter_mut().zip(self.game.racers(&self.venue)) {
                track.push(recorded_pose(&racer));
            }
        }
    }

    fn forget_future(&mut self) {
        let (played, tick) = (self.played, self.tick());
        self.inputs.truncate(played);
        self.racer_inputs.truncate(played);
        self.checksums.truncate(played + 1);
        self.snapshots.forget_after(played as u64);
        for track in &mut self.poses {
            track.truncate(played / POSE_TICKS as usize + 1);
        }
        self.marks.retain(|mark| mark.tick <= tick);
        self.is_comparable = false;
    }

    fn clone_at_end(&self) -> Game {
        let (snapshot, played) = self.snapshots.before(self.inputs.len() as u64);
        let mut game = snapshot.clone();
        for (played, &input) in self.inputs.iter().enumerate().skip(played as usize) {
            game.step_as_recorded(&self.venue, input, self.racer_inputs.row(played), &mut Vec::new());
        }
        game
    }
}
