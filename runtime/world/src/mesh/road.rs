//! The road's surface, and what runs along it.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use chicane_assets::material_uv;
use chicane_formats::{Id, Passage, RoadStyle, Surface};

use super::band::{Band, Rib};
use super::{Mesh, Pier, bridge, junction, tunnel};
use crate::memo::key_of_bits;
use crate::network::Overlap;
use crate::{Road, World};

pub(super) const BARRIER_HEIGHT_M: f64 = 1.0;
/// The top of the fence on a barrier. It holds a car that is a little airborne, and fits under any bridge that a car does.
pub(crate) const BARRIER_REACH_M: f64 = 2.9;
/// Outward from the road's edge.
pub(crate) const BARRIER_THICKNESS_M: f64 = 0.4;
/// A kerb lies inside the road's edge, and takes at most this share of the road's width.
pub(crate) const KERB_M: (f64, f64) = (1.1, 0.07);
pub(crate) const LINE_WIDTH_M: f64 = 0.24;
/// Paint floats this far over the surface, so that the two never flicker.
pub(super) const PAINT_LIFT_M: f64 = 0.03;
/// A bank of earth slopes this far out and down from each edge. It hides any gap under the road.
const SHOULDER_M: f64 = 4.0;

/// The UVs that roads are made of. Each pair is for the dark bands and the light ones.
pub(super) struct Materials {
    surfaces: [[[f32; 2]; 2]; 4],
    pub kerb: [[f32; 2]; 2],
    barrier: [[f32; 2]; 2],
    shoulder: [f32; 2],
    wire: [f32; 2],
    pub line: [f32; 2],
    pub black: [f32; 2],
    pub concrete: [[f32; 2]; 2],
    pub tunnel: [[f32; 2]; 2],
    pub lamp: [f32; 2],
}

pub(super) static MATERIALS: LazyLock<Materials> = LazyLock::new(|| {
    let pair = |name: &str, dark: f32, light: f32| [material_uv(name, dark), material_uv(name, light)];
    Materials {
        surfaces: [
            pair("asphalt", 0.5, 0.55),
            pair("dirt", 0.55, 0.63),
            pair("ice", 0.5, 0.65),
            pair("boost", 0.2, 0.8),
        ],
        kerb: [material_uv("kerb-red", 0.8), material_uv("kerb-white", 0.9)],
        barrier: pair("steel", 0.75, 0.95),
        shoulder: material_uv("dirt", 0.5),
        wire: material_uv("steel", 0.3),
        line: material_uv("line", 0.9),
        black: material_uv("black", 0.4),
        concrete: pair("concrete", 0.55, 0.8),
        tunnel: pair("concrete", 0.3, 0.42),
        lamp: material_uv("lamp", 1.0),
    }
});

/// The mesh of any range of segments of the world's own road.
///
/// To draw a whole network, in any layout, use [`road_mesh_of`] on each built road.
pub fn road_mesh(world: &World, segments: Range<usize>) -> Mesh {
    match Arc::ptr_eq(&world.road, &world.network().built().main().road) {
        true => road_mesh_of(world, world.road.id(), segments),
        false => mesh_of(world, &world.road, segments, &[]),
    }
}

/// A hash of all that [`road_mesh`] reads, whatever the segments' distance along the road.
pub fn road_mesh_key(world: &World, segments: Range<usize>) -> u64 {
    match Arc::ptr_eq(&world.road, &world.network().built().main().road) {
        true => road_mesh_key_of(world, world.road.id(), segments),
        false => key_of(world, &world.road, segments),
    }
}

/// The mesh of some segments of a [built](crate::Network::built) road. Those of all the roads make one surface.
pub fn road_mesh_of(world: &World, road: Id, segments: Range<usize>) -> Mesh {
    let built = world.network().built();
    let Some(index) = built.index_of(road) else { return Mesh::default() };
    mesh_of(world, &built.roads()[index].road, segments.clone(), &built.overlaps(index, segments))
}

/// A hash of all that [`road_mesh_of`] reads, whatever the segments' distance along the road.
pub fn road_mesh_key_of(world: &World, road: Id, segments: Range<usize>) -> u64 {
    let built = world.network().built();
    let Some(index) = built.index_of(road) else { return 0 };
    let key =
        built.with_overlaps_key(key_of(world, &built.roads()[index].road, segments.clone()), index, segments.clone());
    match world.roadsides().key(road, segments) {
        0 => key,
        sides_key => key_of_bits([key, sides_key]),
    }
}

/// `overlaps` has one for each of `segments`, or is empty.
fn mesh_of(world: &World, road: &Road, segments: Range<usize>, overlaps: &[Option<Overlap<'_>>]) -> Mesh {
    let mut mesh = Mesh::at(road.segments().get(segments.start).map(|first| first.near.position).unwrap_or_default());
    let overlap_of = |segment: usize| overlaps.get(segment - segments.start).and_then(Option::as_ref);
    let is_built = world.network().built().road(road.id()).is_some_and(|built| std::ptr::eq(&**built, road));
    for mut band in Band::all(road, segments.clone(), |segment| overlap_of(segment).is_some()) {
        if let Some(slab) = world.roadsides().slab_at(road.id(), band.segments.start).filter(|_| is_built) {
            band.has_edge_lines = slab.ends[0].paint.has_edge_lines;
            band.has_shoulders = [0, 1].map(|side| slab.ends.iter().any(|end| end.flanks[side].reach_m == 0.0));
        }
        match overlap_of(band.segments.start) {
            Some(overlap) => junction::add(&mut mesh, &band, overlap, passages_round(road, &band.segments)),
            None => add_band(&mut mesh, road, &band),
        }
    }
    for pier in Pier::all(world, road, segments) {
        pier.add_to(&mut mesh);
    }
    mesh
}

fn add_band(mesh: &mut Mesh, road: &Road, band: &Band) {
    pave(mesh, band);
    mark_lanes(mesh, band);
    raise_barrier(mesh, band, 0);
    raise_barrier(mesh, band, 1);
    match band.style.passage {
        Passage::Ground => {
            bank_up(mesh, band, 0);
            bank_up(mesh, band, 1);
        }
        Passage::Bridge => bridge::add(mesh, band),
        Passage::Tunnel => tunnel::add(mesh, band, passages_round(road, &band.segments)),
    }
}

fn key_of(world: &World, road: &Road, segments: Range<usize>) -> u64 {
    let Some((first, last)) = segments.clone().next().zip(segments.clone().next_back()) else { return 0 };
    let pieces = &road.pieces()[road.segments()[first].piece as usize..=road.segments()[last].piece as usize];
    let [before, after] = passages_round(road, &segments).map(|passage| passage as u64);
    let key = key_of_bits([(first - pieces[0].segments.start) as u64, segments.len() as u64, before, after]);
    let key = pieces.iter().fold(key, |key, piece| key_of_bits([key, piece.key]));
    Pier::all(world, road, segments).fold(key, |key, pier| key_of_bits([key, pier.key()]))
}

/// The passage just before some segments, and just after. Past an open road's ends it is the ground.
fn passages_round(road: &Road, segments: &Range<usize>) -> [Passage; 2] {
    let count = road.segments().len();
    let neighbours = match road.is_closed() {
        true => [(segments.start + count - 1) % count, segments.end % count],
        false => [segments.start.wrapping_sub(1), segments.end],
    };
    neighbours.map(|index| road.segments().get(index).map_or(Passage::Ground, |segment| segment.style.passage))
}

/// How much of each side the kerb or the edge line takes.
pub(super) fn border_m(band: &Band, rib: &Rib) -> f64 {
    crate::network::border_m(band.style, rib.left_m + rib.right_m)
}

/// For the surface, and for its borders.
pub(super) fn paving_uvs(band: &Band) -> [[f32; 2]; 2] {
    let light = usize::from(band.light);
    let surface = MATERIALS.surfaces[band.style.surface as usize][light];
    let border = match band.style.surface {
        _ if band.style.kerbs => MATERIALS.kerb[light],
        Surface::Asphalt if band.has_edge_lines => MATERIALS.line,
        _ => surface,
    };
    [surface, border]
}

fn pave(mesh: &mut Mesh, band: &Band) {
    let [surface, border] = paving_uvs(band);
    band.sweep(mesh, border, |rib| [rib.left(0.0, 0.0), rib.left(-border_m(band, rib), 0.0)]);
    band.sweep(mesh, surface, |rib| [rib.left(-border_m(band, rib), 0.0), rib.right(-border_m(band, rib), 0.0)]);
    band.sweep(mesh, border, |rib| [rib.right(-border_m(band, rib), 0.0), rib.right(0.0, 0.0)]);
}

fn mark_lanes(mesh: &mut Mesh, band: &Band) {
    if !band.light || band.style.surface != Surface::Asphalt {
        return;
    }
    for lane in 1..band.style.lanes {
        band.sweep(mesh, MATERIALS.line, |rib| {
            let middle_m = (rib.left_m + rib.right_m) * f64::from(lane) / f64::from(band.style.lanes) - rib.left_m;
            [-0.5, 0.5].map(|side| (middle_m + side * LINE_WIDTH_M, PAINT_LIFT_M))
        });
    }
}

/// Whether the left edge has a barrier, and the right. A bridge always has both, as its rails.
pub(crate) fn barriers(style: RoadStyle) -> [bool; 2] {
    [style.left_barrier, style.right_barrier].map(|is_set| is_set || style.passage == Passage::Bridge)
}

/// `side` is 0 for the left and 1 for the right.
pub(super) fn raise_barrier(mesh: &mut Mesh, band: &Band, side: usize) {
    const FOOTING_M: f64 = -0.5;
    let (uv, out_m, top_m) = (MATERIALS.barrier[usize::from(band.light)], BARRIER_THICKNESS_M, BARRIER_HEIGHT_M);
    if barriers(band.style)[side] {
        band.sweep_edge(mesh, uv, side, [(0.0, 0.0), (0.0, top_m), (out_m, top_m), (out_m, FOOTING_M)]);
        raise_fence(mesh, band, side);
    }
}

/// Wires over a barrier, up to the height at which it stops a car, and a post at the start of each light stripe.
fn raise_fence(mesh: &mut Mesh, band: &Band, side: usize) {
    const WIRE_M: f64 = 0.05;
    const POST_M: f64 = 0.12;
    let (uv, out_m) = (MATERIALS.wire, BARRIER_THICKNESS_M / 2.0);
    for up_m in [BARRIER_HEIGHT_M.midpoint(BARRIER_REACH_M), BARRIER_REACH_M] {
        band.sweep_edge(mesh, uv, side, [(out_m, up_m - WIRE_M), (out_m, up_m), (out_m, up_m - WIRE_M)]);
    }
    if band.light && band.starts_stripe {
        let post = Band { far: band.near.moved(POST_M), segments: band.segments.clone(), ..*band };
        let (foot, top) = ((out_m, BARRIER_HEIGHT_M), (out_m, BARRIER_REACH_M));
        post.sweep_edge(mesh, uv, side, [foot, top, foot]);
        let edge = |rib: &Rib, (out_m, up_m)| {
            rib.point(if side == 0 { rib.left(out_m, up_m) } else { rib.right(out_m, up_m) })
        };
        let [a, b, c, d] =
            [foot, top, (out_m + POST_M, top.1), (out_m + POST_M, foot.1)].map(|spot| edge(&band.near, spot));
        mesh.polygon(&[a, b, c, d], uv);
        mesh.polygon(&[d, c, b, a], uv);
    }
}

pub(super) fn bank_up(mesh: &mut Mesh, band: &Band, side: usize) {
    if band.has_shoulders[side] {
        band.sweep_edge(mesh, MATERIALS.shoulder, side, [(0.0, 0.0), (SHOULDER_M, -SHOULDER_M)]);
    }
}
