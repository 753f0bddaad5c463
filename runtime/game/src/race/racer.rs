//! One entrant in a race: its car, its bot, and what has happened to it.

use chicane_world::Pose;
use chicane_world::maths::heading_of;
use chicane_world::network::RoadPlace;
use chicane_world::road::Frame;
use chicane_world::road::RoadPosition;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::bot::{Bot, Duty, Felt, Obstacle, View};
use super::car::Car;
use super::progress::Progress;
use super::trip::Whereabouts;
use super::{Track, ground, motion};
use crate::{Contact, Driver, Entrant, Event, EventKind, Input, RacerReport, TICK_RATE, Venue};

/// Touches closer together than this are one hit.
const SAME_HIT_TICKS: u32 = TICK_RATE / 4;
/// A reset puts a car this far back from where it had got to, so that it never gains by one.
const RESET_BACK_M: f64 = 6.0;
/// After a reset a car passes through others for this long, and can't reset again.
const GHOST_TICKS: u32 = 2 * TICK_RATE;
/// A bot retires after this many resets in a row that got it no further than this.
const FRUITLESS_RESETS: u32 = 3;
const FRUITLESS_M: f64 = 30.0;

/// A replay stores something smaller in the bot's place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Racer<AnyBot = Bot> {
    pub name: String,
    pub team: u8,
    pub car: Car,
    /// A tick ago, for drawing between ticks.
    pub pose_before: Pose,
    pub bot: AnyBot,
    /// The bot waits on the grid until this tick.
    pub launch_tick: u64,
    pub by_player: bool,
    pub input: Input,
    pub progress: Progress,
    pub on_road: RoadPosition,
    /// Its place in the race, from 1.
    pub position: u32,
    pub contact: Option<Contact>,
    pub felt: Felt,
    /// The last thing that it touched, and how many ticks ago.
    pub last_touch: Option<(Contact, u32)>,
    pub whereabouts: Whereabouts,
    pub ghost_ticks: u32,
    /// How long it has gone the wrong way, and how long it has been held up with the throttle down.
    pub wrong_way_ticks: u32,
    pub stuck_ticks: u32,
    pub resets: u32,
    /// The distance raced at its last fruitful reset, and the number of resets since.
    pub setback: Option<(f64, u32)>,
    pub retired: bool,
}

impl<AnyBot> Racer<AnyBot> {
    pub fn map_bot<OtherBot>(self, change: impl FnOnce(AnyBot) -> OtherBot) -> Racer<OtherBot> {
        Racer {
            bot: change(self.bot),
            name: self.name,
            team: self.team,
            car: self.car,
            pose_before: self.pose_before,
            launch_tick: self.launch_tick,
            by_player: self.by_player,
            input: self.input,
            progress: self.progress,
            on_road: self.on_road,
            position: self.position,
            contact: self.contact,
            felt: self.felt,
            last_touch: self.last_touch,
            whereabouts: self.whereabouts,
            ghost_ticks: self.ghost_ticks,
            wrong_way_ticks: self.wrong_way_ticks,
            stuck_ticks: self.stuck_ticks,
            resets: self.resets,
            setback: self.setback,
            retired: self.retired,
        }
    }
}

impl Racer {
    pub fn new(entrant: &Entrant, car: Car, bot: Bot, progress: Progress, launch_tick: u64, track: &Track) -> Self {
        let mut racer = Self {
            name: entrant.name.clone(),
            team: entrant.team.min(1),
            car,
            pose_before: car.pose(),
            bot,
            launch_tick,
            by_player: false,
            input: Input::default(),
            progress,
            on_road: RoadPosition::default(),
            position: 0,
            contact: None,
            felt: Felt::default(),
            last_touch: None,
            whereabouts: Whereabouts::default(),
            ghost_ticks: 0,
            wrong_way_ticks: 0,
            stuck_ticks: 0,
            resets: 0,
            setback: None,
            retired: false,
        };
        racer.find_on_road(track);
        racer
    }

    pub fn is_racing(&self) -> bool {
        self.progress.finished_at.is_none() && !self.retired
    }

    /// Whether other cars can touch it.
    pub fn is_solid(&self) -> bool {
        self.is_racing() && self.ghost_ticks == 0 && !self.trip().is_some_and(|trip| trip.is_by_its_box)
    }

    pub fn view<'tick>(
        &'tick self,
        index: usize,
        venue: &Venue,
        track: &'tick Track,
        obstacles: &'tick [Obstacle],
        blocks: &'tick Blocks,
        duty: Duty,
    ) -> View<'tick> {
        let (side, (line, place)) = (self.side_line(track), self.guide(track));
        View {
            track,
            car: &self.car,
            limits: self.car.limits(&venue.world.level.settings.car),
            side,
            duty,
            place,
            along_mps: self.car.velocity.dot(line.path.tangent(place.index)),
            progress_m: self.raced_m(track),
            to_gate_m: if side.is_some() { f64::INFINITY } else { self.to_gate_m(track) },
            finished: !self.is_racing(),
            index,
            team: self.team,
            felt: self.felt,
            obstacles,
            blocks,
        }
    }

    pub fn event(&self, index: usize, kind: EventKind) -> Event {
        Event { kind, racer: index, position: self.car.position, distance_m: self.on_road.distance_m }
    }

    pub fn report(&self, venue: &Venue, tick: u64) -> RacerReport<'_> {
        RacerReport {
            roadside: self.car.footing.and_then(super::footing::Footing::roadside),
            name: &self.name,
            driver: match self.bot.driver() {
                _ if self.by_player => "player",
                Driver::Ace => "ace",
                Driver::Learner => "learner",
            },
            team: self.team,
            pose: self.car.pose(),
            speed_mps: self.car.speed_mps(),
            distance_m: self.on_road.distance_m,
            offset: self.on_road.offset,
            road: self.built_place(venue),
            input: self.input,
            contact: self.contact,
            laps: &self.progress.laps,
            lap_time_s: self.progress.lap_time_s(tick),
            position: self.position,
            resets: self.resets,
            finished: self.progress.finished_at.is_some(),
        }
    }

    fn built_place(&self, venue: &Venue) -> Option<RoadPlace> {
        let network = venue.track.as_deref().map_or(venue.world.network(), Track::network);
        let on_lap = RoadPlace::new(network.main().id, self.on_road.distance_m);
        let place = self.trip().map_or(on_lap, |trip| trip.place);
        (!network.main().road.is_empty()).then(|| network.built_place(place).unwrap_or(place))
    }

    /// Notes a touch, and says whether it is a new hit. Of several in one tick, the last is the one reported.
    pub fn touch(&mut self, contact: Contact) -> bool {
        let is_wall = |contact| matches!(contact, Contact::Wall | Contact::Prop);
        let lately = self.last_touch.filter(|(_, ticks)| *ticks < SAME_HIT_TICKS).map(|(last, _)| last);
        self.contact = Some(contact);
        self.felt.rammed |= !is_wall(contact);
        // A car that is leaning on a wall and a rival at once hits neither afresh.
        if is_wall(contact) || !lately.is_some_and(is_wall) {
            self.last_touch = Some((contact, 0));
        }
        let is_new = lately.is_none_or(|last| is_wall(contact) && !is_wall(last));
        self.progress.wall_hits += u32::from(is_new && is_wall(contact));
        is_new
    }

    /// Forgets the last tick's touches, and counts its timers on.
    pub fn begin_tick(&mut self) {
        (self.pose_before, self.contact, self.felt) = (self.car.pose(), None, Felt::default());
        self.last_touch = self.last_touch.map(|(contact, ticks)| (contact, ticks.saturating_add(1)));
        self.ghost_ticks = self.ghost_ticks.saturating_sub(1);
    }

    /// Counts how long it has been in each kind of trouble that the player is warned of.
    pub fn watch_for_trouble(&mut self, track: &Track) {
        let (line, place) = self.guide(track);
        let along_mps = self.car.velocity.dot(line.path.tangent(place.index));
        let facing_back = self.car.facing.dot(line.path.tangent(place.index)) < 0.0;
        self.wrong_way_ticks = if facing_back && along_mps < -1.0 { self.wrong_way_ticks + 1 } else { 0 };
        let held_up = self.input.throttle() > 0.5 && self.car.speed_mps() < 1.0 && !self.is_in_its_box();
        self.stuck_ticks = if held_up { self.stuck_ticks + 1 } else { 0 };
    }

    /// Stands the car on the racing line of the road that it is on, a little behind where it had got to.
    pub fn reset(&mut self, track: &Track) {
        let (raced_m, on_side_road) = (self.progress.raced_m(track), self.side_road_to_reset_on(track));
        let (line, line_m) = on_side_road.map_or((track.line(), raced_m), |(side, line_m)| (side.line(), line_m));
        let (path, line_m) = (&line.path, line_m - RESET_BACK_M);
        let line_m = if path.is_closed() { line_m } else { line_m.max(0.0) };
        let pose = Pose { position: path.point_at(line_m), heading_rad: heading_of(path.tangent_at(line_m)) };
        self.car = motion::settled(Car::new(pose, 0.0), track.course());
        if let Some(trip) = self.trip().filter(|_| on_side_road.is_some()) {
            self.land_on(track, trip.place);
        } else {
            self.progress.move_to(track, line_m, self.car.position);
            self.find_on_road(track);
            self.land_on(track, RoadPlace::new(track.network().main().id, self.on_road.distance_m));
        }
        self.bot.stand_by();
        (self.pose_before, self.ghost_ticks, self.resets) = (self.car.pose(), GHOST_TICKS, self.resets + 1);

        let (since_m, count) =
            self.setback.filter(|(since_m, _)| raced_m < since_m + FRUITLESS_M).unwrap_or((raced_m, 0));
        self.setback = Some((since_m, count + 1));
        self.retired = count + 1 >= FRUITLESS_RESETS && !self.by_player && self.is_racing();
    }

    /// Stays where it is on the map while the track changes under it, unless that would leave it off the road.
    pub fn carry_over(&mut self, before: &Track, after: &Track) {
        self.car = self.moved_with_its_road(before, after).unwrap_or(self.car);
        let place = self.carry_trip_over(after);
        let lap_point = self.trip().and_then(|trip| trip.lap_point(after));
        self.progress.carry_over(before, after, lap_point.unwrap_or(self.car.position));
        // The road may have been raised over its head.
        let line_height_m = match lap_point.and(after.network().frame_at(place)) {
            Some(frame) => frame.position.y,
            None => after.line().path.point_at(self.progress.place.distance_m).y,
        };
        self.car.position.y = self.car.position.y.max(line_height_m);
        self.car = motion::settled(self.car, after.course());
        self.find_on_road(after);
        self.land_on(after, place);
        (self.pose_before, self.retired, self.setback) = (self.car.pose(), false, None);
    }

    /// `None` for a car that was on no road, or still is on one.
    fn moved_with_its_road(&self, before: &Track, after: &Track) -> Option<Car> {
        let place =
            self.trip().map_or(RoadPlace::new(before.network().main().id, self.on_road.distance_m), |trip| trip.place);
        let was_on = before.network().frame_at(place)?;
        let anchor = before.network().road(place.road)?.anchor_at(place.distance_m)?;
        let frame = after.network().frame_at(after.network().place_of(anchor)?)?;
        let offset_on = |frame: &Frame| frame.offset((self.car.map() - frame.map()).dot(frame.right()));
        let is_still_on = || after.network().nearest(self.car.map()).is_some_and(|(_, near)| near.offset.abs() <= 1.0);
        if frame == was_on || offset_on(&was_on).abs() > 1.0 || is_still_on() {
            return None;
        }
        let position = frame.point(frame.lateral_m(offset_on(&was_on)));
        Some(Car::new(Pose { position, heading_rad: frame.heading_rad }, self.car.forward_mps()))
    }

    fn find_on_road(&mut self, track: &Track) {
        self.on_road = ground::place_on_road(track.course(), self.car.position);
    }

    /// The unit vector from the car back towards the racing line.
    pub fn towards_line(&self, track: &Track) -> DVec2 {
        let (line, place) = self.guide(track);
        -line.path.tangent(place.index).perp() * place.lateral_m.signum()
    }
}
