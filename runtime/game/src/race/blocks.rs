//! Blocks: picked up loose, carried, and dropped in the other team's way.

use chicane_formats::Kind;
use chicane_world::Pose;
use chicane_world::maths::on_map;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::ground::place_on_road;
use super::track::{PathPosition, Track};

pub(super) const BLOCK_RADIUS_M: f64 = 1.0;
/// How close a car must pass to pick one up.
const REACH_M: f64 = 2.5;
/// A dropped block goes back to its place after this many hits, so that none can close the road for good.
const HITS_TO_BREAK: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Holder {
    /// Any car drives through it, and one with empty hands takes it along.
    Nobody,
    Racer(usize),
    /// Solid to the other team.
    Team {
        team: u8,
        hits: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Block {
    pub pose: Pose,
    /// On the racing line.
    pub place: PathPosition,
    /// The nearest of the road that it is on, which may pass over or under another.
    pub segment: usize,
    pub holder: Holder,
    /// Where the level puts it.
    home: (Pose, PathPosition, usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Blocks(Vec<Block>);

impl Blocks {
    pub fn new(track: &Track) -> Self {
        let world = &track.course().world;
        let poses = world
            .objects
            .markers()
            .filter(|object| object.kind == Kind::Block)
            .filter_map(|object| world.pose_of(object));
        let blocks = poses.map(|mut pose| {
            pose.position.y = track.course().collision.ground(pose.position).height_m;
            let place = track.line().path.nearest(pose.position);
            let segment = place_on_road(track.course(), pose.position).segment;
            Block { pose, place, segment, holder: Holder::Nobody, home: (pose, place, segment) }
        });
        Self(blocks.collect())
    }

    pub fn all(&self) -> &[Block] {
        &self.0
    }

    pub fn loose(&self) -> impl Iterator<Item = PathPosition> {
        self.0.iter().filter(|block| block.holder == Holder::Nobody).map(|block| block.place)
    }

    /// The dropped ones, each with its index and team.
    pub fn dropped(&self) -> impl Iterator<Item = (usize, &Block, u8)> {
        self.0.iter().enumerate().filter_map(|(index, block)| match block.holder {
            Holder::Team { team, .. } => Some((index, block, team)),
            _ => None,
        })
    }

    /// Whether each lies by this track's line, and is held by a racer or a team that there is.
    pub fn fit(&self, track: &Track, racers: usize, teams: usize) -> bool {
        self.0.iter().all(|block| {
            let is_held_rightly = match block.holder {
                Holder::Nobody => true,
                Holder::Racer(racer) => racer < racers,
                Holder::Team { team, hits } => usize::from(team) < teams && hits < HITS_TO_BREAK,
            };
            is_held_rightly && block.place.index.max(block.home.1.index) < track.line().path.len()
        })
    }

    pub fn is_carried_by(&self, racer: usize) -> bool {
        self.0.iter().any(|block| block.holder == Holder::Racer(racer))
    }

    /// Takes a loose block that is in reach, or with `own_team` one that it has dropped. Says whether there was one.
    pub fn pick_up(&mut self, racer: usize, position: DVec3, own_team: Option<u8>) -> bool {
        let reachable = self.0.iter().position(|block| {
            let free = match block.holder {
                Holder::Nobody => true,
                Holder::Racer(_) => false,
                Holder::Team { team, .. } => own_team == Some(team),
            };
            free && block.pose.position.distance_squared(position) < REACH_M * REACH_M
        });
        let taken = reachable.filter(|_| !self.is_carried_by(racer));
        taken.map(|index| self.0[index].holder = Holder::Racer(racer)).is_some()
    }

    /// Leaves a racer's block at `pose`, near the point `line_index` of the line. Says whether it had one.
    pub fn put_down(&mut self, racer: usize, team: u8, pose: Pose, track: &Track, line_index: usize) -> bool {
        let carried = self.0.iter_mut().find(|block| block.holder == Holder::Racer(racer));
        let Some(block) = carried else { return false };
        block.place = track.line().path.follow(on_map(pose.position), line_index);
        block.segment = place_on_road(track.course(), pose.position).segment;
        (block.pose, block.holder) = (pose, Holder::Team { team, hits: 0 });
        true
    }

    pub fn take_hit(&mut self, index: usize) {
        let block = &mut self.0[index];
        if let Holder::Team { hits, .. } = &mut block.holder {
            *hits += 1;
            if *hits >= HITS_TO_BREAK {
                ((block.pose, block.place, block.segment), block.holder) = (block.home, Holder::Nobody);
            }
        }
    }
}
