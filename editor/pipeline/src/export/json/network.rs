//! Side roads, junctions and layouts.

use chicane_formats::details;
use chicane_formats::network::{Layout, Role};
use chicane_game::Venue;
use chicane_world::World;
use chicane_world::network::{Leg, Mouth, NetworkRoad};
use schemars::JsonSchema;
use serde::Serialize;

use super::course::{GateData, RacingLineData, SlotData};
use super::road::RoadData;
use super::values::{Figures, figures, number, point, variant_name};

/// A level with one road and no layout has none of these.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct NetworkData {
    /// Every road as it is built: the main one, and then each side road after those that it meets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<NetworkRoadData>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layouts: Vec<LayoutData>,
    /// The layout that was exported. `road`, the route, the gates and the grid are then that layout's.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    /// The feet of the barriers that shut that layout's closed mouths, as short lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    closures: Vec<[[f64; 3]; 2]>,
}

/// One road of the network. A side road starts and ends on its parents' centre lines, and where two roads overlap, the
/// earlier one's surface counts.
#[derive(Serialize, JsonSchema)]
pub(super) struct NetworkRoadData {
    id: String,
    name: String,
    /// `main`, `pit`, `alternative` or `scenery`.
    role: &'static str,
    #[serde(flatten)]
    road: RoadData,
    /// The junction at its start. Null where it has none.
    leaves: Option<JunctionData>,
    /// The junction at its end.
    joins: Option<JunctionData>,
    /// The distances along it between which it is clear of its parents. Its speed limit holds between them.
    apart_m: [f64; 2],
    /// Where the stretch of the main road that it stands in for starts, and its length. Null if there is none.
    bypass_m: Option<[f64; 2]>,
    /// 0 sets no limit.
    speed_limit_mps: f64,
    /// How many times a race it must be taken.
    least_visits: u32,
    /// How many times a race it may be taken. 0 sets no limit.
    most_visits: u32,
    /// How long a car stands in its box. Null unless it is a pit lane.
    stop_time_s: Option<f64>,
    /// In driving order.
    pit_boxes: Vec<SlotData>,
    /// The seconds that taking it adds to a lap. Null unless a bot can choose it.
    cost_s: Option<f64>,
    /// An open line from before it leaves to after it joins. Null unless a bot can choose it.
    racing_line: Option<RacingLineData>,
    /// Gates across it that count as those which it bypasses.
    stand_ins: Vec<StandInData>,
}

/// Where a side road meets its parent.
#[derive(Serialize, JsonSchema)]
struct JunctionData {
    /// The parent's id.
    road: String,
    /// Along the parent.
    distance_m: f64,
    position: [f64; 3],
    /// The side of the parent that the side road lies on: `left` or `right`.
    side: String,
    /// From 0 where they are tangent to 90 at a T.
    angle_deg: f64,
}

#[derive(Serialize, JsonSchema)]
struct StandInData {
    /// An index into `checkpoints`.
    checkpoint: usize,
    #[serde(flatten)]
    gate: GateData,
}

/// A named lap. A side road that it doesn't list is closed.
#[derive(Serialize, JsonSchema)]
struct LayoutData {
    name: String,
    length_m: f64,
    reverse: bool,
    /// The ids of the side roads that are part of its lap.
    via: Vec<String>,
    /// The ids of the side roads that a driver may choose.
    open: Vec<String>,
    /// Its lap, in driving order.
    legs: Vec<LegData>,
    /// The middle of its start line. Null where it uses the level's.
    start: Option<[f64; 3]>,
    medals: Figures,
}

/// A stretch of one road. In reverse, `to_m` is less than `from_m`.
#[derive(Serialize, JsonSchema)]
struct LegData {
    road: String,
    from_m: f64,
    to_m: f64,
}

/// Whether there is more to a level's roads than `road` says.
pub(super) fn has_network(world: &World) -> bool {
    !world.level.side_roads().is_empty() || !world.level.layouts().is_empty()
}

impl NetworkData {
    pub fn new(venue: &Venue) -> Self {
        let (world, level) = (&venue.world, &venue.world.level);
        if !has_network(world) {
            return Self::default();
        }
        let network = world.network();
        Self {
            roads: network.built().roads().iter().map(|member| NetworkRoadData::new(venue, member)).collect(),
            layouts: level.layouts().iter().filter_map(|layout| LayoutData::new(world, layout)).collect(),
            layout: level.chosen_layout().map(|layout| layout.name.clone()),
            closures: network.closures().iter().map(|ends| ends.map(point)).collect(),
        }
    }

    /// For a file that has the roads as meshes.
    pub fn without_segments(mut self) -> Self {
        for member in &mut self.roads {
            member.road.drop_segments();
        }
        self
    }
}

impl NetworkRoadData {
    fn new(venue: &Venue, member: &NetworkRoad) -> Self {
        let (world, level, id) = (&venue.world, &venue.world.level, member.id);
        let line = venue.track.as_ref().and_then(|track| track.side_line(id));
        let stand_ins = venue.track.iter().flat_map(|track| track.course().stand_in_gates(id));
        Self {
            id: id.to_string(),
            name: level.road_label(id),
            role: member.role.map_or("main", Role::name),
            road: RoadData::new(level, &member.road),
            leaves: member.leaves.as_ref().map(JunctionData::new),
            joins: member.joins.as_ref().map(JunctionData::new),
            apart_m: member.apart_m.map(number),
            bypass_m: member.bypass.map(|bypass| [bypass.start_m, bypass.length_m].map(number)),
            speed_limit_mps: *level.detail(&details::SPEED_LIMIT_MPS, id),
            least_visits: *level.detail(&details::LEAST_VISITS, id),
            most_visits: *level.detail(&details::MOST_VISITS, id),
            stop_time_s: (member.role == Some(Role::Pit)).then(|| *level.detail(&details::STOP_TIME_S, id)),
            pit_boxes: world.pit_boxes(id).iter().map(|pit_box| SlotData::new(&pit_box.pose)).collect(),
            cost_s: line.map(|line| number(line.cost_s())),
            racing_line: line.map(|line| RacingLineData::new(line.line())),
            stand_ins: stand_ins
                .map(|(checkpoint, gate)| StandInData { checkpoint, gate: GateData::new(&gate) })
                .collect(),
        }
    }
}

impl JunctionData {
    fn new(mouth: &Mouth) -> Self {
        Self {
            road: mouth.parent.road.to_string(),
            distance_m: number(mouth.parent.distance_m),
            position: point(mouth.position),
            side: variant_name(mouth.side),
            angle_deg: number(mouth.angle_rad.to_degrees()),
        }
    }
}

impl LayoutData {
    /// `None` if it has no lap, which the checks have refused by now.
    fn new(world: &World, layout: &Layout) -> Option<Self> {
        let network = world.network().built();
        let way = network.way_of_layout(&world.level, layout).ok()?;
        let leg =
            |leg: &Leg| LegData { road: leg.road.to_string(), from_m: number(leg.from_m), to_m: number(leg.to_m) };
        Some(Self {
            name: layout.name.clone(),
            length_m: number(way.length_m()),
            reverse: layout.reverse,
            via: layout.via.iter().map(ToString::to_string).collect(),
            open: layout.open.iter().map(ToString::to_string).collect(),
            legs: way.legs().iter().map(leg).collect(),
            start: layout.start.and_then(|anchor| network.frame_of(anchor)).map(|frame| point(frame.position)),
            medals: figures(&layout.medals),
        })
    }
}
