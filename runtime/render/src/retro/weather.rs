//! The hour and the weather: what the shaders are told of them, and the glows and drops that are drawn over the rest.

use chicane_formats::Colour;
use chicane_world::Random;
use chicane_world::climate::light_of;
use chicane_world::maths::{heading_of, on_map, wrap_angle};
use chicane_world::scenery::PlacedProp;
use glam::{Vec2, Vec3, Vec4};

use super::projection::Row;
use super::upright::{Depth, Sprite, Uprights};
use super::view::View;

/// In clear air the distance takes the horizon's colour over this far.
const HAZE_M: f64 = 900.0;
const TUNNEL_LIGHT: Vec3 = Vec3::new(1.1, 0.92, 0.7);
/// The sky moves this many picture heights for a turn of a radian, and the sun this many for its whole height.
const SKY_PER_RAD: f64 = 0.9;
const SUN_RISE: f64 = 1.1;
const DROPS: f64 = 150.0;
/// Drops are sorted as if this near, in front of all else.
const DROP_Z_M: f64 = 0.1;

/// The fields of `Screen` in `screen.wgsl` that follow the first four.
pub(super) fn figures(view: &View) -> [Vec4; 6] {
    let (light, camera) = (&view.daylight, &view.world.level.settings.camera);
    let (before, now, share) = view.themes_at(view.from.distance_m);
    let [zenith, horizon] =
        light.sky([before.sky.mix(now.sky, share), view.fog]).map(|colour| Vec3::from(colour.to_f32()));
    let ambient = if light.air.is_sheltered {
        light.ambient().lerp(TUNNEL_LIGHT, 0.8 * light.lamplight())
    } else {
        light.ambient()
    };
    let heading_rad = view.spine.frame_at(view.from.distance_m).heading_rad + view.followed.swing.turn_rad;
    let is_up = light.to_sun.y > -0.1;
    let to_disc = if is_up { light.to_sun } else { -light.to_sun };
    let (usual_px, middle_px) = (view.road.usual_height_px, view.road.size_px[0] / 2.0);
    let disc_x_px = middle_px + wrap_angle(heading_of(on_map(to_disc)) - heading_rad) * SKY_PER_RAD * usual_px;
    let disc_y_px = view.road.horizon_px - (0.06 + to_disc.y * SUN_RISE) * usual_px;
    let car_z_m = camera.car_ahead_m();
    let focal_px = view.road.at(car_z_m).map_or(1.0, |(row, _)| row.px_per_m * car_z_m);
    let haze_per_m = 1.0 / light.air.sight_m() + f64::from(light.sky_share) / HAZE_M;
    [
        ambient.extend(light.lamplight()),
        zenith.extend(light.sky_share),
        horizon.extend(haze_per_m as f32),
        Vec4::new(light.air.rain as f32, light.air.snow as f32, light.overcast, light.air.darkness() as f32),
        Vec4::new(
            disc_x_px as f32,
            disc_y_px as f32,
            (usual_px * if is_up { 0.075 } else { 0.04 }) as f32,
            u8::from(is_up).into(),
        ),
        Vec4::new(car_z_m as f32, focal_px as f32, view.road.horizon_px as f32, usual_px as f32),
    ]
}

impl Uprights<'_> {
    /// A lit lamp's halo, and its pool on the ground.
    pub fn add_lamplight(&mut self, depth: Depth, prop: &PlacedProp, row: &Row, lateral_m: f64) {
        let strength = self.view.daylight.lamplight() * depth.opacity;
        let Some(light) = (strength > 0.0).then(|| light_of(self.view.world, prop)).flatten() else { return };
        let (reach_px, bulb_m) =
            ((light.reach_m * row.px_per_m) as f32, light.position.y - self.view.world.position_of(prop).y);
        let faint = |opacity: f32| depth.with_opacity(opacity * strength);
        let pool_m = lateral_m - lateral_m.signum() * light.reach_m * 0.2;
        let flatness = (self.view.world.level.settings.camera.height_m / depth.z_m).min(0.2) as f32;
        self.behind(light.reach_m, |uprights| {
            uprights.glow(
                faint(0.42),
                row.point(pool_m, 0.0),
                [0.5 * reach_px, 0.4 * reach_px * flatness],
                light.colour,
            )
        });
        for (share, opacity) in [(0.14, 0.4), (0.045, 1.0)] {
            self.glow(faint(opacity), row.point(lateral_m, bulb_m), [share * reach_px; 2], light.colour);
        }
    }

    /// The glow of its tail lights, or of its headlamps if it is coming this way.
    pub fn add_car_lights(
        &mut self,
        depth: Depth,
        Sprite { foot_px: [x_px, y_px], width_px, .. }: Sprite,
        is_oncoming: bool,
    ) {
        let strength = self.view.daylight.lamplight();
        let (colour, size) = if is_oncoming { (Colour([255, 244, 214]), 0.3) } else { (Colour([255, 40, 30]), 0.17) };
        for side in [-0.33, 0.33].into_iter().filter(|_| strength > 0.0) {
            let middle_px = [x_px + side * width_px, y_px - 0.27 * width_px];
            self.glow(
                depth.with_opacity(0.85 * strength * depth.opacity),
                middle_px,
                [size * width_px, 0.7 * size * width_px],
                colour,
            );
        }
    }

    /// Rain and snow, which fan out from the middle as the car gains speed.
    pub fn add_drops(&mut self, speed_mps: f64) {
        let (view, air) = (self.view, self.view.daylight.air);
        let Some((_, depth)) = self.at(view.world.level.settings.camera.car_ahead_m()).filter(|_| !air.is_sheltered)
        else {
            return;
        };
        let (size_px, usual_px) =
            (Vec2::from(view.road.size_px.map(|side| side as f32)), view.road.usual_height_px as f32);
        for (is_snow, share) in [(false, air.rain), (true, air.snow)] {
            for index in 0..(DROPS * share) as u64 {
                let mut random = Random::new(&[index, is_snow.into()]);
                let (across, nearness) = (random.unit() as f32, random.between(0.4, 1.0));
                let fallen = (random.unit() + view.time_s * nearness * if is_snow { 0.35 } else { 2.6 }).fract() as f32;
                let way = Vec2::new((across - 0.5) * speed_mps as f32 / 50.0 + 0.08, 1.0);
                let at_px = Vec2::new(across * size_px.x, size_px.y / 2.0) + way * (fallen - 0.5) * size_px.y;
                let mut depth = depth;
                (depth.z_m, depth.can_be_hidden, depth.opacity) = (DROP_Z_M, false, if is_snow { 0.95 } else { 0.4 });
                let unit_px = usual_px * nearness as f32;
                if is_snow {
                    self.disc(depth, at_px.into(), [0.008 * unit_px; 2], Colour([255; 3]));
                } else {
                    let (tail, half) = (way * 0.09 * unit_px, Vec2::X * (0.0016 * unit_px).max(0.5));
                    self.face(
                        depth,
                        [at_px - half, at_px + half, at_px + tail + half, at_px + tail - half].map(Into::into),
                        Colour([226, 236, 255]),
                    );
                }
            }
        }
    }
}
