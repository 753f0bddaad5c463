//! The handles of selected pieces, spans and scatter rules.

use chicane_formats::{Anchor, Id, Place, RoadPlan, Section};
use chicane_world::Road;
use chicane_world::maths::{heading_of, rounded, wrap_angle};
use chicane_world::road::{Frame, UNIT_CURVE_RADIUS_M};
use glam::DVec2;

use super::sections;
use crate::Editor;
use crate::document::Edit;
use crate::ui::theme;
use crate::viewport::{Handle, View, outline};

/// Past this many selected things, handles would only be clutter.
const MOST_WITH_HANDLES: usize = 12;
/// A width handle is at least this far from its point on the map, so that both can be grabbed at any zoom.
const LEAST_REACH_POINTS: f64 = 16.0;

pub(super) fn add(editor: &Editor, handles: &mut Vec<Handle>) {
    let (document, road) = (&editor.document, &editor.world().road);
    if document.selection.len() > MOST_WITH_HANDLES {
        return;
    }
    let least_reach_m = LEAST_REACH_POINTS * editor.map.view.metres_per_point(Default::default());
    let sections = editor.level().road().map_or(&[][..], RoadPlan::sections);
    for index in document.selected_pieces() {
        let frame_at = |along: f64| road.frame_of(Anchor { piece: road.pieces()[index].id, along }).unwrap_or_default();
        let frame = frame_at(if sections.is_empty() { 0.0 } else { 0.5 });
        handles.extend([-1.0, 1.0].map(|side| width_handle(frame, side, least_reach_m)));
        if let Some(&section) = sections.get(index) {
            let (start, end) = (frame_at(0.0), frame_at(1.0));
            let drag = move |edit: &mut Edit<'_>, target: DVec2| {
                let sections = edit.level.road_mut().and_then(RoadPlan::sections_mut);
                sections.into_iter().for_each(|sections| sections[index] = reaching(section, &start, target));
            };
            handles.push(Handle {
                position: end.position,
                label: "Bend and stretch the section",
                colour: theme::ACCENT,
                drag: Box::new(drag),
            });
        }
    }
    for object in document.selected_objects() {
        for (is_end, anchor) in [(false, object.place.anchor()), (true, object.kind.end())] {
            let Some(anchor) = anchor.filter(|_| object.kind.end().is_some()) else { continue };
            let Some(frame) = road.frame_of(anchor) else { continue };
            let (id, position) = (object.id, outline::stretch_point(&editor.map.view, object, &frame));
            let drag = Box::new(move |edit: &mut Edit<'_>, target: DVec2| _ = move_end(edit, id, is_end, target));
            handles.push(Handle { position, label: "Move the end of the stretch", colour: theme::ACCENT, drag });
        }
    }
}

/// Dragging it widens that side of every selected piece by the same amount.
fn width_handle(frame: Frame, side: f64, least_reach_m: f64) -> Handle {
    let reach_m = frame.lateral_m(side).abs().max(least_reach_m);
    let drag = move |edit: &mut Edit<'_>, target: DVec2| {
        let gain_m = (target - frame.map()).dot(frame.right()) * side - reach_m;
        let widen = |id: Id, left_m: &mut f64, right_m: &mut f64| {
            let width_m = if side < 0.0 { left_m } else { right_m };
            if edit.selection.contains(&id) {
                *width_m = rounded(*width_m + gain_m, 1).clamp(1.0, 200.0);
            }
        };
        let Some(plan) = edit.level.road_mut() else { return };
        plan.points_mut()
            .into_iter()
            .flatten()
            .for_each(|point| widen(point.id, &mut point.left_m, &mut point.right_m));
        plan.sections_mut()
            .into_iter()
            .flatten()
            .for_each(|section| widen(section.id, &mut section.left_m, &mut section.right_m));
    };
    Handle {
        position: frame.point(side * reach_m),
        label: "Change the width",
        colour: theme::INFO,
        drag: Box::new(drag),
    }
}

fn move_end(edit: &mut Edit<'_>, id: Id, is_end: bool, target: DVec2) -> Option<()> {
    let road = &edit.before.road;
    let anchor = road.anchor_at(road.nearest(target)?.distance_m)?;
    let object = edit.level.objects.get_mut(id)?;
    match object.kind.end_mut().filter(|_| is_end) {
        Some(end) => *end = anchor,
        None => object.place = Place::by_road(anchor, 0.0),
    }
    Some(())
}

/// `section` with the length and curve that bring its end from `start` closest to `target`.
fn reaching(mut section: Section, start: &Frame, target: DVec2) -> Section {
    let wanted = target - start.map();
    let bearing_rad = wrap_angle(heading_of(wanted) - start.heading_rad).clamp(-1.4, 1.4);
    for _ in 0..12 {
        let alone = Road::of_plan(&RoadPlan::from_sections(Id::default(), vec![section]));
        let reached = alone.frame_at(alone.length_m()).map();
        let old_length_m = alone.length_m().max(1.0);
        section = sections::with_length(
            &section,
            old_length_m * (wanted.length() / reached.length().max(1.0)).clamp(0.5, 2.0),
        );
        // An arc's chord turns half as far as the arc does, so this settles within a few rounds.
        let turn = section.curve * old_length_m + 2.0 * (bearing_rad - heading_of(reached)) * UNIT_CURVE_RADIUS_M;
        section.curve = (turn / f64::from(section.length_m())).clamp(-30.0, 30.0);
    }
    Section { curve: rounded(section.curve, 1), ..section }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_section_ends_at_the_pointer() {
        let section = Section { enter: 50, hold: 50, leave: 50, ..Section::default() };
        for target in [DVec2::new(120.0, -200.0), DVec2::new(-30.0, -90.0), DVec2::new(0.0, -400.0)] {
            let bent = reaching(section, &Frame::default(), target);
            let road = Road::of_plan(&RoadPlan::from_sections(Id::default(), vec![bent]));
            assert!(road.frame_at(road.length_m()).map().distance(target) < 3.0, "{target}: {bent:?}");
        }
    }
}
