//! A row of CSV for each racer after each tick.

use std::io::{BufWriter, Result, Write};

use chicane_formats::replay::{POSE_TICKS, Replay};
use chicane_formats::{Id, Mode};
use chicane_game::{Contact, Game, RacerReport, Venue};
use chicane_world::maths::rounded;

const HEADER: &str = "tick,car,x_m,y_m,z_m,speed_mps,distance_m,offset,lap,throttle,brake,steer,contact,road";
const DECIMALS: usize = 6;

pub struct Telemetry<Out: Write>(BufWriter<Out>);

impl<Out: Write> Telemetry<Out> {
    pub fn start(out: Out) -> Result<Self> {
        let mut out = BufWriter::new(out);
        writeln!(out, "{HEADER}")?;
        Ok(Self(out))
    }

    pub fn add(&mut self, game: &Game, venue: &Venue, cars: &[RacerReport<'_>]) -> Result<()> {
        let main = venue.world.level.road().map(|plan| plan.id).filter(|_| game.mode() != Mode::Balloon);
        let world = &venue.world;
        let arcade_place = game.as_arcade().and_then(|arcade| world.network().built_place(arcade.place(world)));
        for (car, racer) in cars.iter().enumerate() {
            self.row(game.tick(), car, racer, racer.road.or(arcade_place).map(|place| place.road).or(main))?;
        }
        Ok(())
    }

    /// A row for each stored pose after the first. Poses hold no controls, contacts or roads, so those columns are empty.
    pub fn add_poses(&mut self, replay: &Replay) -> Result<()> {
        let count = replay.poses.iter().map(Vec::len).max().unwrap_or_default();
        for index in 1..count {
            let tick = replay.heading.first_tick + index as u64 * POSE_TICKS;
            for (car, poses) in replay.poses.iter().enumerate() {
                let Some(pose) = poses.get(index) else { continue };
                write!(self.0, "{tick},{car},")?;
                self.figures(&pose.position.map(f64::from))?;
                self.figures(&[pose.speed_mps, pose.distance_m, pose.offset].map(f64::from))?;
                writeln!(self.0, "{},,,,,", u64::from(pose.laps) + 1)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.0.flush()
    }

    fn row(&mut self, tick: u64, car: usize, racer: &RacerReport<'_>, road: Option<Id>) -> Result<()> {
        let (position, input) = (racer.pose.position, racer.input);
        write!(self.0, "{tick},{car},")?;
        self.figures(&[position.x, position.y, position.z, racer.speed_mps, racer.distance_m, racer.offset])?;
        write!(self.0, "{},", racer.laps.len() + 1)?;
        self.figures(&[input.throttle(), input.brake(), input.steer()])?;
        let contact = racer.contact.map_or("", |contact| match contact {
            Contact::Wall => "wall",
            Contact::Car => "car",
            Contact::Prop => "prop",
            Contact::Block => "block",
        });
        match road {
            Some(road) => writeln!(self.0, "{contact},{road}"),
            None => writeln!(self.0, "{contact},"),
        }
    }

    fn figures(&mut self, figures: &[f64]) -> Result<()> {
        for &figure in figures {
            // Rounded first, so that a speck below zero doesn't print as -0.000000.
            write!(self.0, "{:.DECIMALS$},", rounded(figure, DECIMALS as u32))?;
        }
        Ok(())
    }
}
