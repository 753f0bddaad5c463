//! Turns props into meshes for the map: models and decals from above, sprites upright, and specks far out.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_assets::AssetIndex;
use chicane_core::Context;
use chicane_core::ui::{pictures, theme};
use chicane_core::view::{Footprint, MapView};
use chicane_formats::Id;
use chicane_world::flight::Land;
use chicane_world::scenery::{PlacedProp, PropChunk};
use egui::{Align2, Color32, Mesh, Painter, Rect, Shape, TextureHandle, Vec2};

/// A prop smaller than this on the screen is a speck.
const LEAST_PICTURE_POINTS: f32 = 5.0;
/// The widest prop that must not vanish as its middle leaves the view.
pub(super) const MARGIN_M: f64 = 40.0;
/// A shadow falls this far for each metre of height, and no further than the limit, where it would come loose.
const SHADOW_SHARE: f64 = 0.12;
const LONGEST_SHADOW_M: f64 = 1.5;
const SHADOW_OPACITY: f32 = 0.45;

/// Props as they are drawn in one view.
#[derive(Default)]
pub(super) struct Meshes {
    meshes: Vec<Arc<Mesh>>,
    /// A texture lasts only while somebody holds it.
    pictures: Vec<TextureHandle>,
}

impl Meshes {
    pub fn paint(&self, painter: &Painter) {
        painter.extend(self.meshes.iter().cloned().map(Shape::Mesh));
    }

    fn add(&mut self, picture: TextureHandle, mesh: Mesh) {
        self.meshes.push(Arc::new(Mesh { texture_id: picture.id(), ..mesh }));
        self.pictures.push(picture);
    }
}

/// The props in view, gathered so that each asset is one mesh.
#[derive(Clone)]
pub(super) struct Batch<'a> {
    cx: &'a Context,
    pub view: &'a MapView,
    are_decals: bool,
    specks: Mesh,
    /// Each footprint, and the length of its shadow in points.
    plans: BTreeMap<AssetIndex, Vec<(Footprint, f32)>>,
    sprites: BTreeMap<AssetIndex, Vec<Rect>>,
}

impl<'a> Batch<'a> {
    pub fn of_standing(cx: &'a Context, view: &'a MapView) -> Self {
        Self { cx, view, are_decals: false, specks: Mesh::default(), plans: BTreeMap::new(), sprites: BTreeMap::new() }
    }

    pub fn of_decals(cx: &'a Context, view: &'a MapView) -> Self {
        Self { are_decals: true, ..Self::of_standing(cx, view) }
    }

    pub fn with_chunks(mut self, chunks: &[&PropChunk]) -> Meshes {
        for chunk in chunks {
            let [low, high] = chunk.bounds;
            // No more props than there are points of screen for them.
            let room = 2.0 * (low.distance(high) + MARGIN_M) * self.view.points_per_m;
            let stride = (chunk.props.len() as f64 / room.max(1.0)).ceil() as usize;
            for prop in chunk.props.iter().step_by(stride.max(1)) {
                self.add(prop);
            }
        }
        self.into_meshes()
    }

    pub fn with_flight_tile(mut self, tile: Id) -> Meshes {
        let world = self.cx.world();
        if let Some(tile) = world.level.flight_tiles.iter().find(|other| other.id == tile) {
            for prop in Land::props(world, tile) {
                self.add(&prop);
            }
        }
        self.into_meshes()
    }

    fn add(&mut self, prop: &PlacedProp) {
        let (art, points_per_m) = (&self.cx.world().catalog[prop.asset], self.view.points_per_m);
        let centre = self.view.screen_of(prop.map);
        let size = Vec2::new(art.width_m as f32, art.height_m as f32) * prop.scale * points_per_m as f32;
        let plan_size_m = art.plan_size_m(self.are_decals);
        let plan_length = |[width_m, depth_m]: [f64; 2]| (width_m.max(depth_m) * points_per_m) as f32 * prop.scale;
        let length = plan_size_m.map_or(size.max_elem(), plan_length);
        if !self.view.rect.expand(length).contains(centre) || self.cx.visibility.is_hidden(prop.source) {
            return;
        }
        if length.max(size.y) < LEAST_PICTURE_POINTS {
            let speck = Rect::from_center_size(centre, Vec2::splat(1.5));
            self.specks.add_colored_rect(speck, theme::SCATTER.gamma_multiply(0.6));
        } else if let Some(footprint) = Footprint::of(art, self.are_decals, prop) {
            let shadow_m = (art.height_m * f64::from(prop.scale) * SHADOW_SHARE).min(LONGEST_SHADOW_M);
            self.plans.entry(prop.asset).or_default().push((footprint, (shadow_m * points_per_m) as f32));
        } else {
            // Its foot is just below its place, so that it seems to stand there.
            let foot = centre + Vec2::Y * size.min_elem() / 4.0;
            self.sprites.entry(prop.asset).or_default().push(Align2::CENTER_BOTTOM.anchor_size(foot, size));
        }
    }

    fn into_meshes(self) -> Meshes {
        let (egui, catalog) = (&self.cx.egui, &self.cx.world().catalog);
        let mut all = Meshes::default();
        if !self.specks.is_empty() {
            all.meshes.push(Arc::new(self.specks));
        }
        let mut plans = Vec::from_iter(self.plans);
        plans.sort_by(|a, b| catalog[a.0].height_m.total_cmp(&catalog[b.0].height_m));
        for (asset, footprints) in plans {
            let mut mesh = Mesh::default();
            mesh.reserve_vertices(8 * footprints.len());
            mesh.reserve_triangles(4 * footprints.len());
            for (footprint, shadow) in footprints.iter().filter(|(_, shadow)| !self.are_decals && *shadow >= 1.0) {
                footprint.add_to(
                    &mut mesh,
                    self.view,
                    Vec2::splat(*shadow),
                    theme::HALO.gamma_multiply(SHADOW_OPACITY),
                );
            }
            for (footprint, _) in &footprints {
                footprint.add_to(&mut mesh, self.view, Vec2::ZERO, Color32::WHITE);
            }
            all.add(self.cx.pictures.from_above(egui, catalog, asset, self.are_decals), mesh);
        }
        for (asset, rects) in self.sprites {
            let mut mesh = Mesh::default();
            for rect in rects {
                mesh.add_rect_with_uv(rect, pictures::WHOLE, Color32::WHITE);
            }
            all.add(self.cx.pictures.of(egui, catalog, asset), mesh);
        }
        all
    }
}
