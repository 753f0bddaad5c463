//! The heat map on the road, and its lettered hot spots.

use chicane_core::Context;
use chicane_core::context::{SELECT_TOOL, ToolGroup};
use chicane_core::ui::legend::{Legend, ramp};
use chicane_core::ui::{text, theme};
use chicane_core::view::Overlay;
use chicane_world::World;
use chicane_world::road::Frame;
use egui::{Align2, Pos2, Rect, Shape, Stroke, Vec2};
use glam::DVec3;

use super::{LAYERS, Stress, letter_of};

/// The band is never narrower than this on the screen, so that it shows on a map of the whole lap.
const LEAST_HALF_WIDTH_POINTS: f64 = 8.0;
const SPOT_RADIUS_POINTS: f32 = 9.0;
/// A spot's letter stands this far above it, to leave its colour in sight.
const SPOT_LIFT_POINTS: f32 = 20.0;
const STALE_OPACITY: f32 = 0.45;

/// A label for what is under the pointer.
struct Tip {
    position: DVec3,
    text: String,
}

pub(super) fn paint(stress: &Stress, cx: &Context, overlay: &mut Overlay<'_>) {
    let Some(report) = &stress.report else { return };
    let hottest = stress.heat.counts.iter().copied().max().unwrap_or_default();
    if hottest == 0 {
        return;
    }
    let world = &report.venue.world;
    let pointer = if overlay.has_pointer { overlay.painter.ctx().pointer_hover_pos() } else { None };
    let band_tip = paint_band(stress, world, overlay, hottest as f64, pointer);
    let spot_pointer = if spots_take_clicks(cx) { pointer } else { None };
    let spot_tip = paint_spots(stress, world, overlay, spot_pointer);
    if let Some(tip) = spot_tip.or(band_tip) {
        overlay.label(tip.position, tip.text);
    }

    let name = LAYERS[stress.layer].name;
    let title = if stress.is_stale {
        format!("{name}, before edits")
    } else {
        format!("{name}, per {:.0} m", stress.heat.bin_m)
    };
    overlay.legend(Legend::Ramp { title, range: 0.0..=hottest as f64 });
}

/// Whether a click in a view is free to mean a hot spot, rather than building something.
fn spots_take_clicks(cx: &Context) -> bool {
    let tool = cx.tools.kind();
    tool.id == SELECT_TOOL || tool.group == ToolGroup::Bots
}

/// Colours each bin that has incidents, the hottest last.
fn paint_band(
    stress: &Stress,
    world: &World,
    overlay: &Overlay<'_>,
    hottest: f64,
    pointer: Option<Pos2>,
) -> Option<Tip> {
    let bin_m = stress.heat.bin_m;
    let opacity = if stress.is_stale { STALE_OPACITY } else { 1.0 };
    let mut bins: Vec<_> = stress.heat.counts.iter().copied().enumerate().filter(|(_, count)| *count > 0).collect();
    bins.sort_by_key(|(_, count)| *count);

    let mut tip = None;
    for (bin, count) in bins {
        let near = world.road.frame_at(bin as f64 * bin_m);
        let far = world.road.frame_at((bin + 1) as f64 * bin_m);
        let least_m = LEAST_HALF_WIDTH_POINTS * overlay.view.metres_per_point(near.position);
        let edge = |frame: Frame, side: f64| frame.point(side * frame.lateral_m(side).abs().max(least_m));
        let corners = [edge(near, -1.0), edge(far, -1.0), edge(far, 1.0), edge(near, 1.0)];
        let on_screen: Vec<Pos2> = corners.iter().filter_map(|corner| overlay.view.project(*corner)).collect();
        if pointer.is_some_and(|pointer| Rect::from_points(&on_screen).contains(pointer)) {
            tip = Some(Tip { position: near.position, text: format!("{count} in these {bin_m:.0} m") });
        }
        if on_screen.len() == corners.len() {
            let fill = overlay.as_seen(near.position, ramp(count as f64 / hottest).gamma_multiply(opacity));
            let rim = overlay.as_seen(near.position, theme::HALO);
            overlay.under_all(Shape::convex_polygon(on_screen, fill, (1.0, rim)));
        }
    }
    tip
}

/// Letters the hot spots, the first on top, and notes which is under the pointer.
fn paint_spots(stress: &Stress, world: &World, overlay: &Overlay<'_>, pointer: Option<Pos2>) -> Option<Tip> {
    let mut tip = None;
    for (index, spot) in stress.heat.spots.iter().enumerate().rev() {
        let position = spot.typical().position;
        let Some(foot) = overlay.on_screen(position) else { continue };
        let head = foot + Vec2::UP * SPOT_LIFT_POINTS;
        let is_hovered = pointer.is_some_and(|pointer| pointer.distance(head) <= SPOT_RADIUS_POINTS);
        overlay.painter.line_segment([foot, head], Stroke::new(1.5, theme::STRONG));
        paint_letter(overlay, head, letter_of(index), is_hovered);
        if is_hovered {
            stress.hovered_spot.set(Some(index));
            tip = Some(Tip {
                position: overlay.view.ground_at(head, world).unwrap_or(position),
                text: format!("{}. Click to watch", text::counted(spot.incidents.len(), "incident")),
            });
        }
    }
    tip
}

fn paint_letter(overlay: &Overlay<'_>, centre: Pos2, letter: char, is_hovered: bool) {
    let (fill, ink) = if is_hovered { (theme::STRONG, theme::PANEL) } else { (theme::PANEL, theme::STRONG) };
    let galley = overlay.painter.layout_no_wrap(letter.to_string(), theme::bold(theme::SMALL_SIZE), ink);
    let corner = Align2::CENTER_CENTER.anchor_size(centre, galley.size()).min;
    overlay.over_all(Shape::circle_filled(centre, SPOT_RADIUS_POINTS, fill));
    overlay.over_all(Shape::circle_stroke(centre, SPOT_RADIUS_POINTS, (1.5, theme::STRONG)));
    overlay.over_all(Shape::galley(corner, galley, ink));
}
