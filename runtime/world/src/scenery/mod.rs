//! Every prop in its place: single ones, prefabs' parts and scatter rules' fill.

mod scatter;

use std::sync::Arc;

use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::{Id, Kind, Level, Object, Place, Prefab, Tunable, key_of, limits};
use glam::DVec2;

use self::scatter::Cover;
use crate::index::Group;
use crate::maths::{box_around, forward, right, rounded, wrap_angle};
use crate::memo::{Memo, key_of_bits};
use crate::road::{Frame, Piece};
use crate::{ObjectIndex, Road};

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
        let turn_rad = f64::from(self.heading_rad) - world.road.frame_on(piece, self.along).heading_rad;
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
    by_piece: Vec<Arc<PropChunk>>,
    free: Vec<Arc<PropChunk>>,
    wanted: usize,
}

pub(crate) type SceneryCache = Memo<Arc<PropChunk>>;

impl Scenery {
    /// The props anchored to the piece at this index of [`Road::pieces`], in order along it.
    pub fn on_piece(&self, piece: usize) -> &[PlacedProp] {
        self.by_piece.get(piece).map_or(&[], |chunk| &chunk.props)
    }

    /// The chunks of free-standing props.
    pub fn free(&self) -> &[Arc<PropChunk>] {
        &self.free
    }

    /// Every chunk that has props in it.
    pub fn chunks(&self) -> impl Iterator<Item = &Arc<PropChunk>> {
        self.by_piece.iter().chain(&self.free).filter(|chunk| !chunk.props.is_empty())
    }

    /// Those by the road in road order, and then the free ones.
    pub fn props(&self) -> impl Iterator<Item = &PlacedProp> {
        self.chunks().flat_map(|chunk| &chunk.props)
    }

    /// Why nothing was placed, if the level asks for more props than the limit.
    pub fn refusal(&self) -> Option<String> {
        let limit = limits::PLACED_PROPS;
        (self.wanted > limit).then(|| format!("{} props after scatter is past the limit of {limit}", self.wanted))
    }

    pub(crate) fn build(
        level: &Level,
        objects: &ObjectIndex,
        road: &Road,
        catalog: &Catalog,
        cache: &mut SceneryCache,
    ) -> Self {
        let wanted = count_singles(level) + scatter::count(objects, road);
        if wanted > limits::PLACED_PROPS {
            return Self { wanted, ..Self::default() };
        }
        let placer = Placer { road, catalog, prefabs: &level.prefabs };
        let shared_key = key_of_bits([catalog.key(), key_of(&level.prefabs)]);
        let covers = scatter::covers_by_piece(objects, road);

        let by_piece = road.pieces().iter().zip(&covers).map(|(piece, covers)| {
            let group = Group::PropsOnPiece(piece.id);
            let key = key_of_bits([shared_key, piece.id.bits(), piece.key, objects.key(group)]);
            let key = covers.iter().fold(key, Cover::mix_into);
            cache.get_or_make(key, || {
                let mut props = placer.singles(objects.members(group), Some(piece));
                covers.iter().for_each(|cover| cover.fill(piece, &placer, &mut props));
                props.sort_by(|a, b| a.along.total_cmp(&b.along));
                PropChunk::new(props, key)
            })
        });
        let by_piece = by_piece.collect();
        let free = objects.cells().map(|cell| {
            let key = key_of_bits([shared_key, objects.key(cell)]);
            cache.get_or_make(key, || PropChunk::new(placer.singles(objects.members(cell), None), key))
        });
        let free = free.collect();
        cache.sweep();
        Self { by_piece, free, wanted }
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
