//! Guard rails, walls, fences and hedges: a profile or a model, swept along a line.
//!
//! Each fills the height and the thickness that a car collides with.

use chicane_assets::{Catalog, Model, material_uv};
use chicane_formats::circuit::Barrier;
use glam::DVec3;

use super::Mesh;
use crate::maths::{at_height, on_map};
use crate::roadside::Fencing;

const POST_GAP_M: f64 = 4.0;
const STACK_M: f64 = 1.2;
const BOARD_M: f64 = 6.0;
/// How far below its line a swept thing reaches, in its own heights, so that no gap shows on a slope.
const FOOTING: f64 = -0.3;
/// A sharp corner's mitre is cut off at this many half-thicknesses.
const LONGEST_MITRE: f64 = 2.0;
/// A line takes longer steps rather than have more stacks or boards than this.
const MOST_REPEATS: f64 = 20_000.0;
/// A model is stretched rather than repeated to more vertices than this along one line.
const MOST_MODEL_VERTICES: usize = 500_000;
/// The ground and the mark of each advertising board in turn.
const BOARD_PAINTS: [[&str; 2]; 5] =
    [["red", "white"], ["white", "blue"], ["yellow", "black"], ["blue", "white"], ["teal", "white"]];

/// How much of a swept thing's detail is meshed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fineness {
    /// All of it.
    Near,
    /// Without what would be finer than a pixel from far away.
    Far,
}

/// A point of a profile: from -1 on the line's left to 1 on its right, and from 0 at its foot to 1 at its top.
type Spot = (f64, f64);

const BOX: [Spot; 4] = [(-1.0, FOOTING), (-1.0, 1.0), (1.0, 1.0), (1.0, FOOTING)];

/// A cut across the line.
#[derive(Clone, Copy)]
struct Cut {
    foot: DVec3,
    /// To its right face.
    across: DVec3,
    along_m: f64,
}

struct Sweeper<'a> {
    mesh: &'a mut Mesh,
    cuts: Vec<Cut>,
    height_m: f64,
}

/// Sweeps it along `feet`, which run down the middle of its foot. A model's front faces the line's left.
pub(super) fn sweep(mesh: &mut Mesh, catalog: &Catalog, fencing: &Fencing, feet: &[DVec3], fineness: Fineness) {
    let mut sweeper = Sweeper { mesh, cuts: cuts(feet, fencing.thickness_m / 2.0), height_m: fencing.height_m };
    if sweeper.cuts.is_empty() {
        return;
    }
    let is_near = fineness == Fineness::Near;
    match (fencing.model.and_then(|index| catalog[index].model()), fencing.profile) {
        (Some(model), _) => sweeper.repeat(model),
        (_, Barrier::GuardRail) => sweeper.guard_rail(is_near),
        (_, Barrier::Tyres) => sweeper.tyres(is_near),
        (_, Barrier::CatchFence) => sweeper.catch_fence(is_near),
        (_, Barrier::Boards) => sweeper.boards(is_near),
        (_, Barrier::Hedge) => {
            sweeper.solid(
                &[(-0.9, FOOTING), (-1.0, 0.75), (-0.55, 1.0), (0.55, 1.0), (1.0, 0.75), (0.9, FOOTING)],
                "leaf",
                [0.05, 0.6],
            );
        }
        _ => sweeper.solid(
            &[(-1.0, FOOTING), (-1.0, 0.2), (-0.5, 1.0), (0.5, 1.0), (1.0, 0.2), (1.0, FOOTING)],
            "wall",
            [0.3, 1.0],
        ),
    }
}

/// None for a line with no length.
fn cuts(feet: &[DVec3], half_m: f64) -> Vec<Cut> {
    let mut feet = feet.to_vec();
    feet.dedup_by(|a, b| on_map(*a - *b).length() < 1e-3);
    let rights: Vec<_> = feet.windows(2).map(|pair| on_map(pair[1] - pair[0]).normalize().perp()).collect();
    let Some(last) = rights.len().checked_sub(1) else { return Vec::new() };
    let mut along_m = 0.0;
    let cuts = feet.iter().enumerate().map(|(index, &foot)| {
        let (before, after) = (rights[index.saturating_sub(1)], rights[index.min(last)]);
        let mitre = (before + after).normalize_or(after);
        along_m += on_map(foot - feet[index.saturating_sub(1)]).length();
        Cut { foot, across: at_height(mitre * half_m / mitre.dot(after).max(1.0 / LONGEST_MITRE), 0.0), along_m }
    });
    cuts.collect()
}

impl Sweeper<'_> {
    fn guard_rail(&mut self, is_near: bool) {
        if !is_near {
            return self.skin(&self.cuts.clone(), &[(-1.0, 0.15), (0.0, 1.0), (1.0, 0.15)], "steel", [0.45, 1.0]);
        }
        for [low, high] in [[0.14, 0.53], [0.6, 1.0]] {
            let middle = (low + high) / 2.0;
            self.skin(
                &self.cuts.clone(),
                &[(0.0, low), (-1.0, middle), (0.0, high), (1.0, middle), (0.0, low)],
                "steel",
                [0.6, 1.0],
            );
        }
        self.posts(0.0, 1.0, "slate");
    }

    fn catch_fence(&mut self, is_near: bool) {
        const WALL: f64 = 0.28;
        const WIRE: f64 = 0.012;
        self.solid(&BOX.map(|(across, up)| (across, up * WALL)), "wall", [0.3, 1.0]);
        let wires = if is_near { 5 } else { 2 };
        for wire in 1..=wires {
            let up = WALL + (1.0 - WALL) * f64::from(wire) / f64::from(wires);
            self.skin(&self.cuts.clone(), &[(0.0, up - WIRE), (0.0, up), (0.0, up - WIRE)], "steel", [0.2, 0.3]);
        }
        if is_near {
            self.posts(WALL, 1.0, "steel");
        }
    }

    /// Each stack bulges to the full thickness, and every few have another colour.
    fn tyres(&mut self, is_near: bool) {
        const WAIST: f64 = 0.5;
        const STACKS_ALIKE: usize = 3;
        let cuts = self.evenly(if is_near { STACK_M / 2.0 } else { STACK_M * STACKS_ALIKE as f64 });
        let pinched = |(index, cut): (usize, &Cut)| Cut {
            across: cut.across * if is_near && index % 2 == 0 { WAIST } else { 1.0 },
            ..*cut
        };
        let cuts: Vec<Cut> = cuts.iter().enumerate().map(pinched).collect();
        let step = if is_near { 2 * STACKS_ALIKE } else { 1 };
        for (group, first) in (0..cuts.len() - 1).step_by(step).enumerate() {
            let group_cuts = &cuts[first..cuts.len().min(first + step + 1)];
            let material = ["tyre", "red", "tyre", "white"][group % 4];
            self.skin(group_cuts, &BOX[..2], material, [0.0, 0.9]);
            self.skin(group_cuts, &BOX[1..], "tyre", [0.2, 0.8]);
        }
        self.cap(&cuts, &BOX, "tyre");
    }

    /// Each board has a row of arrows on both faces.
    fn boards(&mut self, is_near: bool) {
        const ARROWS: u32 = 3;
        let ends = self.evenly(BOARD_M);
        for (ends, [ground, mark]) in ends.windows(2).zip(BOARD_PAINTS.into_iter().cycle()) {
            let between = self
                .cuts
                .iter()
                .filter(|cut| ends[0].along_m + 0.1 < cut.along_m && cut.along_m < ends[1].along_m - 0.1);
            let cuts: Vec<Cut> = [&ends[0]].into_iter().chain(between).chain([&ends[1]]).copied().collect();
            self.skin(&cuts, &BOX, ground, [0.55, 0.95]);
            for arrow in (0..ARROWS).filter(|_| is_near) {
                let length_m = ends[1].along_m - ends[0].along_m;
                let start_m = ends[0].along_m + length_m * (0.2 + 0.22 * f64::from(arrow));
                for face in [-1.2, 1.2] {
                    let mut corners = [(0.0, 0.2), (0.0, 0.8), (0.17, 0.5)]
                        .map(|(along, up)| self.point(&self.cut_at(start_m + along * length_m), (face, up)));
                    if face > 0.0 {
                        corners.reverse();
                    }
                    self.mesh.polygon(&corners, material_uv(mark, 0.9));
                }
            }
        }
        self.cap(&ends, &BOX, "slate");
    }

    /// Bends copies of a model along the line, end to end.
    fn repeat(&mut self, model: &Model) {
        let (low, high) = model.bounds();
        let size = (high - low).max(glam::Vec3::splat(1e-3));
        let width_m = f64::from(size.x) * self.height_m / f64::from(size.y);
        let most_copies = (MOST_MODEL_VERTICES / model.positions.len().max(1)).max(1);
        let copies = ((self.length_m() / width_m).round() as usize).clamp(1, most_copies);
        for copy in 0..copies {
            let first = self.mesh.model.positions.len() as u32;
            for (position, uv) in model.positions.iter().zip(&model.uvs) {
                let share = ((glam::Vec3::from(*position) - low) / size).as_dvec3();
                let cut = self.cut_at(self.length_m() * (copy as f64 + share.x) / copies as f64);
                self.mesh.vertex(self.point(&cut, (2.0 * share.z - 1.0, share.y)), *uv);
            }
            self.mesh.model.indices.extend(model.indices.iter().map(|index| first + index));
        }
    }

    fn posts(&mut self, low: f64, high: f64, material: &str) {
        const WIDTH_M: f64 = 0.14;
        let ends = self.evenly(POST_GAP_M);
        for pair in ends.windows(2) {
            let middle_m = pair[0].along_m.midpoint(pair[1].along_m);
            let cuts = [-0.5, 0.5].map(|side| self.cut_at(middle_m + side * WIDTH_M));
            let profile = [(-0.4, low), (-0.4, high), (0.4, high), (0.4, low)];
            self.skin(&cuts, &profile, material, [0.2, 0.6]);
            self.cap(&cuts, &profile, material);
        }
    }

    fn solid(&mut self, profile: &[Spot], material: &str, shades: [f32; 2]) {
        let cuts = self.cuts.clone();
        self.skin(&cuts, profile, material, shades);
        self.cap(&cuts, profile, material);
    }

    /// Its faces look up where the profile runs from left to right. `shades` are for the foot and the top.
    fn skin(&mut self, cuts: &[Cut], profile: &[Spot], material: &str, [dark, light]: [f32; 2]) {
        let (first, count) = (self.mesh.model.positions.len() as u32, profile.len() as u32);
        let uvs: Vec<_> =
            profile.iter().map(|(_, up)| material_uv(material, dark + (light - dark) * up.max(0.0) as f32)).collect();
        for cut in cuts {
            for (spot, uv) in profile.iter().zip(&uvs) {
                self.mesh.vertex(self.point(cut, *spot), *uv);
            }
        }
        for step in 0..cuts.len() as u32 - 1 {
            for near in (0..count - 1).map(|spot| first + step * count + spot) {
                self.mesh.model.indices.extend([
                    near,
                    near + 1,
                    near + count + 1,
                    near,
                    near + count + 1,
                    near + count,
                ]);
            }
        }
    }

    fn cap(&mut self, cuts: &[Cut], profile: &[Spot], material: &str) {
        let start: Vec<DVec3> = profile.iter().rev().map(|spot| self.point(&cuts[0], *spot)).collect();
        let end: Vec<DVec3> = profile.iter().map(|spot| self.point(&cuts[cuts.len() - 1], *spot)).collect();
        for corners in [start, end] {
            self.mesh.polygon(&corners, material_uv(material, 0.45));
        }
    }

    fn point(&self, cut: &Cut, (across, up): Spot) -> DVec3 {
        cut.foot + cut.across * across + DVec3::Y * up * self.height_m
    }

    fn length_m(&self) -> f64 {
        self.cuts[self.cuts.len() - 1].along_m
    }

    fn cut_at(&self, along_m: f64) -> Cut {
        let after = self.cuts.partition_point(|cut| cut.along_m < along_m).clamp(1, self.cuts.len() - 1);
        let (near, far) = (self.cuts[after - 1], self.cuts[after]);
        let share = (along_m - near.along_m) / (far.along_m - near.along_m);
        Cut { foot: near.foot.lerp(far.foot, share), across: near.across.lerp(far.across, share), along_m }
    }

    /// From end to end, about `step_m` apart.
    fn evenly(&self, step_m: f64) -> Vec<Cut> {
        let steps = (self.length_m() / step_m).round().clamp(1.0, MOST_REPEATS);
        (0..=steps as usize).map(|step| self.cut_at(self.length_m() * step as f64 / steps)).collect()
    }
}
