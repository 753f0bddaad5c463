//! The land of a flight. Each tile is reflected out to both sides, so its east and west edges always match.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{FlightTile, Id, Level, key_of};
use chicane_game::balloon::{FlightScene, PlacedTile};
use chicane_world::World;
use chicane_world::flight::{self, Land};
use glam::{DVec3, Quat};

use crate::view3d::{Frame, Instance, PROP_SINKING, PlacedMesh};

/// The most reflections on each side.
const MOST_COLUMNS: f64 = 12.0;
/// How solid the neighbours of a tile that is being edited are.
const NEIGHBOUR_OPACITY: f32 = 0.45;
/// Beyond this many props the farthest are left out, so that no level can outgrow the device's buffers.
const MOST_PROPS: usize = 500_000;

/// The tiles that the last frame showed.
#[derive(Default)]
pub(super) struct Tiles {
    /// What they were made from.
    source: Option<(Arc<Level>, u64)>,
    made: BTreeMap<Id, Arc<Made>>,
}

/// A tile at the origin.
struct Made {
    mesh: PlacedMesh,
    props: Vec<Instance>,
}

impl Tiles {
    pub fn add_to(&mut self, frame: &mut Frame, world: &World, scene: &FlightScene, aside_m: f64) {
        self.update(world, scene);
        let side_m = flight::side_m(&world.level);
        let columns = (aside_m / side_m - 0.5).ceil().min(MOST_COLUMNS) as i32;
        let mut copies = Vec::new();
        for &PlacedTile { id, mirrored, ahead_m } in &scene.tiles {
            let Some(made) = self.made.get(&id) else { continue };
            let opacity = if scene.edited_tile.is_some() && ahead_m != 0.0 { NEIGHBOUR_OPACITY } else { 1.0 };
            for column in -columns..=columns {
                let (shift, mirrored) =
                    (DVec3::new(f64::from(column) * side_m, 0.0, -ahead_m), mirrored ^ (column % 2 != 0));
                frame.meshes.push(PlacedMesh { shift, mirrored, opacity, ..made.mesh.clone() });
                copies.push((&made.props, shift, mirrored, opacity));
            }
        }
        copies.sort_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
        let props = copies.into_iter().flat_map(|(props, shift, mirrored, opacity)| {
            let props = props.iter().map(move |&prop| if mirrored { reflected(prop) } else { prop });
            props.map(move |prop| Instance { position: prop.position + shift, opacity, ..prop })
        });
        frame.instances.extend(props.take(MOST_PROPS));
    }

    fn update(&mut self, world: &World, scene: &FlightScene) {
        let is_current =
            |(level, catalog): &(Arc<Level>, u64)| Arc::ptr_eq(level, &world.level) && *catalog == world.catalog.key();
        let unchanged = self.source.as_ref().is_some_and(is_current);
        let known = std::mem::take(&mut self.made);
        for tile in scene.tiles.iter().filter_map(|placed| flight::tile(&world.level, placed.id)) {
            self.made.entry(tile.id).or_insert_with(|| match known.get(&tile.id) {
                Some(made) if unchanged => made.clone(),
                stale => Arc::new(Made::new(world, tile, stale.map(|made| &made.mesh))),
            });
        }
        self.source = Some((world.level.clone(), world.catalog.key()));
    }
}

impl Made {
    fn new(world: &World, tile: &FlightTile, earlier: Option<&PlacedMesh>) -> Self {
        let (land, swatches) = (Land::new(&world.level, tile), world.terrain.swatches());
        let key = key_of(&("flight", land.key(), swatches.layout_key()));
        let kept = earlier.filter(|mesh| mesh.key == key).cloned();
        let props = Land::props(world, tile).into_iter().map(|prop| {
            let sunk_m = world.catalog[prop.asset].width_m * f64::from(prop.scale) * PROP_SINKING;
            Instance::new(prop.asset, land.position_of(&prop) - DVec3::Y * sunk_m, prop.heading_rad, prop.scale)
        });
        Self {
            props: props.collect(),
            mesh: kept.unwrap_or_else(|| PlacedMesh::new(key, Arc::new(land.mesh(swatches)))),
        }
    }
}

/// The model itself isn't mirrored, so that lettering stays readable.
fn reflected(prop: Instance) -> Instance {
    Instance { position: prop.position.with_x(-prop.position.x), rotation: Quat::conjugate(prop.rotation), ..prop }
}
