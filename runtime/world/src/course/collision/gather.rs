//! Turns a world's road, structures, props and drivable land into chunks of shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{Id, Kind, Object, Passage, Surface, TileCoord, key_of};
use glam::{DVec2, DVec3};

use super::{Chunk, DECK_THICKNESS_M, Fence, Floor, Part};
use crate::World;
use crate::course::structure::{Block, Structure, WallLine};
use crate::maths::{at_height, on_map};
use crate::memo::Memo;
use crate::mesh::{BARRIER_THICKNESS_M, Pier, TUNNEL_HEIGHT_M, barriers};
use crate::road::{Frame, Piece, Road, Segment};
use crate::scenery::PropChunk;

/// Road segments, or steps of a wall, in one chunk.
const RUN: usize = 16;
/// The side of the map squares that props and land are chunked by.
const PATCH_M: f64 = 32.0;
/// Barriers hold a car that is a little airborne too, and still fit under any bridge that a car does.
const BARRIER_REACH_M: f64 = 2.9;

type Chunks = Arc<[Arc<Chunk>]>;
pub type ChunkCache = Memo<Chunks>;

pub fn chunks(world: &World, cache: &mut ChunkCache) -> Vec<Arc<Chunk>> {
    let (road, mut all) = (&world.road, Vec::new());
    let mut add = |key: u64, make: &dyn Fn() -> Vec<Option<Chunk>>| {
        all.extend_from_slice(&cache.get_or_make(key, || make().into_iter().flatten().map(Arc::new).collect()));
    };
    for piece in road.pieces().iter().filter(|piece| !piece.segments.is_empty()) {
        let end = road.far(piece.segments.end - 1);
        add(key_of(&(piece.id, piece.key, end.edges(), end.position)), &|| road_chunks(road, piece));
        for pier in Pier::all(world, piece.segments.clone()) {
            add(key_of(&(piece.id, pier.key())), &|| vec![pier_chunk(&pier, piece.id)]);
        }
    }
    for props in world.scenery.chunks() {
        add(key_of(&(props.key, land_key(world, props))), &|| prop_chunks(world, props));
    }
    for coord in world.terrain.drivable_tiles() {
        add(world.terrain.drivable_key(coord), &|| land_chunks(world.terrain.drivable_triangles(coord)));
    }
    cache.sweep();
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

fn road_chunks(road: &Road, piece: &Piece) -> Vec<Option<Chunk>> {
    let runs = piece.segments.clone().step_by(RUN).map(|first| {
        let (mut floors, mut fences) = (Vec::new(), Vec::new());
        for index in first..(first + RUN).min(piece.segments.end) {
            let (segment, far) = (&road.segments()[index], road.far(index));
            let edges = [segment.near.edges(), far.edges()];
            floors.extend(road_floors(segment, far, edges, piece.id, (index - piece.segments.start) as u32));
            fences.extend(road_fences(segment, far, edges, piece.id));
        }
        Chunk::new(floors, fences)
    });
    runs.collect()
}

fn road_floors(
    segment: &Segment,
    far: &Frame,
    [[near_left, near_right], [far_left, far_right]]: [[DVec3; 2]; 2],
    source: Id,
    row: u32,
) -> impl Iterator<Item = Floor> {
    let across = near_right - near_left + far_right - far_left;
    let normal = across.cross(far.position - segment.near.position).normalize_or(DVec3::Y);
    let headroom_m = if segment.style.passage == Passage::Tunnel { TUNNEL_HEIGHT_M } else { f64::INFINITY };
    let surface = segment.style.surface;
    let halves = [[near_left, near_right, far_right], [near_left, far_right, far_left]];
    let floors = halves.into_iter().filter_map(move |corners| Floor::new(corners, Part::Road, source));
    floors.map(move |floor| Floor { normal, headroom_m, surface, row, ..floor })
}

fn road_fences(segment: &Segment, far: &Frame, edges: [[DVec3; 2]; 2], source: Id) -> impl Iterator<Item = Fence> {
    let in_tunnel = segment.style.passage == Passage::Tunnel;
    let (part, height_m) = if in_tunnel { (Part::Tunnel, TUNNEL_HEIGHT_M) } else { (Part::Barrier, BARRIER_REACH_M) };
    let [on_left, on_right] = barriers(segment.style);
    let sides = [(0, -1.0, on_left), (1, 1.0, on_right)];
    let radius_m = BARRIER_THICKNESS_M / 2.0;
    sides.into_iter().filter(move |(.., barrier)| in_tunnel || *barrier).map(move |(side, outward, _)| {
        let feet = [(&segment.near, edges[0][side]), (far, edges[1][side])];
        let feet = feet.map(|(frame, edge)| edge + at_height(frame.right() * outward * radius_m, 0.0));
        standing(feet, radius_m, [DECK_THICKNESS_M, height_m], part, source)
    })
}

fn pier_chunk(pier: &Pier, source: Id) -> Option<Chunk> {
    let (feet, height_m) = pier.core();
    Chunk::new(Vec::new(), vec![standing(feet, Pier::RADIUS_M, [0.0, height_m], Part::Pier, source)])
}

fn standing(feet: [DVec3; 2], radius_m: f64, [depth_m, height_m]: [f64; 2], part: Part, source: Id) -> Fence {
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
