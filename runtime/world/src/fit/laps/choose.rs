//! Chooses among the trails that were found, or makes one of the links that a designer chose.

use std::collections::BTreeSet;

use super::graph::{Graph, Step};
use super::search::Trail;

/// Trails whose ranks are within this of each other are as good, and the smoothest wins. That tells a straight from
/// a nameless pit lane beside it.
const AS_GOOD: f64 = 0.04;
/// A lap may differ from the length that was asked for by this share.
pub(in crate::fit) const LAP_LENGTH_SLACK: f64 = 0.05;
const MOST_LISTED: usize = 30;
/// A trail with this share of its length in common with a better one is a variant of that.
const VARIANT_SHARE: f64 = 0.85;
/// A trail whose rank is this much worse than the best is no candidate.
const HOPELESS: f64 = 4.5;

fn smoothest_of_best<'all>(
    trails: impl Iterator<Item = &'all Trail> + Clone,
    rank: impl Fn(&Trail) -> f64,
) -> Option<&'all Trail> {
    let best = trails.clone().map(&rank).fold(f64::INFINITY, f64::min);
    trails.filter(|trail| rank(trail) <= best + AS_GOOD).min_by(|a, b| a.tally.bending.total_cmp(&b.tally.bending))
}

/// The lap that is nearest to a length. Between two that are about as near, the likelier.
pub(super) fn of_length(trails: &[Trail], length_m: f64) -> Option<&Trail> {
    let miss = |trail: &Trail| (trail.tally.length_m / length_m - 1.0).abs();
    let laps = trails.iter().filter(|trail| trail.closed && miss(trail) <= LAP_LENGTH_SLACK);
    // A map's lengths are good to about half a per cent, which costs 0.1. A miss of 2.5% costs 1.5.
    smoothest_of_best(laps, |trail| trail.cost + 10.0 * miss(trail) + 2_000.0 * miss(trail) * miss(trail))
}

/// The trails that are worth showing, the best first. Different tracks get a place before variants of one do.
pub(super) fn shortlist(graph: &Graph, trails: &[Trail], laps_first: bool) -> Vec<Trail> {
    const MOST_WEIGHED: usize = 2_000;
    let has_laps = trails.iter().any(|trail| trail.closed);
    let leaders = trails.iter().filter(|trail| trail.closed || !(laps_first && has_laps));
    let Some(best) = smoothest_of_best(leaders, Trail::rank) else { return Vec::new() };
    let on_laps = links_on_laps(trails);
    let is_worth_it = |trail: &&Trail| {
        let is_own_road = trail.closed || length_off(graph, trail, &on_laps) > trail.tally.length_m / 2.0;
        !std::ptr::eq(*trail, best) && trail.rank() < best.rank() + HOPELESS && is_own_road
    };
    let (mut listed, mut variants, mut known) = (vec![best], Vec::new(), vec![(best, best.links())]);
    for trail in trails.iter().filter(is_worth_it).take(MOST_WEIGHED) {
        let is_variant = known.iter().any(|(other, links)| {
            let shared_m = trail.tally.length_m - length_off(graph, trail, links);
            other.closed == trail.closed && shared_m > VARIANT_SHARE * trail.tally.length_m.max(other.tally.length_m)
        });
        if is_variant {
            variants.push(trail);
        } else if listed.len() < MOST_LISTED * 2 / 3 {
            listed.push(trail);
            known.push((trail, trail.links()));
        }
    }
    listed.extend(variants.into_iter().take(MOST_LISTED / 3));
    listed[1..].sort_by(|a, b| a.rank().total_cmp(&b.rank()));
    listed.into_iter().cloned().collect()
}

fn links_on_laps(trails: &[Trail]) -> BTreeSet<usize> {
    trails.iter().filter(|trail| trail.closed).flat_map(|lap| &lap.steps).map(|step| step.index).collect()
}

fn length_off(graph: &Graph, trail: &Trail, links: &BTreeSet<usize>) -> f64 {
    let off = trail.steps.iter().filter(|step| !links.contains(&step.index));
    off.map(|step| graph.links[step.index].tally.length_m).sum()
}

/// The stage that has most road on no lap, and the length of that road. A broken circuit leaves a long one.
pub(super) fn longest_broken<'all>(graph: &Graph, trails: &'all [Trail]) -> Option<(&'all Trail, f64)> {
    let on_laps = links_on_laps(trails);
    let stages = trails.iter().filter(|trail| !trail.closed && !trail.tally.is_minor());
    stages.map(|stage| (stage, length_off(graph, stage, &on_laps))).rev().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// One trail over all of these links, going as straight as it can. `None` if they don't make one.
pub(super) fn by_hand(graph: &Graph, links: &[usize]) -> Option<Trail> {
    let mut left: BTreeSet<usize> = links.iter().copied().filter(|&link| link < graph.links.len()).collect();
    let both_ways = left.iter().flat_map(|&index| [false, true].map(|backwards| Step { index, backwards }));
    let is_an_end = |step: &Step| {
        graph.exits[graph.tail_of(*step).node].iter().filter(|exit| left.contains(&exit.index)).count() % 2 == 1
    };
    let mut next = both_ways.clone().find(is_an_end).or(both_ways.clone().next());
    let mut steps = Vec::new();
    while let Some(step) = next {
        left.remove(&step.index);
        steps.push(step);
        let tip = graph.head_of(step);
        let exits = graph.exits[tip.node].iter().copied().filter(|exit| left.contains(&exit.index));
        next = exits.min_by(|&a, &b| tip.turn_rad(graph.tail_of(a)).total_cmp(&tip.turn_rad(graph.tail_of(b))));
    }
    let closed = graph.tail_of(*steps.first()?).node == graph.head_of(*steps.last()?).node;
    left.is_empty().then(|| Trail::new(graph, &steps, closed, 0.0))
}
