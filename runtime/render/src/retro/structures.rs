//! Walls, ramps and platforms, bent to follow the road as the retro view draws it.

use chicane_formats::{Colour, Kind, Object};
use chicane_world::course::structure_bounds;
use chicane_world::maths::{forward, on_map, right};
use glam::{DVec2, DVec3};

use super::projection::NEAR_M;
use super::roadworks::TUNNEL_DARK;
use super::upright::Uprights;

const WALL: [Colour; 2] = [Colour([214, 210, 222]), Colour([198, 194, 210])];
const RAMP: [Colour; 2] = [Colour([255, 196, 48]), Colour([52, 48, 74])];
const DECK: [Colour; 2] = [Colour([226, 222, 232]), Colour([214, 210, 224])];
const SIDE_SHADE: f32 = 0.25;
/// Faces are cut into strips of about this length, so that they bend and sort with the road.
const STRIP_M: f64 = 2.0;
const MOST_STRIPS: f64 = 200.0;

/// A face swept between two lines. Points are metres right, ahead and up from their object.
struct Sweep {
    from: [DVec3; 2],
    to: [DVec3; 2],
    colours: [Colour; 2],
}

impl Uprights<'_> {
    pub fn add_structures(&mut self) {
        let (view, world) = (self.view, self.view.world);
        let may_see = |object: &&Object| structure_bounds(world, object).is_some_and(|bounds| view.may_see(bounds));
        for object in world.objects.structures().filter(may_see) {
            let Some(pose) = world.pose_of(object) else { continue };
            let (origin, axes) = (on_map(pose.position), [right(pose.heading_rad), forward(pose.heading_rad)]);
            let to_map = |point: DVec3| origin + (axes[0] * point.x + axes[1] * point.y) * object.scale;
            for sweep in sweeps_of(object) {
                let [start, end] = [to_map(sweep.from[0]), to_map(sweep.to[1])];
                if view.may_see([start.min(end), start.max(end)]) {
                    self.add_sweep(&sweep, object, to_map);
                }
            }
        }
    }

    fn add_sweep(&mut self, sweep: &Sweep, object: &Object, to_map: impl Fn(DVec3) -> DVec2) {
        let view = self.view;
        let strips = (sweep.from[0].distance(sweep.to[0]) * object.scale / STRIP_M).ceil().clamp(1.0, MOST_STRIPS);
        let line_at = |strip: usize| {
            let [first, second] = [0, 1].map(|end| {
                let point = sweep.from[end].lerp(sweep.to[end], strip as f64 / strips);
                let (z_m, lateral_m) = view.locate(to_map(point))?;
                let (row, _) = view.road.at(z_m.max(NEAR_M))?;
                Some((z_m, view.on_land(&row, lateral_m).point(lateral_m, object.lift_m + point.z * object.scale)))
            });
            Some([first?, second?])
        };
        let lines: Vec<_> = (0..=strips as usize).map(line_at).collect();
        for (strip, pair) in lines.windows(2).enumerate() {
            let [Some([a, d]), Some([b, c])] = [pair[0], pair[1]] else { continue };
            if let Some((_, depth)) = self.at(a.0.max(b.0).max(c.0).max(d.0)) {
                self.face(depth, [a.1, b.1, c.1, d.1], sweep.colours[strip % 2]);
            }
        }
    }
}

fn sweeps_of(object: &Object) -> Vec<Sweep> {
    match &object.kind {
        Kind::Wall(wall) => {
            let post = |(right_m, ahead_m)| [0.0, wall.height_m].map(|up_m| DVec3::new(right_m, ahead_m, up_m));
            wall.points.windows(2).map(|pair| Sweep { from: post(pair[0]), to: post(pair[1]), colours: WALL }).collect()
        }
        Kind::Ramp(ramp) => block(ramp.width_m, ramp.length_m, [0.0, ramp.height_m], RAMP),
        Kind::Platform(deck) => block(deck.width_m, deck.length_m, [deck.height_m; 2], DECK),
        _ => Vec::new(),
    }
}

/// Four sides and a top, whose back and front edges are at `heights_m`.
fn block(width_m: f64, length_m: f64, heights_m: [f64; 2], colours: [Colour; 2]) -> Vec<Sweep> {
    let top = [(-0.5, 0), (-0.5, 1), (0.5, 1), (0.5, 0)]
        .map(|(across, end)| DVec3::new(across * width_m, (end as f64 - 0.5) * length_m, heights_m[end]));
    let post = |corner: usize| [top[corner % 4].with_z(0.0), top[corner % 4]];
    let shaded = WALL.map(|colour| colour.mix(TUNNEL_DARK, SIDE_SHADE));
    let sides = (0..4).map(|corner| Sweep { from: post(corner), to: post(corner + 1), colours: shaded });
    sides.chain([Sweep { from: [top[0], top[3]], to: [top[1], top[2]], colours }]).collect()
}
