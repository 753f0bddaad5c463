//! Turns objects into placed props.

use crate::roadside::Roadsides;
use std::sync::{Arc, LazyLock};

use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::{Kind, Level, Object, Place, Prefab, details};
use glam::DVec2;

use super::scatter::{self, Cover, OtherRoads};
use super::{Footing, PlacedProp, PropChunk, SceneryCache, Stance, find_prefab, middle_m};
use crate::index::Group;
use crate::maths::{forward, right};
use crate::memo::key_of_bits;
use crate::road::Piece;
use crate::{Network, ObjectIndex, Road};

/// What one road piece or one map square has.
#[derive(Clone)]
pub(crate) struct Chunks {
    pub standing: Arc<PropChunk>,
    pub decals: Arc<PropChunk>,
}

impl Chunks {
    /// Those that stand, and the decals.
    pub(super) fn in_layers(all: Vec<Self>) -> (Vec<Arc<PropChunk>>, Vec<Arc<PropChunk>>) {
        all.into_iter().map(|chunks| (chunks.standing, chunks.decals)).unzip()
    }
}

pub(super) struct Placer<'level> {
    pub level: &'level Level,
    pub road: &'level Road,
    pub catalog: &'level Catalog,
}

impl Placer<'_> {
    pub fn chunks_by_piece(
        &self,
        objects: &ObjectIndex,
        network: &Network,
        roadsides: &Roadsides,
        shared_key: u64,
        cache: &mut SceneryCache,
    ) -> Vec<Chunks> {
        let mut chunks = Vec::with_capacity(self.road.pieces().len());
        let covers = scatter::covers_by_piece(self.level, objects, self.road);
        for (index, (piece, covers)) in self.road.pieces().iter().zip(covers).enumerate() {
            let sides_key = if covers.is_empty() { 0 } else { roadsides.wanted_key(self.road.id(), index) };
            let sides_at = |along: f64| roadsides.wanted(self.road.id(), index, along * piece.length_m);
            let group = Group::PropsOnPiece(piece.id);
            let others = OtherRoads::near(network, self.road, piece, &covers);
            let key = key_of_bits([shared_key, piece.id.bits(), piece.key, objects.key(group), sides_key]);
            let key = others.mix_into(covers.iter().fold(key, Cover::mix_into));
            chunks.push(cache.get_or_make(key, || {
                let mut props = self.singles(objects.members(group), Some(piece));
                for cover in &covers {
                    cover.fill(piece, self, &others, sides_at, &mut props);
                }
                props.sort_by(|a, b| a.along.total_cmp(&b.along));
                self.divide(props, key)
            }));
        }
        chunks
    }

    pub fn divide(&self, props: Vec<PlacedProp>, key: u64) -> Chunks {
        // Few pieces have decals, and each frame of a drag touches every chunk.
        static NO_DECALS: LazyLock<Arc<PropChunk>> = LazyLock::new(Arc::default);
        let (decals, standing): (Vec<PlacedProp>, _) = props
            .into_iter()
            .partition(|prop| self.catalog[prop.asset].is_decal() || *self.level.detail(&details::DECAL, prop.source));
        let decals = if decals.is_empty() { NO_DECALS.clone() } else { PropChunk::new(decals, key) };
        Chunks { standing: PropChunk::new(standing, key), decals }
    }

    pub fn singles<'a>(&self, objects: impl Iterator<Item = &'a Object>, piece: Option<&Piece>) -> Vec<PlacedProp> {
        let mut props = Vec::new();
        for object in objects {
            match &object.kind {
                Kind::Prop(prop) => {
                    let (asset, stance) = (self.catalog.resolve(&prop.asset), Stance::of(self.level, object.id));
                    props.push(self.place(object, piece, Some(asset), stance));
                }
                Kind::Prefab(instance) => {
                    let prefab = find_prefab(&self.level.prefabs, instance.prefab);
                    props.extend(prefab.into_iter().flat_map(|prefab| self.parts(object, piece, prefab)));
                }
                _ => {}
            }
        }
        props
    }

    /// Without an asset, gives the object's own point, with no width to stand back from the road.
    pub fn place(
        &self,
        object: &Object,
        piece: Option<&Piece>,
        asset: Option<AssetIndex>,
        stance: Stance,
    ) -> PlacedProp {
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
                let breadth_m = asset.map_or(0.0, |asset| stance.breadth_m(&self.catalog[asset]) * object.scale);
                let lateral_m = middle_m(&frame, offset, breadth_m);
                let (map, footing) = Footing::beside(&frame, lateral_m);
                let heading_rad = free.heading_rad + (frame.heading_rad + stance.turn_rad(offset)) as f32;
                PlacedProp { map, footing, heading_rad, along, offset, lateral_m, ..free }
            }
            (Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. }, _) => {
                PlacedProp { map: DVec2::new(x_m, z_m), ..free }
            }
            _ => free,
        }
    }

    fn parts(&self, instance: &Object, piece: Option<&Piece>, prefab: &Prefab) -> Vec<PlacedProp> {
        let origin = self.place(instance, piece, None, Stance::default());
        let hand = if *self.level.detail(&details::MIRRORED, instance.id) { -1.0 } else { 1.0 };
        let heading_rad = f64::from(origin.heading_rad);
        let parts = prefab.parts.iter().map(|part| {
            let shift =
                (right(heading_rad) * hand * part.right_m + forward(heading_rad) * part.ahead_m) * instance.scale;
            let mut prop = PlacedProp {
                asset: self.catalog.resolve(&part.asset),
                map: origin.map + shift,
                lift_m: origin.lift_m + (part.lift_m * instance.scale) as f32,
                heading_rad: origin.heading_rad + (hand * part.yaw_deg).to_radians() as f32,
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
