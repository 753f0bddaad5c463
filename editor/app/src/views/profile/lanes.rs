//! Lays out the profile's graphs, and draws them.

use chicane_core::subject::Trace;
use chicane_core::ui::{shapes, theme};
use egui::{Align2, Color32, Painter, Rect, Stroke, pos2, vec2};

use super::{Graphs, Quantity};

/// The room above each lane, and below it.
const MARGIN: f32 = 4.0;
/// How far a reading is from the place that it is about.
const READING_GAP: f32 = 14.0;

impl Quantity {
    fn name(self) -> &'static str {
        match self {
            Self::Height => "Height",
            Self::Curve => "Curve",
            Self::Width => "Width",
            Self::Bank => "Bank",
            Self::Speed => "Speed",
        }
    }

    pub fn colour(self) -> Color32 {
        match self {
            Self::Height => theme::GOOD,
            Self::Curve => theme::SPAN,
            Self::Width => theme::INFO,
            Self::Bank => theme::MARKER,
            Self::Speed => theme::WARNING,
        }
    }

    /// How tall its lane is beside the others.
    fn share(self) -> f32 {
        match self {
            Self::Height => 1.5,
            Self::Curve | Self::Speed => 1.0,
            Self::Width | Self::Bank => 0.9,
        }
    }

    /// The values at the bottom and the top of a lane that has room for those from `low` to `high`.
    fn scale_for(self, [low, high]: [f64; 2]) -> [f64; 2] {
        let reach = low.abs().max(high.abs());
        match self {
            Self::Height => [low - 4.0, high.max(low + 12.0) + 4.0],
            Self::Curve => [-reach.max(6.0), reach.max(6.0)],
            Self::Width => [-reach - 2.0, reach + 2.0],
            Self::Bank => [-reach.max(10.0), reach.max(10.0)],
            Self::Speed => [0.0, high.max(10.0)],
        }
    }
}

/// One graph, and its scale.
pub(super) struct Lane {
    pub quantity: Quantity,
    rect: Rect,
    low: f64,
    high: f64,
}

impl Lane {
    /// The lanes that fill `room`, each scaled to what it shows.
    pub fn fitted(graphs: &Graphs, room: Rect) -> Vec<Self> {
        let mut quantities = vec![Quantity::Height, Quantity::Curve, Quantity::Width, Quantity::Bank];
        if !graphs.of(Quantity::Speed).is_empty() {
            quantities.push(Quantity::Speed);
        }
        let shares: f32 = quantities.iter().map(|quantity| quantity.share()).sum();
        let height_per_share = room.height() / shares;

        let mut lanes = Vec::new();
        let mut top = room.top();
        for quantity in quantities {
            let bottom = top + height_per_share * quantity.share();
            let rect = Rect::from_x_y_ranges(room.x_range(), top..=bottom).shrink2(vec2(0.0, MARGIN));
            let [low, high] = quantity.scale_for(graphs.extremes(quantity));
            lanes.push(Self { quantity, rect, low, high });
            top = bottom;
        }
        lanes
    }

    pub fn y_of(&self, value: f64) -> f32 {
        self.rect.bottom() - ((value - self.low) / self.per_point()) as f32
    }

    /// How much of its quantity one point of the screen is.
    pub fn per_point(&self) -> f64 {
        (self.high - self.low) / f64::from(self.rect.height().max(1.0))
    }

    /// Its name at `left`, and the values at its top and its bottom.
    pub fn paint_label(&self, painter: &Painter, left: f32) {
        let Self { quantity, rect, low, high } = *self;
        painter.hline(left..=rect.right(), rect.top() - MARGIN, Stroke::new(1.0, theme::SEPARATOR));
        let place = pos2(left, rect.center().y);
        painter.text(place, Align2::LEFT_CENTER, quantity.name(), theme::regular(11.0), quantity.colour());

        let [top, bottom] = match quantity {
            Quantity::Curve | Quantity::Bank => [format!("R {high:.0}"), format!("L {high:.0}")],
            Quantity::Width => [format!("L {high:.0}"), format!("R {high:.0}")],
            // Adding zero turns -0 into 0.
            Quantity::Height | Quantity::Speed => [high, low].map(|value| format!("{:.0}", value.round() + 0.0)),
        };
        let right = rect.left() - 8.0;
        let font = theme::regular(9.0);
        painter.text(pos2(right, rect.top() - 2.0), Align2::RIGHT_TOP, top, font.clone(), theme::SUBDUED);
        painter.text(pos2(right, rect.bottom() + 2.0), Align2::RIGHT_BOTTOM, bottom, font, theme::SUBDUED);
    }

    /// A line for each trace in the speed lane. The others' lines are filled down to their base.
    pub fn paint(&self, painter: &Painter, graphs: &Graphs, traces: &[Trace]) {
        let base_y = if self.quantity == Quantity::Height { self.rect.bottom() + MARGIN } else { self.y_of(0.0) };
        let points_per_unit = self.per_point().recip();
        let y_of = |value: f64| self.rect.bottom() - ((value - self.low) * points_per_unit) as f32;
        for (line, values) in graphs.of(self.quantity).iter().enumerate() {
            let points = shapes::thinned_graph(graphs.xs.iter().zip(values).map(|(&x, &value)| pos2(x, y_of(value))));
            if self.quantity == Quantity::Speed {
                painter.line(points, Stroke::new(1.3, traces[line].colour));
            } else {
                let colour = self.quantity.colour();
                let columns = points.iter().map(|&point| [point, pos2(point.x, base_y)]);
                painter.add(shapes::strip(columns, colour.gamma_multiply(0.14)));
                painter.line(points, Stroke::new(1.3, colour));
            }
        }
    }

    /// Text on a card beside `x`, on the side that has more room.
    pub fn paint_reading(&self, painter: &Painter, x: f32, reading: String) {
        let galley = painter.layout_no_wrap(reading, theme::regular(theme::SMALL_SIZE), theme::STRONG);
        let middle = self.rect.center();
        let card = if x > middle.x {
            Align2::RIGHT_CENTER.anchor_size(pos2(x - READING_GAP, middle.y), galley.size())
        } else {
            Align2::LEFT_CENTER.anchor_size(pos2(x + READING_GAP, middle.y), galley.size())
        };
        painter.rect_filled(card.expand2(vec2(4.0, 2.0)), theme::RADIUS, theme::SCRIM);
        painter.galley(card.min, galley, theme::STRONG);
    }
}
