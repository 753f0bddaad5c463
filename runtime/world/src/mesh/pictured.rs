//! The user's own pictures, laid along a road and its kerbs.

use std::collections::BTreeMap;
use std::ops::Range;

use chicane_assets::AssetIndex;
use chicane_formats::{Id, Surface};
use glam::{DVec2, DVec3};

use super::band::{Band, Rib};
use super::road::border_m;
use super::{Mesh, band_quads, road_mesh_key_of};
use crate::course::Part;
use crate::maths::{lerp, on_map};
use crate::memo::key_of_bits;
use crate::network::Overlap;
use crate::road::Frame;
use crate::roadside::{Paint, Slab, USUAL_KERB_M};
use crate::{Road, World};

/// Over the road, and under its lane marks.
const LIFT_M: f64 = 0.012;
/// However wide a kerb's picture is, it repeats no sooner than this.
const LEAST_REPEAT_M: f64 = 0.2;

/// A mesh whose UVs point into an asset's picture, and not into the palette.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PicturedMesh {
    /// Its place in the world's catalog.
    pub picture: AssetIndex,
    /// U stays within the picture. Where V goes past it, the picture repeats.
    pub mesh: Mesh,
}

/// A mesh for each picture that is laid on some segments of a [built](crate::Network::built) road, or on their kerbs.
///
/// They lie just over [`road_mesh_of`](super::road_mesh_of) and [`roadside_mesh`](super::roadside_mesh).
pub fn road_pictures(world: &World, road: Id, segments: Range<usize>) -> Vec<PicturedMesh> {
    let built = world.network().built();
    let Some(index) = built.index_of(road).filter(|_| has_pictures(world, road, segments.clone())) else {
        return Vec::new();
    };
    let mut layer = Layer { world, road: &built.roads()[index].road, meshes: BTreeMap::new() };
    let overlaps = built.overlaps(index, segments.clone());
    let overlap_of = |segment: usize| overlaps.get(segment - segments.start).and_then(Option::as_ref);
    for band in Band::all(layer.road, segments.clone(), |segment| overlap_of(segment).is_some()) {
        if let Some(slab) = world.roadsides().slab_at(road, band.segments.start) {
            layer.add_band(&band, &slab.ends[0].paint, overlap_of(band.segments.start));
        }
    }
    for slab in world.roadsides().slabs(road, segments) {
        layer.add_outer_kerbs(&slab);
    }
    layer.meshes.into_iter().map(|(picture, mesh)| PicturedMesh { picture, mesh }).collect()
}

/// A hash of all that [`road_pictures`] reads. `None` where there is no picture.
pub fn road_pictures_key(world: &World, road: Id, segments: Range<usize>) -> Option<u64> {
    let built = world.network().built().road(road).filter(|_| has_pictures(world, road, segments.clone()))?;
    // A picture runs on from the road's start, so unlike any other mesh this does depend on distance.
    let [start_m, lap_m] = [built.segments().get(segments.start)?.distance_m, built.length_m()].map(f64::to_bits);
    Some(key_of_bits([road_mesh_key_of(world, road, segments), world.catalog.key(), start_m, lap_m]))
}

fn has_pictures(world: &World, road: Id, segments: Range<usize>) -> bool {
    let mut paints = world.roadsides().slabs(road, segments).map(|slab| &slab.ends[0].paint);
    paints.any(|paint| paint.road_picture.or(paint.kerb_picture).is_some())
}

/// A picture, and the length of road that it covers.
type Strip = (AssetIndex, f64);

/// A convex face, anticlockwise from above.
type Face = Vec<DVec3>;

struct Layer<'world> {
    world: &'world World,
    road: &'world Road,
    meshes: BTreeMap<AssetIndex, Mesh>,
}

impl Layer<'_> {
    /// The surface, and the kerbs that are inside its edges.
    fn add_band(&mut self, band: &Band, paint: &Paint, overlap: Option<&Overlap<'_>>) {
        let [mut surface, left, right] = overlap.map_or_else(|| faces(band), |overlap| shared_faces(band, overlap));
        let has_edge_lines = paint.has_edge_lines && band.style.surface == Surface::Asphalt;
        if band.style.kerbs {
            let kerb_m = border_m(band, &band.near);
            for (faces, side) in [(left, 0), (right, 1)] {
                let across = |frame: &Frame, _, lateral_m| 1.0 + beyond_edge_m(frame, side, lateral_m) / kerb_m;
                self.add(self.kerb_strip(paint), &band.segments, &faces, across);
            }
        } else if !has_edge_lines {
            surface.extend(left.into_iter().chain(right));
        }
        let across = |frame: &Frame, _, lateral_m: f64| (lateral_m + frame.left_m) / (frame.left_m + frame.right_m);
        self.add(paint.road_picture.map(|picture| (picture, paint.repeat_m)), &band.segments, &surface, across);
    }

    fn add_outer_kerbs(&mut self, slab: &Slab<'_>) {
        for side in 0..2 {
            let kerbs =
                band_quads(slab, side).into_iter().filter(|(part, _)| matches!(part, Part::Kerb | Part::RaisedKerb));
            let faces: Vec<Face> = kerbs.map(|(_, corners)| corners.to_vec()).collect();
            let [near_m, far_m] = slab.ends.map(|end| end.flanks[side].edges_m[0]);
            let across = |frame: &Frame, share, lateral_m| {
                beyond_edge_m(frame, side, lateral_m) / lerp(near_m, far_m, share).max(0.01)
            };
            self.add(self.kerb_strip(&slab.ends[0].paint), &(slab.segment..slab.segment + slab.rows()), &faces, across);
        }
    }

    /// A kerb's picture keeps its shape on a kerb of the usual width.
    fn kerb_strip(&self, paint: &Paint) -> Option<Strip> {
        let picture = paint.kerb_picture?;
        let asset = &self.world.catalog[picture];
        Some((picture, (USUAL_KERB_M * asset.height_m / asset.width_m).max(LEAST_REPEAT_M)))
    }

    /// `across` gives U from a cross-section, its share of the way along `segments`, and the metres to its right.
    fn add(
        &mut self,
        strip: Option<Strip>,
        segments: &Range<usize>,
        faces: &[Face],
        across: impl Fn(&Frame, f64, f64) -> f64,
    ) {
        let Some((picture, repeat_m)) = strip.filter(|_| !faces.is_empty()) else { return };
        let lap_m = self.road.length_m();
        // A lap takes a whole number of repeats, so that it has no seam.
        let repeat_m = if self.road.is_closed() { lap_m / (lap_m / repeat_m).round().max(1.0) } else { repeat_m };
        let (first, last) = (&self.road.segments()[segments.start], &self.road.segments()[segments.end - 1]);
        let (near, far) = (&first.near, self.road.far(segments.end - 1));
        let whole_repeats = (first.distance_m / repeat_m).floor();
        let mesh = self.meshes.entry(picture).or_insert_with(|| Mesh::at(near.position));
        for face in faces {
            let start = mesh.model.positions.len() as u32;
            for &corner in face {
                let share = share_between(near, far, on_map(corner));
                let frame = near.towards(far, share);
                let u = across(&frame, share, (on_map(corner) - frame.map()).dot(frame.right())).clamp(0.0, 1.0);
                let v = whole_repeats - lerp(first.distance_m, last.distance_m + last.length_m, share) / repeat_m;
                mesh.vertex(corner + DVec3::Y * LIFT_M, [u as f32, v as f32]);
            }
            let seconds = start + 1..start + face.len() as u32 - 1;
            mesh.model.indices.extend(seconds.flat_map(|second| [start, second, second + 1]));
        }
    }
}

fn beyond_edge_m(frame: &Frame, side: usize, lateral_m: f64) -> f64 {
    if side == 0 { -lateral_m - frame.left_m } else { lateral_m - frame.right_m }
}

fn share_between(near: &Frame, far: &Frame, map: DVec2) -> f64 {
    let [past_near_m, past_far_m] = [near, far].map(|frame| (map - frame.map()).dot(frame.forward()));
    (past_near_m / (past_near_m - past_far_m).max(1e-9)).clamp(0.0, 1.0)
}

/// A band's surface, its left border and its right.
fn faces(band: &Band) -> [Vec<Face>; 3] {
    let lines = |rib: &Rib| {
        let in_m = -border_m(band, rib);
        [rib.left(0.0, 0.0), rib.left(in_m, 0.0), rib.right(in_m, 0.0), rib.right(0.0, 0.0)].map(|spot| rib.point(spot))
    };
    let (near, far) = (lines(&band.near), lines(&band.far));
    [1, 0, 2].map(|line| vec![vec![near[line], near[line + 1], far[line + 1], far[line]]])
}

/// The same at a junction, where a border that opens for another road counts as surface, but for its dashes.
fn shared_faces(band: &Band, overlap: &Overlap<'_>) -> [Vec<Face>; 3] {
    let is_dashed = band.light && band.style.surface == Surface::Asphalt && !overlap.yields();
    let [left_line, left_border, middle, right_border, right_line] = overlap.kept_strips();
    let mut parts = [middle, Vec::new(), Vec::new()];
    for (strip, part, is_dash) in
        [(left_line, 1, is_dashed), (left_border, 1, false), (right_border, 2, false), (right_line, 2, is_dashed)]
    {
        let (opened, rest) = overlap.divide_by_mouths(strip);
        parts[0].extend(opened.into_iter().filter(|_| !is_dash));
        parts[part].extend(rest);
    }
    let raised = |polygon: Vec<DVec2>| polygon.into_iter().map(|map| overlap.point(map)).collect();
    parts.map(|polygons| polygons.into_iter().filter(|polygon| polygon.len() > 2).map(raised).collect())
}
