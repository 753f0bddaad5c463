mod inputs;
mod poses;
mod replay;
mod shape;
mod summary;
mod telemetry;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use chicane_formats::{io, paths};
use chicane_game::arcade::traffic::room_on;
use chicane_game::replay::Script;
use chicane_game::{Game, Input, RacerReport, Setup, TICK_RATE, Venue};
use chicane_pipeline::LevelSource;
use chicane_world::Cancel;

use self::replay::Opened;
use self::shape::Shape;
use self::summary::Summary;
use self::telemetry::Telemetry;
use crate::exit::wrong_usage;
use crate::file_kind::FileKind;
use crate::source::Source;
use crate::{output, overwrite};

/// A run with no set length is given up once it has lasted as long as its laps would at this speed.
const CRAWL_MPS: f64 = 3.0;
/// The time that such a run gets beyond that, which is also all that a flight gets.
const GRACE_S: f64 = 600.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    shape: Shape,
    /// Play a .chreplay again on this level, checking every tick. Give it as the level to use the one inside it
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Save the run as a .chreplay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a row for each racer after each tick
    #[arg(long, value_name = "CSV")]
    telemetry: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A game, and what drives it.
struct Run {
    venue: Venue,
    game: Game,
    /// A replay's, which drives every racer.
    script: Option<Script>,
    /// The player's in a new run, a tick each. A bot drives wherever there is none.
    inputs: Vec<Option<Input>>,
    most_ticks: u64,
    /// The time spent in the game's own steps.
    stepping: Duration,
    /// `None` for a replay.
    origin: Option<Origin>,
}

/// What a new run was started from.
struct Origin {
    source: LevelSource,
    setup: Setup,
    /// The entrant that each car of the output is.
    listing: Vec<usize>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    check_outputs(&args)?;
    let mut run = match args.replay_file() {
        Some(_) if args.record.is_some() => return Err(wrong_usage("a replay can't be recorded again")),
        Some(_) if args.shape.is_given() || args.source.layout.is_some() => {
            return Err(wrong_usage("a replay is played as it was recorded: only --telemetry and --json go with it"));
        }
        Some(file) => match replay::open(&args, file)? {
            Opened::Checked(run) => *run,
            Opened::Outdated(replay) => return poses::play(&args, &replay),
        },
        None => Run::start(&args)?,
    };
    match &args.telemetry {
        Some(path) => {
            io::stream_atomically(path, |file| {
                let mut telemetry = Telemetry::start(file)?;
                run.play(|run| telemetry.add(&run.game, &run.venue, &run.cars()))?;
                telemetry.finish()
            })?;
        }
        None => run.play(|_| Ok(()))?,
    }
    if let (Some(origin), Some(file)) = (&run.origin, &args.record) {
        replay::record(&run, origin, file)?;
    }
    let has_set_length = args.shape.sets_length() || args.replay_file().is_some();
    if !has_set_length && !run.game.is_over() {
        output::message(format_args!("Stopped after {} ticks, with the game not over", run.game.tick()));
    }
    let summary = Summary::of(&run.game, run.cars(), run.stepping);
    if args.json { output::json(&summary) } else { output::line(summary) }
}

fn check_outputs(args: &Args) -> anyhow::Result<()> {
    for (output, kind) in [(&args.telemetry, FileKind::Table), (&args.record, FileKind::Replay)] {
        let Some(output) = output else { continue };
        for input in [&args.shape.inputs, &args.replay].into_iter().flatten() {
            overwrite::refuse_input(output, input)?;
        }
        args.source.check_output(output, kind)?;
    }
    if let (Some(telemetry), Some(record)) = (&args.telemetry, &args.record)
        && paths::relative(None, telemetry) == paths::relative(None, record)
    {
        return Err(wrong_usage("--telemetry and --record name the same file"));
    }
    Ok(())
}

impl Run {
    fn start(args: &Args) -> anyhow::Result<Self> {
        let shape = &args.shape;
        let (source, world) = args.source.one()?;
        let mode = shape.mode.unwrap_or(world.level.mode);
        let setup = shape.setup(mode)?;
        let inputs = shape.inputs.as_deref().map(inputs::read).transpose()?;
        let in_level = || format!("{} can't be played", source.file().display());
        let via = shape.via(&world.level).with_context(in_level)?;
        let venue = source.venue(&world, mode, &Cancel::default()).with_context(in_level)?;
        let game = Game::start_via(mode, &venue, &setup, &via).with_context(in_level)?;
        let racers = setup.entrants.len() as u32;
        if let Some(fitting) =
            venue.track.as_ref().map(|track| track.course().racers_that_fit(racers)).filter(|fitting| *fitting < racers)
        {
            output::message(format_args!(
                "The grid has room for {fitting} of the {racers} cars, so some start off the track"
            ));
        }
        let room = room_on(&world.road);
        if shape.traffic.is_some_and(|cars| cars as usize > room) {
            output::message(format_args!("The road has room for {room} traffic cars, so --traffic adds no more"));
        }

        let laps = setup.laps.unwrap_or(world.level.settings.race.laps);
        let roads_m: f64 = world.network().roads().iter().map(|member| member.road.length_m()).sum();
        let patience_s = GRACE_S + f64::from(laps) * roads_m / CRAWL_MPS;
        let input_ticks = inputs.as_ref().map(|inputs| inputs.len() as u64);
        let set_ticks = [input_ticks, shape.ticks].into_iter().flatten().min();
        let most_ticks = set_ticks.unwrap_or((patience_s * f64::from(TICK_RATE)) as u64);
        let inputs = inputs.unwrap_or_default().into_iter().map(Some).collect();
        let origin = Some(Origin { source, listing: shape.listing(&setup), setup });
        Ok(Self { venue, game, script: None, inputs, most_ticks, stepping: Duration::ZERO, origin })
    }

    /// In the order of the output.
    fn cars(&self) -> Vec<RacerReport<'_>> {
        let mut racers: Vec<_> = self.game.racers(&self.venue).into_iter().map(Some).collect();
        match &self.origin {
            Some(origin) => origin.listing.iter().filter_map(|&entrant| racers.get_mut(entrant)?.take()).collect(),
            None => racers.into_iter().flatten().collect(),
        }
    }

    fn play(&mut self, mut after_tick: impl FnMut(&Self) -> std::io::Result<()>) -> std::io::Result<()> {
        let mut events = Vec::new();
        for tick in 0..self.most_ticks {
            if self.game.is_over() && self.origin.is_some() {
                break;
            }
            let input = self.inputs.get(tick as usize).copied().flatten();
            let began = Instant::now();
            match &self.script {
                Some(script) => script.step(&mut self.game, &self.venue, tick as usize, &mut events),
                None => self.game.step(&self.venue, input, &mut events),
            }
            self.stepping += began.elapsed();
            events.clear();
            after_tick(self)?;
        }
        Ok(())
    }
}
