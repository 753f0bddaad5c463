//! The lights that stand still: those of props, and of tunnels.

use chicane_formats::{Colour, Passage};
use glam::{DVec2, DVec3};

use crate::World;
use crate::maths::{forward, gap_to_box, on_map};
use crate::mesh::TUNNEL_HEIGHT_M;
use crate::scenery::PlacedProp;

/// Segments from one of a tunnel's lights to the next.
const TUNNEL_GAP: usize = 18;
const TUNNEL_REACH_M: f64 = 26.0;
const TUNNEL_COLOUR: Colour = Colour([255, 190, 110]);

/// One lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Of its bulb.
    pub position: DVec3,
    /// The middle of the pool that it lights, on the map.
    pub pool: DVec2,
    /// The radius of that pool.
    pub reach_m: f64,
    /// Of its light.
    pub colour: Colour,
    /// Whether it hangs in a tunnel, and lights nothing above that.
    pub is_indoors: bool,
}

/// The light of a prop, if it gives any.
pub fn light_of(world: &World, prop: &PlacedProp) -> Option<Light> {
    let (lamp, scale) = (world.catalog[prop.asset].lamp()?, f64::from(prop.scale));
    Some(Light {
        position: world.position_of(prop) + DVec3::Y * lamp.height_m * scale,
        pool: prop.map + forward(prop.heading_rad.into()) * lamp.throw_m * scale,
        reach_m: lamp.reach_m * scale,
        colour: lamp.colour,
        is_indoors: false,
    })
}

/// Every light within `radius_m` of a place on the map.
pub fn lights(world: &World, centre: DVec2, radius_m: f64) -> Vec<Light> {
    let is_near = |bounds: [DVec2; 2]| gap_to_box(centre, bounds) <= radius_m;
    let props = world.scenery.chunks().filter(|chunk| is_near(chunk.bounds)).flat_map(|chunk| &chunk.props);
    let mut lights: Vec<Light> =
        props.filter(|prop| is_near([prop.map; 2])).filter_map(|prop| light_of(world, prop)).collect();
    for road in world.network().built().roads().iter().map(|member| &member.road) {
        let near = road.pieces().iter().filter(|piece| is_near(piece.bounds)).flat_map(|piece| piece.segments.clone());
        let hung = near.filter(|index| index % TUNNEL_GAP == 0).map(|index| &road.segments()[index]);
        lights.extend(hung.filter(|segment| segment.style.passage == Passage::Tunnel).map(|segment| {
            let position = segment.near.position + DVec3::Y * TUNNEL_HEIGHT_M;
            Light { position, pool: on_map(position), reach_m: TUNNEL_REACH_M, colour: TUNNEL_COLOUR, is_indoors: true }
        }));
    }
    lights
}
