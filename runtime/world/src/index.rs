use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chicane_formats::details::{Affects, Owner};
use chicane_formats::{Id, Kind, Object, Objects, Place, key_of};

/// The side of the map squares that free props are grouped in.
const CELL_M: f64 = 128.0;

/// The stage, and the chunk of it, that reads an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    PropsOnPiece(Id),
    PropsInCell(i32, i32),
    OnFlightTile(Id),
    Scatters,
    Spans,
    Structures,
    Markers,
    BotOffsets,
}

impl Group {
    fn of(object: &Object) -> Self {
        match (&object.kind, object.place) {
            (_, Place::Tile { tile, .. }) => Self::OnFlightTile(tile),
            (Kind::Prop(_) | Kind::Prefab(_), Place::Road { piece, .. }) => Self::PropsOnPiece(piece),
            (Kind::Prop(_) | Kind::Prefab(_), Place::Free { x_m, z_m }) => {
                Self::PropsInCell((x_m / CELL_M).floor() as i32, (z_m / CELL_M).floor() as i32)
            }
            (Kind::Scatter(_), _) => Self::Scatters,
            (Kind::Span(_), _) => Self::Spans,
            (Kind::Wall(_) | Kind::Ramp(_) | Kind::Platform(_), _) => Self::Structures,
            (Kind::StartGrid(_) | Kind::Checkpoint(_) | Kind::Block | Kind::Flight(_), _) => Self::Markers,
            (Kind::BotOffset(_), _) => Self::BotOffsets,
        }
    }
}

#[derive(Clone, Default)]
struct Members {
    objects: BTreeMap<Id, Arc<Object>>,
    key: u64,
}

/// A level's objects by what they are, so that no stage has to read them all. Each list is in order of id.
#[derive(Clone, Default)]
pub struct ObjectIndex {
    indexed: Objects,
    groups: BTreeMap<Group, Arc<Members>>,
}

impl ObjectIndex {
    /// Brings `index` up to date with `objects`, at the cost of what changed.
    pub(crate) fn update(index: &mut Arc<Self>, objects: &Objects) {
        if index.indexed == *objects {
            return;
        }
        let Self { indexed, groups } = Arc::make_mut(index);
        let owners = objects.detail_changes_since(indexed);
        let detailed: BTreeSet<Id> =
            owners.filter_map(|owner| if let Owner::Object(id) = owner { Some(id) } else { None }).collect();
        // An object whose details alone have changed is taken out and put back too.
        let kept = detailed.into_iter().filter_map(|id| indexed.shared(id).zip(objects.shared(id)));
        let in_details_alone = kept.filter(|(old, new)| old == new).map(|(old, new)| (Some(old), Some(new)));
        for (old, new) in objects.changes_since(indexed).chain(in_details_alone) {
            if let Some(old) = old {
                let members = Arc::make_mut(groups.entry(Group::of(old)).or_default());
                members.objects.remove(&old.id);
                members.key ^= key_with_details(indexed, old);
            }
            if let Some(new) = new {
                let members = Arc::make_mut(groups.entry(Group::of(new)).or_default());
                members.objects.insert(new.id, new.clone());
                members.key ^= key_with_details(objects, new);
            }
        }
        groups.retain(|_, members| !members.objects.is_empty());
        *indexed = objects.clone();
    }

    /// The rules that fill a stretch of roadside with props.
    pub fn scatters(&self) -> impl Iterator<Item = &Object> {
        self.members(Group::Scatters)
    }

    /// The stretches that have a style or a theme of their own.
    pub fn spans(&self) -> impl Iterator<Item = &Object> {
        self.members(Group::Spans)
    }

    /// Walls, ramps and platforms.
    pub fn structures(&self) -> impl Iterator<Item = &Object> {
        self.members(Group::Structures)
    }

    /// Start grids, checkpoints and blocks.
    pub fn markers(&self) -> impl Iterator<Item = &Object> {
        self.members(Group::Markers)
    }

    /// The stored corrections to the line that bots drive.
    pub fn bot_offsets(&self) -> impl Iterator<Item = &Object> {
        self.members(Group::BotOffsets)
    }

    /// The props and markers on one tile of a balloon level.
    pub fn on_flight_tile(&self, tile: Id) -> impl Iterator<Item = &Object> {
        self.members(Group::OnFlightTile(tile))
    }

    pub(crate) fn members(&self, group: Group) -> impl Iterator<Item = &Object> {
        self.groups.get(&group).into_iter().flat_map(|members| members.objects.values().map(Arc::as_ref))
    }

    /// A hash of a group's objects and their details: 0 for none.
    pub(crate) fn key(&self, group: Group) -> u64 {
        self.groups.get(&group).map_or(0, |members| members.key)
    }

    /// The groups of free-standing props.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Group> {
        let cells = Group::PropsInCell(i32::MIN, i32::MIN)..=Group::PropsInCell(i32::MAX, i32::MAX);
        self.groups.range(cells).map(|(group, _)| *group)
    }
}

/// A hash of an object, and of those of its details that show or that change play.
pub(crate) fn key_with_details(objects: &Objects, object: &Object) -> u64 {
    match objects.details_key(Owner::Object(object.id), Affects::Looks) {
        0 => key_of(object),
        details => key_of(&(object, details)),
    }
}
