//! Tries the trails through a graph, the likeliest first, until its steps run out.

use super::graph::{Graph, Step, Tally};
use super::turns::Turns;

/// The cost of passing a node again, as a figure of eight does.
const NODE_REPEATED: f64 = 0.4;
/// The cost of going both ways along one-way roads. Some layouts do, so it is not ruled out.
const AGAINST_THE_SIGNS: f64 = 1.0;

/// A trail so far.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub tally: Tally,
    turning_cost: f64,
}

impl Progress {
    /// It never falls as the trail grows.
    pub fn cost(&self) -> f64 {
        let is_against_signs = self.tally.one_way_m.iter().all(|length_m| *length_m > 0.0);
        self.turning_cost + if is_against_signs { AGAINST_THE_SIGNS } else { 0.0 }
    }
}

pub(super) struct Walker<'graph> {
    graph: &'graph Graph,
    turns: &'graph Turns,
    /// By link: those of the trail so far, and any that the caller has ruled out.
    pub is_taken: Vec<bool>,
    /// How many times the trail so far has passed each node.
    passes: Vec<u32>,
    steps_left: usize,
    /// Whether some trails were not tried for lack of steps.
    pub is_cut_short: bool,
}

impl<'graph> Walker<'graph> {
    pub fn new(graph: &'graph Graph, turns: &'graph Turns, steps: usize) -> Self {
        let (is_taken, passes) = (vec![false; graph.links.len()], vec![0; graph.exits.len()]);
        Self { graph, turns, is_taken, passes, steps_left: steps, is_cut_short: false }
    }

    /// Visits each trail that starts with `first` and costs no more than `most_cost`. `visit` says whether to go on.
    pub fn walk(&mut self, first: Step, most_cost: f64, mut visit: impl FnMut(&[Step], &Progress) -> bool) {
        // One start must not use up all the steps.
        let stop_at = self.steps_left - self.steps_left / 4;
        let (mut steps, mut frames) = (Vec::new(), Vec::<(Progress, &[(Step, f64)])>::new());
        let mut next = Some((first, Progress { tally: Tally::default(), turning_cost: 0.0 }));
        loop {
            if let Some((step, before)) = next.take() {
                let node = self.graph.head_of(step).node;
                let turning_cost = before.turning_cost + if self.passes[node] > 0 { NODE_REPEATED } else { 0.0 };
                let progress = Progress { tally: before.tally.and(self.graph.tally_of(step)), turning_cost };
                if self.steps_left == stop_at {
                    self.is_cut_short = true;
                } else if progress.cost() <= most_cost {
                    self.steps_left -= 1;
                    self.is_taken[step.index] = true;
                    self.passes[node] += 1;
                    steps.push(step);
                    frames.push((progress, if visit(&steps, &progress) { self.turns.after(step) } else { &[] }));
                }
            }
            let Some((progress, ways)) = frames.last_mut() else { return };
            if let Some(&(step, cost)) = ways.split_off_first() {
                let progress = Progress { turning_cost: progress.turning_cost + cost, ..*progress };
                next = Some((step, progress)).filter(|_| !self.is_taken[step.index]);
            } else if let Some(step) = steps.pop() {
                frames.pop();
                self.is_taken[step.index] = false;
                self.passes[self.graph.head_of(step).node] -= 1;
            }
        }
    }
}
