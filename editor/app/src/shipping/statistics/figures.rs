//! Works the figures out from a world.

use chicane_formats::{Kind, Place};
use chicane_pipeline::stress::Corner;
use chicane_render::view3d::Census;
use chicane_world::{Cancel, Road, World};

/// Triangles are counted this often along the road, or less often on a long one.
const SAMPLE_SPACING_M: f64 = 25.0;
const MOST_SAMPLES: f64 = 200.0;

pub(super) struct Shape {
    pub length_m: f64,
    /// Every rise along one lap, added up.
    pub climb_m: f64,
    pub corners: Vec<Corner>,
    /// Single, scattered and in prefabs.
    pub props: usize,
}

impl Shape {
    pub fn of(world: &World) -> Self {
        let road = &world.road;
        let on_tiles = world
            .level
            .objects
            .iter()
            .filter(|object| matches!((&object.kind, object.place), (Kind::Prop(_), Place::Tile { .. })));
        let props = if world.level.mode.has_tiles() { on_tiles.count() } else { world.scenery.props().count() };
        Self { length_m: road.length_m(), climb_m: climb_m(road), corners: Corner::all_of(road), props }
    }
}

fn climb_m(road: &Road) -> f64 {
    let mut climb_m = 0.0;
    for (index, segment) in road.segments().iter().enumerate() {
        let rise_m = road.far(index).position.y - segment.near.position.y;
        climb_m += rise_m.max(0.0);
    }
    climb_m
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub distance_m: f64,
    pub triangles: usize,
}

/// The triangles in view, in order along the road. There are none without a road.
pub(super) struct Triangles(pub Vec<Sample>);

impl Triangles {
    /// `None` if it is cancelled.
    pub fn along(world: &World, cancel: &Cancel) -> Option<Self> {
        let length_m = world.road.length_m();
        let count = (length_m / SAMPLE_SPACING_M).ceil().min(MOST_SAMPLES);
        let mut census = Census::of(world);
        let mut samples = Vec::new();
        for index in 0..count as u32 {
            cancel.check().ok()?;
            let distance_m = length_m * f64::from(index) / count;
            samples.push(Sample { distance_m, triangles: census.triangles_at(distance_m) });
        }
        Some(Self(samples))
    }

    pub fn most(&self) -> Option<Sample> {
        self.0.iter().copied().max_by_key(|sample| sample.triangles)
    }
}
