//! A prop that cars would hit without leaving the road.

use std::collections::BTreeMap;

use chicane_formats::{Anchor, Id, IdSource, Kind, Level, Mode, Place, limits};
use chicane_world::maths::{at_height, rounded};
use chicane_world::road::{Frame, Piece};
use chicane_world::scenery::{PlacedProp, Placements, Stance, offset_for_middle};
use chicane_world::{Road, World};
use glam::DVec2;

use super::edits::Delete;
use super::road_index::RoadIndex;
use super::side_road::built_roads;
use super::{Problem, Remedy};

/// A disc may reach this far over the edge, where only a car that is half off the road meets it.
const OVERHANG_M: f64 = 0.25;
/// A prop is moved off the road in steps of this.
const STEP_M: f64 = 0.5;
/// Enough steps to cross the widest road.
const MOST_STEPS: u32 = 1_000;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let finder = Finder::new(world);
    let mut by_source: BTreeMap<Id, (&PlacedProp, usize)> = BTreeMap::new();
    for (prop, _) in props(world).filter(|&(prop, piece)| finder.road_under(prop, piece).is_some()) {
        by_source.entry(prop.source).or_insert((prop, 0)).1 += 1;
    }
    let problems = by_source.into_iter().map(|(source, (first, count))| {
        let name = &world.catalog[first.asset].name;
        let problem = |message| Problem::warning("prop-on-road", message).about(source).at(world.position_of(first));
        match world.level.objects.get(source).map(|object| &object.kind) {
            Some(Kind::Scatter(_)) => {
                let props = if count == 1 { "a solid prop".into() } else { format!("{count} solid props") };
                problem(format!("A scatter rule puts {props} on the road")).fix(ClearScatter(source))
            }
            _ => problem(format!("A solid prop ({name}) stands on the road"))
                .fix(MoveOff(source))
                .fix(Delete(vec![source])),
        }
    });
    problems.collect()
}

/// Every prop, with the piece that it is anchored to.
fn props(world: &World) -> impl Iterator<Item = (&PlacedProp, Option<&Piece>)> {
    let [standing, _] = world.scenery.layers();
    let free = standing.free().iter().flat_map(|chunk| &chunk.props).map(|prop| (prop, None));
    anchored(world, standing).map(|(prop, piece)| (prop, Some(piece))).chain(free)
}

fn anchored<'a>(world: &'a World, layer: &'a Placements) -> impl Iterator<Item = (&'a PlacedProp, &'a Piece)> {
    built_roads(world).iter().flat_map(move |member| {
        member
            .road
            .pieces()
            .iter()
            .enumerate()
            .flat_map(move |(index, piece)| layer.on_piece_of(member.id, index).iter().map(move |prop| (prop, piece)))
    })
}

struct Finder<'world> {
    world: &'world World,
    roads: Vec<&'world Road>,
    index: RoadIndex,
}

impl<'world> Finder<'world> {
    fn new(world: &'world World) -> Self {
        let roads: Vec<&Road> = built_roads(world).iter().map(|member| &*member.road).collect();
        Self { world, index: RoadIndex::new(&roads), roads }
    }

    /// The cross-section of the road that a prop is in the way on.
    fn road_under(&self, prop: &PlacedProp, piece: Option<&Piece>) -> Option<Frame> {
        let (world, asset) = (self.world, &self.world.catalog[prop.asset]);
        if asset.radius_m <= 0.0 {
            return None;
        }
        let radius_m = asset.radius_m * f64::from(prop.scale) - OVERHANG_M;
        let reaches = |frame: &Frame| {
            let away = prop.map - frame.map();
            let lateral_m = away.dot(frame.right());
            let beside_m = (lateral_m - frame.right_m).max(-frame.left_m - lateral_m);
            let ahead_m = (away.dot(frame.forward()).abs() - 0.5).max(0.0);
            beside_m < radius_m && DVec2::new(beside_m.max(0.0), ahead_m).length() <= radius_m.max(0.0)
        };
        let at_car_height = |frame: &Frame| {
            let above_m = world.position_of(prop).y - frame.point((prop.map - frame.map()).dot(frame.right())).y;
            (-asset.height_m * f64::from(prop.scale)..world.level.settings.nav.agent_height_m).contains(&above_m)
        };
        let blocks = |frame: &Frame| reaches(frame) && at_car_height(frame);
        // The arcade car meets only the props that are anchored where it is, however the road lies on the map.
        if let Some(piece) = piece.filter(|_| world.level.mode == Mode::Arcade) {
            return world.network().built().frame_of(Anchor { piece: piece.id, along: prop.along }).filter(blocks);
        }
        let reach_m = radius_m.max(0.0);
        let column = [at_height(prop.map - reach_m, f64::MIN), at_height(prop.map + reach_m, f64::MAX)];
        let segments = self.index.within(column).flat_map(|(road, run)| &self.roads[road].segments()[run]);
        segments.map(|segment| segment.near).find(blocks)
    }
}

#[derive(Debug)]
struct MoveOff(Id);

impl Remedy for MoveOff {
    fn label(&self) -> String {
        "Move it off the road".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let finder = Finder::new(world);
        let parts: Vec<_> = props(world).filter(|(prop, _)| prop.source == self.0).collect();
        let blocked = parts.iter().find_map(|&(prop, piece)| finder.road_under(prop, piece));
        let (Some(object), Some(blocked)) = (level.objects.get_mut(self.0), blocked) else { return };
        let frame =
            object.place.anchor().and_then(|anchor| world.network().built().frame_of(anchor)).unwrap_or(blocked);
        let is_clear = |shift_m: &f64| {
            let moved = |prop: &PlacedProp| PlacedProp { map: prop.map + frame.right() * *shift_m, ..*prop };
            parts.iter().all(|&(prop, piece)| finder.road_under(&moved(prop), piece).is_none())
        };
        let mut shifts_m = (1..MOST_STEPS).flat_map(|step| [1.0, -1.0].map(|sign| sign * f64::from(step) * STEP_M));
        let Some(shift_m) = shifts_m.find(is_clear).map(|shift_m| shift_m + STEP_M.copysign(shift_m)) else { return };
        match (&mut object.place, &object.kind) {
            (Place::Road { offset, .. }, Kind::Prop(_)) => {
                let (prop, _) = parts[0];
                let breadth_m =
                    Stance::of(&world.level, self.0).breadth_m(&world.catalog[prop.asset]) * f64::from(prop.scale);
                *offset = rounded(offset_for_middle(&frame, prop.lateral_m + shift_m, breadth_m), 3);
            }
            (Place::Road { offset, .. }, _) => *offset = rounded(frame.offset(frame.lateral_m(*offset) + shift_m), 3),
            (Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. }, _) => {
                let shift = frame.right() * shift_m;
                (*x_m, *z_m) = (rounded(*x_m + shift.x, 2), rounded(*z_m + shift.y, 2));
            }
        }
    }
}

#[derive(Debug)]
struct ClearScatter(Id);

impl ClearScatter {
    /// The nearest offset at which a prop of any width stands beside the road.
    const BESIDE_ROAD: f64 = 1.2;
}

impl Remedy for ClearScatter {
    fn label(&self) -> String {
        "Keep its props off the road".into()
    }

    /// A rule that starts on the road is moved out. One that reaches another stretch becomes single props.
    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let Some(object) = level.objects.get_mut(self.0) else { return };
        if let Kind::Scatter(rule) = &mut object.kind
            && rule.near_offset.min(rule.far_offset) < Self::BESIDE_ROAD
        {
            rule.near_offset = rule.near_offset.max(Self::BESIDE_ROAD);
            rule.far_offset = rule.far_offset.max(Self::BESIDE_ROAD);
            return;
        }
        let finder = Finder::new(world);
        let kept =
            props(world).filter(|&(prop, piece)| prop.source == self.0 && finder.road_under(prop, piece).is_none());
        let mut singles: Vec<_> = kept.filter_map(|(prop, piece)| Some((prop, piece?))).collect();
        singles.extend(anchored(world, world.scenery.decals()).filter(|(decal, _)| decal.source == self.0));
        if level.objects.len() + singles.len() <= limits::STORED_OBJECTS {
            level.objects.remove(self.0);
            for (prop, piece) in singles {
                prop.add_as_single(world, piece, level, ids);
            }
        }
    }
}
