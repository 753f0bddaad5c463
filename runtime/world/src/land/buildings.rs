//! Stands a block on each building's footprint, or several on one that is far from a rectangle.

use chicane_formats::surroundings::Cover;
use chicane_formats::{IdSource, Kind, Level, Object, Place, Platform, Tunable};
use glam::DVec2;

use super::Note;
use super::areas::Areas;
use super::stations::Stations;
use crate::maths::{box_around, heading_of, rounded};

/// Buildings farther than this from every road are not wanted.
const REACH_M: f64 = 300.0;
const MOST_BLOCKS: usize = 1_500;
const USUAL_HEIGHT_M: f64 = 7.0;
/// Every block keeps this far from the edge of every road.
const CLEAR_M: f64 = 2.0;
/// The most that a block's sides are drawn in to keep it so.
const MOST_TRIM_M: u32 = 4;
const THINNEST_M: f64 = 1.5;
/// A footprint that fills less of its block than this is cut in two, as is one that reaches a road.
const LEAST_FILL: f64 = 0.75;
const SHORTEST_CUT_M: f64 = 12.0;
const MOST_CUTS: u32 = 4;
/// A block is tried square to this many of its footprint's longest sides.
const SIDES_TRIED: usize = 12;

pub(super) fn add(
    level: &mut Level,
    areas: &Areas<'_>,
    stations: &Stations,
    scale: f64,
    ids: &mut IdSource,
    notes: &mut Vec<Note>,
) {
    let mut near = Vec::new();
    for shape in &areas.shapes {
        let Cover::Building(height_m) = shape.area.cover else { continue };
        let gap_m = shape.outline.iter().flatten().map(|&corner| stations.gap_m(corner)).fold(f64::INFINITY, f64::min);
        if gap_m <= REACH_M {
            near.push((gap_m, shape, height_m.unwrap_or(USUAL_HEIGHT_M) * scale));
        }
    }
    near.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut made, mut block_count) = (0, 0);
    for &(_, shape, height_m) in &near {
        let blocks = blocks_on(&outer_ring(&shape.outline), stations, MOST_CUTS);
        block_count += blocks.len();
        if block_count > MOST_BLOCKS {
            break;
        }
        made += usize::from(!blocks.is_empty());
        for block in blocks {
            level.add(Object { name: shape.area.name.clone(), ..block.object(height_m) }, ids);
        }
    }
    notes.extend((made > 0).then_some(Note::Buildings(made)));
    notes.extend((made < near.len()).then_some(Note::BuildingsLeftOut(near.len() - made)));
}

/// The largest ring, which leaves out courtyards. An outline in pieces is taken as it comes.
fn outer_ring(outline: &[Vec<DVec2>]) -> Vec<DVec2> {
    let largest = outline.iter().max_by(|a, b| area_m2(a).total_cmp(&area_m2(b)));
    largest.filter(|line| line.first() == line.last()).cloned().unwrap_or_else(|| outline.concat())
}

fn blocks_on(footprint: &[DVec2], stations: &Stations, cuts_left: u32) -> Vec<Block> {
    let Some(whole) = Block::round(footprint) else { return Vec::new() };
    let trimmed = (0..=MOST_TRIM_M).map(|trim_m| Block { half_m: whole.half_m - f64::from(trim_m), ..whole });
    let clear = trimmed
        .take_while(|block| block.half_m.min_element() * 2.0 >= THINNEST_M)
        .find(|block| block.is_clear(stations));
    let is_faithful = clear.is_some() && area_m2(footprint) >= LEAST_FILL * whole.area_m2();
    if is_faithful || cuts_left == 0 || whole.half_m.max_element() * 2.0 < SHORTEST_CUT_M {
        return clear.into_iter().collect();
    }
    let longer = if whole.half_m.x > whole.half_m.y { whole.ahead } else { whole.ahead.perp() };
    let halves = [longer, -longer].map(|towards| part_beyond(footprint, whole.middle, towards));
    halves.iter().flat_map(|half| blocks_on(half, stations, cuts_left - 1)).collect()
}

fn sides(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn area_m2(polygon: &[DVec2]) -> f64 {
    sides(polygon).map(|(from, to)| from.perp_dot(to)).sum::<f64>().abs() / 2.0
}

/// The part of a polygon that lies past `place`, in a direction.
fn part_beyond(polygon: &[DVec2], place: DVec2, towards: DVec2) -> Vec<DVec2> {
    let mut part = Vec::new();
    for (from, to) in sides(polygon) {
        let [from_m, to_m] = [from, to].map(|corner| (corner - place).dot(towards));
        if from_m > 0.0 {
            part.push(from);
        }
        if (from_m > 0.0) != (to_m > 0.0) {
            part.push(from.lerp(to, from_m / (from_m - to_m)));
        }
    }
    part
}

#[derive(Clone, Copy)]
struct Block {
    middle: DVec2,
    ahead: DVec2,
    /// Half of its length, and half of its width.
    half_m: DVec2,
}

impl Block {
    /// The smallest that holds a polygon, and lies square to one of its sides.
    fn round(polygon: &[DVec2]) -> Option<Self> {
        let mut spans: Vec<DVec2> = sides(polygon).map(|(from, to)| to - from).collect();
        spans.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let blocks = spans.iter().take(SIDES_TRIED).filter_map(|span| {
            let ahead = span.try_normalize()?;
            let [low, high] =
                box_around(polygon.iter().map(|corner| DVec2::new(corner.dot(ahead), corner.dot(ahead.perp()))))?;
            Some(Self { middle: ahead.rotate(low.midpoint(high)), ahead, half_m: (high - low) / 2.0 })
        });
        blocks.min_by(|a, b| a.area_m2().total_cmp(&b.area_m2()))
    }

    fn area_m2(&self) -> f64 {
        4.0 * self.half_m.element_product()
    }

    fn is_clear(&self, stations: &Stations) -> bool {
        stations.near(self.middle, self.half_m.length() + CLEAR_M).all(|(index, _)| {
            let station = stations.get(index);
            let away = station.map() - self.middle;
            let outside = DVec2::new(away.dot(self.ahead), away.dot(self.ahead.perp())).abs() - self.half_m;
            outside.max(DVec2::ZERO).length() >= station.reach_m() + CLEAR_M
        })
    }

    fn object(&self, height_m: f64) -> Object {
        let [length_m, width_m] = self.half_m.to_array().map(|half_m| rounded(2.0 * half_m, 1));
        let mut platform = Platform { length_m, width_m, height_m: rounded(height_m, 1) };
        platform.clamp_to_ranges();
        let place = Place::Free { x_m: rounded(self.middle.x, 1), z_m: rounded(self.middle.y, 1) };
        Object {
            yaw_deg: rounded(heading_of(self.ahead).to_degrees(), 1),
            ..Object::new(Kind::Platform(platform), place)
        }
    }
}
