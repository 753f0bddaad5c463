//! A level's roads without its art or its terrain, for work that edits them step by step.

use std::sync::Arc;

use chicane_formats::Level;

use crate::index::Group;
use crate::network::NetworkCache;
use crate::road::RoadCache;
use crate::{Network, ObjectIndex};

#[derive(Default)]
pub(super) struct Roads {
    objects: Arc<ObjectIndex>,
    road: RoadCache,
    network: NetworkCache,
}

impl Roads {
    /// The roads as they are built, in whatever layout. It costs what changed since the last.
    pub fn build(&mut self, level: &Level) -> Arc<Network> {
        ObjectIndex::update(&mut self.objects, &level.objects);
        let main = self.road.build(level, &self.objects, self.objects.key(Group::Spans));
        self.network.build_roads(level, &self.objects, &main)
    }
}
