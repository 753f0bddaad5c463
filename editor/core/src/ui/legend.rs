//! What the colours of an overlay mean.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, pos2, vec2};

use super::{shapes, theme};

const WIDTH: f32 = 148.0;
const LINE: f32 = 16.0;
const STOPS: [[u8; 3]; 5] = [[74, 40, 140], [52, 104, 176], [34, 160, 156], [122, 208, 96], [252, 232, 56]];

/// A colour for `share` from 0 to 1. It runs from dark blue to yellow, and reads the same without colour vision.
pub fn ramp(share: f64) -> Color32 {
    let place = share.clamp(0.0, 1.0) as f32 * (STOPS.len() - 1) as f32;
    let below = (place as usize).min(STOPS.len() - 2);
    let [from, to] = [STOPS[below], STOPS[below + 1]].map(chicane_formats::Colour);
    theme::colour(from.mix(to, place - below as f32))
}

/// A key to one overlay. A view stacks them in its bottom right corner.
pub enum Legend {
    /// A scale of figures, shown as the colours of [`ramp`].
    Ramp {
        /// What is measured, and in which unit.
        title: String,
        /// The values at the dark end and the bright end.
        range: RangeInclusive<f64>,
    },
    /// A list of colours that each mean one thing.
    Keys {
        /// What the overlay shows.
        title: String,
        /// Each colour and its meaning, from the top down.
        keys: Vec<(Color32, String)>,
    },
}

impl Legend {
    /// Paints it with its bottom right at `corner`, and returns its height.
    pub(crate) fn paint(&self, painter: &Painter, corner: Pos2) -> f32 {
        let (title, lines) = match self {
            Self::Ramp { title, .. } => (title, 2),
            Self::Keys { title, keys } => (title, keys.len()),
        };
        let size = vec2(WIDTH, LINE * (lines + 1) as f32 + theme::SPACE);
        let backing = Rect::from_min_max(corner - size, corner);
        painter.rect_filled(backing, theme::RADIUS, theme::SCRIM);

        let card = Card { painter, inner: backing.shrink2(vec2(theme::SPACE, theme::SPACE / 2.0)) };
        card.title(title);
        match self {
            Self::Ramp { range, .. } => card.scale(range),
            Self::Keys { keys, .. } => card.keys(keys),
        }
        size.y
    }
}

/// The room inside a legend's margins, in lines. The title is line 0.
struct Card<'a> {
    painter: &'a Painter,
    inner: Rect,
}

impl Card<'_> {
    fn title(&self, title: &str) {
        let at = pos2(self.inner.left(), self.middle_of(0));
        self.painter.text(at, Align2::LEFT_CENTER, title, theme::bold(theme::SMALL_SIZE), theme::STRONG);
    }

    fn scale(&self, range: &RangeInclusive<f64>) {
        let mut bar = Mesh::default();
        for stop in 0..STOPS.len() {
            let share = stop as f32 / (STOPS.len() - 1) as f32;
            for down in [-4.0, 4.0] {
                let at = pos2(egui::lerp(self.inner.x_range(), share), self.middle_of(1) + down);
                bar.colored_vertex(at, ramp(share.into()));
            }
        }
        self.painter.add(shapes::joined_up(bar));

        let decimals = if range.end() - range.start() < 10.0 { 1 } else { 0 };
        for (share, align) in [(0.0, Align2::LEFT_CENTER), (0.5, Align2::CENTER_CENTER), (1.0, Align2::RIGHT_CENTER)] {
            let value = egui::lerp(range.clone(), f64::from(share));
            let at = pos2(egui::lerp(self.inner.x_range(), share), self.middle_of(2));
            self.write(at, align, &format!("{value:.decimals$}"));
        }
    }

    fn keys(&self, keys: &[(Color32, String)]) {
        for (index, (colour, meaning)) in keys.iter().enumerate() {
            let y = self.middle_of(index + 1);
            self.painter.circle_filled(pos2(self.inner.left() + 4.0, y), 4.0, *colour);
            self.write(pos2(self.inner.left() + 14.0, y), Align2::LEFT_CENTER, meaning);
        }
    }

    fn middle_of(&self, line: usize) -> f32 {
        self.inner.top() + LINE * (line as f32 + 0.5)
    }

    fn write(&self, at: Pos2, align: Align2, text: &str) {
        self.painter.text(at, align, text, theme::regular(theme::SMALL_SIZE), theme::TEXT);
    }
}
