//! `--record` and `--replay`.

use std::path::Path;

use anyhow::{Context, bail};
use chicane_formats::paths;
use chicane_formats::replay::{REPLAY_ENDING, Replay};
use chicane_game::replay::{Recording, ReplayError, Script};
use chicane_pipeline::{replays, venue_for};
use chicane_world::Cancel;

use super::{Args, Origin, Run};
use crate::output;

impl Args {
    /// The replay to play, which may stand in the level's place.
    pub(super) fn replay_file(&self) -> Option<&Path> {
        self.replay.as_deref().or(self.level_is_replay().then_some(&self.source.path))
    }

    fn level_is_replay(&self) -> bool {
        paths::has_ending(&self.source.path, REPLAY_ENDING)
    }
}

pub(super) enum Opened {
    /// Every tick of it has been checked on the level that was named.
    Checked(Box<Run>),
    /// Another version of its game recorded it, so only its poses can be played.
    Outdated(Box<Replay>),
}

pub(super) fn open(args: &Args, file: &Path) -> anyhow::Result<Opened> {
    let replay = Replay::load(file)?;
    let cant_replay = || format!("{} can't be replayed", file.display());
    let script = match Script::of(&replay) {
        Err(reason @ ReplayError::OtherVersion(_)) => {
            output::message(format_args!("{} plays from its stored poses, because {reason}", file.display()));
            if !args.level_is_replay() {
                args.source.one()?;
                output::message(format_args!("So it is not checked against {}", args.source.path.display()));
            }
            return Ok(Opened::Outdated(Box::new(replay)));
        }
        script => script.with_context(cant_replay)?,
    };
    let on_own_level = args.level_is_replay() || script.began_under_way();
    let venue = if on_own_level {
        if !args.level_is_replay() {
            output::message("The replay began in the middle of a run, so it is played on the level inside it");
        }
        venue_for(&replays::world_of(&replay), script.mode(), &Cancel::default())
    } else {
        let layout = replay.level.chosen_layout().map(|layout| layout.name.as_str());
        let (source, world) = args.source.one_in(layout)?;
        source.venue(&world, script.mode(), &Cancel::default())
    };
    let venue = venue.with_context(cant_replay)?;
    match Recording::of_replay(&replay, &venue, &Cancel::default()) {
        Err(error @ ReplayError::Diverged(_)) if !on_own_level => bail!(
            "{} on {}: {error}. To play it on the level as it was recorded, give the replay in the level's place",
            cant_replay(),
            args.source.path.display()
        ),
        checked => checked.with_context(cant_replay)?,
    };
    let (game, most_ticks) = (script.start(&venue)?, script.inputs.len() as u64);
    let (script, inputs) = (Some(script), Vec::new());
    let run = Run { venue, game, script, inputs, most_ticks, stepping: Default::default(), origin: None };
    Ok(Opened::Checked(Box::new(run)))
}

/// Plays a finished run again into a recording, so that its checksums were no part of the time reported.
pub(super) fn record(run: &Run, Origin { source, setup, .. }: &Origin, file: &Path) -> anyhow::Result<()> {
    let mut recording = Recording::start_via(run.game.mode(), &run.venue, setup, run.game.via())?;
    for tick in 0..run.game.tick() {
        if recording.is_full() {
            bail!("{} wasn't written: a replay of this game holds at most {tick} ticks", file.display());
        }
        recording.step(run.inputs.get(tick as usize).copied().flatten());
    }
    Ok(replays::bundle(&recording, source).save(file)?)
}
