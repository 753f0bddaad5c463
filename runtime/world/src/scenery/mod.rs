//! Every prop in its place: single ones, prefabs' parts and scatter rules' fill.

mod driven;
mod placements;
mod placer;
mod row;
mod scatter;
mod stance;

use crate::climate::Climate;
use crate::roadside::Roadsides;
use std::sync::Arc;

use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::{Id, IdSource, Kind, Level, Object, Place, Prefab, Tunable, key_of, limits};
use glam::DVec2;

pub use self::placements::Placements;
use self::placer::{Chunks, Placer};
pub use self::stance::Stance;
use crate::maths::{box_around, rounded, wrap_angle};
use crate::memo::{Memo, key_of_bits};
use crate::road::{Frame, Piece};
use crate::{Network, ObjectIndex, World};

/// What a prop stands on. [`crate::World::position_of`] turns it into a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// It is between the road's edges.
    Road {
        /// The height of the road's surface there.
        height_m: f64,
    },
    /// It stands on the terrain, and so follows it when that is sculpted.
    Ground,
}

impl Footing {
    /// The place `lateral_m` to the right of the centre line, and what is underfoot there.
    pub(crate) fn beside(frame: &Frame, lateral_m: f64) -> (DVec2, Self) {
        let point = frame.point(lateral_m);
        let on_road = (-frame.left_m..=frame.right_m).contains(&lateral_m);
        (crate::maths::on_map(point), if on_road { Self::Road { height_m: point.y } } else { Self::Ground })
    }
}

/// One prop, ready to draw or to hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedProp {
    /// Its place in the world's catalog. An unknown asset is the placeholder.
    pub asset: AssetIndex,
    /// The prop, prefab instance or scatter rule that it comes from.
    pub source: Id,
    /// The middle of its base.
    pub map: DVec2,
    /// Whether its height comes from the road or from the terrain.
    pub footing: Footing,
    /// How far its base is above its footing.
    pub lift_m: f32,
    /// The way that it faces in the world, clockwise from north.
    pub heading_rad: f32,
    /// Multiplies its asset's size.
    pub scale: f32,
    /// How far along its piece it stands, from 0 to 1. 0 for a free prop.
    pub along: f64,
    /// Its anchor's offset. Beyond ±1 that is its inner edge, so that no size of prop overhangs the road.
    pub offset: f64,
    /// Metres from the centre line to its middle, positive to the right. 0 for a free prop.
    pub lateral_m: f64,
}

impl PlacedProp {
    /// A stored prop that stands just as this one does on `piece`, with its source's custom properties.
    pub fn to_single(&self, world: &World, piece: &Piece) -> Object {
        self.single_with(Stance::default(), world, piece)
    }

    /// Adds such a prop to `level`, and has it face the road if its source does. Returns its id.
    pub fn add_as_single(&self, world: &World, piece: &Piece, level: &mut Level, ids: &mut IdSource) -> Id {
        let stance = Stance::of(&world.level, self.source);
        let id = level.add(self.single_with(stance, world, piece), ids);
        stance.store(level, id);
        id
    }

    fn single_with(&self, stance: Stance, world: &World, piece: &Piece) -> Object {
        let road = world.network().road_of_piece(piece.id).map_or(&world.road, |member| &member.road);
        let frame = road.frame_on(piece, self.along);
        let breadth_m = stance.breadth_m(&world.catalog[self.asset]) * f64::from(self.scale);
        let offset = if stance == Stance::of(&world.level, self.source) {
            self.offset
        } else {
            offset_for_middle(&frame, self.lateral_m, breadth_m)
        };
        let place = Place::Road { piece: piece.id, along: rounded(self.along, 5), offset: rounded(offset, 3) };
        let turn_rad = f64::from(self.heading_rad) - frame.heading_rad - stance.turn_rad(offset);
        let source = world.level.objects.get(self.source);
        let mut single = Object {
            yaw_deg: rounded(wrap_angle(turn_rad).to_degrees(), 1),
            scale: rounded(self.scale.into(), 3),
            lift_m: rounded(self.lift_m.into(), 2),
            properties: source.map(|source| source.properties.clone()).unwrap_or_default(),
            ..Object::prop(&world.catalog[self.asset].id, place)
        };
        single.clamp_to_ranges();
        single
    }
}

/// The props of one road piece or one map square.
#[derive(Debug, Default, PartialEq)]
pub struct PropChunk {
    /// In order along the piece, if it is a piece's.
    pub props: Vec<PlacedProp>,
    /// The corners of a map box that holds the props' middles.
    pub bounds: [DVec2; 2],
    /// A hash of all that it was built from.
    pub key: u64,
}

/// All of a level's props, but for those on balloon tiles.
///
/// Decals are kept [apart](Self::decals), and all else here is about the props that stand.
#[derive(Debug, Default, PartialEq)]
pub struct Scenery {
    standing: Placements,
    decals: Placements,
    wanted: usize,
    /// It is carried here because [`World`]'s own fields are released.
    pub(crate) climate: Arc<Climate>,
}

pub(crate) type SceneryCache = Memo<Chunks>;

impl Scenery {
    /// The props anchored to the piece at this index of [`crate::Road::pieces`], in order along it.
    pub fn on_piece(&self, piece: usize) -> &[PlacedProp] {
        self.standing.on_piece(piece)
    }

    /// The same for any [built](Network::built) road.
    pub fn on_piece_of(&self, road: Id, piece: usize) -> &[PlacedProp] {
        self.standing.on_piece_of(road, piece)
    }

    /// The chunks of free-standing props.
    pub fn free(&self) -> &[Arc<PropChunk>] {
        self.standing.free()
    }

    /// Every chunk that has props in it.
    pub fn chunks(&self) -> impl Iterator<Item = &Arc<PropChunk>> {
        self.standing.chunks()
    }

    /// Those by each road in road order, and then the free ones.
    pub fn props(&self) -> impl Iterator<Item = &PlacedProp> {
        self.chunks().flat_map(|chunk| &chunk.props)
    }

    /// The props that lie flat as paint. Nothing hits them.
    pub fn decals(&self) -> &Placements {
        &self.decals
    }

    /// The props that stand, and the decals.
    pub fn layers(&self) -> [&Placements; 2] {
        [&self.standing, &self.decals]
    }

    /// The chunks of both [layers](Self::layers).
    pub fn chunks_with_decals(&self) -> impl Iterator<Item = &Arc<PropChunk>> {
        self.layers().into_iter().flat_map(Placements::chunks)
    }

    /// Why nothing was placed, if the level asks for more props than the limit.
    pub fn refusal(&self) -> Option<String> {
        let limit = limits::PLACED_PROPS;
        (self.wanted > limit).then(|| format!("{} props after scatter is past the limit of {limit}", self.wanted))
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.standing.network
    }

    pub(crate) fn build(
        level: &Level,
        objects: &ObjectIndex,
        network: &Arc<Network>,
        roadsides: &Roadsides,
        catalog: &Catalog,
        cache: &mut SceneryCache,
    ) -> Self {
        let (built, climate) = (network.built(), Arc::new(Climate::build(level, objects, network)));
        let scattered: usize = built.roads().iter().map(|member| scatter::count(objects, &member.road)).sum();
        let wanted = count_singles(level) + scattered;
        if wanted > limits::PLACED_PROPS {
            return Self { wanted, climate, ..Self::default().driven_on(network) };
        }
        let shared_key = key_of_bits([catalog.key(), key_of(&level.prefabs)]);
        let mut by_road = Vec::new();
        for member in built.roads() {
            let placer = Placer { level, road: &member.road, catalog };
            by_road.push(placer.chunks_by_piece(objects, built, roadsides, shared_key, cache));
        }
        let placer = Placer { level, road: &built.main().road, catalog };
        let mut free = Vec::new();
        for cell in objects.cells() {
            let key = key_of_bits([shared_key, objects.key(cell)]);
            free.push(cache.get_or_make(key, || placer.divide(placer.singles(objects.members(cell), None), key)));
        }
        cache.sweep();
        let (standing, decals) = by_road.into_iter().map(Chunks::in_layers).unzip();
        let (free_standing, free_decals) = Chunks::in_layers(free);
        Self {
            standing: Placements::new(network, standing, free_standing),
            decals: Placements::new(network, decals, free_decals),
            wanted,
            climate,
        }
    }

    /// The same props, for a world that is driven another way.
    pub(crate) fn driven_on(&self, network: &Arc<Network>) -> Self {
        Self {
            standing: self.standing.driven_on(network),
            decals: self.decals.driven_on(network),
            wanted: self.wanted,
            climate: self.climate.clone(),
        }
    }
}

/// The props among objects that don't stand by the road.
pub(crate) fn place_singles<'a>(world: &World, objects: impl Iterator<Item = &'a Object>) -> Vec<PlacedProp> {
    Placer { level: &world.level, road: &world.road, catalog: &world.catalog }.singles(objects, None)
}

fn count_singles(level: &Level) -> usize {
    if level.prefabs.is_empty() {
        return level.objects.len();
    }
    let counts = level.objects.iter().map(|object| match &object.kind {
        Kind::Prefab(instance) => find_prefab(&level.prefabs, instance.prefab).map_or(0, |prefab| prefab.parts.len()),
        _ => 1,
    });
    counts.sum()
}

fn find_prefab(prefabs: &[Arc<Prefab>], id: Id) -> Option<&Arc<Prefab>> {
    prefabs.iter().find(|prefab| prefab.id == id)
}

impl PropChunk {
    fn new(props: Vec<PlacedProp>, key: u64) -> Arc<Self> {
        let bounds = box_around(props.iter().map(|prop| prop.map)).unwrap_or_default();
        Arc::new(Self { props, bounds, key })
    }
}

/// How far from the centre line the middle of a prop is, when it is anchored at `offset`.
///
/// `width_m` is its [breadth](Stance::breadth_m) across the road.
///
/// Beside the road a prop stands on its inner edge. On the road it is centred, and between the two it
/// slides, so that a dragged prop never jumps.
pub fn middle_m(frame: &Frame, offset: f64, width_m: f64) -> f64 {
    frame.lateral_m(offset) + offset.clamp(-1.0, 1.0) * width_m / 2.0
}

/// The offset that puts the middle of a prop `middle_m` from the centre line: the inverse of [`middle_m`].
pub fn offset_for_middle(frame: &Frame, middle_m: f64, width_m: f64) -> f64 {
    let edge_m = frame.lateral_m(middle_m.signum()).abs();
    if middle_m.abs() <= edge_m + width_m / 2.0 {
        middle_m / (edge_m + width_m / 2.0)
    } else {
        frame.offset(middle_m - middle_m.signum() * width_m / 2.0)
    }
}
