//! The stamp tool: a click adds a hairpin, a chicane or esses.

use std::sync::Arc;

use chicane_core::subject::Tool;
use chicane_core::ui::{rows, theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_core::{Context, roads};
use chicane_formats::{Id, IdSource, Level};
use chicane_world::network::RoadPlace;
use chicane_world::road::reshape::{ReshapeError, Stamp};
use chicane_world::{Road, World};
use egui::Ui;
use glam::{DVec2, DVec3};

use super::Shaping;

const STAMPS: [(Stamp, &str); 3] = [(Stamp::Hairpin, "Hairpin"), (Stamp::Chicane, "Chicane"), (Stamp::Esses, "Esses")];
/// The preview has a place for each of this many metres.
const PREVIEW_STEP_M: f64 = 3.0;

#[derive(Default)]
pub(super) struct StampTool {
    preview: Option<Preview>,
}

/// Where a stamp would go.
#[derive(Clone, Copy, PartialEq)]
struct Aim {
    stamp: Stamp,
    place: RoadPlace,
    to_the_left: bool,
}

struct Preview {
    aim: Aim,
    /// What it was worked out from.
    world: Arc<World>,
    line: Result<Vec<DVec3>, ReshapeError>,
}

impl Aim {
    fn at(world: &World, stamp: Stamp, map: DVec2) -> Option<Self> {
        let (road, near) = roads::nearest(world, map)?;
        let is_joined = roads::side_road(world, road.id()).is_some_and(|side| side.joins.is_some());
        let is_past_the_end = near.distance_m >= road.length_m() - 0.01 && !is_joined;
        let distance_m =
            if is_past_the_end { road.length_m() } else { near.distance_m.floor().min(road.length_m() - 1.0) };
        Some(Self { stamp, place: RoadPlace::new(road.id(), distance_m), to_the_left: near.lateral_m < 0.0 })
    }

    fn apply(self, level: &mut Level, world: &World, ids: &mut IdSource) -> Result<Vec<Id>, ReshapeError> {
        self.stamp.apply(level, roads::with_id(world, self.place.road), self.place.distance_m, self.to_the_left, ids)
    }

    /// The centre line of its corners.
    fn line(self, world: &World) -> Result<Vec<DVec3>, ReshapeError> {
        let mut level = Level::clone(&world.level);
        let corners = self.apply(&mut level, world, &mut IdSource::random())?;
        let road = Road::of_plan_in(&level, level.road_by_id(self.place.road).ok_or(ReshapeError::NotASpline)?);
        let end_m =
            |id: Option<&Id>, way: f64| Some(road.piece(*id?)?.start_m + way * road.corner(*id?)?.length_m() / 2.0);
        let Some((from_m, to_m)) = end_m(corners.first(), -1.0).zip(end_m(corners.last(), 1.0)) else {
            return Ok(Vec::new());
        };
        let steps = ((to_m - from_m) / PREVIEW_STEP_M).ceil() as u32;
        Ok((0..=steps).map(|step| road.frame_at(from_m + f64::from(step) * PREVIEW_STEP_M).position).collect())
    }
}

fn name_of(stamp: Stamp) -> String {
    STAMPS.iter().find(|(named, _)| *named == stamp).map_or("corners", |(_, name)| name).to_lowercase()
}

impl Tool<Shaping> for StampTool {
    fn hint(&self, shaping: &Shaping, _: &Context) -> String {
        format!("Click beside the road, or past its end, to add the {} on that side", name_of(shaping.stamp))
    }

    fn pointer(&mut self, shaping: &mut Shaping, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let world = cx.world().clone();
        let Some(aim) = Aim::at(&world, shaping.stamp, pointer.map()) else { return };
        if phase == Phase::Release {
            let name = name_of(aim.stamp);
            let added = cx.document.edit(format!("Add the {name}"), |edit| -> Result<(), ReshapeError> {
                *edit.selection = aim.apply(edit.level, edit.before, edit.ids)?.into_iter().collect();
                Ok(())
            });
            if let Some(Err(cause)) = added {
                cx.notices.warning(format!("The {name} can't go there: {cause}."));
            }
            self.preview = None;
        } else if !self
            .preview
            .as_ref()
            .is_some_and(|preview| preview.aim == aim && Arc::ptr_eq(&preview.world, &world))
        {
            self.preview = Some(Preview { aim, line: aim.line(&world), world });
        }
    }

    fn overlay(&self, _: &Shaping, _: &Context, overlay: &mut Overlay<'_>) {
        let Some(preview) = self.preview.as_ref().filter(|_| overlay.has_pointer) else { return };
        match &preview.line {
            Ok(line) => overlay.bold_path(line.iter().copied(), (2.5, theme::ACCENT)),
            Err(cause) => {
                let frame = preview.world.network().frame_at(preview.aim.place).unwrap_or_default();
                overlay.label(frame.position, format!("Not here: {cause}"));
            }
        }
    }
}

pub(super) fn settings(shaping: &mut Shaping, ui: &mut Ui, _: &mut Context) {
    if let Some(stamp) = rows::choice(ui, "Shape", "", Some(&shaping.stamp), &STAMPS) {
        shaping.stamp = stamp;
    }
    widgets::note(ui, "Its corners are ordinary points afterwards.");
}
