//! The shortest way between two spots, at any angle.
//!
//! This is the Polyanya search (Cui, Harabor and Grastien, 2017). It follows what can be seen from each corner
//! through one link after another, so unlike A* over polygons, its result doesn't depend on how they were cut.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::{DVec2, DVec3};

use super::path::{Corner, Path};
use super::query::SAME_M;
use super::{Link, NavMesh, Spot};
use crate::course::collision::nearest_share;

/// A jump counts as this much longer than it is, so that a route takes one only where it gains something.
const JUMP_COST_M: f64 = 3.0;
/// A search gives up after this many views, rather than fill the memory.
const MOST_VIEWS: usize = 2_000_000;
/// How much the way still to go counts for. The first finds the shortest way, and the second a fair one far sooner.
const GREEDS: [f64; 2] = [1.0, 8.0];

/// Links that may not be taken, each with the polygon that it leaves.
#[derive(Default)]
pub struct Barred(pub Vec<(u32, Link)>);

impl Barred {
    pub(super) fn bars(&self, from: u32, link: &Link) -> bool {
        self.0.iter().any(|(polygon, barred)| (*polygon, barred.to) == (from, link.to))
    }

    /// How a way can turn round one end of a link, if it can.
    fn turn_at(&self, link: &Link, side: usize) -> Option<Turn> {
        let is_post = self.0.iter().any(|(_, barred)| barred.ends.contains(&link.ends[side]));
        if is_post { Some(Turn::Post) } else { link.corners[side].map(Turn::Corner) }
    }
}

#[derive(Clone, Copy)]
enum Turn {
    /// A corner of the mesh, by its number.
    Corner(u32),
    /// The end of a barred link.
    Post,
}

/// A corner that the search has reached.
#[derive(Clone, Copy)]
struct Root {
    map: DVec2,
    polygon: u32,
    cost_m: f64,
    previous: Option<usize>,
    by_jump: bool,
    /// The number of the mesh's corner that it is at.
    corner: Option<u32>,
}

/// What a root sees of a polygon.
#[derive(Clone, Copy)]
struct View {
    root: usize,
    polygon: u32,
    /// `None` where the root is in the polygon, and sees it all.
    window: Option<Window>,
    previous: Option<usize>,
    /// The polygon that it came from, which it needn't look back into.
    behind: Option<u32>,
    is_goal: bool,
}

/// The part of a link that a root looks through.
#[derive(Clone, Copy)]
struct Window {
    /// Left and right.
    ends: [DVec2; 2],
    /// How a way can turn round each.
    turns: [Option<Turn>; 2],
}

struct Search<'a> {
    mesh: &'a NavMesh,
    goal: Spot,
    barred: &'a Barred,
    greed: f64,
    roots: Vec<Root>,
    views: Vec<View>,
    /// The bits of a positive float sort as it does.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    /// The least cost so far of each root, by polygon and by whether it sees all of that polygon.
    costs_m: BTreeMap<(u32, bool, [u64; 2]), f64>,
    /// The least cost so far of each corner of the mesh, from any side.
    corner_costs_m: BTreeMap<u32, f64>,
}

impl NavMesh {
    /// The corners of the shortest way between two spots, with points between them that follow the ground.
    pub fn path(&self, from: Spot, to: Spot) -> Option<Vec<DVec3>> {
        const SPACING_M: f64 = 4.0;
        let path = self.search_if_joined(from, to, &Barred::default())?;
        Some(path.waypoints(self, SPACING_M).into_iter().map(|waypoint| waypoint.spot.position).collect())
    }

    /// A flood says far sooner than the search that there is no way.
    pub(in crate::course) fn search_if_joined(&self, from: Spot, to: Spot, barred: &Barred) -> Option<Path> {
        let is_joined = self.flood(from.polygon, Some(to.polygon), barred)[to.polygon as usize];
        is_joined.then(|| self.search(from, to, barred))?
    }

    pub(in crate::course) fn search(&self, from: Spot, goal: Spot, barred: &Barred) -> Option<Path> {
        GREEDS.into_iter().find_map(|greed| {
            let (roots, views, open, costs_m, corner_costs_m) = Default::default();
            Search { mesh: self, goal, barred, greed, roots, views, open, costs_m, corner_costs_m }.run(from)
        })
    }
}

impl Search<'_> {
    fn run(&mut self, from: Spot) -> Option<Path> {
        let start =
            Root { map: from.map(), polygon: from.polygon, cost_m: 0.0, previous: None, by_jump: false, corner: None };
        self.stand(start, None);
        while let Some(Reverse((_, index))) = self.open.pop().filter(|_| self.views.len() < MOST_VIEWS) {
            let view = self.views[index];
            if view.is_goal {
                return Some(self.path_to(index));
            }
            if !self.is_beaten(&self.roots[view.root]) {
                self.reach_points(index);
                self.look_onward(index);
            }
        }
        None
    }

    /// Goes to the goal and to each ramp's lip, if they are in a view's polygon.
    fn reach_points(&mut self, index: usize) {
        let view = self.views[index];
        if view.polygon == self.goal.polygon {
            let root = self.walk_to(view, self.goal.map());
            self.push(View { root, window: None, previous: Some(index), is_goal: true, ..view }, 0.0);
        }
        for jump in self.mesh.jumps_from(view.polygon) {
            let lip = self.walk_to(view, jump.from.map());
            let landing = self.step(lip, jump.to.map(), jump.to.polygon);
            self.stand(Root { cost_m: landing.cost_m + JUMP_COST_M, by_jump: true, ..landing }, Some(index));
        }
    }

    /// Looks through each link of a view's polygon: straight on where it can be seen, and round a corner where not.
    fn look_onward(&mut self, index: usize) {
        let (view, barred) = (self.views[index], self.barred);
        let links = self.mesh.polygon(view.polygon).links.iter();
        let links = links.filter(|link| Some(link.to) != view.behind && !barred.bars(view.polygon, link));
        let Some(window) = view.window else {
            return links.for_each(|link| self.look(view.root, link, link.ends, index));
        };
        let eye = self.roots[view.root].map;
        let beyond = |side: usize, point: DVec2| window.beyond_m(eye, side, point);
        let turns = [0, 1].map(|side| {
            let corner = self.turn(view.root, window.ends[side], view.polygon, window.turns[side]?);
            self.add_if_cheapest(corner, false)
        });
        for link in links {
            if let Some(seen) =
                clip(link.ends, |point| -beyond(0, point)).and_then(|part| clip(part, |point| -beyond(1, point)))
            {
                self.look(view.root, link, seen, index);
            }
            for (side, root) in turns.into_iter().enumerate() {
                if let Some((root, hidden)) =
                    root.and_then(|root| Some((root, clip(link.ends, |point| beyond(side, point))?)))
                {
                    self.look(root, link, hidden, index);
                }
            }
        }
    }

    /// Looks from a root through `part` of a link.
    fn look(&mut self, root: usize, link: &Link, part: [DVec2; 2], previous: usize) {
        let Root { map: eye, corner, .. } = self.roots[root];
        let is_whole = [0, 1].map(|side| part[side].distance_squared(link.ends[side]) < SAME_M * SAME_M);
        let ends = [0, 1].map(|side| if is_whole[side] { link.ends[side] } else { part[side] });
        let turns = [0, 1].map(|side| self.barred.turn_at(link, side).filter(|_| is_whole[side]));
        let span = link.ends[1] - link.ends[0];
        if span.perp_dot(eye - link.ends[0]) > SAME_M * span.length() {
            let (via, behind) = (shortest_via(ends, eye, self.goal.map()), Some(self.views[previous].polygon));
            let window = Some(Window { ends, turns });
            let view = View { root, polygon: link.to, window, previous: Some(previous), behind, is_goal: false };
            return self.push(view, eye.distance(via) + via.distance(self.goal.map()));
        }
        // Seen edge on, a link shows nothing. It can be stepped through from on it, or from a corner at its near end.
        let near = usize::from(nearest_share(ends, eye) > 0.5);
        if super::gap_to(ends, eye) < SAME_M {
            self.stand(Root { corner, ..self.step(root, eye, link.to) }, Some(previous));
        } else if let Some(turn) = turns[near] {
            self.stand(self.turn(root, ends[near], link.to, turn), Some(previous));
        }
    }

    /// Starts again from a point in a polygon.
    fn stand(&mut self, at: Root, previous: Option<usize>) {
        if let Some(root) = self.add_if_cheapest(at, true) {
            let behind = previous.filter(|_| !at.by_jump).map(|view| self.views[view].polygon);
            let view = View { root, polygon: at.polygon, window: None, previous, behind, is_goal: false };
            self.push(view, at.map.distance(self.goal.map()));
        }
    }

    /// A root at a point in a view's polygon, reached round the window's edge if it is out of sight.
    fn walk_to(&mut self, view: View, map: DVec2) -> usize {
        let eye = self.roots[view.root].map;
        let turn = view.window.and_then(|window| {
            (0..2).find(|&side| window.beyond_m(eye, side, map) > 0.0).map(|side| window.ends[side])
        });
        turn.into_iter().chain([map]).fold(view.root, |root, point| {
            self.roots.push(self.step(root, point, view.polygon));
            self.roots.len() - 1
        })
    }

    fn step(&self, from: usize, map: DVec2, polygon: u32) -> Root {
        let cost_m = self.roots[from].cost_m + self.roots[from].map.distance(map);
        Root { map, polygon, cost_m, previous: Some(from), by_jump: false, corner: None }
    }

    fn turn(&self, from: usize, map: DVec2, polygon: u32, turn: Turn) -> Root {
        let corner = if let Turn::Corner(number) = turn { Some(number) } else { None };
        Root { corner, ..self.step(from, map, polygon) }
    }

    /// Whether a shorter way to a root's corner is known.
    fn is_beaten(&self, root: &Root) -> bool {
        let least_m = root.corner.and_then(|corner| self.corner_costs_m.get(&corner));
        least_m.is_some_and(|least_m| *least_m < root.cost_m - SAME_M)
    }

    fn add_if_cheapest(&mut self, root: Root, sees_all: bool) -> Option<usize> {
        let key = (root.polygon, sees_all, root.map.to_array().map(f64::to_bits));
        if self.is_beaten(&root) || self.costs_m.get(&key).is_some_and(|least_m| *least_m <= root.cost_m + SAME_M) {
            return None;
        }
        self.costs_m.insert(key, root.cost_m);
        self.corner_costs_m.extend(root.corner.map(|corner| (corner, root.cost_m)));
        self.roots.push(root);
        Some(self.roots.len() - 1)
    }

    /// `to_go_m` is the least that the goal can be from the view's root.
    fn push(&mut self, view: View, to_go_m: f64) {
        let estimate_m = self.roots[view.root].cost_m + to_go_m * self.greed;
        self.open.push(Reverse((estimate_m.to_bits(), self.views.len())));
        self.views.push(view);
    }

    fn path_to(&self, goal: usize) -> Path {
        let mut views = std::iter::successors(Some(goal), |&view| self.views[view].previous)
            .map(|view| &self.views[view])
            .peekable();
        let (mut corners, mut jumps) = (Vec::<Corner>::new(), false);
        for index in std::iter::successors(Some(self.views[goal].root), |&root| self.roots[root].previous) {
            let root = &self.roots[index];
            let mut polygons = vec![root.polygon];
            polygons.extend(std::iter::from_fn(|| views.next_if(|view| view.root == index)).map(|view| view.polygon));
            if corners.last().is_none_or(|next| next.map.distance(root.map) > SAME_M) {
                corners.push(Corner { map: root.map, polygons, jumps });
            }
            jumps = root.by_jump;
        }
        corners.reverse();
        Path { corners }
    }
}

impl Window {
    /// How far a point is outside the line of sight past the left end (0) or the right (1).
    fn beyond_m(&self, eye: DVec2, side: usize, point: DVec2) -> f64 {
        let sight = self.ends[side] - eye;
        let rightward_m = sight.perp_dot(point - eye) / sight.length();
        if rightward_m.abs() < SAME_M {
            0.0
        } else if side == 0 {
            -rightward_m
        } else {
            rightward_m
        }
    }
}

/// The part of a line where `measure`, which is linear, isn't negative. `None` if that has no length.
fn clip([a, b]: [DVec2; 2], measure: impl Fn(DVec2) -> f64) -> Option<[DVec2; 2]> {
    let (at_a, at_b) = (measure(a), measure(b));
    let crossing = || a + (b - a) * (at_a / (at_a - at_b));
    let part = match (at_a >= 0.0, at_b >= 0.0) {
        (true, true) => [a, b],
        (true, false) => [a, crossing()],
        (false, true) => [crossing(), b],
        (false, false) => return None,
    };
    (part[0].distance_squared(part[1]) > SAME_M * SAME_M).then_some(part)
}

/// The point of a line that makes the way from `from` to `to` shortest.
pub fn shortest_via([a, b]: [DVec2; 2], from: DVec2, to: DVec2) -> DVec2 {
    let [from_gap, to_gap] = [from, to].map(|point| (b - a).perp_dot(point - a).abs());
    let crossing = from + (to - from) * (from_gap / (from_gap + to_gap).max(f64::MIN_POSITIVE));
    a + (b - a) * nearest_share([a, b], crossing)
}
