use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::{CarSettings, Level, Mode, Object, Palette, Place, Theme};
use glam::{DVec2, DVec3};

use crate::climate::Climate;
use crate::course::Gate;
use crate::index::Group;
use crate::maths::at_height;
use crate::network::{LayoutError, NetworkCache, Way};
use crate::road::RoadCache;
use crate::roadside::{RoadsideCache, Roadsides};
use crate::scenery::{Footing, PlacedProp, SceneryCache};
use crate::terrain::TerrainCache;
use crate::{Network, ObjectIndex, Road, Scenery, Terrain};

/// Where something stands, and the way that it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    /// In metres: x is east, y is up and z is south.
    pub position: DVec3,
    /// Clockwise from north.
    pub heading_rad: f64,
}

/// A level with its quick stages built. A stage that an edit didn't touch keeps its `Arc`.
pub struct World {
    /// What all the rest was built from.
    pub level: Arc<Level>,
    /// The built-in art and the level's own.
    pub catalog: Arc<Catalog>,
    /// The level's objects, by what they are.
    pub objects: Arc<ObjectIndex>,
    /// The main road, or the lap of the chosen layout. Empty where the level has no road.
    pub road: Arc<Road>,
    /// Every prop in its place, scatter included.
    pub scenery: Arc<Scenery>,
    /// The ground. Its tiles are made when they are first asked for.
    pub terrain: Arc<Terrain>,
}

/// Builds worlds, and keeps the chunks of the last so that the next costs what changed.
#[derive(Default)]
pub struct WorldBuilder {
    objects: Arc<ObjectIndex>,
    road: RoadCache,
    network: NetworkCache,
    roadsides: RoadsideCache,
    scenery: SceneryCache,
    terrain: TerrainCache,
}

impl WorldBuilder {
    /// The same world as [`World::build`] gives, reusing what it has in common with the last.
    pub fn build(&mut self, level: Arc<Level>, catalog: Arc<Catalog>) -> Arc<World> {
        ObjectIndex::update(&mut self.objects, &level.objects);
        let objects = self.objects.clone();
        let main_road = self.road.build(&level, &objects, objects.key(Group::Spans));
        let network = self.network.build(&level, &objects, &main_road);
        let roadsides = self.roadsides.build(&level, &objects, &catalog, &network);
        let scenery = Arc::new(Scenery::build(&level, &objects, &network, &roadsides, &catalog, &mut self.scenery));
        let grounds = crate::terrain::grounds(&level, &objects, level.themes.iter().chain(catalog.themes()));
        let terrain =
            Terrain::build(&level, palette_of(&level, &catalog), &network, roadsides, grounds, &mut self.terrain);
        let road = network.main().road.clone();
        Arc::new(World { level, catalog, objects, road, scenery, terrain })
    }
}

impl World {
    /// Builds a world from nothing.
    pub fn build(level: impl Into<Arc<Level>>, catalog: Arc<Catalog>) -> Arc<Self> {
        WorldBuilder::default().build(level.into(), catalog)
    }

    /// All its roads, and how they meet.
    pub fn network(&self) -> &Network {
        self.scenery.network()
    }

    /// The hour and the weather at each place.
    pub fn climate(&self) -> &Climate {
        &self.scenery.climate
    }

    /// The race car, with the grip that it has in the level's worst weather.
    pub fn car_at_worst(&self) -> CarSettings {
        let car = self.level.settings.car;
        CarSettings { grip_mps2: car.grip_mps2 * self.climate().least_grip(), ..car }
    }

    /// The kerbs, run-off and barriers beside its roads.
    pub fn roadsides(&self) -> &Roadsides {
        self.terrain.roadsides()
    }

    /// The same world, with `way` [flattened](Network::flatten) as its road. Nothing is built again, and nothing moves.
    pub fn along(&self, way: &Way) -> Arc<Self> {
        self.driven_on(self.level.clone(), Arc::new(self.scenery.network().rooted_on(way, |_| true)))
    }

    /// The world of [`Level::in_layout`], which shares all that it can with this one.
    pub fn in_layout(&self, name: &str) -> Result<Arc<Self>, LayoutError> {
        let level = Arc::new(self.level.in_layout(name)?);
        let layout = level.chosen_layout().expect("it has just been chosen");
        let network = self.scenery.network().in_layout(&level, layout);
        match network.layout_fault() {
            Some(fault) => Err(fault.clone()),
            None => Ok(self.driven_on(level, network)),
        }
    }

    fn driven_on(&self, level: Arc<Level>, network: Arc<Network>) -> Arc<Self> {
        Arc::new(Self {
            level,
            catalog: self.catalog.clone(),
            objects: self.objects.clone(),
            road: network.main().road.clone(),
            scenery: Arc::new(self.scenery.driven_on(&network)),
            terrain: Arc::new(self.terrain.driven_on(&network)),
        })
    }

    /// The level's own palette, or else the built-in one that it names.
    pub fn palette(&self) -> &Palette {
        palette_of(&self.level, &self.catalog)
    }

    /// Whether there is a road, or an arena: a race from a start grid, over structures and drivable ground alone.
    pub fn has_somewhere_to_drive(&self) -> bool {
        !self.road.is_empty() || (self.level.mode == Mode::Race && Gate::start_line(self).is_some())
    }

    /// The level's own themes, then the built-in ones.
    pub fn themes(&self) -> impl Iterator<Item = &Theme> {
        self.level.themes.iter().chain(self.catalog.themes())
    }

    /// The theme with this id, or the first built-in one if there is none.
    pub fn theme(&self, id: &str) -> &Theme {
        self.themes().find(|theme| theme.id == id).unwrap_or(&self.catalog.themes()[0])
    }

    /// Where an object stands. `None` if its road piece is gone, or if it is on a balloon tile.
    pub fn pose_of(&self, object: &Object) -> Option<Pose> {
        let (map, footing, heading_rad) = match object.place {
            Place::Free { x_m, z_m } => (DVec2::new(x_m, z_m), Footing::Ground, 0.0),
            Place::Road { offset, .. } => {
                let frame = self.network().built().frame_of(object.place.anchor()?)?;
                let (map, footing) = Footing::beside(&frame, frame.lateral_m(offset));
                (map, footing, frame.heading_rad)
            }
            Place::Tile { .. } => return None,
        };
        let position = at_height(map, self.footing_height_m(map, footing) + object.lift_m);
        Some(Pose { position, heading_rad: heading_rad + object.yaw_deg.to_radians() })
    }

    /// The middle of a prop's base.
    pub fn position_of(&self, prop: &PlacedProp) -> DVec3 {
        at_height(prop.map, self.footing_height_m(prop.map, prop.footing) + f64::from(prop.lift_m))
    }

    fn footing_height_m(&self, map: DVec2, footing: Footing) -> f64 {
        match footing {
            Footing::Road { height_m } => height_m,
            Footing::Ground => self.terrain.height_at(map),
        }
    }
}

fn palette_of<'a>(level: &'a Level, catalog: &'a Catalog) -> &'a Palette {
    let built_in = catalog.palettes();
    let named = built_in.iter().find(|palette| palette.id == level.settings.terrain.palette);
    level.palette.as_deref().or(named).unwrap_or(&built_in[0])
}
