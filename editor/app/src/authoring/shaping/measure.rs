//! The measuring tool: a drag, or two clicks, give the distance between two places.

use chicane_core::selecting::{Hit, pick, pick_road};
use chicane_core::subject::Tool;
use chicane_core::ui::{text, theme};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_core::{Context, roads};
use chicane_world::World;
use chicane_world::maths::{heading_of, on_map};
use chicane_world::network::RoadPlace;
use chicane_world::road::UNIT_CURVE_RADIUS_M;
use glam::DVec3;

use super::Shaping;

/// A bend that is wider than this reads as straight.
const WIDEST_RADIUS_M: f64 = 10_000.0;

#[derive(Default)]
pub(super) struct MeasureTool {
    hover: Option<Mark>,
    start: Option<Mark>,
    /// `None` while it follows the pointer.
    end: Option<Mark>,
}

/// One end of a measurement.
#[derive(Clone, Copy)]
struct Mark {
    position: DVec3,
    on_road: Option<RoadPlace>,
}

impl Mark {
    /// It takes the very place of a point or a prop that the pointer is on.
    fn under(cx: &Context, pointer: &Pointer<'_>) -> Self {
        let is_stretch = |id| cx.level().objects.get(id).is_some_and(|object| object.kind.end().is_some());
        let position = match pick(cx, pointer) {
            Some(Hit::Thing(id, position)) if cx.level().road_of_piece(id).is_some() => position,
            Some(Hit::Thing(id, position)) if !is_stretch(id) => position.with_y(pointer.ground.y),
            _ => pointer.ground,
        };
        Self { position, on_road: pick_road(cx, pointer).map(|(_, place)| place) }
    }

    /// The road's width and radius here.
    fn describe(self, world: &World) -> Option<String> {
        let place = self.on_road?;
        let road = roads::with_id(world, place.road);
        let segment = road.segments().get(road.index_at(place.distance_m))?;
        let radius_m = UNIT_CURVE_RADIUS_M / segment.curve.abs();
        let bend = if radius_m > WIDEST_RADIUS_M {
            "straight".to_owned()
        } else {
            format!("radius {}", text::metres(radius_m))
        };
        Some(format!("{:.1} m wide · {bend}", segment.near.left_m + segment.near.right_m))
    }

    fn describe_way_to(self, end: Self, world: &World) -> String {
        let way = end.position - self.position;
        let (length_m, heading_deg) =
            (on_map(way).length(), heading_of(on_map(way)).to_degrees().round().rem_euclid(360.0) + 0.0);
        let mut lines = vec![format!("{length_m:.1} m · heading {heading_deg}°")];
        if way.y.abs() >= 0.05 && length_m >= 1.0 {
            lines.push(format!("{:+.1} m in height · {:+.1}%", way.y, 100.0 * way.y / length_m));
        }
        if let Some((from, to)) = self.on_road.zip(end.on_road).filter(|(from, to)| from.road == to.road) {
            let road = roads::with_id(world, from.road);
            let along_m = (to.distance_m - from.distance_m).abs();
            let along_m = if road.is_closed() { along_m.min(road.length_m() - along_m) } else { along_m };
            lines.push(format!("{} along the road", text::metres(along_m)));
        }
        lines.join("\n")
    }
}

impl MeasureTool {
    fn ends(&self) -> Option<(Mark, Mark)> {
        self.start.zip(self.end.or(self.hover))
    }
}

impl Tool<Shaping> for MeasureTool {
    fn hint(&self, _: &Shaping, cx: &Context) -> String {
        match self.ends() {
            Some((start, end)) => {
                format!("{} · Esc clears", start.describe_way_to(end, cx.world()).replace('\n', " · "))
            }
            None => "Drag, or click twice, to measure · Point at a road for its width and radius".to_owned(),
        }
    }

    fn pointer(&mut self, _: &mut Shaping, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hover = Some(Mark::under(cx, pointer));
        match phase {
            Phase::Press if self.start.is_some() && self.end.is_none() => self.end = self.hover,
            Phase::Press => (self.start, self.end) = (self.hover, None),
            Phase::Release if pointer.moved => self.end = self.hover,
            _ => {}
        }
    }

    fn overlay(&self, _: &Shaping, cx: &Context, overlay: &mut Overlay<'_>) {
        if let Some((start, end)) = self.ends() {
            overlay.bold_path([start.position, end.position], (1.5, theme::MARKER));
            for mark in [start, end] {
                overlay.dot(mark.position, 3.5, theme::MARKER);
            }
            overlay.label(end.position, start.describe_way_to(end, cx.world()));
        } else if let Some(mark) = self.hover.filter(|_| overlay.has_pointer)
            && let Some(words) = mark.describe(cx.world())
        {
            overlay.label(mark.position, words);
        }
    }

    fn is_midway(&self) -> bool {
        self.start.is_some()
    }
}
