//! What a detail belongs to.

use serde::{Deserialize, Serialize};

use crate::{Id, Kind, Level};

/// The thing that has a detail. A hand-written file may give a road and a piece one id, so the id is not enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Owner {
    /// The level as a whole.
    Level,
    /// A road.
    Road(Id),
    /// A section or a spline point.
    Piece(Id),
    /// An object.
    Object(Id),
}

/// An [`Owner`] without its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OwnerKind {
    Level,
    Road,
    Piece,
    Object,
}

/// The owners that may have a detail.
#[derive(Clone, Copy, Debug)]
pub(super) enum Holders {
    Level,
    Road,
    /// Any road but the main one. Which that is depends on the whole level, so validation checks it.
    SideRoad,
    /// Sections and spline points alike.
    Piece,

    Point,
    /// The objects whose kind passes the test.
    Object(fn(&Kind) -> bool),
}

/// As much of an owner as decides which details it may have.
#[derive(Clone, Copy)]
pub(crate) enum Holder<'level> {
    Level,
    Road,
    Section,
    Point,
    Object(&'level Kind),
}

impl Owner {
    /// Its id. The level needs none.
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Level => None,
            Self::Road(id) | Self::Piece(id) | Self::Object(id) => Some(id),
        }
    }

    pub(super) fn kind(self) -> OwnerKind {
        match self {
            Self::Level => OwnerKind::Level,
            Self::Road(_) => OwnerKind::Road,
            Self::Piece(_) => OwnerKind::Piece,
            Self::Object(_) => OwnerKind::Object,
        }
    }
}

impl OwnerKind {
    pub(super) fn with_id(self, id: Id) -> Owner {
        match self {
            Self::Level => Owner::Level,
            Self::Road => Owner::Road(id),
            Self::Piece => Owner::Piece(id),
            Self::Object => Owner::Object(id),
        }
    }
}

impl Holders {
    pub fn kind(self) -> OwnerKind {
        match self {
            Self::Level => OwnerKind::Level,
            Self::Road | Self::SideRoad => OwnerKind::Road,
            Self::Piece | Self::Point => OwnerKind::Piece,
            Self::Object(_) => OwnerKind::Object,
        }
    }

    pub fn include(self, holder: Holder<'_>) -> bool {
        match (self, holder) {
            (Self::Level, Holder::Level) | (Self::Road | Self::SideRoad, Holder::Road) => true,
            (Self::Piece, Holder::Section | Holder::Point) | (Self::Point, Holder::Point) => true,
            (Self::Object(accepts), Holder::Object(kind)) => accepts(kind),
            _ => false,
        }
    }
}

impl Holder<'_> {
    /// What messages call it.
    pub(super) fn noun(self) -> String {
        match self {
            Self::Level => "level".to_owned(),
            Self::Road => "road".to_owned(),
            Self::Section => "section".to_owned(),
            Self::Point => "point".to_owned(),
            Self::Object(kind) => kind.label().to_lowercase(),
        }
    }
}

impl Level {
    /// Whether `owner` is the main road, and `holders` are side roads alone.
    pub(super) fn denies_main_road(&self, owner: Owner, holders: Holders) -> bool {
        matches!(holders, Holders::SideRoad) && self.road().is_some_and(|main| owner == Owner::Road(main.id))
    }

    /// The field of a detail that the main road has, but only a side road may.
    pub(crate) fn side_road_detail_of_main_road(&self) -> Option<&'static str> {
        let owner = Owner::Road(self.road()?.id);
        let mut values = self.objects.details.of(owner.into()).iter();
        values.find(|value| self.denies_main_road(owner, value.declaration().holders)).map(|value| value.field())
    }

    /// `None` if the level has no such owner.
    pub(super) fn holder(&self, owner: Owner) -> Option<Holder<'_>> {
        match owner {
            Owner::Level => Some(Holder::Level),
            Owner::Road(id) => self.roads.iter().any(|road| road.id == id).then_some(Holder::Road),
            Owner::Piece(id) => self.piece_holders().find(|(piece, _)| *piece == id).map(|(_, holder)| holder),
            Owner::Object(id) => self.objects.get(id).map(|object| Holder::Object(&object.kind)),
        }
    }

    /// Every piece of every road, in order.
    pub(super) fn piece_holders(&self) -> impl Iterator<Item = (Id, Holder<'static>)> {
        self.roads.iter().flat_map(|road| {
            let holder = if road.points().is_empty() { Holder::Section } else { Holder::Point };
            road.piece_ids().map(move |id| (id, holder))
        })
    }
}
