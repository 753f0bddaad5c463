//! What the shaders are told about a frame as a whole.

use bytemuck::{Pod, Zeroable};
use chicane_assets::{TEAM_UV_RECT, WATER_V_RANGE, material_uv};
use chicane_formats::Colour;
use glam::dcamera::rh::{proj::directx, view};
use glam::{DMat4, DVec3, DVec4, Mat4, Vec4};

use crate::view3d::{Atmosphere, FogMeasure, Frame, Lens, ShadowArea};

/// The render origin moves in steps of this, so that tiles' offsets from it are exact and their edges meet.
const ORIGIN_GRID_M: f64 = 256.0;

/// How far towards the sun things still cast their shadow into the area, in its radii.
const CASTER_REACH: f64 = 3.0;
/// Every wave in the shader repeats after this long, which keeps the time small enough for `f32`.
const WAVE_PERIOD_S: f64 = 200.0 * std::f64::consts::TAU;
/// The least gap between the start and the end of a fog or a bend.
const LEAST_RANGE_M: f64 = 0.01;

/// `Globals` of `scene.wgsl`, which says what each field holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    clip_from_local: Mat4,
    shadow_from_local: Mat4,
    right: Vec4,
    up: Vec4,
    forward: Vec4,
    eye: Vec4,
    to_sun: Vec4,
    zenith: Vec4,
    horizon: Vec4,
    fog: Vec4,
    bend: Vec4,
    tinted_uvs: Vec4,
    shining_uvs: Vec4,
    kerb_uv: Vec4,
    water: Vec4,
    sun: Vec4,
    shade: Vec4,
    sun_disc: Vec4,
    weather: Vec4,
    lamp_centre: Vec4,
}

/// The camera's view and the sun's, of places that are measured from a render origin near the eye.
pub(super) struct Views {
    pub origin: DVec3,
    pub camera: DMat4,
    pub sun: Option<DMat4>,
    aspect: f64,
    shadow_px: f64,
}

impl Views {
    pub fn new(frame: &Frame, atmosphere: &Atmosphere, aspect: f64, shadow_px: Option<u32>) -> Self {
        let origin = (frame.camera.eye / ORIGIN_GRID_M).round() * ORIGIN_GRID_M;
        let sun = frame
            .shadows
            .zip(shadow_px)
            .map(|(area, side_px)| sun_view(area, atmosphere.daylight.to_light, origin, side_px));
        let camera = frame.camera.clip_from_local(origin, aspect);
        Self { origin, camera, sun, aspect, shadow_px: shadow_px.unwrap_or(1).into() }
    }

    pub fn globals(&self, frame: &Frame, atmosphere: &Atmosphere) -> Globals {
        let light = &atmosphere.daylight;
        let flag = |set: bool| f64::from(u8::from(set));
        let colour = |colour: Colour| glam::Vec3::from(colour.to_f32()).extend(1.0);
        let [right, up, forward] = frame.camera.axes();
        let half_height = frame.camera.height_seen_m(1.0) / 2.0;
        let texel_m = self.sun.and(frame.shadows).map_or(0.0, |area| 2.0 * area.radius_m / self.shadow_px);
        let fog = frame.fog.map_or(DVec4::Y, |fog| {
            let start_m = fog.start_m.min(fog.end_m - LEAST_RANGE_M);
            DVec4::new(start_m, fog.end_m, flag(fog.measure == FogMeasure::Ahead), 1.0)
        });
        let bend = frame.bend.map_or(DVec3::Y, |bend| {
            DVec3::new(bend.start_m, bend.end_m.max(bend.start_m + LEAST_RANGE_M), bend.amount_m)
        });
        Globals {
            clip_from_local: self.camera.as_mat4(),
            shadow_from_local: self.sun.unwrap_or_default().as_mat4(),
            right: right.extend(half_height * self.aspect).as_vec4(),
            up: up.extend(half_height).as_vec4(),
            forward: forward.extend(flag(matches!(frame.camera.lens, Lens::Orthographic { .. }))).as_vec4(),
            eye: (frame.camera.eye - self.origin).extend(frame.time_s % WAVE_PERIOD_S).as_vec4(),
            to_sun: light.to_light.extend(texel_m).as_vec4(),
            zenith: colour(frame.sky.zenith),
            horizon: colour(frame.sky.horizon).with_w(frame.sky.dip),
            fog: fog.as_vec4(),
            bend: bend.extend(self.origin.z).as_vec4(),
            tinted_uvs: middles_of("team", "cloud"),
            shining_uvs: middles_of("lamp", "tail-light"),
            kerb_uv: middles_of("kerb-red", "kerb-red").with_z((TEAM_UV_RECT[2] - TEAM_UV_RECT[0]) / 2.0),
            water: Vec4::new(WATER_V_RANGE[0], WATER_V_RANGE[1], 1.0 / self.shadow_px as f32, 0.0),
            // Level ground would be lit by nothing but the sky under a low sun, and show no shadows.
            sun: light.sun.extend((0.62 / light.to_light.y as f32).clamp(1.1, 3.0)),
            shade: light.shade.extend(light.air.darkness() as f32),
            sun_disc: light.to_sun.as_vec3().extend((1.0 - light.overcast) * flag(light.air.hour.is_some()) as f32),
            weather: Vec4::new(light.air.rain as f32, light.air.snow as f32, 0.0, 0.0),
            lamp_centre: (frame.camera.target - frame.camera.eye).as_vec3().extend(0.0),
        }
    }
}

fn middles_of(first: &str, second: &str) -> Vec4 {
    let [[a, b], [c, d]] = [first, second].map(|material| material_uv(material, 0.5));
    Vec4::new(a, b, c, d)
}

/// It moves by whole texels, so that shadows' edges don't crawl.
fn sun_view(area: ShadowArea, to_light: DVec3, origin: DVec3, side_px: u32) -> DMat4 {
    let sun_from_world = view::look_to_mat4(DVec3::ZERO, -to_light, DVec3::Y);
    let (radius_m, texel_m) = (area.radius_m, 2.0 * area.radius_m / f64::from(side_px));
    let centre = (sun_from_world.transform_point3(area.centre) / texel_m).round() * texel_m;
    let depth_m = radius_m * CASTER_REACH;
    let clip_from_sun = directx::orthographic(-radius_m, radius_m, -radius_m, radius_m, depth_m, -depth_m);
    clip_from_sun * DMat4::from_translation(-centre) * sun_from_world * DMat4::from_translation(origin)
}
