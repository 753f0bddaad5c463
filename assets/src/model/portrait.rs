//! A small software rendering of a model, for assets that have no sprite.

use std::sync::LazyLock;

use chicane_formats::Palette;
use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};

use super::Model;
use crate::PaletteImage;

/// Samples along each side of a pixel.
const SUPERSAMPLING: usize = 2;
/// The sprites' light: warm from the upper left, with cool shadows.
const TO_SUN: Vec3 = vec3(-0.56, 0.62, 0.55);
const SUNLIT: Vec3 = vec3(1.14, 1.1, 1.02);
const SHADED: Vec3 = vec3(0.66, 0.64, 0.78);

impl Model {
    /// An orthographic view with premultiplied alpha, as large as fits, on the middle of the bottom edge.
    /// At no yaw it is seen from behind.
    pub fn portrait(&self, width_px: u32, height_px: u32, yaw_deg: f32, pitch_deg: f32) -> RgbaImage {
        let view_from_model =
            Mat3::from_rotation_x(pitch_deg.to_radians()) * Mat3::from_rotation_y(yaw_deg.to_radians());
        let positions = self.positions.iter().map(|&point| (view_from_model * Vec3::from(point)).to_array()).collect();
        let view = Self { positions, ..Self::default() };
        let (low, high) = view.bounds();

        let mut canvas = Canvas::new(width_px as usize * SUPERSAMPLING, height_px as usize * SUPERSAMPLING);
        let scale = (canvas.size() / (high - low).truncate()).min_element();
        let foot = vec3((low.x + high.x) / 2.0, low.y, 0.0);
        let middle = vec3(canvas.size().x / 2.0, 0.0, 0.0);
        self.draw_on(&mut canvas, |index| (Vec3::from(view.positions[index]) - foot) * scale + middle);
        canvas.into_picture()
    }

    /// The view from above of a rectangle round the origin, with premultiplied alpha and -Z at the top.
    pub(crate) fn plan(&self, [width_px, height_px]: [u32; 2], size_m: [f32; 2]) -> RgbaImage {
        let mut canvas = Canvas::new(width_px as usize * SUPERSAMPLING, height_px as usize * SUPERSAMPLING);
        let (scale, middle) = (canvas.size() / Vec2::from(size_m), canvas.size() / 2.0);
        self.draw_on(&mut canvas, |index| {
            let [x, y, z] = self.positions[index];
            (vec2(x, -z) * scale + middle).extend(y * scale.x)
        });
        canvas.into_picture()
    }

    fn draw_on(&self, canvas: &mut Canvas, place: impl Fn(usize) -> Vec3) {
        for triangle in self.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| index as usize);
            canvas.draw(corners.map(&place), corners.map(|index| Vec2::from(self.uvs[index])));
        }
    }
}

/// Samples in rows from the bottom up. Greater depth is nearer.
struct Canvas {
    width: usize,
    height: usize,
    colours: Vec<[u8; 4]>,
    depths: Vec<f32>,
}

impl Canvas {
    fn new(width: usize, height: usize) -> Self {
        Self { width, height, colours: vec![[0; 4]; width * height], depths: vec![f32::MIN; width * height] }
    }

    fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    fn draw(&mut self, [a, b, c]: [Vec3; 3], uvs: [Vec2; 3]) {
        static MATERIALS: LazyLock<PaletteImage> = LazyLock::new(|| PaletteImage::new(&Palette::default()));
        let normal = (b - a).cross(c - a);
        if normal.z <= 0.0 {
            return;
        }
        let light = SHADED.lerp(SUNLIT, (normal.normalize().dot(TO_SUN) * 0.85 + 0.3).clamp(0.0, 1.0));
        let low = a.min(b).min(c).truncate().max(Vec2::ZERO);
        let high = a.max(b).max(c).truncate().ceil().min(self.size());
        for y in low.y as usize..high.y as usize {
            for x in low.x as usize..high.x as usize {
                let (across, up) = (x as f32 + 0.5, y as f32 + 0.5);
                let side = |from: Vec3, to: Vec3| (to.x - from.x) * (up - from.y) - (to.y - from.y) * (across - from.x);
                let weights = vec3(side(b, c), side(c, a), side(a, b)) / normal.z;
                let (sample, depth) = (y * self.width + x, weights.dot(vec3(a.z, b.z, c.z)));
                if weights.min_element() >= -1e-5 && depth > self.depths[sample] {
                    let uv = uvs[0] + (uvs[1] - uvs[0]) * weights.y + (uvs[2] - uvs[0]) * weights.z;
                    let lit = Vec3::from(MATERIALS.colour_at(uv.into()).0.map(f32::from)) * light;
                    self.colours[sample] = [lit.x as u8, lit.y as u8, lit.z as u8, 255];
                    self.depths[sample] = depth;
                }
            }
        }
    }

    fn into_picture(self) -> RgbaImage {
        let [width_px, height_px] = [self.width, self.height].map(|samples| (samples / SUPERSAMPLING) as u32);
        RgbaImage::from_fn(width_px, height_px, |x, y| self.average(x as usize, (height_px - 1 - y) as usize))
    }

    fn average(&self, x_px: usize, y_px: usize) -> Rgba<u8> {
        let mut sums = [0; 4];
        for row in y_px * SUPERSAMPLING..(y_px + 1) * SUPERSAMPLING {
            for colour in &self.colours[row * self.width + x_px * SUPERSAMPLING..][..SUPERSAMPLING] {
                sums = std::array::from_fn(|channel| sums[channel] + usize::from(colour[channel]));
            }
        }
        Rgba(sums.map(|sum| (sum / SUPERSAMPLING.pow(2)) as u8))
    }
}
