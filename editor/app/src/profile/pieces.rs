//! The road's pieces in the profile: a strip of sections, and a grip on each lane for each piece.

use chicane_formats::Anchor;
use chicane_world::World;
use egui::{Align2, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::lanes::Quantity;
use super::{Axis, Lane};
use crate::Editor;
use crate::ui::theme;

/// With less room than this for each piece, only the selected ones show grips.
const LEAST_GRIP_GAP: f32 = 7.0;

/// A spot on a graph that drags one figure of one piece.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grip {
    pub piece: usize,
    pub quantity: Quantity,
    /// In the width lane, whether it is the right edge's.
    pub is_right: bool,
    pub at: Pos2,
}

fn shown<'road>(
    world: &'road World,
    axis: &Axis,
) -> impl Iterator<Item = (usize, &'road chicane_world::road::Piece)> + Clone + use<'road> {
    let (pieces, Axis { start_m, end_m, .. }) = (world.road.pieces(), *axis);
    pieces
        .iter()
        .enumerate()
        .filter(move |(_, piece)| piece.start_m <= end_m + 0.01 && piece.start_m + piece.length_m >= start_m)
}

pub(super) fn grips(world: &World, axis: &Axis, lanes: &[Lane]) -> Vec<Grip> {
    shown(world, axis).flat_map(|(index, _)| grips_of(world, axis, lanes, index)).collect()
}

/// The grips that can be grabbed: those of every piece if there is room, and otherwise the selection's.
pub(super) fn usable_grips(editor: &Editor, axis: &Axis, lanes: &[Lane]) -> Vec<Grip> {
    let (world, selection) = (editor.world(), &editor.document.selection);
    if shown(world, axis).count() as f32 * LEAST_GRIP_GAP < axis.xs.span() {
        return grips(world, axis, lanes);
    }
    let selected = shown(world, axis).filter(|(_, piece)| selection.contains(&piece.id)).take(200);
    selected.flat_map(|(index, _)| grips_of(world, axis, lanes, index)).collect()
}

fn grips_of(world: &World, axis: &Axis, lanes: &[Lane], index: usize) -> Vec<Grip> {
    let (road, piece) = (&world.road, &world.road.pieces()[index]);
    let section = world.level.road().and_then(|plan| plan.sections().get(index));
    // A section's hill is reached at its end, and its curve and width are held in its middle.
    let held = section
        .map_or(0.0, |section| (f64::from(section.enter) + f64::from(section.hold) / 2.0) / piece.length_m.max(1.0));
    let mut grips = Vec::new();
    for lane in lanes {
        let along = if lane.quantity == Quantity::Height && section.is_some() { 1.0 } else { held };
        let distance_m = piece.start_m + piece.length_m * along;
        let frame = road.frame_of(Anchor { piece: piece.id, along }).unwrap_or_default();
        let values = match lane.quantity {
            Quantity::Height => vec![frame.position.y],
            Quantity::Curve => {
                vec![section.map_or_else(|| road.segments()[road.index_at(distance_m)].curve, |section| section.curve)]
            }
            Quantity::Width => vec![frame.left_m, -frame.right_m],
            Quantity::Speed => Vec::new(),
        };
        grips.extend(values.into_iter().enumerate().map(|(line, value)| Grip {
            piece: index,
            quantity: lane.quantity,
            is_right: line == 1,
            at: pos2(axis.x_of(distance_m), lane.y_of(value)),
        }));
    }
    grips
}

pub(super) fn paint_grips(painter: &Painter, editor: &Editor, axis: &Axis, lanes: &[Lane], hovered: Option<&Grip>) {
    let pieces = editor.world().road.pieces();
    for grip in usable_grips(editor, axis, lanes) {
        let is_hovered = hovered.is_some_and(|other| Grip { at: grip.at, ..*other } == grip);
        let (radius, colour) = match editor.document.selection.contains(&pieces[grip.piece].id) {
            _ if is_hovered => (5.0, theme::STRONG),
            true => (4.0, theme::ACCENT),
            false => (2.5, lanes[grip.quantity as usize].colour()),
        };
        painter.circle(grip.at, radius, colour, Stroke::new(1.0, theme::PANEL));
    }
}

/// A block for each section, and a band down the lanes for the selected ones.
pub(super) fn paint_strip(painter: &Painter, editor: &Editor, axis: &Axis, strip: Rect, lanes: Rect) {
    let world = editor.world();
    let sections = world.level.road().map_or(&[][..], |plan| plan.sections());
    for (section, piece) in shown(world, axis).filter_map(|(index, piece)| Some((sections.get(index)?, piece))) {
        let xs = axis.x_of(piece.start_m).max(axis.xs.min)..=axis.x_of(piece.start_m + piece.length_m).min(axis.xs.max);
        let block = Rect::from_x_y_ranges(xs.clone(), strip.y_range()).shrink2(vec2(0.5, 1.5));
        let is_selected = editor.document.selection.contains(&piece.id);
        if is_selected {
            painter.rect_filled(Rect::from_x_y_ranges(xs, lanes.y_range()), 0, theme::ACCENT.gamma_multiply(0.07));
        }
        painter.rect_filled(block, 3, if is_selected { theme::ACCENT_FILL } else { theme::FIELD });
        let (icon, name) = crate::road::describe_section(section);
        let text = match block.width() {
            90.0.. => format!("{} {name}", icon.unicode()),
            13.0.. => icon.unicode().to_string(),
            _ => continue,
        };
        painter.text(
            block.center(),
            Align2::CENTER_CENTER,
            text,
            theme::regular(theme::SMALL_SIZE),
            if is_selected { theme::ACCENT } else { theme::TEXT },
        );
    }
}
