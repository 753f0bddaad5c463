//! What the colours of an overlay mean.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Painter, Pos2, Rect, pos2, vec2};

use super::theme;

const WIDTH: f32 = 148.0;
const LINE: f32 = 16.0;

/// A colour for `share` from 0 to 1. It runs from dark blue to yellow, and reads the same without colour vision.
pub fn ramp(share: f64) -> Color32 {
    const STOPS: [[u8; 3]; 5] = [[74, 40, 140], [52, 104, 176], [34, 160, 156], [122, 208, 96], [252, 232, 56]];
    let place = share.clamp(0.0, 1.0) as f32 * (STOPS.len() - 1) as f32;
    let below = (place as usize).min(STOPS.len() - 2);
    let [from, to] = [STOPS[below], STOPS[below + 1]].map(chicane_formats::Colour);
    theme::colour(from.mix(to, place - below as f32))
}

/// A key to one overlay. A view stacks them in its bottom right corner.
pub enum Legend {
    /// The [`ramp`], with the values at its ends. The title names the unit.
    Ramp {
        title: String,
        range: RangeInclusive<f64>,
    },
    Keys {
        title: String,
        keys: Vec<(Color32, String)>,
    },
}

impl Legend {
    /// Paints it with its bottom right at `corner`, and returns its height.
    pub fn paint(&self, painter: &Painter, corner: Pos2) -> f32 {
        let (title, lines) = match self {
            Self::Ramp { title, .. } => (title, 2),
            Self::Keys { title, keys } => (title, keys.len()),
        };
        let size = vec2(WIDTH, LINE * (lines + 1) as f32 + theme::SPACE);
        let card = Rect::from_min_max(corner - size, corner);
        painter.rect_filled(card, theme::RADIUS, theme::SCRIM);
        let inner = card.shrink2(vec2(theme::SPACE, theme::SPACE / 2.0));
        let middle_of = |line: usize| inner.top() + LINE * (line as f32 + 0.5);
        let write = |at: Pos2, align: Align2, text: &str| {
            painter.text(at, align, text, theme::regular(theme::SMALL_SIZE), theme::TEXT);
        };
        let title_font = theme::bold(theme::SMALL_SIZE);
        painter.text(pos2(inner.left(), middle_of(0)), Align2::LEFT_CENTER, title, title_font, theme::STRONG);
        match self {
            Self::Ramp { range, .. } => {
                for step in 0..inner.width() as usize {
                    let column =
                        Rect::from_min_size(pos2(inner.left() + step as f32, middle_of(1) - 4.0), vec2(1.5, 8.0));
                    painter.rect_filled(column, 0, ramp(step as f64 / f64::from(inner.width())));
                }
                let decimals = usize::from(range.end() - range.start() < 10.0);
                for (share, align) in
                    [(0.0, Align2::LEFT_CENTER), (0.5, Align2::CENTER_CENTER), (1.0, Align2::RIGHT_CENTER)]
                {
                    let value = egui::lerp(range.clone(), f64::from(share));
                    write(
                        pos2(egui::lerp(inner.x_range(), share), middle_of(2)),
                        align,
                        &format!("{value:.decimals$}"),
                    );
                }
            }
            Self::Keys { keys, .. } => {
                for (line, (colour, meaning)) in keys.iter().enumerate() {
                    painter.circle_filled(pos2(inner.left() + 4.0, middle_of(line + 1)), 4.0, *colour);
                    write(pos2(inner.left() + 14.0, middle_of(line + 1)), Align2::LEFT_CENTER, meaning);
                }
            }
        }
        size.y
    }
}
