//! The profile's graphs.

use chicane_world::Road;
use chicane_world::road::Frame;
use egui::{Align2, Color32, Painter, Rect, Stroke, pos2, vec2};

use super::{Axis, Trace};
use crate::preview::SpeedUnit;
use crate::ui::{shapes, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Height,
    Curve,
    /// The left edge above the axis, and the right edge below.
    Width,
    Speed,
}

/// The lines of every lane, sampled at the same distances.
pub(super) struct Graphs {
    distances_m: Vec<f64>,
    /// By quantity, then by line, then by distance.
    lines: [Vec<Vec<f64>>; 4],
}

impl Graphs {
    pub fn sample(road: &Road, traces: &[Trace], unit: SpeedUnit, distances_m: Vec<f64>) -> Self {
        let sections = distances_m.iter().map(|&distance_m| {
            let index = road.index_at(distance_m);
            let segment = &road.segments()[index];
            let share = (distance_m - segment.distance_m) / segment.length_m;
            (segment.near.towards(road.far(index), share), segment.curve)
        });
        let sections: Vec<(Frame, f64)> = sections.collect();
        let line = |value: fn(&(Frame, f64)) -> f64| sections.iter().map(value).collect();
        let speeds = |trace: &Trace| distances_m.iter().map(|&at_m| unit.of_mps(trace.speed_mps(at_m))).collect();
        let lines = [
            vec![line(|(frame, _)| frame.position.y)],
            vec![line(|(_, curve)| *curve)],
            vec![line(|(frame, _)| frame.left_m), line(|(frame, _)| -frame.right_m)],
            traces.iter().map(speeds).collect(),
        ];
        Self { distances_m, lines }
    }

    fn of(&self, quantity: Quantity) -> &[Vec<f64>] {
        &self.lines[quantity as usize]
    }
}

impl Quantity {
    fn look(self) -> (&'static str, Color32) {
        match self {
            Self::Height => ("Height", theme::GOOD),
            Self::Curve => ("Curve", theme::SPAN),
            Self::Width => ("Width", theme::INFO),
            Self::Speed => ("Speed", theme::WARNING),
        }
    }
}

/// One graph, and its scale.
pub(super) struct Lane {
    pub quantity: Quantity,
    pub rect: Rect,
    low: f64,
    high: f64,
}

impl Lane {
    /// The lanes that fill `room`, each scaled to what it shows.
    pub fn fitted(graphs: &Graphs, room: Rect) -> Vec<Self> {
        let all = [(Quantity::Height, 1.5), (Quantity::Curve, 1.0), (Quantity::Width, 0.8), (Quantity::Speed, 1.0)];
        let shown = &all[..if graphs.of(Quantity::Speed).is_empty() { 3 } else { 4 }];
        let (unit, mut top) = (room.height() / shown.iter().map(|lane| lane.1).sum::<f32>(), room.top());
        let lanes = shown.iter().map(|&(quantity, share)| {
            let values = graphs.of(quantity).iter().flatten().copied();
            let (low, high) =
                values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)));
            let reach = low.abs().max(high.abs());
            let (low, high) = match quantity {
                Quantity::Height => (low - 4.0, high.max(low + 12.0) + 4.0),
                Quantity::Curve => (-reach.max(6.0), reach.max(6.0)),
                Quantity::Width => (-reach - 2.0, reach + 2.0),
                Quantity::Speed => (0.0, high.max(10.0)),
            };
            let rect = Rect::from_x_y_ranges(room.x_range(), top..=top + unit * share);
            top = rect.bottom();
            Self { quantity, rect: rect.shrink2(vec2(0.0, 4.0)), low, high }
        });
        lanes.collect()
    }

    pub fn y_of(&self, value: f64) -> f32 {
        self.rect.bottom() - ((value - self.low) / self.per_point()) as f32
    }

    /// How much of its quantity one point of the screen is.
    pub fn per_point(&self) -> f64 {
        (self.high - self.low) / f64::from(self.rect.height().max(1.0))
    }

    pub fn colour(&self) -> Color32 {
        self.quantity.look().1
    }

    pub fn paint_label(&self, painter: &Painter, left: f32) {
        painter.hline(left..=self.rect.right(), self.rect.top() - 4.0, Stroke::new(1.0, theme::SEPARATOR));
        let (name, colour) = self.quantity.look();
        painter.text(pos2(left, self.rect.center().y), Align2::LEFT_CENTER, name, theme::regular(11.0), colour);
        let [top, bottom] = match self.quantity {
            Quantity::Curve => [format!("R {:.0}", self.high), format!("L {:.0}", self.high)],
            Quantity::Width => [format!("L {:.0}", self.high), format!("R {:.0}", self.high)],
            _ => [self.high, self.low].map(|value| format!("{:.0}", value.round() + 0.0)),
        };
        for (y, align, text) in
            [(self.rect.top() - 2.0, Align2::RIGHT_TOP, top), (self.rect.bottom() + 2.0, Align2::RIGHT_BOTTOM, bottom)]
        {
            painter.text(pos2(self.rect.left() - 8.0, y), align, text, theme::regular(9.0), theme::SUBDUED);
        }
    }

    pub fn paint(&self, painter: &Painter, graphs: &Graphs, axis: &Axis, traces: &[Trace]) {
        let base_y = if self.quantity == Quantity::Height { self.rect.bottom() + 4.0 } else { self.y_of(0.0) };
        for (line, values) in graphs.of(self.quantity).iter().enumerate() {
            let samples = graphs.distances_m.iter().zip(values);
            let points = shapes::thinned_graph(samples.map(|(&at_m, &value)| pos2(axis.x_of(at_m), self.y_of(value))));
            let trace = traces.get(line).filter(|_| self.quantity == Quantity::Speed);
            if trace.is_none() {
                let columns = points.iter().map(|&point| [point, pos2(point.x, base_y)]);
                painter.add(shapes::strip(columns, self.colour().gamma_multiply(0.14)));
            }
            painter.line(points, Stroke::new(1.3, trace.map_or(self.colour(), |trace| trace.colour)));
        }
    }

    /// Its value at a distance, as text beside that place.
    pub fn paint_reading(
        &self,
        painter: &Painter,
        road: &Road,
        axis: &Axis,
        traces: &[Trace],
        unit: SpeedUnit,
        distance_m: f64,
    ) {
        let values = Graphs::sample(road, traces, unit, vec![distance_m]).of(self.quantity).concat();
        let reading = match self.quantity {
            Quantity::Height => {
                let [behind, ahead] = [-0.5, 0.5].map(|step_m| road.frame_at(distance_m + step_m).position.y);
                format!("{:.1} m, {:+.0}%", values[0], (ahead - behind) * 100.0)
            }
            Quantity::Curve if values[0].abs() < 0.05 => "Straight".to_owned(),
            Quantity::Curve => {
                format!("{:.1}, radius {:.0} m", values[0], chicane_world::road::UNIT_CURVE_RADIUS_M / values[0].abs())
            }
            Quantity::Width => format!("{:.1} + {:.1} m", values[0], -values[1]),
            Quantity::Speed => traces
                .iter()
                .zip(values)
                .map(|(trace, speed)| format!("{} {speed:.0} {}", trace.label, unit.label()))
                .collect::<Vec<_>>()
                .join(" · "),
        };
        let galley = painter.layout_no_wrap(reading, theme::regular(theme::SMALL_SIZE), theme::STRONG);
        let x = axis.x_of(distance_m);
        let (align, gap) =
            if x > self.rect.center().x { (Align2::RIGHT_CENTER, -14.0) } else { (Align2::LEFT_CENTER, 14.0) };
        let card = align.anchor_size(pos2(x + gap, self.rect.center().y), galley.size());
        painter.rect_filled(card.expand2(vec2(4.0, 2.0)), theme::RADIUS, theme::SCRIM);
        painter.galley(card.min, galley, theme::STRONG);
    }
}
