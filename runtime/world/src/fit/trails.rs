//! Chooses, among the trails through a graph, the one that looks most like one road.
//!
//! A trail's merit is its length, less a share for each sign that it has changed roads. Among trails of about the same
//! merit the smoothest wins, which tells a straight from the pit lane beside it.

use super::graph::{Graph, Step};

/// What is left of a trail's merit for each junction at which it leaves or joins a line that runs on.
const LINE_BROKEN: f64 = 0.5;
/// For each link whose name says that it is a side road.
const NAMED_ASIDE: f64 = 0.3;
/// For each node that it passes again, as a figure of eight does.
const NODE_REPEATED: f64 = 0.75;
/// For a lap that doesn't close.
const OPEN: f64 = 0.5;
/// The rate at which it falls with the turn at a junction, for each radian.
const TURN_COST: f64 = 0.25;
/// A trail with this share of the best merit is as good.
const AS_GOOD: f64 = 0.96;
/// A turn at a node counts as a bend of this length.
const TURN_M: f64 = 10.0;
/// The likeliest steps are tried first, so a search that is cut short still has a good trail.
const MOST_STEPS_FROM_A_START: usize = 20_000;
const MOST_STEPS: usize = 400_000;

#[derive(Clone)]
pub(super) struct Trail {
    pub steps: Vec<Step>,
    pub closed: bool,
    score: Score,
}

#[derive(Clone, Copy)]
struct Score {
    length_m: f64,
    /// The share of its length that counts.
    share: f64,
    bending: f64,
}

impl Score {
    const NONE: Self = Self { length_m: 0.0, share: 1.0, bending: 0.0 };

    fn merit(self) -> f64 {
        self.length_m * self.share
    }

    fn and(self, other: Self) -> Self {
        Self {
            length_m: self.length_m + other.length_m,
            share: self.share * other.share,
            bending: self.bending + other.bending,
        }
    }

    fn times(self, share: f64) -> Self {
        Self { share: self.share * share, ..self }
    }
}

/// Where a trail may end.
#[derive(Clone, Copy)]
enum Goal<'a> {
    OwnStart,
    LooseEnd,
    /// At the first node that is marked.
    Road(&'a [bool]),
}

/// The best lap, or the best run between two loose ends. `is_aside` is by line.
pub(super) fn main_trail(graph: &Graph, is_aside: &[bool]) -> Option<Trail> {
    let mut search = Search::new(graph, is_aside, vec![false; graph.links.len()]);
    for exits in graph.exits.iter().filter(|exits| exits.len() == 1) {
        search.start(exits[0], Goal::LooseEnd);
    }
    search.steps_left = MOST_STEPS;
    let mut links: Vec<usize> = (0..graph.links.len()).collect();
    links.sort_by(|&a, &b| graph.links[b].length_m.total_cmp(&graph.links[a].length_m));
    for link in links {
        search.start(Step { link, backwards: false }, Goal::OwnStart);
        // Every lap through it has now been seen.
        search.is_taken[link] = true;
    }
    search.smoothest()
}

/// The best trail from one node that is on a road to another, over links that aren't taken.
pub(super) fn side_trail(graph: &Graph, is_aside: &[bool], is_taken: &[bool], is_on_road: &[bool]) -> Option<Trail> {
    let mut search = Search::new(graph, is_aside, is_taken.to_vec());
    for (exits, _) in graph.exits.iter().zip(is_on_road).filter(|(_, is_on_road)| **is_on_road) {
        for &step in exits.iter().filter(|step| !is_taken[step.link]) {
            search.start(step, Goal::Road(is_on_road));
        }
    }
    search.smoothest()
}

struct Search<'a> {
    graph: &'a Graph,
    is_aside: &'a [bool],
    is_taken: Vec<bool>,
    /// How many times the trail so far has passed each node.
    passes: Vec<u32>,
    steps: Vec<Step>,
    /// No trail is longer.
    total_m: f64,
    steps_left: usize,
    /// The value of `steps_left` at which the present start is given up.
    stop_at: usize,
    /// The merit that makes a trail as good as the best so far.
    good_merit: f64,
    good: Vec<Trail>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, is_aside: &'a [bool], is_taken: Vec<bool>) -> Self {
        Self {
            graph,
            is_aside,
            is_taken,
            passes: vec![0; graph.exits.len()],
            steps: Vec::new(),
            total_m: graph.links.iter().map(|link| link.length_m).sum(),
            steps_left: MOST_STEPS,
            stop_at: 0,
            good_merit: 0.0,
            good: Vec::new(),
        }
    }

    fn start(&mut self, step: Step, goal: Goal<'_>) {
        self.stop_at = self.steps_left.saturating_sub(MOST_STEPS_FROM_A_START);
        let share = if matches!(goal, Goal::LooseEnd) { OPEN } else { 1.0 };
        self.take(step, self.along(step).times(share), goal);
    }

    /// `score` is the trail's, with this step.
    fn take(&mut self, step: Step, score: Score, goal: Goal<'_>) {
        if self.steps_left == self.stop_at || score.share * self.total_m < self.good_merit {
            return;
        }
        self.steps_left -= 1;
        let node = self.graph.end_of(step);
        self.steps.push(step);
        self.is_taken[step.link] = true;
        self.passes[node] += 1;
        let score = score.times(if self.passes[node] > 1 { NODE_REPEATED } else { 1.0 });

        let (first, is_back) = (self.steps[0], node == self.graph.start_of(self.steps[0]));
        match goal {
            Goal::OwnStart if is_back => self.offer(score.and(self.turn(step, first)), true),
            Goal::LooseEnd if self.graph.exits[node].len() == 1 => self.offer(score, false),
            Goal::Road(is_on_road) if is_on_road[node] && !is_back => self.offer(score, false),
            _ => {}
        }
        if !matches!(goal, Goal::Road(is_on_road) if is_on_road[node]) {
            for (next, more) in self.ways_on(step) {
                self.take(next, score.and(more), goal);
            }
        }

        self.passes[node] -= 1;
        self.is_taken[step.link] = false;
        self.steps.pop();
    }

    /// The steps that can follow one, the likeliest first, and what each adds to the score.
    fn ways_on(&self, step: Step) -> Vec<(Step, Score)> {
        let exits = self.graph.exits[self.graph.end_of(step)].iter().filter(|next| !self.is_taken[next.link]);
        let mut ways: Vec<_> = exits.map(|&next| (next, self.turn(step, next).and(self.along(next)))).collect();
        ways.sort_by(|a, b| b.1.share.total_cmp(&a.1.share));
        ways
    }

    fn along(&self, step: Step) -> Score {
        let link = &self.graph.links[step.link];
        let share = if self.is_aside[link.line] { NAMED_ASIDE } else { 1.0 };
        Score { length_m: link.length_m, share, bending: link.bending }
    }

    fn turn(&self, from: Step, to: Step) -> Score {
        let (before, after) = (&self.graph.links[from.link], &self.graph.links[to.link]);
        let turn_rad = libm::acos((-before.inwards[from.head()]).dot(after.inwards[to.tail()]).clamp(-1.0, 1.0));
        let mut score = Score { bending: turn_rad * turn_rad / TURN_M, ..Score::NONE };
        if self.graph.exits[self.graph.end_of(from)].len() > 2 {
            score = score.times(libm::exp(-TURN_COST * turn_rad));
        }
        if before.line != after.line && (before.runs_on[from.head()] || after.runs_on[to.tail()]) {
            score = score.times(LINE_BROKEN);
        }
        score
    }

    fn offer(&mut self, score: Score, closed: bool) {
        if score.merit() >= self.good_merit {
            self.good_merit = self.good_merit.max(score.merit() * AS_GOOD);
            self.good.push(Trail { steps: self.steps.clone(), closed, score });
        }
    }

    fn smoothest(self) -> Option<Trail> {
        let good = self.good.into_iter().filter(|trail| trail.score.merit() >= self.good_merit);
        good.min_by(|a, b| a.score.bending.total_cmp(&b.score.bending))
    }
}
