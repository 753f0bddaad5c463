//! The parts that every game's HUD is drawn from. Sizes are for a picture 450 points high, and scale with it.

use std::f32::consts::PI;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use chicane_kit::theme;

pub const PLATE: Color32 = Color32::from_rgba_premultiplied(10, 10, 26, 178);
pub const INK: Color32 = Color32::WHITE;
pub const FAINT: Color32 = Color32::from_rgb(0xb9, 0xbf, 0xdc);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xd2, 0x40);
pub const SILVER: Color32 = Color32::from_rgb(0xd8, 0xe0, 0xec);
pub const BRONZE: Color32 = Color32::from_rgb(0xe0, 0x94, 0x58);
pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x5a, 0x52);
const GROOVE: Color32 = Color32::from_rgba_premultiplied(44, 44, 52, 52);

const USUAL_SIZE: Vec2 = vec2(600.0, 450.0);
const MARGIN: f32 = 12.0;
/// Every digit gets this share of the font's size, so that running figures hold still.
const DIGIT_WIDTH: f32 = 0.64;
const STOP_WIDTH: f32 = 0.3;

pub struct Canvas {
    pub painter: Painter,
    pub rect: Rect,
    /// Points in one unit of size.
    pub scale: f32,
}

impl Canvas {
    pub fn new(painter: Painter, rect: Rect) -> Self {
        let fit = (rect.size() / USUAL_SIZE).min_elem();
        // In steps, so that resizing the pane doesn't rasterise every font anew.
        let stepped = (fit.powf(0.8) * 8.0).round() / 8.0;
        Self { painter, rect, scale: stepped.clamp(0.625, 2.5) }
    }

    /// The same canvas, which paints nothing outside `clip`.
    pub fn within(&self, clip: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(clip), ..*self }
    }

    /// A box at a corner or an edge of the picture, moved by `shift`.
    fn place(&self, at: Align2, size: Vec2, shift: Vec2) -> Rect {
        let room = self.rect.shrink(MARGIN * self.scale);
        at.align_size_within_rect(size * self.scale, room).translate(shift * self.scale)
    }

    /// The same, with a dark backing.
    pub fn plate(&self, at: Align2, size: Vec2, shift: Vec2) -> Rect {
        let rect = self.place(at, size, shift);
        self.painter.rect_filled(rect, 9.0 * self.scale, PLATE);
        rect
    }

    /// A place on the screen, some units of size from `origin`.
    pub fn at(&self, origin: Pos2, right: f32, down: f32) -> Pos2 {
        origin + vec2(right, down) * self.scale
    }

    pub fn text(&self, at: Pos2, align: Align2, text: impl ToString, size: f32, colour: Color32) {
        self.painter.text(at, align, text, self.font(size), colour);
    }

    /// A number or a time, with digits of one width.
    pub fn figure(&self, at: Pos2, align: Align2, figure: &str, size: f32, colour: Color32) {
        let height = size * self.scale;
        let width_of = |sign| match sign {
            ':' | '.' | ',' => height * STOP_WIDTH,
            _ => height * DIGIT_WIDTH,
        };
        let whole_width = figure.chars().map(width_of).sum();
        let mut left = align.anchor_size(at, vec2(whole_width, height)).left_center();
        for sign in figure.chars() {
            let width = width_of(sign);
            self.text(left + vec2(width / 2.0, 0.0), Align2::CENTER_CENTER, sign, size, colour);
            left.x += width;
        }
    }

    /// Large words across the picture, with a line under them.
    pub fn banner(&self, title: &str, detail: &str, colour: Color32) {
        let height = if detail.is_empty() { 52.0 } else { 74.0 };
        let title = self.painter.layout_no_wrap(title.into(), self.font(30.0), colour);
        let detail = self.painter.layout_no_wrap(detail.into(), self.font(14.0), INK);
        let width = title.size().x.max(detail.size().x) / self.scale + 48.0;
        let plate = self.plate(Align2::CENTER_CENTER, vec2(width, height), vec2(0.0, -52.0));
        for (line, down) in [(title, 26.0), (detail, 55.0)] {
            let middle = self.at(plate.center_top(), 0.0, down);
            self.painter.galley(middle - line.size() / 2.0, line, INK);
        }
    }

    /// A round speedometer in the bottom right corner, lit for `share` of its sweep.
    pub fn speedometer(&self, speed: f64, unit: &str, share: f64) {
        const RADIUS: f32 = 50.0;
        const BARS: u32 = 28;
        const SWEEP: f32 = 1.5 * PI;
        let centre = self.place(Align2::RIGHT_BOTTOM, Vec2::splat(2.0 * RADIUS), Vec2::ZERO).center();
        self.painter.circle_filled(centre, RADIUS * self.scale, PLATE);
        for bar in 0..BARS {
            let along = (bar as f32 + 0.5) / BARS as f32;
            let way = Vec2::angled(-PI / 2.0 + (along - 0.5) * SWEEP) * self.scale;
            let colour = if f64::from(along) < share { GOLD.lerp_to_gamma(ALARM, along * along) } else { GROOVE };
            let ends = [centre + way * (RADIUS - 10.0 - 5.0 * along), centre + way * (RADIUS - 5.0)];
            self.painter.line_segment(ends, Stroke::new(4.4 * self.scale, colour));
        }
        self.figure(self.at(centre, 0.0, -1.0), Align2::CENTER_CENTER, &format!("{speed:.0}"), 28.0, INK);
        self.text(self.at(centre, 0.0, 25.0), Align2::CENTER_CENTER, unit, 11.0, FAINT);
    }

    fn font(&self, size: f32) -> FontId {
        theme::bold((size * self.scale).max(8.0))
    }
}
