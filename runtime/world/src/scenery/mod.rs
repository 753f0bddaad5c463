//! Every prop in its place: single ones, prefabs' parts and scatter rules' fill.

mod driven;
mod scatter;

use std::sync::Arc;

use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::{Id, Kind, Level, Object, Place, Prefab, Tunable, key_of, limits};
use glam::DVec2;

use self::scatter::{Cover, OtherRoads};
use crate::index::Group;
use crate::maths::{box_around, forward, right, rounded, wrap_angle};
use crate::memo::{Memo, key_of_bits};
use crate::road::{Frame, Piece};
use crate::{Network, ObjectIndex, Road};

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
    pub fn to_single(&self, world: &crate::World, piece: &Piece) -> Object {
        let place = Place::Road { piece: piece.id, along: rounded(self.along, 5), offset: rounded(self.offset, 3) };
        let road = world.network().road_of_piece(piece.id).map_or(&world.road, |member| &member.road);
        let turn_rad = f64::from(self.heading_rad) - road.frame_on(piece, self.along).heading_rad;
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
#[derive(Debug, Default, PartialEq)]
pub struct Scenery {
    /// The roads as they are driven, which `by_piece` follows.
    network: Arc<Network>,
    /// For each piece of the world's own road.
    by_piece: Vec<Arc<PropChunk>>,
    /// For each piece of each built road.
    by_road: Arc<Vec<Vec<Arc<PropChunk>>>>,
    free: Arc<Vec<Arc<PropChunk>>>,
    wanted: usize,
}

pub(crate) type SceneryCache = Memo<Arc<PropChunk>>;

impl Scenery {
    /// The props anchored to the piece at this index of [`Road::pieces`], in order along it.
    pub fn on_piece(&self, piece: usize) -> &[PlacedProp] {
        self.by_piece.get(piece).map_or(&[], |chunk| &chunk.props)
    }

    /// The same for any [built](Network::built) road.
    pub fn on_piece_of(&self, road: Id, piece: usize) -> &[PlacedProp] {
        let chunks = self.network.built().index_of(road).and_then(|index| self.by_road.get(index));
        chunks.and_then(|chunks| chunks.get(piece)).map_or(&[], |chunk| &chunk.props)
    }

    /// The chunks of free-standing props.
    pub fn free(&self) -> &[Arc<PropChunk>] {
        &self.free
    }

    /// Every chunk that has props in it.
    pub fn chunks(&self) -> impl Iterator<Item = &Arc<PropChunk>> {
        self.by_road.iter().flatten().chain(self.free.iter()).filter(|chunk| !chunk.props.is_empty())
    }

    /// Those by each road in road order, and then the free ones.
    pub fn props(&self) -> impl Iterator<Item = &PlacedProp> {
        self.chunks().flat_map(|chunk| &chunk.props)
    }

    /// Why nothing was placed, if the level asks for more props than the limit.
    pub fn refusal(&self) -> Option<String> {
        let limit = limits::PLACED_PROPS;
        (self.wanted > limit).then(|| format!("{} props after scatter is past the limit of {limit}", self.wanted))
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.network
    }

    pub(crate) fn build(
        level: &Level,
        objects: &ObjectIndex,
        network: &Arc<Network>,
        catalog: &Catalog,
        cache: &mut SceneryCache,
    ) -> Self {
        let built = network.built();
        let scattered: usize = built.roads().iter().map(|member| scatter::count(objects, &member.road)).sum();
        let wanted = count_singles(level) + scattered;
        if wanted > limits::PLACED_PROPS {
            return Self { network: network.clone(), wanted, ..Self::default() };
        }
        let shared_key = key_of_bits([catalog.key(), key_of(&level.prefabs)]);
        let mut by_road = Vec::new();
        for member in built.roads() {
            let placer = Placer { road: &member.road, catalog, prefabs: &level.prefabs };
            by_road.push(placer.chunks_by_piece(objects, built, shared_key, cache));
        }
        let placer = Placer { road: &built.main().road, catalog, prefabs: &level.prefabs };
        let free = objects.cells().map(|cell| {
            let key = key_of_bits([shared_key, objects.key(cell)]);
            cache.get_or_make(key, || PropChunk::new(placer.singles(objects.members(cell), None), key))
        });
        let free = Arc::new(free.collect());
        cache.sweep();
        let by_piece = driven::chunks_along(network, &by_road);
        Self { network: network.clone(), by_piece, by_road: Arc::new(by_road), free, wanted }
    }

    /// The same props, for a world that is driven another way.
    pub(crate) fn driven_on(&self, network: &Arc<Network>) -> Self {
        Self {
            network: network.clone(),
            by_piece: driven::chunks_along(network, &self.by_road),
            by_road: self.by_road.clone(),
            free: self.free.clone(),
            wanted: self.wanted,
        }
    }
}

/// The props among objects that don't stand by the road.
pub(crate) fn place_singles<'a>(world: &crate::World, objects: impl Iterator<Item = &'a Object>) -> Vec<PlacedProp> {
    Placer { road: &world.road, catalog: &world.catalog, prefabs: &world.level.prefabs }.singles(objects, None)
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

/// Turns objects into placed props.
struct Placer<'level> {
    road: &'level Road,
    catalog: &'level Catalog,
    prefabs: &'level [Arc<Prefab>],
}

impl Placer<'_> {
    fn chunks_by_piece(
        &self,
        objects: &ObjectIndex,
        network: &Network,
        shared_key: u64,
        cache: &mut SceneryCache,
    ) -> Vec<Arc<PropChunk>> {
        let mut chunks = Vec::new();
        for (piece, covers) in self.road.pieces().iter().zip(scatter::covers_by_piece(objects, self.road)) {
            let group = Group::PropsOnPiece(piece.id);
            let others = OtherRoads::near(network, self.road, piece, &covers);
            let key = key_of_bits([shared_key, piece.id.bits(), piece.key, objects.key(group)]);
            let key = others.mix_into(covers.iter().fold(key, Cover::mix_into));
            chunks.push(cache.get_or_make(key, || {
                let mut props = self.singles(objects.members(group), Some(piece));
                for cover in &covers {
                    cover.fill(piece, self, &others, &mut props);
                }
                props.sort_by(|a, b| a.along.total_cmp(&b.along));
                PropChunk::new(props, key)
            }));
        }
        chunks
    }

    fn singles<'a>(&self, objects: impl Iterator<Item = &'a Object>, piece: Option<&Piece>) -> Vec<PlacedProp> {
        let mut props = Vec::new();
        for object in objects {
            match &object.kind {
                Kind::Prop(prop) => props.push(self.place(object, piece, Some(self.catalog.resolve(&prop.asset)))),
                Kind::Prefab(instance) => {
                    let prefab = find_prefab(self.prefabs, instance.prefab);
                    props.extend(prefab.into_iter().flat_map(|prefab| self.parts(object, piece, prefab)));
                }
                _ => {}
            }
        }
        props
    }

    /// Without an asset, gives the object's own point, with no width to stand back from the road.
    fn place(&self, object: &Object, piece: Option<&Piece>, asset: Option<AssetIndex>) -> PlacedProp {
        let free = PlacedProp {
            asset: asset.unwrap_or(AssetIndex(0)),
            source: object.id,
            map: DVec2::ZERO,
            footing: Footing::Ground,
            lift_m: object.lift_m as f32,
            heading_rad: object.yaw_deg.to_radians() as f32,
            scale: object.scale as f32,
            along: 0.0,
            offset: 0.0,
            lateral_m: 0.0,
        };
        match (object.place, piece) {
            (Place::Road { along, offset, .. }, Some(piece)) => {
                let frame = self.road.frame_on(piece, along);
                let width_m = asset.map_or(0.0, |asset| self.catalog[asset].width_m * object.scale);
                let lateral_m = middle_m(&frame, offset, width_m);
                let (map, footing) = Footing::beside(&frame, lateral_m);
                let heading_rad = free.heading_rad + frame.heading_rad as f32;
                PlacedProp { map, footing, heading_rad, along, offset, lateral_m, ..free }
            }
            (Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. }, _) => {
                PlacedProp { map: DVec2::new(x_m, z_m), ..free }
            }
            _ => free,
        }
    }

    fn parts(&self, instance: &Object, piece: Option<&Piece>, prefab: &Prefab) -> Vec<PlacedProp> {
        let origin = self.place(instance, piece, None);
        let heading_rad = f64::from(origin.heading_rad);
        let parts = prefab.parts.iter().map(|part| {
            let shift = (right(heading_rad) * part.right_m + forward(heading_rad) * part.ahead_m) * instance.scale;
            let mut prop = PlacedProp {
                asset: self.catalog.resolve(&part.asset),
                map: origin.map + shift,
                lift_m: origin.lift_m + (part.lift_m * instance.scale) as f32,
                heading_rad: origin.heading_rad + part.yaw_deg.to_radians() as f32,
                scale: origin.scale * part.scale as f32,
                ..origin
            };
            if let Some(piece) = piece {
                let frame = self.road.frame_on(piece, origin.along);
                prop.along = (origin.along + shift.dot(frame.forward()) / piece.length_m.max(1.0)).clamp(0.0, 1.0);
                prop.lateral_m += shift.dot(frame.right());
                prop.offset = frame.offset(prop.lateral_m);
                prop.footing = Footing::beside(&frame, prop.lateral_m).1;
            }
            prop
        });
        parts.collect()
    }
}

/// How far from the centre line the middle of a prop is, when it is anchored at `offset`.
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
