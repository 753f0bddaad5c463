//! What the outliner lists, in which groups and in what order.

use std::sync::Arc;

use chicane_core::document::Document;
use chicane_core::names::{describe_section, name_of};
use chicane_core::ui::text;
use chicane_formats::details::{PIECE_NAME, ROAD_NAME};
use chicane_formats::{Id, Kind, Level, Object};
use chicane_world::World;
use lucide_icons::Icon;

use super::super::is_in_views;

#[derive(Clone, Copy)]
pub(super) enum Group {
    Road,
    Spans,
    ScatterRules,
    Props,
    Structures,
    Markers,
    BotOffsets,
}

impl Group {
    pub const ALL: [Self; 7] =
        [Self::Road, Self::Spans, Self::ScatterRules, Self::Props, Self::Structures, Self::Markers, Self::BotOffsets];

    fn of(kind: &Kind) -> Self {
        match kind {
            Kind::Span(_) => Self::Spans,
            Kind::Scatter(_) => Self::ScatterRules,
            Kind::Prop(_) | Kind::Prefab(_) => Self::Props,
            Kind::Wall(_) | Kind::Ramp(_) | Kind::Platform(_) => Self::Structures,
            Kind::StartGrid(_) | Kind::Checkpoint(_) | Kind::Block | Kind::Flight(_) => Self::Markers,
            Kind::BotOffset(_) => Self::BotOffsets,
        }
    }

    /// Its label, and after that the road's name if it has one.
    pub fn title(self, level: &Level) -> String {
        let road_name = level.road().map_or("", |road| level.detail(&ROAD_NAME, road.id).as_str());
        match self {
            Self::Road if !road_name.is_empty() => format!("{} · {road_name}", self.label()),
            _ => self.label().to_owned(),
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Road => "Road",
            Self::Spans => "Spans",
            Self::ScatterRules => "Scatter rules",
            Self::Props => "Props",
            Self::Structures => "Structures",
            Self::Markers => "Markers",
            Self::BotOffsets => "Bot offsets",
        }
    }
}

#[derive(Default)]
pub(super) struct Listing {
    /// Each group's members that match the query, in road order.
    members: [Vec<Id>; Group::ALL.len()],
    source: Option<Source>,
}

/// What a listing was made from.
struct Source {
    /// A drag under way doesn't count, so that it never pays for sorting.
    level: Arc<Level>,
    query: String,
    shown_tile: Option<Id>,
}

impl Source {
    fn lists_the_same_as(&self, other: &Self) -> bool {
        self.query == other.query && self.shown_tile == other.shown_tile && have_same_things(&self.level, &other.level)
    }
}

fn have_same_things(one: &Arc<Level>, other: &Arc<Level>) -> bool {
    Arc::ptr_eq(one, other) || (one.objects == other.objects && piece_ids(one).eq(piece_ids(other)))
}

fn piece_ids(level: &Level) -> impl Iterator<Item = Id> {
    level.roads.iter().flat_map(|road| road.piece_ids())
}

impl Listing {
    pub fn members(&self, group: Group) -> &[Id] {
        &self.members[group as usize]
    }

    /// Lists the level again, if that could give anything new.
    pub fn refresh(&mut self, document: &Document, query: &str) {
        let level = document.history().level().clone();
        let source = Source { level, query: query.to_owned(), shown_tile: document.shown_tile };
        let is_current = self.source.as_ref().is_some_and(|listed| listed.lists_the_same_as(&source));
        if !is_current {
            self.members = Default::default();
            self.list_pieces(document.world(), query);
            self.list_objects(document.world(), query, document.shown_tile);
        }
        self.source = Some(source);
    }

    fn list_pieces(&mut self, world: &World, query: &str) {
        let is_found = |index: usize| {
            let (_, name) = piece_name(world, index);
            text::matches(query, &name)
        };
        for (index, piece) in world.road.pieces().iter().enumerate() {
            if query.is_empty() || is_found(index) {
                self.members[Group::Road as usize].push(piece.id);
            }
        }
    }

    fn list_objects(&mut self, world: &World, query: &str, shown_tile: Option<Id>) {
        let is_found = |object: &Object| {
            let words = format!("{} {}", name_of(world, object), object.kind.label());
            text::matches(query, &words)
        };
        let mut found = Vec::new();
        for object in world.level.objects.iter() {
            if is_in_views(object, shown_tile) && (query.is_empty() || is_found(object)) {
                // What isn't anchored to the road comes last.
                let at_m = distance_m(world, object).unwrap_or(f64::INFINITY);
                found.push((at_m, object));
            }
        }
        found.sort_by(|(one_m, _), (other_m, _)| one_m.total_cmp(other_m));
        for (_, object) in found {
            self.members[Group::of(&object.kind) as usize].push(object.id);
        }
    }
}

/// How far along the road an object is anchored.
pub(super) fn distance_m(world: &World, object: &Object) -> Option<f64> {
    world.road.distance_of(object.place.anchor()?)
}

pub(super) fn piece_name(world: &World, index: usize) -> (Icon, String) {
    let number = index + 1;
    let (icon, unnamed) = match world.level.road().and_then(|road| road.sections().get(index)) {
        Some(section) => {
            let (icon, shape) = describe_section(section);
            (icon, format!("{number} · {shape}"))
        }
        None => (Icon::CircleDot, format!("Point {number}")),
    };
    let name = world.level.detail(&PIECE_NAME, world.road.pieces()[index].id);
    (icon, if name.is_empty() { unnamed } else { format!("{number} · {name}") })
}
