//! Builds each side road in turn: hold its ends, lay its spline, find the roads that it meets, and fit it to them.

use std::sync::Arc;

use chicane_formats::details::{self, Affects, Owner};
use chicane_formats::network::{End, Layout};
use chicane_formats::{Level, RoadPlan, key_of};

use super::contact::{Found, Search};
use super::fit::fitted;
use super::{Mouth, Network, NetworkRoad};
use crate::index::Group;
use crate::memo::{Memo, key_of_bits};
use crate::road::{Pin, RoadCache, Shaping};
use crate::{ObjectIndex, Road};

/// What one build of the network leaves for the next.
#[derive(Default)]
pub(crate) struct NetworkCache {
    /// The side roads, and a hash of their details and the spans.
    inputs: (Vec<RoadPlan>, u64),
    network: Arc<Network>,
    /// The last layout that was asked for, and `network` in it.
    in_layout: Option<(Layout, Arc<Network>)>,
    laid: Memo<Arc<Road>>,
    fitted: Memo<Arc<Fitted>>,
}

/// A side road at its final heights.
struct Fitted {
    road: Arc<Road>,
    contacts: Vec<Found>,
    apart_m: [f64; 2],
}

impl Network {
    /// The shapes of a level's roads, for an edit that must see its own work. It has no spans, and no layout.
    pub fn of_roads(level: &Level) -> Self {
        let objects = ObjectIndex::default();
        let main = RoadCache::default().build(level, &objects, 0);
        let network = NetworkCache::default().build_roads(level, &objects, &main);
        Arc::unwrap_or_clone(network)
    }

    /// Moves the ends of a side road's plan onto its junctions.
    pub(crate) fn hold_ends(&self, level: &Level, plan: &mut RoadPlan) -> [Option<(Mouth, Pin)>; 2] {
        let (id, has_two_points) = (plan.id, plan.points().len() == 2);
        let mut hold = || End::BOTH.map(|end| self.hold(plan.points_mut()?, end, level.junction(id, end)?));
        let held = hold();
        // With two points each end aims at the other, which has only now found its place.
        if has_two_points { hold() } else { held }
    }
}

impl NetworkCache {
    /// The network as it is driven: in the level's chosen layout, if it has one.
    pub fn build(&mut self, level: &Level, objects: &ObjectIndex, main: &Arc<Road>) -> Arc<Network> {
        let built = self.build_roads(level, objects, main);
        let Some(layout) = level.chosen_layout() else { return built };
        self.in_layout.take_if(|(known, _)| known != layout);
        self.in_layout.get_or_insert_with(|| (layout.clone(), built.in_layout(level, layout))).1.clone()
    }

    pub fn build_roads(&mut self, level: &Level, objects: &ObjectIndex, main: &Arc<Road>) -> Arc<Network> {
        let mut key = objects.key(Group::Spans);
        for plan in level.side_roads() {
            let details_key = level.details_key(Owner::Road(plan.id), Affects::Gameplay);
            key = key_of_bits([key, details_key, Shaping::of(level, plan).key()]);
        }
        if Arc::ptr_eq(&self.network.main().road, main) && self.inputs.0 == level.side_roads() && self.inputs.1 == key {
            return self.network.clone();
        }
        let mut network = Network::of_main_road(main.clone());
        for plan in level.side_roads() {
            self.add_side_road(&mut network, plan, level, objects);
        }
        self.laid.sweep();
        self.fitted.sweep();
        self.inputs = (level.side_roads().to_vec(), key);
        self.network = Arc::new(network);
        self.in_layout = None;
        self.network.clone()
    }

    fn add_side_road(&mut self, network: &mut Network, plan: &RoadPlan, level: &Level, objects: &ObjectIndex) {
        let mut held_plan = plan.clone();
        let held = network.hold_ends(level, &mut held_plan);
        let mouths = held.map(|held| held.map(|(mouth, _)| mouth));
        let pins = held.map(|held| held.map(|(_, pin)| pin));

        let theme = mouths[0].and_then(|mouth| theme_at(network, &mouth)).unwrap_or(&level.settings.theme);
        let shaping = Shaping::of(level, plan);
        let laid_key =
            key_of(&(plan.id, shaping.key(), plan.style, held_plan.points(), pins, theme, objects.key(Group::Spans)));
        let laid = self
            .laid
            .get_or_make(laid_key, || Arc::new(Road::of_side_road(&held_plan, &shaping, pins, objects, theme)));

        let search = Search::new(network, &laid, mouths.map(|mouth| mouth.map(|mouth| mouth.parent.road)));
        let side = self.fitted.get_or_make(key_of_bits([laid_key, search.key()]), || {
            let (road, meetings) = fitted(&laid, &search);
            let contacts = meetings.iter().flat_map(|meeting| meeting.contacts(network, &road)).collect();
            Arc::new(Fitted { apart_m: search.apart_m(&meetings), road: Arc::new(road), contacts })
        });
        let [leaves, joins] = mouths.map(|mouth| mouth.filter(|_| !side.road.is_empty()));
        network.push(NetworkRoad {
            id: plan.id,
            road: side.road.clone(),
            role: Some(*level.detail(&details::ROLE, plan.id)),
            leaves,
            joins,
            apart_m: side.apart_m,
            ..NetworkRoad::default()
        });
        network.connect_newest(&side.contacts);
    }
}

/// A side road goes on in the theme that it leaves.
fn theme_at<'network>(network: &'network Network, mouth: &Mouth) -> Option<&'network str> {
    Some(network.road(mouth.parent.road)?.theme_at(mouth.parent.distance_m).to)
}
