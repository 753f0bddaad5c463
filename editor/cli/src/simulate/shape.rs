//! The flags that shape a new run. A replay has its own shape, and so refuses them all.

use std::path::PathBuf;

use anyhow::bail;
use chicane_formats::{Id, Level, Mode, limits};
use chicane_game::{Driver, Setup};
use clap::value_parser;

use crate::exit::wrong_usage;
use crate::output;
use crate::source::mode_parser;

#[derive(Default, PartialEq, clap::Args)]
pub struct Shape {
    /// The game to play [default: the level's own]
    #[arg(long, value_parser = mode_parser())]
    pub mode: Option<Mode>,
    /// The bot that drives in a race
    #[arg(long, default_value = "ace")]
    driver: Bot,
    /// The skill of each bot from 0 to 1, from the front of the grid. Cars are then listed in that order
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = skill)]
    skills: Vec<f64>,
    /// Cars driven by bots [default: one for each skill, or else 1, or 0 with --inputs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(limits::RACERS)))]
    bots: Option<u32>,
    /// Traffic cars [default: the level's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(limits::TRAFFIC_CARS)))]
    pub traffic: Option<u32>,
    /// Stop after this many laps [default: a race's own number, or 1, unless the ticks or inputs set the length]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    laps: Option<u32>,
    /// Stop after this many ticks, at 60 a second
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Have the bots take this side road, by id or name, on every lap. It may be given more than once
    #[arg(long, value_name = "ROAD")]
    via: Vec<String>,
    /// Another seed gives other traffic, rivals and tiles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Drive the player's car by the columns throttle, brake and steer, a row a tick
    #[arg(long, value_name = "CSV")]
    pub inputs: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Bot {
    #[default]
    Ace,
    Learner,
}

impl Shape {
    /// Whether any flag asks for something other than its default.
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// Whether the run lasts for a number of ticks, and not until its game is over.
    pub fn sets_length(&self) -> bool {
        self.ticks.is_some() || self.inputs.is_some()
    }

    /// The ids of the side roads that every lap takes.
    pub fn via(&self, level: &Level) -> anyhow::Result<Vec<Id>> {
        self.via.iter().map(|wanted| road_called(wanted, level)).collect()
    }

    /// The entrant that each car of the output is.
    pub fn listing(&self, setup: &Setup) -> Vec<usize> {
        let mut listing: Vec<usize> = (0..setup.entrants.len()).collect();
        if !self.skills.is_empty() {
            listing[usize::from(self.inputs.is_some())..].reverse();
        }
        listing
    }

    pub fn setup(&self, mode: Mode) -> anyhow::Result<Setup> {
        let has_player = self.inputs.is_some();
        let skilled = Some(self.skills.len() as u32).filter(|count| *count > 0);
        let bots = self.bots.or(skilled).unwrap_or(if has_player { 0 } else { 1 });
        if let Some(count) = skilled.filter(|count| *count != bots) {
            return Err(wrong_usage(format!("--skills names {count} bots, and --bots asks for {bots}")));
        } else if skilled.is_some() && mode != Mode::Race {
            return Err(wrong_usage("--skills is for the bots of a race"));
        }
        let racers = bots as usize + usize::from(has_player);
        if racers == 0 {
            return Err(wrong_usage("with --bots 0 and no --inputs, nobody drives"));
        }
        let mut setup = Setup::default();
        if mode == Mode::Race {
            let driver = match self.driver {
                Bot::Ace => Driver::Ace,
                Bot::Learner => Driver::Learner,
            };
            setup = Setup::with_bots(racers, driver);
            if skilled.is_some() {
                let bots = &mut setup.entrants[usize::from(has_player)..];
                for (bot, skill) in bots.iter_mut().zip(&self.skills) {
                    bot.skill = *skill;
                }
                // A race's first entrant starts at the back.
                bots.reverse();
            }
        } else if racers > 1 {
            output::message(format_args!("The {} game has one driver, so --bots adds none", mode.name()));
        }
        if has_player {
            setup.entrants[0].name = "Player".to_owned();
        } else if mode != Mode::Race {
            setup.entrants[0].name = "Autopilot".to_owned();
        }
        let usual_laps = match (mode, self.sets_length()) {
            (Mode::Race, true) => Some(u32::MAX),
            (Mode::Arcade, false) => Some(1),
            _ => None,
        };
        Ok(Setup { seed: self.seed, laps: self.laps.or(usual_laps), traffic: self.traffic, ..setup })
    }
}

fn skill(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|skill| (0.0..=1.0).contains(skill)).ok_or("give a number from 0 to 1")
}

/// The road with this id, or else the only one with this name in any letter case.
fn road_called(wanted: &str, level: &Level) -> anyhow::Result<Id> {
    let ids = || level.roads.iter().map(|plan| plan.id);
    if let Some(id) = ids().find(|id| id.to_string() == wanted) {
        return Ok(id);
    }
    let named: Vec<Id> = ids().filter(|id| level.road_label(*id).to_lowercase() == wanted.to_lowercase()).collect();
    let known: Vec<String> = ids().skip(1).map(|id| format!("{:?} ({id})", level.road_label(id))).collect();
    match named[..] {
        [id] => Ok(id),
        [] if known.is_empty() => bail!("there is no road {wanted:?}: the level has no side roads"),
        [] => bail!("there is no road {wanted:?}: its side roads are {}", known.join(", ")),
        _ => bail!("several roads are called {wanted:?}, so give an id: its side roads are {}", known.join(", ")),
    }
}
