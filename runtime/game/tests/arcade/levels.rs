//! Levels to play on.

use chicane_assets::Catalog;
use chicane_formats::{Anchor, Id, IdSource, Kind, Level, Mode, Object, Place, RoadPlan, Section, Span};
use chicane_game::{Event, Game, Input, Scene, Setup, Venue};
use chicane_world::World;
use chicane_world::maths::{forward, on_map};

/// A level without traffic, of sections given as a length and a curve.
pub fn road(sections: &[(u32, f64)]) -> Level {
    let sections = sections.iter().map(|&(length_m, curve)| {
        let ease = length_m / 4;
        Section { enter: ease, hold: length_m - 2 * ease, leave: ease, curve, ..Section::default() }
    });
    level_of(sections)
}

pub fn level_of(sections: impl Iterator<Item = Section>) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Arcade, &mut ids);
    let sections = sections.map(|section| Section { id: ids.fresh(), ..section }).collect();
    level.roads.push(RoadPlan::from_sections(ids.fresh(), sections));
    level.settings_mut().traffic.cars = 0;
    level
}

/// 6 km of bends, with the default traffic.
pub fn highway() -> Level {
    let bends = [(400, 0.0), (300, 2.0), (300, -4.0), (200, 0.0), (300, 4.0)];
    let mut level = road(&bends.repeat(4));
    level.settings_mut().traffic.cars = 200;
    level
}

pub fn anchor(level: &Level, piece: usize, along: f64) -> Anchor {
    Anchor { piece: level.roads[0].sections()[piece].id, along }
}

pub fn add(level: &mut Level, object: Object) -> Id {
    level.add(object, &mut IdSource::seeded(2))
}

/// Lays `span` over the whole of one piece.
pub fn add_span(level: &mut Level, piece: usize, span: Span) -> Id {
    let kind = Kind::Span(Span { end: anchor(level, piece, 1.0), ..span });
    add(level, Object::new(kind, Place::by_road(anchor(level, piece, 0.0), 0.0)))
}

pub fn venue(level: &Level) -> Venue {
    World::build(level.clone(), Catalog::builtin()).into()
}

pub struct Run {
    pub venue: Venue,
    pub game: Game,
    pub events: Vec<Event>,
}

impl Run {
    pub fn new(level: &Level) -> Self {
        Self::with(level, &Setup::default())
    }

    pub fn with(level: &Level, setup: &Setup) -> Self {
        let venue = venue(level);
        Self { game: Game::start(Mode::Arcade, &venue, setup).unwrap(), venue, events: Vec::new() }
    }

    pub fn play(&mut self, ticks: u32, input: Option<Input>) -> &mut Self {
        (0..ticks).for_each(|_| self.game.step(&self.venue, input, &mut self.events));
        self
    }

    pub fn car(&self) -> chicane_game::RacerReport<'_> {
        self.game.racers(&self.venue).remove(0)
    }

    pub fn scene(&self) -> Scene {
        self.game.scene(&self.venue, 1.0)
    }

    pub fn arcade(&self) -> &chicane_game::arcade::Arcade {
        self.game.as_arcade().unwrap()
    }

    pub fn count(&self, kind: chicane_game::EventKind) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }
}

/// Fails if any two vehicles but the player's overlap on the map.
pub fn assert_none_touch(scene: &Scene) {
    let cars = &scene.actors[1..];
    for (index, car) in cars.iter().enumerate() {
        for other in &cars[..index] {
            let away = on_map(other.pose.position - car.pose.position);
            let ahead = forward(car.pose.heading_rad);
            // No vehicle is shorter than 1.6 times its width.
            let room_m = (car.width_m + other.width_m) / 2.0 * 0.9;
            let is_apart = away.perp_dot(ahead).abs() > room_m || away.dot(ahead).abs() > room_m * 1.6;
            assert!(is_apart, "at {} s {car:?} touches {other:?}", scene.time_s);
        }
    }
}

pub fn flat_out(steer: f64) -> Option<Input> {
    Some(Input::new(1.0, 0.0, steer))
}
