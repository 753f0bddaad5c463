//! More traffic than the road has room for. The games leave the rest out.

use chicane_formats::{IdSource, Level, Mode};
use chicane_game::arcade::traffic::room_on;
use chicane_world::World;

use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let (cars, room) = (world.level.settings.traffic.cars, room_on(&world.road) as u32);
    if world.level.mode == Mode::Balloon || world.road.is_empty() || cars <= room {
        return Vec::new();
    }
    let length_m = world.road.length_m();
    let message = format!("The traffic is set to {cars}, but {length_m:.0} m of road has room for {room}");
    vec![Problem::warning("too-much-traffic", message).fix(SetCars(room))]
}

#[derive(Debug)]
struct SetCars(u32);

impl Remedy for SetCars {
    fn label(&self) -> String {
        format!("Set the traffic to {}", self.0)
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.settings_mut().traffic.cars = self.0;
    }
}
