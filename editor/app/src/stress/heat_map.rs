//! The heat map on the road, and its numbered hot spots.

use egui::{Align2, Shape, Stroke};

use super::{LAYERS, spots_take_clicks};
use crate::Editor;
use crate::ui::legend::{Legend, ramp};
use crate::ui::{text, theme};
use crate::viewport::Overlay;

/// The band is never narrower than this on the screen, so that it shows on a map of the whole lap.
const LEAST_HALF_WIDTH_POINTS: f64 = 8.0;
const SPOT_RADIUS_POINTS: f32 = 9.0;
/// A spot's number stands this far above it, to leave its colour in sight.
const SPOT_LIFT_POINTS: f32 = 20.0;
const STALE_OPACITY: f32 = 0.45;

pub(super) fn paint(editor: &Editor, overlay: &mut Overlay<'_>) {
    let state = &editor.stress;
    let Some(report) = state.report.as_ref().filter(|_| state.shows_heat) else { return };
    let Some(hottest) = state.heat.counts.iter().copied().max().filter(|count| *count > 0) else { return };
    let (road, bin_m, is_stale) = (&report.venue.world.road, state.heat.bin_m, state.is_stale);
    let pointer = overlay.painter.ctx().pointer_hover_pos().filter(|_| overlay.has_pointer);
    let mut bins: Vec<_> = state.heat.counts.iter().copied().enumerate().filter(|(_, count)| *count > 0).collect();
    bins.sort_by_key(|(_, count)| *count);
    let mut tip = None;
    for (bin, count) in bins {
        let [near, far] = [bin, bin + 1].map(|edge| road.frame_at(edge as f64 * bin_m));
        let least_m = LEAST_HALF_WIDTH_POINTS * overlay.view.metres_per_point(near.position);
        let corners = [(near, -1.0), (far, -1.0), (far, 1.0), (near, 1.0)];
        let corners = corners.map(|(frame, side)| frame.point(side * frame.lateral_m(side).abs().max(least_m)));
        let colour = ramp(count as f64 / hottest as f64).gamma_multiply(if is_stale { STALE_OPACITY } else { 1.0 });
        let on_screen: Vec<_> = corners.iter().filter_map(|corner| overlay.view.project(*corner)).collect();
        if pointer.is_some_and(|pointer| egui::Rect::from_points(&on_screen).contains(pointer)) {
            tip = Some((near.position, format!("{count} in these {bin_m:.0} m")));
        }
        if on_screen.len() == corners.len() {
            let [colour, rim] = [colour, theme::HALO].map(|colour| overlay.as_seen(near.position, colour));
            overlay.under_all(Shape::convex_polygon(on_screen, colour, (1.0, rim)));
        }
    }
    for (index, spot) in state.heat.spots.iter().enumerate().rev() {
        let position = spot.typical().position;
        let Some(foot) = overlay.on_screen(position) else { continue };
        let head = foot + egui::Vec2::UP * SPOT_LIFT_POINTS;
        let is_hovered =
            spots_take_clicks(editor) && pointer.is_some_and(|pointer| pointer.distance(head) <= SPOT_RADIUS_POINTS);
        overlay.painter.line_segment([foot, head], Stroke::new(1.5, theme::STRONG));
        let (fill, ink) = if is_hovered { (theme::STRONG, theme::PANEL) } else { (theme::PANEL, theme::STRONG) };
        let number = overlay.painter.layout_no_wrap((index + 1).to_string(), theme::bold(theme::SMALL_SIZE), ink);
        overlay.over_all(Shape::circle_filled(head, SPOT_RADIUS_POINTS, fill));
        overlay.over_all(Shape::circle_stroke(head, SPOT_RADIUS_POINTS, (1.5, theme::STRONG)));
        overlay.over_all(Shape::galley(Align2::CENTER_CENTER.anchor_size(head, number.size()).min, number, ink));
        if is_hovered {
            state.hovered_spot.set(Some(index));
            let lifted = overlay.view.ground_at(head, &report.venue.world).unwrap_or(position);
            tip = Some((lifted, format!("{}. Click to watch", text::counted(spot.incidents.len(), "incident"))));
        }
    }
    tip.into_iter().for_each(|(position, text)| overlay.label(position, text));
    let name = LAYERS[state.layer].name;
    let title = if is_stale { format!("{name}, before edits") } else { format!("{name}, per {bin_m:.0} m") };
    overlay.legend(Legend::Ramp { title, range: 0.0..=hottest as f64 });
}
