//! Turns a world's road, structures, props and drivable land into chunks of shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{Id, Kind, Object, Passage, RoadStyle, Surface, TileCoord, key_of};
use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::{Chunk, DECK_THICKNESS_M, Fence, Floor, Part};
use crate::World;
use crate::course::structure::{Block, Structure, WallLine};
use crate::maths::{at_height, on_map};
use crate::memo::Memo;
use crate::mesh::BARRIER_REACH_M;
use crate::mesh::{BARRIER_THICKNESS_M, Pier, TUNNEL_HEIGHT_M, barriers};
use crate::network::{Network, NetworkRoad, Overlap};
use crate::road::{Frame, Piece, Segment};
use crate::scenery::PropChunk;

/// Road segments, or steps of a wall, in one chunk.
const RUN: usize = 16;
/// The side of the map squares that props and land are chunked by.
const PATCH_M: f64 = 32.0;
type Chunks = Arc<[Arc<Chunk>]>;
pub type ChunkCache = Memo<Chunks>;

pub fn chunks(world: &World, cache: &mut ChunkCache) -> Vec<Arc<Chunk>> {
    let (built, mut all) = (world.network().built(), Vec::new());
    let mut add = |key: u64, make: &dyn Fn() -> Vec<Option<Chunk>>| {
        all.extend_from_slice(&cache.get_or_make(key, || make().into_iter().flatten().map(Arc::new).collect()));
    };
    for (index, NetworkRoad { road, .. }) in built.roads().iter().enumerate() {
        for piece in road.pieces().iter().filter(|piece| !piece.segments.is_empty()) {
            let end = road.far(piece.segments.end - 1);
            let key = key_of(&(piece.id, piece.key, end.edges(), end.position));
            add(built.with_overlaps_key(key, index, piece.segments.clone()), &|| road_chunks(built, index, piece));
            let sides_key = world.roadsides().key(road.id(), piece.segments.clone());
            if sides_key != 0 {
                let slabs = || world.roadsides().slabs(road.id(), piece.segments.clone()).collect::<Vec<_>>();
                add(key_of(&(piece.id, sides_key)), &|| super::roadside::chunks(&slabs(), piece.id));
            }
            for pier in Pier::all(world, road, piece.segments.clone()) {
                add(key_of(&(piece.id, pier.key())), &|| vec![pier_chunk(&pier, piece.id)]);
            }
        }
    }
    for props in world.scenery.chunks() {
        add(key_of(&(props.key, land_key(world, props))), &|| prop_chunks(world, props));
    }
    for coord in world.terrain.drivable_tiles() {
        add(world.terrain.drivable_key(coord), &|| land_chunks(world.terrain.drivable_triangles(coord)));
    }
    cache.sweep();
    all.extend(closure_chunks(world.network().closures()).flatten().map(Arc::new));
    all.extend(world.objects.structures().flat_map(|object| structure_chunks(world, object)).flatten().map(Arc::new));
    all
}

/// A hash of the land that props stand on.
fn land_key(world: &World, props: &PropChunk) -> u64 {
    let mut tiles: Vec<TileCoord> = props.props.iter().map(|prop| world.terrain.coord_at(prop.map)).collect();
    tiles.sort_unstable();
    tiles.dedup();
    key_of(&tiles.into_iter().map(|coord| world.terrain.key(coord)).collect::<Vec<_>>())
}

fn land_chunks(triangles: Vec<[DVec3; 3]>) -> Vec<Option<Chunk>> {
    let floors = triangles.into_iter().filter_map(|corners| Floor::new(corners, Part::Land, Id::default()));
    let floors = floors.map(|floor| (floor.bounds()[0], Floor { surface: Surface::Dirt, ..floor }));
    by_patch(floors).map(|floors| Chunk::new(floors, Vec::new())).collect()
}

/// `road` is an index into the network.
fn road_chunks(network: &Network, road: usize, piece: &Piece) -> Vec<Option<Chunk>> {
    let overlaps = network.overlaps(road, piece.segments.clone());
    let road = &network.roads()[road].road;
    let run_from = |first: usize| {
        let (mut floors, mut fences) = (Vec::new(), Vec::new());
        for index in first..(first + RUN).min(piece.segments.end) {
            let row = index - piece.segments.start;
            let (segment, far) = (&road.segments()[index], road.far(index));
            let edges = [segment.near.edges(), far.edges()];
            let slab = Slab { segment, far, edges, overlap: overlaps[row].as_ref(), source: piece.id };
            slab.add_floors(row as u32, &mut floors);
            slab.add_fences(&mut fences);
        }
        Chunk::new(floors, fences)
    };
    let firsts = piece.segments.clone().step_by(RUN);
    // Cutting a junction to fit is slow enough to share out.
    if overlaps.iter().any(Option::is_some) {
        firsts.collect::<Vec<_>>().into_par_iter().map(run_from).collect()
    } else {
        firsts.map(run_from).collect()
    }
}

/// One segment of road.
struct Slab<'a> {
    segment: &'a Segment,
    far: &'a Frame,
    /// Left and right, at its near end and at its far end.
    edges: [[DVec3; 2]; 2],
    overlap: Option<&'a Overlap<'a>>,
    source: Id,
}

impl Slab<'_> {
    fn add_floors(&self, row: u32, floors: &mut Vec<Floor>) {
        let [[near_left, near_right], [far_left, far_right]] = self.edges;
        let across = near_right - near_left + far_right - far_left;
        let normal = across.cross(self.far.position - self.segment.near.position).normalize_or(DVec3::Y);
        let RoadStyle { surface, passage, .. } = self.segment.style;
        let headroom_m = if passage == Passage::Tunnel { TUNNEL_HEIGHT_M } else { f64::INFINITY };
        let mut add = |corners: [DVec3; 3]| {
            let floor = Floor::new(corners, Part::Road, self.source);
            floors.extend(floor.map(|floor| Floor { normal, headroom_m, surface, row, ..floor }));
        };
        let Some(overlap) = self.overlap else {
            add([near_left, near_right, far_right]);
            add([near_left, far_right, far_left]);
            return;
        };
        for polygon in overlap.kept_strips().into_iter().flatten() {
            let corners: Vec<DVec3> = polygon.into_iter().map(|map| overlap.point(map)).collect();
            for next in 2..corners.len() {
                add([corners[0], corners[next - 1], corners[next]]);
            }
        }
    }

    fn add_fences(&self, fences: &mut Vec<Fence>) {
        let in_tunnel = self.segment.style.passage == Passage::Tunnel;
        let (part, height_m) =
            if in_tunnel { (Part::Tunnel, TUNNEL_HEIGHT_M) } else { (Part::Barrier, BARRIER_REACH_M) };
        let radius_m = BARRIER_THICKNESS_M / 2.0;
        let fence = |feet| standing(feet, radius_m, [DECK_THICKNESS_M, height_m], part, self.source);
        for (side, outward) in [(0, -1.0), (1, 1.0)] {
            if !in_tunnel && !barriers(self.segment.style)[side] {
                continue;
            }
            let ends = [(&self.segment.near, self.edges[0][side]), (self.far, self.edges[1][side])];
            let [near, far] = ends.map(|(frame, edge)| edge + at_height(frame.right() * outward * radius_m, 0.0));
            let Some(overlap) = self.overlap else {
                fences.push(fence([near, far]));
                continue;
            };
            for shares in overlap.kept_edge(side) {
                fences.push(fence(shares.map(|share| near.lerp(far, share))));
            }
        }
    }
}

/// The barriers that shut a layout's closed mouths.
fn closure_chunks(lines: &[[DVec3; 2]]) -> impl Iterator<Item = Option<Chunk>> {
    let extent_m = [DECK_THICKNESS_M, BARRIER_REACH_M];
    let fence = move |feet| standing(feet, BARRIER_THICKNESS_M / 2.0, extent_m, Part::Barrier, Id::default());
    by_patch(lines.iter().map(move |feet| (on_map(feet[0]), fence(*feet)))).map(|fences| Chunk::new(Vec::new(), fences))
}

fn pier_chunk(pier: &Pier, source: Id) -> Option<Chunk> {
    let (feet, height_m) = pier.core();
    Chunk::new(Vec::new(), vec![standing(feet, Pier::RADIUS_M, [0.0, height_m], Part::Pier, source)])
}

pub(super) fn standing(
    feet: [DVec3; 2],
    radius_m: f64,
    [depth_m, height_m]: [f64; 2],
    part: Part,
    source: Id,
) -> Fence {
    let (bottoms_m, tops_m) = (feet.map(|foot| foot.y - depth_m), feet.map(|foot| foot.y + height_m));
    Fence { ends: feet.map(on_map), radius_m, bottoms_m, tops_m, part, source }
}

fn prop_chunks(world: &World, props: &PropChunk) -> Vec<Option<Chunk>> {
    let solid = props.props.iter().filter(|prop| world.catalog[prop.asset].radius_m > 0.0);
    let fences = solid.map(|prop| {
        let (asset, scale) = (&world.catalog[prop.asset], f64::from(prop.scale));
        let feet = [world.position_of(prop); 2];
        (prop.map, standing(feet, asset.radius_m * scale, [0.0, asset.height_m * scale], Part::Prop, prop.source))
    });
    by_patch(fences).map(|fences| Chunk::new(Vec::new(), fences)).collect()
}

fn by_patch<T>(shapes: impl Iterator<Item = (DVec2, T)>) -> impl Iterator<Item = Vec<T>> {
    let mut patches: BTreeMap<[i32; 2], Vec<T>> = BTreeMap::new();
    for (map, shape) in shapes {
        patches.entry((map / PATCH_M).floor().as_ivec2().to_array()).or_default().push(shape);
    }
    patches.into_values()
}

fn structure_chunks(world: &World, object: &Object) -> Vec<Option<Chunk>> {
    match Structure::of(world, object) {
        Some(Structure::Block(block)) => vec![block_chunk(world, object, &block)],
        Some(Structure::Wall(wall)) => wall_chunks(&wall, object.id),
        None => Vec::new(),
    }
}

fn block_chunk(world: &World, object: &Object, block: &Block) -> Option<Chunk> {
    let part = if matches!(object.kind, Kind::Ramp(_)) { Part::Ramp } else { Part::Platform };
    let [a, b, c, d] = block.top;
    let floors = [[a, b, c], [a, c, d]].into_iter().filter_map(|corners| Floor::new(corners, part, object.id));
    let floors: Vec<Floor> = floors.map(|floor| Floor { base_m: Some(block.base_m), ..floor }).collect();
    // A ramp that is too steep to drive up stops a car as a box would.
    let least_up = crate::course::nav::least_up(&world.level.settings.nav);
    let too_steep = floors.iter().any(|floor| floor.normal.y < least_up);
    let sides = [[a, b], [b, c], [c, d], [d, a]].map(|ends| Fence {
        ends: ends.map(on_map),
        radius_m: 0.0,
        bottoms_m: [block.base_m; 2],
        tops_m: ends.map(|end| if too_steep { b.y } else { end.y }),
        part,
        source: object.id,
    });
    Chunk::new(floors, sides.to_vec())
}

fn wall_chunks(wall: &WallLine, source: Id) -> Vec<Option<Chunk>> {
    let extent_m = [wall.depth_m, wall.height_m];
    let steps = wall
        .foot
        .windows(2)
        .map(|pair| standing([pair[0], pair[1]], wall.half_thickness_m, extent_m, Part::Wall, source));
    steps.collect::<Vec<_>>().chunks(RUN).map(|run| Chunk::new(Vec::new(), run.to_vec())).collect()
}
