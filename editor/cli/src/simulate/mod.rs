mod inputs;
mod replay;
mod summary;
mod telemetry;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use chicane_formats::{Mode, io, limits};
use chicane_game::arcade::traffic::room_on;
use chicane_game::{Driver, Game, Input, Setup, TICK_RATE, Venue};
use chicane_pipeline::LevelSource;
use chicane_world::Cancel;
use clap::value_parser;

use self::summary::Summary;
use self::telemetry::Telemetry;
use crate::exit::wrong_usage;
use crate::output;
use crate::source::{Source, mode_parser};

/// A run with no set length is given up once it has lasted as long as its laps would at this speed.
const CRAWL_MPS: f64 = 3.0;
/// The time that such a run gets beyond that, which is also all that a flight gets.
const GRACE_S: f64 = 600.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The game to play [default: the level's own]
    #[arg(long, value_parser = mode_parser())]
    mode: Option<Mode>,
    /// The bot that drives in a race
    #[arg(long, default_value = "ace")]
    driver: Bot,
    /// Cars driven by bots [default: 1, or 0 with --inputs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(limits::RACERS)))]
    bots: Option<u32>,
    /// Traffic cars [default: the level's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(limits::TRAFFIC_CARS)))]
    traffic: Option<u32>,
    /// Stop after this many laps [default: a race's own number, or 1, unless the ticks or inputs set the length]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    laps: Option<u32>,
    /// Stop after this many ticks, at 60 a second
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Another seed gives other traffic, rivals and tiles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Drive the player's car by the columns throttle, brake and steer, a row a tick
    #[arg(long, value_name = "CSV")]
    inputs: Option<PathBuf>,
    /// Play a .chreplay again on this level, checking every tick. Give it as the level to use the one inside it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mode", "driver", "bots", "traffic", "laps", "ticks", "seed", "inputs", "record"])]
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bot {
    Ace,
    Learner,
}

/// A game, and what drives it.
struct Run {
    venue: Venue,
    game: Game,
    /// The player's, a tick each. A bot drives wherever there is none.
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
}

pub fn run(args: Args) -> anyhow::Result<()> {
    for written in args.telemetry.iter().chain(&args.record) {
        let mut read = args.inputs.iter().chain(&args.replay).chain([&args.source.path]);
        read.try_for_each(|input| output::refuse_to_replace_input(written, input))?;
    }
    let mut run = match args.replay_file() {
        Some(_) if args.record.is_some() => return Err(wrong_usage("a replay can't be recorded again")),
        Some(_) if args.shapes_the_run() => {
            return Err(wrong_usage("a replay is played as it was recorded: only --telemetry and --json go with it"));
        }
        Some(file) => replay::start(&args, file)?,
        None => Run::start(&args)?,
    };
    match &args.telemetry {
        Some(path) => {
            io::stream_atomically(path, |file| {
                let mut telemetry = Telemetry::start(file)?;
                run.play(|run| telemetry.add(&run.game, &run.venue))?;
                telemetry.finish()
            })?;
        }
        None => run.play(|_| Ok(()))?,
    }
    if let Some((origin, file)) = run.origin.as_ref().zip(args.record.as_ref()) {
        replay::record(&run, origin, file)?;
    }
    if !args.sets_length() && !run.game.is_over() {
        output::message(format_args!("Stopped after {} ticks, with the game not over", run.game.tick()));
    }
    let summary = Summary::of(&run.game, &run.venue, run.stepping);
    if args.json { output::json(&summary) } else { output::line(summary) }
}

impl Args {
    fn shapes_the_run(&self) -> bool {
        let sets_a_count = [self.bots, self.traffic, self.laps].iter().any(Option::is_some) || self.ticks.is_some();
        let sets_a_driver = self.inputs.is_some() || !matches!(self.driver, Bot::Ace);
        sets_a_count || sets_a_driver || self.mode.is_some() || self.seed != 0
    }

    fn sets_length(&self) -> bool {
        self.ticks.is_some() || self.inputs.is_some() || self.replay_file().is_some()
    }

    fn setup(&self, mode: Mode) -> anyhow::Result<Setup> {
        let has_player = self.inputs.is_some();
        let bots = self.bots.unwrap_or(u32::from(!has_player)) as usize;
        if bots == 0 && !has_player {
            return Err(wrong_usage("with --bots 0 and no --inputs, nobody drives"));
        }
        let mut setup = Setup::default();
        if mode == Mode::Race {
            let driver = match self.driver {
                Bot::Ace => Driver::Ace,
                Bot::Learner => Driver::Learner,
            };
            setup = Setup::with_bots(bots + usize::from(has_player), driver);
        } else if bots + usize::from(has_player) > 1 {
            output::message(format_args!("The {} game has one driver, so --bots adds none", mode.name()));
        }
        setup.entrants[0].name = match (has_player, mode) {
            (true, _) => "Player".to_owned(),
            (false, Mode::Race) => setup.entrants[0].name.clone(),
            (false, _) => "Autopilot".to_owned(),
        };
        let usual_laps = match (mode, self.sets_length()) {
            (Mode::Race, true) => Some(u32::MAX),
            (Mode::Arcade, false) => Some(1),
            _ => None,
        };
        Ok(Setup { seed: self.seed, laps: self.laps.or(usual_laps), traffic: self.traffic, ..setup })
    }
}

impl Run {
    fn start(args: &Args) -> anyhow::Result<Self> {
        let (source, world) = args.source.one()?;
        let mode = args.mode.unwrap_or(world.level.mode);
        let setup = args.setup(mode)?;
        let inputs = args.inputs.as_deref().map(inputs::read).transpose()?;
        let in_level = || format!("{} can't be played", source.file().display());
        let venue = source.venue(&world, mode, &Cancel::default()).with_context(in_level)?;
        let game = Game::start(mode, &venue, &setup).with_context(in_level)?;
        let room = room_on(&world.road);
        if args.traffic.is_some_and(|cars| cars as usize > room) {
            output::message(format_args!("The road has room for {room} traffic cars, so --traffic adds no more"));
        }

        let laps = setup.laps.unwrap_or(world.level.settings.race.laps);
        let patience_s = GRACE_S + f64::from(laps) * world.road.length_m() / CRAWL_MPS;
        let set_ticks = inputs.iter().map(|inputs| inputs.len() as u64).chain(args.ticks).min();
        let most_ticks = set_ticks.unwrap_or((patience_s * f64::from(TICK_RATE)) as u64);
        let inputs = inputs.into_iter().flatten().map(Some).collect();
        Ok(Self { venue, game, inputs, most_ticks, stepping: Duration::ZERO, origin: Some(Origin { source, setup }) })
    }

    fn play(&mut self, mut after_tick: impl FnMut(&Self) -> std::io::Result<()>) -> std::io::Result<()> {
        let mut events = Vec::new();
        for tick in 0..self.most_ticks {
            if self.game.is_over() && self.origin.is_some() {
                break;
            }
            let input = self.inputs.get(tick as usize).copied().flatten();
            let began = Instant::now();
            self.game.step(&self.venue, input, &mut events);
            self.stepping += began.elapsed();
            events.clear();
            after_tick(self)?;
        }
        Ok(())
    }
}
