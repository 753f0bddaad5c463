//! Decides what a run sounds like, from its reports and events.

use chicane_formats::{Mode, Surface};
use chicane_game::{Contact, Event, EventKind, Game, RacerReport, TICK_S, Venue};
use chicane_world::World;
use chicane_world::course::Part;
use chicane_world::maths::{lerp, smoothstep, wrap_angle};

use super::gearbox::Gearbox;
use super::{Cue, Drone, Effect};

/// Two moments further apart than this have a seek or a restart between them.
const LONGEST_GAP_TICKS: u64 = 60;
/// The share of a race car's grip at which its tyres start to squeal, and at which they are loudest.
const SQUEALING_GRIP: [f64; 2] = [0.75, 1.05];
/// The same for the arcade car, as the share of its steering that a bend's outward push takes.
const SQUEALING_PUSH: [f64; 2] = [0.8, 1.5];
/// Full braking at top speed squeals this loudly.
const BRAKE_SQUEAL: f64 = 0.7;
/// Rumble and scraping are loudest from this share of the top speed.
const ROUGH_PACE: f64 = 0.3;
const SOFTEST_HIT: f64 = 0.35;
const FLIGHT_WIND: f64 = 0.8;

/// What was last heard, which the next moment is compared with.
#[derive(Clone, Copy)]
struct Moment {
    tick: u64,
    heading_rad: f64,
    /// The speed as a share of the top speed.
    pace: f64,
    /// The countdown's number, which is 0 from the green light on.
    count: u32,
}

/// Follows one run from frame to frame. It needs no audio device.
#[derive(Default)]
pub struct Listener {
    gearbox: Gearbox,
    last: Option<Moment>,
}

impl Listener {
    /// The cues for one racer, given the events since the last call. There are none while the game stands still.
    pub fn hear(&mut self, game: &Game, venue: &Venue, racer: usize, events: &[Event]) -> Vec<Cue> {
        let world = &*venue.world;
        let racers = game.racers(venue);
        let Some(car) = racers.get(racer) else { return Vec::new() };
        let now = Moment::of(game, car, world);
        let before = self.last.replace(now);
        if before.is_some_and(|before| before.tick == now.tick) {
            return Vec::new();
        }
        let before = before.filter(|before| (before.tick..=before.tick + LONGEST_GAP_TICKS).contains(&now.tick));
        let drone = match game.mode() {
            Mode::Balloon => Drone { wind: FLIGHT_WIND, ..Drone::default() },
            Mode::Arcade => self.car_drone(car, world, now.pace, arcade_squeal(car, world, now.pace)),
            Mode::Race => {
                let squeal = before.map_or(0.0, |before| race_squeal(car, world, before, now));
                self.car_drone(car, world, now.pace, squeal)
            }
        };
        // A hit has already taken the car's speed away.
        let impact = lerp(SOFTEST_HIT, 1.0, before.unwrap_or(now).pace.min(1.0));
        let mut cues = Vec::new();
        for event in events {
            if event.racer == racer
                && let Some(effect) = effect_of(event.kind)
            {
                let strength = if effect == Effect::Hit { impact } else { 1.0 };
                cues.push(Cue::Effect(effect, strength));
            }
        }
        let count_before = before.map_or(0, |before| before.count);
        if now.count != count_before {
            let beep = if now.count == 0 { Effect::Go } else { Effect::Count };
            cues.push(Cue::Effect(beep, 1.0));
        }
        cues.push(Cue::Drone(drone));
        cues
    }

    fn car_drone(&mut self, car: &RacerReport<'_>, world: &World, pace: f64, cornering: f64) -> Drone {
        let segment = world.road.segments().get(world.road.index_at(car.distance_m));
        let is_dirt = segment.is_some_and(|segment| segment.style.surface == Surface::Dirt);
        // The share of the full rumble, and of the hiss of stones.
        let (rumble, crunch) = match car.roadside {
            Some(Part::RunOff) => (0.0, 0.0),
            Some(Part::Kerb) => (0.4, 0.0),
            Some(Part::RaisedKerb) => (1.0, 0.25),
            Some(Part::Gravel) => (0.8, 0.7),
            Some(Part::Sand) => (0.6, 0.35),
            Some(_) => (1.0, 0.0),
            None => (if is_dirt { 1.0 } else { 0.0 }, 0.0),
        };
        let is_loose = rumble > 0.5;
        let load = car.input.throttle();
        let roughness = smoothstep(0.0, ROUGH_PACE, pace);
        let braking = BRAKE_SQUEAL * car.input.brake() * smoothstep(ROUGH_PACE, 1.0, pace);
        Drone {
            engine: 1.0,
            rpm: self.gearbox.rpm(pace, load),
            load,
            squeal: if is_loose { 0.0 } else { cornering.max(braking) },
            rumble: rumble * roughness,
            wind: pace.min(1.0).powi(2),
            scrape: if car.contact == Some(Contact::Wall) { roughness } else { crunch * roughness },
        }
    }
}

impl Moment {
    fn of(game: &Game, car: &RacerReport<'_>, world: &World) -> Self {
        let settings = &world.level.settings;
        let pace = match game.mode() {
            Mode::Arcade => car.speed_mps.abs() / settings.handling.top_speed_mps,
            Mode::Race => car.speed_mps.abs() / settings.car.top_speed_mps,
            Mode::Balloon => 1.0,
        };
        let countdown_s = game.as_race().and_then(|race| race.countdown_s());
        let count = countdown_s.map_or(0, |left_s| left_s.ceil() as u32);
        Self { tick: game.tick(), heading_rad: car.pose.heading_rad, pace, count }
    }
}

fn arcade_squeal(car: &RacerReport<'_>, world: &World, pace: f64) -> f64 {
    let segment = world.road.segments().get(world.road.index_at(car.distance_m));
    let curve = segment.map_or(0.0, |segment| segment.curve);
    let push = pace * pace * curve.abs() * world.level.settings.handling.centrifugal;
    smoothstep(SQUEALING_PUSH[0], SQUEALING_PUSH[1], push)
}

fn race_squeal(car: &RacerReport<'_>, world: &World, before: Moment, now: Moment) -> f64 {
    let elapsed_s = (now.tick - before.tick) as f64 * TICK_S;
    let turn_rad_per_s = wrap_angle(now.heading_rad - before.heading_rad) / elapsed_s;
    let grip_used = (car.speed_mps * turn_rad_per_s).abs() / world.level.settings.car.grip_mps2;
    smoothstep(SQUEALING_GRIP[0], SQUEALING_GRIP[1], grip_used)
}

fn effect_of(event: EventKind) -> Option<Effect> {
    Some(match event {
        EventKind::Hit(_) => Effect::Hit,
        EventKind::Pickup => Effect::Pickup,
        EventKind::Score(_) => Effect::Score,
        EventKind::Checkpoint => Effect::Checkpoint,
        EventKind::Lap(_) => Effect::Lap,
        EventKind::Finish => Effect::Finish,
        EventKind::GameOver => Effect::GameOver,
        EventKind::Reset => Effect::Reset,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use chicane_formats::IdSource;
    use chicane_game::{Input, Setup};

    use super::*;

    /// Every cue of some seconds on a starter level.
    fn heard(mode: Mode, input: Option<Input>, seconds: u32) -> Vec<Cue> {
        let level = chicane_pipeline::templates::level(mode, "Starter", &mut IdSource::seeded(1));
        let world = World::build(level, chicane_assets::Catalog::builtin());
        let venue = chicane_pipeline::venue_for(&world, mode, &Default::default()).unwrap();
        let mut game = Game::start(mode, &venue, &Setup::default()).unwrap();
        let mut listener = Listener::default();
        let mut cues = Vec::new();
        for _ in 0..seconds * chicane_game::TICK_RATE {
            let mut events = Vec::new();
            game.step(&venue, input, &mut events);
            cues.extend(listener.hear(&game, &venue, 0, &events));
            assert_eq!(listener.hear(&game, &venue, 0, &events), [], "a frame with no tick is heard twice");
        }
        cues
    }

    fn effects(cues: &[Cue]) -> Vec<Effect> {
        cues.iter().filter_map(|cue| if let Cue::Effect(effect, _) = cue { Some(*effect) } else { None }).collect()
    }

    fn loudest(cues: &[Cue], part: fn(&Drone) -> f64) -> f64 {
        cues.iter().map(|cue| if let Cue::Drone(drone) = cue { part(drone) } else { 0.0 }).fold(0.0, f64::max)
    }

    #[test]
    fn an_arcade_lap_revs_high_squeals_in_its_bends_and_ends_with_a_chime() {
        let cues = heard(Mode::Arcade, None, 45);
        assert!(loudest(&cues, |drone| drone.rpm) > 6_500.0 && loudest(&cues, |drone| drone.squeal) > 0.2);
        assert_eq!(effects(&cues).iter().filter(|&&effect| effect == Effect::Lap).count(), 1);
    }

    #[test]
    fn leaving_the_road_rumbles_and_then_hits_something() {
        let cues = heard(Mode::Arcade, Some(Input::new(1.0, 0.0, 0.2)), 40);
        assert!(loudest(&cues, |drone| drone.rumble) > 0.5 && effects(&cues).contains(&Effect::Hit));
    }

    #[test]
    fn a_race_counts_down_and_its_corners_squeal() {
        let cues = heard(Mode::Race, None, 25);
        assert_eq!(effects(&cues)[..4], [Effect::Count, Effect::Count, Effect::Count, Effect::Go]);
        assert!(loudest(&cues, |drone| drone.squeal) > 0.2);
    }

    #[test]
    fn a_flight_has_wind_and_pickups_but_no_engine() {
        let cues = heard(Mode::Balloon, None, 25);
        assert!(loudest(&cues, |drone| drone.wind) > 0.0 && effects(&cues).contains(&Effect::Pickup));
        assert_eq!(loudest(&cues, |drone| drone.engine), 0.0);
    }
}
