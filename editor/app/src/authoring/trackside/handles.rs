//! The handles that drag the widths of a selected span's sides.

use std::rc::Rc;

use chicane_core::document::{Document, Edit};
use chicane_core::roads;
use chicane_core::ui::theme;
use chicane_core::view::Handle;
use chicane_formats::circuit::{Roadside, WIDEST_ROADSIDE_M};
use chicane_formats::details::Owner;
use chicane_world::Road;
use chicane_world::maths::rounded;
use chicane_world::road::{Frame, Stretch};
use glam::DVec2;

const BAND_LABELS: [&str; 5] = [
    "Change the kerb's width",
    "Change the verge's width",
    "Change the paving's width",
    "Change the gravel's width",
    "Change the sand's width",
];

/// One side of the selected span.
#[derive(Clone, Copy)]
struct Side<'a> {
    owner: Owner,
    side: usize,
    road: &'a Road,
    stretch: Stretch,
}

pub(super) fn add(document: &Document, handles: &mut Vec<Handle>) {
    let Some(span) = document.selected_objects().next().filter(|_| document.selection.len() == 1) else { return };
    let (world, owner) = (document.world(), Owner::Object(span.id));
    let road = roads::of_object(world, span);
    let Some(stretch) = road.stretch_of(span).filter(|_| !road.is_empty()) else { return };
    for (side, own) in world.level.roadsides(owner).into_iter().enumerate().filter(|(_, own)| !own.is_unset()) {
        let side = Side { owner, side, road, stretch };
        let steps = own.depths.len().saturating_sub(1).max(1) as f64;
        let deepest = (0..own.depths.len()).max_by(|a, b| own.depths[*a].total_cmp(&own.depths[*b]));
        let distance_m = side.distance_m(deepest.map_or(0.5, |step| step as f64 / steps));
        let piece = road.segments()[road.index_at(distance_m)].piece as usize;
        let flank = world.roadsides().wanted(road.id(), piece, distance_m - road.pieces()[piece].start_m)[side.side];

        for band in (0..5).filter(|band| own.bands_m()[*band].is_some() || (*band == 0 && own.kerb.is_some())) {
            let inner_m = band.checked_sub(1).map_or(0.0, |inner| flank.edges_m[inner]);
            let set = move |own: &mut Roadside, out_m: f64| *own.bands_m_mut()[band] = Some(width_m(out_m - inner_m));
            handles.push(side.handle(distance_m, flank.edges_m[band], BAND_LABELS[band], theme::INFO, set));
        }
        if flank.fencing.is_some() && (own.barrier.is_some() || own.barrier_m.is_some()) {
            let thickness_m = flank.reach_m - flank.barrier_m;
            let set = move |own: &mut Roadside, out_m: f64| own.barrier_m = Some(width_m(out_m - thickness_m));
            handles.push(side.handle(distance_m, flank.reach_m, "Move the barrier", theme::WARNING, set));
        }
        let full_m = own.bands_m()[1..].iter().flatten().sum::<f64>().max(1.0);
        for step in (0..own.depths.len()).filter(|step| Some(*step) != deepest) {
            let set =
                move |own: &mut Roadside, out_m: f64| own.depths[step] = rounded((out_m / full_m).clamp(0.0, 1.0), 2);
            handles.push(side.handle(
                side.distance_m(step as f64 / steps),
                own.depths[step] * full_m,
                "Shape the run-off",
                theme::SPAN,
                set,
            ));
        }
    }
}

fn width_m(wanted_m: f64) -> f64 {
    rounded(wanted_m.clamp(0.0, WIDEST_ROADSIDE_M), 1)
}

impl Side<'_> {
    fn distance_m(&self, share: f64) -> f64 {
        self.road.confine(self.stretch.start_m + self.stretch.length_m * share)
    }

    /// `set` is given how far beyond the edge the handle has been taken.
    fn handle(
        &self,
        distance_m: f64,
        out_m: f64,
        label: &'static str,
        colour: egui::Color32,
        set: impl Fn(&mut Roadside, f64) + 'static,
    ) -> Handle {
        let Self { owner, side, .. } = *self;
        let frame: Frame = self.road.frame_at(distance_m);
        let sign = if side == 0 { -1.0 } else { 1.0 };
        let drag = move |edit: &mut Edit<'_>, target: DVec2| {
            let out_m = ((target - frame.map()).dot(frame.right()) - frame.lateral_m(sign)) * sign;
            edit.level.change_roadside(owner, side, |roadside| set(roadside, out_m));
        };
        Handle { position: frame.point(frame.lateral_m(sign) + sign * out_m), label, colour, drag: Rc::new(drag) }
    }
}
