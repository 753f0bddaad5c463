//! The slow stages, which only races need: what cars hit, where they can drive, and the way round.

mod collision;
mod nav;
mod place;
mod route;
mod structure;

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::collision::CollisionCache;
pub use self::collision::{Collision, Ground, Hit, Part, Slide};
pub use self::nav::{BakeFailure, Break, Jump, Link, NavBaker, NavMesh, NavTile, Obstruction, Polygon, Probe, Spot};
pub use self::route::{BreakKind, Gate, Node, Route, RouteBreak, SideRoute, grid_slots, grid_slots_on_road};
pub(crate) use self::structure::wall_line;
pub use self::structure::{structure_bounds, structure_outline, structure_triangles};
use crate::road::RoadPosition;
use crate::{Cancel, Cancelled, Pose, World};

/// Hears how much of a bake is done, from 0 to 1. It is called from several threads.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// A world that is ready to race on.
pub struct Course {
    /// What it was built from.
    pub world: Arc<World>,
    /// What cars stand on and run into.
    pub collision: Collision,
    /// Where cars can drive.
    pub navmesh: Arc<NavMesh>,
    /// The shortest way through the gates. It may be broken.
    pub route: Route,
    /// The start line, then the checkpoints in order. On a route that isn't closed, the last is the finish.
    pub gates: Vec<Gate>,
    /// A slot for each car that a race can have, pole first. Empty with neither a road nor a start grid.
    pub grid: Vec<Pose>,
}

/// The part of a course that is slow to make, as a pack stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baked {
    /// As [`Course::navmesh`].
    pub navmesh: Arc<NavMesh>,
    /// As [`Course::route`].
    pub route: Route,
    /// As [`Course::gates`]. The route's nodes and breaks index them.
    pub gates: Vec<Gate>,
}

/// A stored bake refers to parts that it doesn't have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the baked navmesh is damaged: export the pack again")]
pub struct DamagedBake;

/// Builds courses, and keeps the chunks and tiles of the last so that the next costs what changed.
#[derive(Default)]
pub struct CourseBuilder {
    collision: CollisionCache,
    baker: NavBaker,
}

impl CourseBuilder {
    /// A course comes back even if its route is broken: [`Route::breaks`] says where and why.
    pub fn build(
        &mut self,
        world: &Arc<World>,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Arc<Course>, Cancelled> {
        let collision = self.collision.build(world);
        let navmesh = Arc::new(self.baker.bake(&collision, cancel, progress)?);
        let gates = route::gates(world, &navmesh);
        let mut course = Course::without_route(world, collision, navmesh, gates);
        course.route = route::find_on_own_road(&mut course, &[], cancel)?;
        route::allow_touching(&mut course.gates, &course.route);
        Ok(Arc::new(course))
    }

    /// The collision world alone.
    pub fn collision(&mut self, world: &Arc<World>) -> Collision {
        self.collision.build(world)
    }

    /// How many tiles the last build had to bake.
    pub fn tiles_baked(&self) -> usize {
        self.baker.tiles_baked()
    }
}

impl Course {
    /// Whether a car on this slot of a grid can drive off.
    pub fn holds_slot(&self, slot: &Pose) -> bool {
        /// A slot this far outside the mesh is within what its cells can tell.
        const SLACK_CELLS: f64 = 1.5;
        let ground_m = self.collision.ground(slot.position).height_m;
        self.navmesh.locate(slot.position.with_y(ground_m), SLACK_CELLS * self.navmesh.settings.cell_size_m).is_some()
    }

    /// How many of `racers` the grid has room for.
    pub fn racers_that_fit(&self, racers: u32) -> u32 {
        let fits = |count: &u32| grid_slots(&self.world, *count).iter().all(|slot| self.holds_slot(slot));
        (1..=racers).rev().find(fits).unwrap_or(0)
    }

    /// Builds a course from nothing.
    pub fn build(world: &Arc<World>) -> Arc<Self> {
        CourseBuilder::default().build(world, &Cancel::default(), &|_| {}).expect("nobody else holds the flag")
    }

    /// What a pack needs to store, for [`Self::from_baked`] to make this course again.
    pub fn baked(&self) -> Baked {
        Baked { navmesh: self.navmesh.clone(), route: self.route.clone(), gates: self.gates.clone() }
    }

    /// The course that `baked` was taken from, without baking again.
    pub fn from_baked(world: &Arc<World>, baked: Baked) -> Result<Arc<Self>, DamagedBake> {
        if !baked.navmesh.is_sound() || !baked.route.is_sound(baked.gates.len()) {
            return Err(DamagedBake);
        }
        let course = Self::without_route(world, CollisionCache::default().build(world), baked.navmesh, baked.gates);
        Ok(Arc::new(Self { route: baked.route, ..course }))
    }

    /// Where a point is, measured from the road that it stands on, or else from the nearest. `None` without a road.
    pub fn road_position(&self, position: DVec3) -> Option<RoadPosition> {
        let map = crate::maths::on_map(position);
        self.collision.road_under(position).or_else(|| self.world.road.nearest(map))
    }

    fn without_route(world: &Arc<World>, collision: Collision, navmesh: Arc<NavMesh>, gates: Vec<Gate>) -> Self {
        let grid = route::all_slots(world);
        Self { world: world.clone(), collision, navmesh, route: Route::default(), gates, grid }
    }
}
