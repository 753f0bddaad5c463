use std::sync::Arc;

use chicane_formats::Mode;
use chicane_game::race::Track;
use chicane_game::{StartError, Venue};
use chicane_world::course::CourseBuilder;
use chicane_world::{Cancel, World};

/// All that a run of `mode` needs. For a race this bakes the navmesh and the route, which takes a while.
pub fn venue_for(world: &Arc<World>, mode: Mode, cancel: &Cancel) -> Result<Venue, StartError> {
    if mode != Mode::Race {
        return Ok(Venue::from(world.clone()));
    }
    let track = CourseBuilder::default().build(world, cancel, &|_| {}).and_then(|course| Track::build(course, cancel));
    let track = track.map_err(|_| StartError("The bake was cancelled.".into()))?;
    Ok(Venue { world: world.clone(), track: Some(track) })
}
