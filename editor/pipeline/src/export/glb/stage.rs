//! Sets a level out as a tree of nodes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chicane_assets::{Asset, AssetIndex, Model, PaletteImage};
use chicane_formats::{FlightTile, Id, Kind, Mode, Object, TileCoord, details};
use chicane_game::Venue;
use chicane_world::World;
use chicane_world::climate::lights;
use chicane_world::course::Course;
use chicane_world::flight::{self, Land, Plane};
use chicane_world::mesh::{Fineness, PicturedMesh, decal_mesh, road_pictures, roadside_mesh};
use chicane_world::mesh::{Mesh, network_fittings, road_mesh_of, start_line, structure_mesh};
use chicane_world::network::NetworkRoad;
use chicane_world::scenery::PlacedProp;
use chicane_world::terrain::Detail;
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::value::RawValue;

use super::names::{COLLISION_ENDING, NAVMESH_ENDING, inert};
use super::navigation;
use super::scene::{Look, Node, Part, Scene, Shape};
use crate::export::json::{InstanceExtras, LevelExtras, ObjectData, TileData};
use crate::export::png;

/// The road is cut into meshes of this many segments, so that an engine can cull them.
const ROAD_CHUNK_SEGMENTS: usize = 256;
/// The ground reaches this many tiles beyond those that the road shapes.
const GROUND_MARGIN_TILES: i32 = 1;
/// Collision lies this far under what is drawn, and the navmesh this far over it. A ray tracer that passes through a
/// clear face would skip any other in the very same place.
const CLEAR_GAP_M: f64 = 0.02;
const SPRITE_SIDE_PX: u32 = 512;
const PAINT_SIDE_PX: u32 = 1024;

pub(super) fn scene_of(venue: &Venue) -> Scene {
    let world = &venue.world;
    let mut stage = Stage { world, shapes: Vec::new(), asset_shapes: BTreeMap::new(), paints: BTreeMap::new() };
    let children = if world.level.mode == Mode::Balloon {
        world.level.flight_tiles.iter().enumerate().map(|(index, tile)| stage.flight_tile(index, tile)).collect()
    } else {
        let course = venue.track.as_ref().map_or_else(|| Course::build(world), |track| track.course().clone());
        stage.driving_level(&course)
    };
    let root =
        Node { extras: extras(&LevelExtras::new(venue)), ..Node::group(inert(&world.level.name, "Level"), children) };
    let credit = world.level.detail(&details::CREDIT, world.level.id).clone();
    Scene { root, credit, shapes: stage.shapes, palette: png(PaletteImage::new(world.palette()).image()) }
}

struct Stage<'world> {
    world: &'world Arc<World>,
    shapes: Vec<Shape>,
    asset_shapes: BTreeMap<AssetIndex, usize>,
    /// The PNG of each picture that is laid flat.
    paints: BTreeMap<AssetIndex, Arc<[u8]>>,
}

impl Stage<'_> {
    fn driving_level(&mut self, course: &Course) -> Vec<Node> {
        let world = self.world;
        let ground = ground_meshes(world);
        let props = world.scenery.props().map(|prop| self.prop(prop, world.position_of(prop)));
        let props = Node::group("Props", props);
        let terrain = ground.iter().map(|(name, mesh)| self.mesh(name.clone(), "Terrain", mesh.clone(), Look::Palette));
        let terrain = Node::group("Terrain", terrain);
        vec![
            self.road(),
            terrain,
            Node::group("Structures", world.objects.structures().map(|object| self.structure(object))),
            props,
            Node::group(
                "Decals",
                world.scenery.decals().chunks().flat_map(|chunk| &chunk.props).map(|decal| self.decal(decal)),
            ),
            Node::group("Markers", world.objects.markers().filter_map(|object| self.marker(object))),
            Node::group("Lights", lamps(world)),
            self.collision(course, ground),
            self.navmesh(course),
        ]
    }

    /// The main road's chunks, and then a node for each side road that holds its own.
    fn road(&mut self) -> Node {
        let (world, network) = (self.world, self.world.network().built());
        let mut nodes = self.road_chunks(network.main(), "Road");
        nodes.push(self.mesh("Start line".to_owned(), "Road", start_line(world), Look::Palette));
        for side in network.side_roads() {
            let name = inert(&world.level.road_label(side.id), "Side road");
            let chunks = self.road_chunks(side, &name);
            nodes.push(Node { extras: extras(&serde_json::json!({ "road": side.id })), ..Node::group(name, chunks) });
        }
        let fittings = network_fittings(world).into_iter().filter(|mesh| !mesh.model.indices.is_empty());
        for (mesh, number) in fittings.zip(1..) {
            nodes.push(self.mesh(format!("Fittings {number}"), "Road", mesh, Look::Palette));
        }
        Node::group("Road", nodes)
    }

    fn road_chunks(&mut self, member: &NetworkRoad, name: &str) -> Vec<Node> {
        let (count, mut nodes) = (member.road.segments().len(), Vec::new());
        for (first, number) in (0..count).step_by(ROAD_CHUNK_SEGMENTS).zip(1..) {
            let segments = first..count.min(first + ROAD_CHUNK_SEGMENTS);
            let mesh = road_mesh_of(self.world, member.id, segments.clone());
            nodes.push(self.mesh(format!("{name} {number}"), "Road", mesh, Look::Palette));
            for pictured in road_pictures(self.world, member.id, segments.clone()) {
                let label = format!("{name} {number} {}", inert(&self.world.catalog[pictured.picture].name, "picture"));
                nodes.push(self.paint(label, "Road", pictured, true));
            }
            let sides = roadside_mesh(self.world, member.id, segments, Fineness::Near);
            if !sides.model.indices.is_empty() {
                nodes.push(self.mesh(format!("{name} {number} sides"), "Road", sides, Look::Palette));
            }
        }
        nodes
    }

    fn structure(&mut self, object: &Object) -> Node {
        let name = inert(&object.name, object.kind.label());
        let node = self.mesh(name, "Structures", structure_mesh(self.world, object), Look::Palette);
        Node { extras: extras(&ObjectData::new(self.world, object)), ..node }
    }

    fn marker(&mut self, object: &Object) -> Option<Node> {
        let pose = self.world.pose_of(object)?;
        let shape = (object.kind == Kind::Block).then(|| self.asset_shape(self.world.catalog.resolve("block")));
        let node = Node::at(inert(&object.name, object.kind.label()), pose.position, pose.heading_rad);
        Some(Node { shape, extras: extras(&ObjectData::new(self.world, object)), ..node })
    }

    fn prop(&mut self, prop: &PlacedProp, position: DVec3) -> Node {
        let node = self.instance(prop.asset, prop.source, position, prop.heading_rad.into());
        Node { scale: prop.scale.into(), ..node }
    }

    fn decal(&mut self, decal: &PlacedProp) -> Node {
        let (name, extras) = self.labels(decal.asset, decal.source);
        Node { extras, ..self.paint(name, "Decals", decal_mesh(self.world, decal), false) }
    }

    fn paint(&mut self, name: String, part: Part, pictured: PicturedMesh, repeats: bool) -> Node {
        let asset = &self.world.catalog[pictured.picture];
        let png =
            self.paints.entry(pictured.picture).or_insert_with(|| png(&asset.picture(PAINT_SIDE_PX)).into()).clone();
        self.mesh(name, part, pictured.mesh, Look::Paint { name: inert(&asset.name, "Paint"), png, repeats })
    }

    fn instance(&mut self, asset: AssetIndex, source: Id, position: DVec3, heading_rad: f64) -> Node {
        let (name, extras) = self.labels(asset, source);
        Node { shape: Some(self.asset_shape(asset)), extras, ..Node::at(name, position, heading_rad) }
    }

    /// The name and the extras of a node that shows an asset for an object.
    fn labels(&self, asset: AssetIndex, source: Id) -> (String, Option<Box<RawValue>>) {
        let (source, shown) = (self.world.level.objects.get(source), &self.world.catalog[asset]);
        let name = inert(source.map_or("", |source| &source.name), &shown.name);
        (name, source.and_then(|source| extras(&InstanceExtras::new(&self.world.level, source, shown))))
    }

    /// The ground's colliders cost no bytes, because the writer stores equal vertices once.
    fn collision(&mut self, course: &Course, ground: Vec<(String, Mesh)>) -> Node {
        let track = ("Track".to_owned(), welded(course.collision.triangles()));
        let meshes = [track].into_iter().chain(ground);
        let nodes = meshes.map(|(name, mesh)| self.mesh(name + COLLISION_ENDING, "Collision", mesh, Look::Clear));
        Node { children: nodes.collect(), ..Node::at("Collision", DVec3::NEG_Y * CLEAR_GAP_M, 0.0) }
    }

    fn navmesh(&mut self, course: &Course) -> Node {
        let mut mesh = welded(navigation::triangles(&course.navmesh));
        mesh.origin.y += CLEAR_GAP_M;
        self.mesh(format!("Navigation{NAVMESH_ENDING}"), "Navmesh", mesh, Look::Clear)
    }

    /// Tiles are laid end to end in the direction of flight, each a node that a game can pool.
    fn flight_tile(&mut self, index: usize, tile: &FlightTile) -> Node {
        let (world, level) = (self.world, &self.world.level);
        let (land, name) = (Land::new(level, tile), inert(&tile.name, "Tile"));
        let ground = land.mesh(world.terrain.swatches());
        let mut children = vec![self.mesh(format!("{name} ground"), "Terrain", ground, Look::Palette)];
        children.extend(Land::props(world, tile).iter().map(|prop| self.prop(prop, land.position_of(prop))));
        children.extend(flight::markers(world, tile.id).map(|marker| {
            let position = Plane::of(level).to_world(marker.centre);
            Node { scale: marker.scale, ..self.instance(marker.asset, marker.source, position, marker.heading_rad) }
        }));
        let node = Node::at(name, DVec3::NEG_Z * flight::side_m(level) * index as f64, 0.0);
        Node { children, extras: extras(&TileData::new(tile)), ..node }
    }

    fn mesh(&mut self, name: String, part: Part, Mesh { origin, model }: Mesh, look: Look) -> Node {
        let shape = (!model.indices.is_empty()).then(|| self.add(Shape::new(name.clone(), part, model, look)));
        Node { shape, ..Node::at(name, origin, 0.0) }
    }

    fn asset_shape(&mut self, index: AssetIndex) -> usize {
        if let Some(&shape) = self.asset_shapes.get(&index) {
            return shape;
        }
        let asset = &self.world.catalog[index];
        let (model, look) = match asset.model() {
            Some(model) => (model.clone(), Look::Palette),
            None => (billboard(asset), Look::Sprite(png(&asset.picture(SPRITE_SIDE_PX)))),
        };
        let shape = self.add(Shape::new(inert(&asset.name, "Prop"), "Props", model, look));
        self.asset_shapes.insert(index, shape);
        shape
    }

    fn add(&mut self, shape: Shape) -> usize {
        self.shapes.push(shape);
        self.shapes.len() - 1
    }
}

/// A level with no hour is never dark, and has none.
fn lamps(world: &World) -> impl Iterator<Item = Node> {
    let lamps = world.climate().usual().hour.map(|_| lights(world, DVec2::ZERO, f64::INFINITY)).unwrap_or_default();
    lamps.into_iter().map(|light| Node { light: Some(light), ..Node::at("Lamp", light.position, 0.0) })
}

/// Extras are kept as text, which for a million props is far smaller than a tree of values.
fn extras(data: &impl Serialize) -> Option<Box<RawValue>> {
    serde_json::value::to_raw_value(data).ok()
}

/// The ground round the road, and wherever something is painted or stands.
fn ground_meshes(world: &World) -> Vec<(String, Mesh)> {
    let terrain = &world.terrain;
    let margin = || -GROUND_MARGIN_TILES..=GROUND_MARGIN_TILES;
    let around =
        |at: TileCoord| margin().flat_map(move |x| margin().map(move |z| TileCoord { x: at.x + x, z: at.z + z }));
    let mut coords: BTreeSet<TileCoord> = terrain.tiles_near_road().into_iter().flat_map(around).collect();
    coords.extend(world.level.tiles.keys());
    coords.extend(world.scenery.props().map(|prop| terrain.coord_at(prop.map)));
    let meshes = coords.into_par_iter().map(|at| (format!("Ground {} {}", at.x, at.z), terrain.mesh(at, Detail::Full)));
    meshes.collect()
}

/// An upright picture that faces a car coming along its heading.
fn billboard(asset: &Asset) -> Model {
    let uvs = vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    let corner = |&[u, v]: &[f32; 2]| {
        [(u - asset.anchor[0]) * asset.width_m as f32, (asset.anchor[1] - v) * asset.height_m as f32, 0.0]
    };
    Model { positions: uvs.iter().map(corner).collect(), uvs, indices: vec![0, 1, 2, 0, 2, 3] }
}

/// Triangles that share their corners, as a navmesh's must for an engine to join them. It has no UVs.
fn welded(triangles: Vec<[DVec3; 3]>) -> Mesh {
    let mut mesh = Mesh::at(triangles.first().map(|corners| corners[0].round()).unwrap_or_default());
    let mut indices = BTreeMap::new();
    for corner in triangles.as_flattened() {
        let position = (*corner - mesh.origin).as_vec3().to_array();
        mesh.model.indices.push(*indices.entry(position.map(f32::to_bits)).or_insert_with(|| {
            mesh.model.positions.push(position);
            mesh.model.positions.len() as u32 - 1
        }));
    }
    mesh
}
