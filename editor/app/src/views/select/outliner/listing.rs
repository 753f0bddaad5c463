//! What the outliner lists, in which groups and in what order.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_core::document::Document;
use chicane_core::names::{describe_section, name_of};
use chicane_core::roads;
use chicane_core::ui::text;
use chicane_formats::details::{PIECE_NAME, ROAD_NAME};
use chicane_formats::{Id, Kind, Level, Object};
use chicane_world::{Road, World};
use lucide_icons::Icon;

use super::super::is_in_views;

/// In the order in which they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Road,
    /// By its place among the level's roads, and its id.
    SideRoad(usize, Id),
    Spans,
    ScatterRules,
    Props,
    Structures,
    Markers,
    BotOffsets,
}

impl Group {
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

    /// A network's roads go by their names. A lone road's name follows its label.
    pub fn title(self, level: &Level) -> String {
        let road_name = level.road().map_or("", |road| level.detail(&ROAD_NAME, road.id).as_str());
        match self {
            Self::SideRoad(_, road) => level.road_label(road),
            Self::Road if !level.side_roads().is_empty() => level.road_label(level.roads[0].id),
            Self::Road if !road_name.is_empty() => format!("{} · {road_name}", self.label()),
            _ => self.label().to_owned(),
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Road | Self::SideRoad(..) => "Road",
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
    members: BTreeMap<Group, Vec<Id>>,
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
        self.members.get(&group).map_or(&[], Vec::as_slice)
    }

    /// Those that have members.
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        self.members.keys().copied()
    }

    /// Lists the level again, if that could give anything new.
    pub fn refresh(&mut self, document: &Document, query: &str) {
        let level = document.history().level().clone();
        let source = Source { level, query: query.to_owned(), shown_tile: document.shown_tile };
        let is_current = self.source.as_ref().is_some_and(|listed| listed.lists_the_same_as(&source));
        if !is_current {
            self.members.clear();
            self.list_pieces(document.world(), query);
            self.list_objects(document.world(), query, document.shown_tile);
        }
        self.source = Some(source);
    }

    fn list_pieces(&mut self, world: &World, query: &str) {
        let has_network = !world.network().side_roads().is_empty();
        for (number, member) in world.network().roads().iter().enumerate() {
            let group = if number == 0 { Group::Road } else { Group::SideRoad(number, member.id) };
            let is_whole =
                query.is_empty() || (has_network && text::matches(query, &world.level.road_label(member.id)));
            for (index, piece) in member.road.pieces().iter().enumerate() {
                if is_whole || text::matches(query, &piece_name(world, &member.road, index).1) {
                    self.members.entry(group).or_default().push(piece.id);
                }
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
            self.members.entry(Group::of(&object.kind)).or_default().push(object.id);
        }
    }
}

/// How far along its road an object is anchored.
pub(super) fn distance_m(world: &World, object: &Object) -> Option<f64> {
    Some(world.network().place_of(object.place.anchor()?)?.distance_m)
}

pub(super) fn piece_name(world: &World, road: &Road, index: usize) -> (Icon, String) {
    let (number, id) = (index + 1, road.pieces()[index].id);
    let (icon, unnamed) = match world.level.road_by_id(road.id()).and_then(|plan| plan.sections().get(index)) {
        Some(section) => {
            let (icon, shape) = describe_section(section);
            (icon, format!("{number} · {shape}"))
        }
        None if roads::is_junction(world, id) => (Icon::Diamond, if index == 0 { "Entry" } else { "Exit" }.to_owned()),
        None => (Icon::CircleDot, format!("Point {number}")),
    };
    let name = world.level.detail(&PIECE_NAME, id);
    (icon, if name.is_empty() { unnamed } else { format!("{number} · {name}") })
}
