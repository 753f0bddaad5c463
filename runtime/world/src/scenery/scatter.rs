//! Fills scatter rules. Each piece draws its own random numbers, so a change to one moves nothing on another.

use crate::roadside::Flank;
use chicane_formats::{Kind, Level, Object, Passage, Place, Scatter, Side};
use glam::DVec2;

use super::placer::Placer;
use super::row::Row;
use super::{PlacedProp, Stance};
use crate::index::key_with_details;
use crate::maths::{gap_to_box, lerp};
use crate::memo::key_of_bits;
use crate::road::{Piece, Segment};
use crate::{Network, ObjectIndex, Random, Road};

/// A scattered prop keeps this far from any other road.
const CLEAR_M: f64 = 2.0;
/// Other roads are looked for this much farther out than a rule reaches, which allows for wide props.
const WIDEST_PROP_M: f64 = 60.0;

/// The part of one rule that lies on one piece.
#[derive(Clone)]
pub(super) struct Cover<'level> {
    object: &'level Object,
    rule: &'level Scatter,
    rule_key: u64,
    /// The shares of the piece between which it lies.
    from: f64,
    to: f64,
    stance: Stance,
    /// One for each of its sides, if its props stand in even rows.
    rows: Vec<Row>,
}

fn rules(objects: &ObjectIndex) -> impl Iterator<Item = (&Object, &Scatter)> {
    objects.scatters().filter_map(|object| match &object.kind {
        Kind::Scatter(rule) => Some((object, rule)),
        _ => None,
    })
}

fn signs(side: Side) -> &'static [f64] {
    match side {
        Side::Left => &[-1.0],
        Side::Right => &[1.0],
        Side::Both => &[-1.0, 1.0],
    }
}

/// About how many props the rules ask for, found without placing any.
pub(super) fn count(objects: &ObjectIndex, road: &Road) -> usize {
    let counts = rules(objects).filter_map(|(object, rule)| {
        Some(road.stretch_of(object)?.length_m / rule.spacing_m * signs(rule.side).len() as f64)
    });
    counts.sum::<f64>() as usize
}

pub(super) fn covers_by_piece<'level>(
    level: &Level,
    objects: &'level ObjectIndex,
    road: &Road,
) -> Vec<Vec<Cover<'level>>> {
    let mut covers = vec![Vec::new(); road.pieces().len()];
    for (object, rule) in rules(objects) {
        let Some(stretch) = road.stretch_of(object) else { continue };
        let (rule_key, stance) = (key_with_details(&level.objects, object), Stance::of(level, object.id));
        let row_sides = if stance.faces_road && rule.jitter == 0.0 { signs(rule.side) } else { &[] };
        let mut rows: Vec<Row> =
            row_sides.iter().map(|sign| Row::new(sign * rule.near_offset, rule.spacing_m)).collect();
        for (piece, from, to) in stretch.parts() {
            covers[piece].push(Cover { object, rule, rule_key, from, to, stance, rows: rows.clone() });
            for row in &mut rows {
                row.walk(road, &road.pieces()[piece], [from, to], |_| {});
            }
        }
    }
    covers
}

impl Cover<'_> {
    pub fn mix_into(key: u64, cover: &Self) -> u64 {
        let key = key_of_bits([key, cover.rule_key, cover.from.to_bits(), cover.to.to_bits()]);
        cover.rows.iter().fold(key, |key, row| key_of_bits([key, row.key()]))
    }

    /// `sides_at` gives the road's sides at a share of the piece.
    pub fn fill(
        &self,
        piece: &Piece,
        placer: &Placer<'_>,
        others: &OtherRoads<'_>,
        sides_at: impl Fn(f64) -> [Flank; 2],
        props: &mut Vec<PlacedProp>,
    ) {
        let Self { object, rule, from, to, stance, .. } = *self;
        let seeds = [object.id.bits(), rule.seed.into(), piece.id.bits()];
        let wanted = (to - from) * piece.length_m / rule.spacing_m;
        // Pieces shorter than the spacing take turns by chance, which keeps the density right.
        let dither = if wanted < 2.0 { Random::new(&seeds).unit() } else { 0.5 };
        let count = (wanted + dither) as u64;
        let segments = &placer.road.segments()[piece.segments.clone()];
        for (side, &sign) in signs(rule.side).iter().enumerate() {
            let in_row = self.rows.get(side).map(|row| row.places(placer.road, piece, [from, to]));
            for slot in 0..in_row.as_ref().map_or(count, |places| places.len() as u64) {
                let mut random = Random::new(&[seeds[0], seeds[1], seeds[2], sign.to_bits(), slot]);
                let mut jitter = |reach: f64| random.between(-reach, reach) * rule.jitter;
                let along = match (&in_row, jitter(0.5)) {
                    (Some(places), _) => places[slot as usize],
                    (None, shift) => lerp(from, to, (slot as f64 + 0.5 + shift) / count as f64),
                };
                let scale = object.scale * (1.0 + jitter(0.25));
                let yaw_deg = object.yaw_deg + jitter(if stance.faces_road { 0.0 } else { 40.0 });
                let offset = sign * random.between(rule.near_offset, rule.far_offset);
                let segment = segments.get((along * segments.len() as f64) as usize).or(segments.last());
                let on_land = segment.is_some_and(|segment| segment.style.passage == Passage::Ground);
                let choice = random.weighted(rule.props.iter().map(|choice| choice.weight));
                if let Some(choice) = choice.filter(|_| on_land) {
                    let place = Place::Road { piece: piece.id, along, offset };
                    let single =
                        Object { id: object.id, place, scale, yaw_deg, lift_m: object.lift_m, ..Object::default() };
                    let asset = placer.catalog.resolve(&rule.props[choice].asset);
                    let prop = placer.place(&single, Some(piece), Some(asset), stance);
                    let edge_m = || placer.road.frame_on(piece, along).lateral_m(sign).abs();
                    let kept_clear_m = run_off_m(&sides_at(along)[usize::from(sign > 0.0)]);
                    let is_in_run_off =
                        kept_clear_m > 0.0 && (0.0..kept_clear_m).contains(&(prop.lateral_m.abs() - edge_m()));
                    if !is_in_run_off && others.leave_room(prop.map, placer.catalog[asset].width_m * scale / 2.0) {
                        props.push(prop);
                    }
                }
            }
        }
    }
}

/// How far beyond the road's edge nothing is scattered: to the back of a barrier, or else of any band but a verge.
fn run_off_m(flank: &Flank) -> f64 {
    let [kerb_m, verge_m, .., last_m] = flank.edges_m;
    match flank.fencing {
        Some(_) => flank.reach_m,
        None if last_m > verge_m => last_m,
        None => kerb_m,
    }
}

/// The pieces of other roads that the rules on one piece might put a prop on.
pub(super) struct OtherRoads<'network>(Vec<(&'network Road, &'network Piece)>);

impl<'network> OtherRoads<'network> {
    pub fn near(network: &'network Network, own: &Road, piece: &Piece, covers: &[Cover<'_>]) -> Self {
        let mut pieces = Vec::new();
        if covers.is_empty() || network.side_roads().is_empty() {
            return Self(pieces);
        }
        // A piece's width never overshoots, so it is greatest at an end.
        let ends = [0.0, 1.0].map(|along| own.frame_on(piece, along));
        let width_m = ends.iter().map(|end| end.left_m.max(end.right_m)).fold(0.0, f64::max);
        let offset = covers.iter().map(|cover| cover.rule.far_offset.max(cover.rule.near_offset)).fold(0.0, f64::max);
        let reach_m = width_m * offset + WIDEST_PROP_M;
        for (index, near) in network.pieces_within([piece.bounds[0] - reach_m, piece.bounds[1] + reach_m]) {
            let road = &*network.roads()[index].road;
            if road.id() != own.id() {
                pieces.extend(near.into_iter().map(|piece| (road, piece)));
            }
        }
        Self(pieces)
    }

    pub fn mix_into(&self, key: u64) -> u64 {
        self.0.iter().fold(key, |key, (_, piece)| key_of_bits([key, piece.key]))
    }

    /// Whether a prop of this radius is clear of them all. It may stand over a tunnel.
    fn leave_room(&self, map: DVec2, radius_m: f64) -> bool {
        let clear_m = radius_m + CLEAR_M;
        for (road, piece) in self.0.iter().filter(|(_, piece)| gap_to_box(map, piece.bounds) < clear_m) {
            for Segment { near, style, .. } in &road.segments()[piece.segments.clone()] {
                let away = map - near.map();
                let is_in_reach = away.length() < near.left_m.max(near.right_m) + clear_m;
                if is_in_reach
                    && style.passage != Passage::Tunnel
                    && away.length() < near.lateral_m(away.dot(near.right()).signum()).abs() + clear_m
                {
                    return false;
                }
            }
        }
        true
    }
}
