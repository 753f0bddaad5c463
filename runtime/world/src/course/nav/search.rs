//! The shortest way between two spots, at any angle.
//!
//! This is the Polyanya search (Cui, Harabor and Grastien, 2017). It follows what can be seen from each corner
//! through one link after another, so unlike A* over polygons, its result doesn't depend on how they were cut.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::{DVec2, DVec3};

use super::query::SAME_M;
use super::{Link, NavMesh, Spot};
use crate::course::collision::nearest_share;

/// A jump counts as this much longer than it is, so that a route takes one only where it gains something.
const JUMP_COST_M: f64 = 3.0;
/// The search gives up after this many views, rather than fill the memory.
const MOST_VIEWS: usize = 4_000_000;

/// Whether a link may be taken out of a polygon.
pub type Allowed<'a> = &'a dyn Fn(u32, &Link) -> bool;

/// A way across the mesh.
#[derive(Clone, Debug)]
pub struct Path {
    /// Its start, each corner, and its end.
    pub corners: Vec<Corner>,
}

#[derive(Clone, Debug)]
pub struct Corner {
    pub map: DVec2,
    /// The polygons from here to the next corner. The corner is on the first.
    polygons: Vec<u32>,
    /// The way to the next corner is through the air.
    jumps: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub spot: Spot,
    pub jumps: bool,
}

/// A corner that the search has reached.
#[derive(Clone, Copy)]
struct Root {
    map: DVec2,
    polygon: u32,
    cost_m: f64,
    previous: Option<usize>,
    by_jump: bool,
}

/// What a root sees of a polygon.
#[derive(Clone, Copy)]
struct View {
    root: usize,
    polygon: u32,
    /// `None` where the root is in the polygon, and sees it all.
    window: Option<Window>,
    previous: Option<usize>,
    is_goal: bool,
}

/// The part of a link that a root looks through.
#[derive(Clone, Copy)]
struct Window {
    /// Left and right.
    ends: [DVec2; 2],
    /// Whether each is an end of the link too, which a path can turn round.
    at_corner: [bool; 2],
}

struct Search<'a> {
    mesh: &'a NavMesh,
    goal: Spot,
    allowed: Allowed<'a>,
    roots: Vec<Root>,
    views: Vec<View>,
    /// The bits of a positive float sort as it does.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    /// The least cost so far of each corner, by polygon and by whether it sees all of that polygon.
    costs_m: BTreeMap<(u32, bool, [u64; 2]), f64>,
}

impl NavMesh {
    /// The corners of the shortest way between two spots, with points between them that follow the ground.
    pub fn path(&self, from: Spot, to: Spot) -> Option<Vec<DVec3>> {
        const SPACING_M: f64 = 4.0;
        let path = self.search_if_joined(from, to, &|_, _| true)?;
        Some(path.waypoints(self, SPACING_M).into_iter().map(|waypoint| waypoint.spot.position).collect())
    }

    /// A flood says far sooner than the search that there is no way.
    pub(in crate::course) fn search_if_joined(&self, from: Spot, to: Spot, allowed: Allowed<'_>) -> Option<Path> {
        self.flood(from.polygon, Some(to.polygon), allowed)[to.polygon as usize]
            .then(|| self.search(from, to, allowed))?
    }

    pub(in crate::course) fn search(&self, from: Spot, goal: Spot, allowed: Allowed<'_>) -> Option<Path> {
        let (roots, views, open, costs_m) = Default::default();
        let mut search = Search { mesh: self, goal, allowed, roots, views, open, costs_m };
        search
            .stand(Root { map: from.map(), polygon: from.polygon, cost_m: 0.0, previous: None, by_jump: false }, None);
        while let Some(Reverse((_, index))) = search.open.pop().filter(|_| search.views.len() < MOST_VIEWS) {
            if search.views[index].is_goal {
                return Some(search.path_to(index));
            }
            search.expand(index);
        }
        None
    }
}

impl Search<'_> {
    fn expand(&mut self, index: usize) {
        let (mesh, view) = (self.mesh, self.views[index]);
        if view.polygon == self.goal.polygon {
            let root = self.walk_to(view, self.goal.map());
            self.push(
                View { root, window: None, previous: Some(index), is_goal: true, ..view },
                self.roots[root].cost_m,
            );
        }
        for jump in mesh.jumps_from(view.polygon) {
            let lip = self.walk_to(view, jump.from.map());
            let landing = self.step(lip, jump.to.map(), jump.to.polygon);
            self.stand(Root { cost_m: landing.cost_m + JUMP_COST_M, by_jump: true, ..landing }, Some(index));
        }
        let behind = view.previous.filter(|_| view.window.is_some()).map(|previous| self.views[previous].polygon);
        let (eye, allowed) = (self.roots[view.root].map, self.allowed);
        // For each side of the window, the root at its end, once it has been asked for.
        let mut turns = [None; 2];
        for link in mesh
            .polygon(view.polygon)
            .links
            .iter()
            .filter(|link| Some(link.to) != behind && allowed(view.polygon, link))
        {
            let Some(window) = view.window else {
                self.look(view.root, link, link.ends, index);
                continue;
            };
            let beyond = |side: usize, point: DVec2| window.beyond_m(eye, side, point);
            if let Some(seen) =
                clip(link.ends, |point| -beyond(0, point)).and_then(|part| clip(part, |point| -beyond(1, point)))
            {
                self.look(view.root, link, seen, index);
            }
            for side in (0..2).filter(|&side| window.at_corner[side]) {
                let Some(hidden) = clip(link.ends, |point| beyond(side, point)) else { continue };
                let corner = self.step(view.root, window.ends[side], view.polygon);
                if let Some(root) = *turns[side].get_or_insert_with(|| self.add_if_cheapest(corner, false)) {
                    self.look(root, link, hidden, index);
                }
            }
        }
    }

    /// Looks from a root through `part` of a link.
    fn look(&mut self, root: usize, link: &Link, part: [DVec2; 2], previous: usize) {
        let Root { map: eye, cost_m, .. } = self.roots[root];
        let span = link.ends[1] - link.ends[0];
        if span.perp_dot(eye - link.ends[0]) <= SAME_M * span.length() {
            // Seen edge on, a link shows nothing, so walk up to it.
            let threshold =
                if super::gap_to(part, eye) < SAME_M { eye } else { part[usize::from(nearest_share(part, eye) > 0.5)] };
            return self.stand(self.step(root, threshold, link.to), Some(previous));
        }
        let at_corner = [0, 1].map(|side| part[side].distance_squared(link.ends[side]) < SAME_M * SAME_M);
        let ends = [0, 1].map(|side| if at_corner[side] { link.ends[side] } else { part[side] });
        let via = shortest_via(ends, eye, self.goal.map());
        let window = Some(Window { ends, at_corner });
        let view = View { root, polygon: link.to, window, previous: Some(previous), is_goal: false };
        self.push(view, cost_m + eye.distance(via) + via.distance(self.goal.map()));
    }

    /// Starts again from a point in a polygon.
    fn stand(&mut self, at: Root, previous: Option<usize>) {
        if let Some(root) = self.add_if_cheapest(at, true) {
            let view = View { root, polygon: at.polygon, window: None, previous, is_goal: false };
            self.push(view, at.cost_m + at.map.distance(self.goal.map()));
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
        Root { map, polygon, cost_m, previous: Some(from), by_jump: false }
    }

    fn add_if_cheapest(&mut self, root: Root, sees_all: bool) -> Option<usize> {
        let key = (root.polygon, sees_all, root.map.to_array().map(f64::to_bits));
        let least_m = self.costs_m.entry(key).or_insert(f64::INFINITY);
        (root.cost_m < *least_m - SAME_M).then(|| {
            *least_m = root.cost_m;
            self.roots.push(root);
            self.roots.len() - 1
        })
    }

    fn push(&mut self, view: View, estimate_m: f64) {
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

impl Path {
    pub fn length_m(&self) -> f64 {
        self.corners.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).sum()
    }

    /// Its corners, and enough points between them that none is over `spacing_m` from the next, but in the air.
    pub fn waypoints(&self, mesh: &NavMesh, spacing_m: f64) -> Vec<Waypoint> {
        let mut waypoints = Vec::new();
        for (index, corner) in self.corners.iter().enumerate() {
            waypoints.push(Waypoint { spot: mesh.spot(corner.polygons[0], corner.map), jumps: corner.jumps });
            let Some(next) = self.corners.get(index + 1).filter(|_| !corner.jumps) else { continue };
            let steps = (corner.map.distance(next.map) / spacing_m).ceil();
            for step in 1..steps as usize {
                let map = corner.map.lerp(next.map, step as f64 / steps);
                let gaps = corner
                    .polygons
                    .iter()
                    .map(|&index| (mesh.polygon(index).nearest(map).distance_squared(map), index));
                let polygon = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(corner.polygons[0], |(_, index)| index);
                waypoints.push(Waypoint { spot: mesh.spot(polygon, map), jumps: false });
            }
        }
        waypoints
    }
}
