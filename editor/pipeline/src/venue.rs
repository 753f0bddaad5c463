use std::sync::Arc;

use chicane_formats::Mode;
use chicane_game::{StartError, Venue};
use chicane_world::{Cancel, World};

/// All that a run of `mode` needs. For a race this bakes the navmesh and the route, which takes a while.
pub fn venue_for(world: &Arc<World>, _mode: Mode, _cancel: &Cancel) -> Result<Venue, StartError> {
    Ok(Venue { world: world.clone(), track: None })
}
