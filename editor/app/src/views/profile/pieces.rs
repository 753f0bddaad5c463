//! The road's pieces in the profile: a strip of sections, and a grip on each lane for each piece.

use chicane_core::document::Document;
use chicane_core::names::describe_section;
use chicane_core::roads;
use chicane_core::ui::{shapes, theme};
use chicane_formats::{Anchor, Section};
use chicane_world::World;
use chicane_world::road::Piece;
use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

use super::{Axis, Layout, Quantity, Scales};

/// With less room than this for each piece, only the selected ones show grips.
const LEAST_GRIP_GAP: f32 = 7.0;
/// No more of the selected ones than this do.
const MOST_CROWDED: usize = 200;

/// A spot on a graph that drags one figure of one piece.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    pub piece: usize,
    pub quantity: Quantity,
    /// In the width lane, whether it is the right edge's.
    pub is_right: bool,
    pub at: Pos2,
}

impl Grip {
    /// Whether both drag the same figure, wherever each is.
    fn is_same_as(self, other: Self) -> bool {
        self.piece == other.piece && self.quantity == other.quantity && self.is_right == other.is_right
    }
}

/// The pieces that an axis shows some of, with their indices.
fn shown<'a>(world: &'a World, axis: &Axis) -> impl Iterator<Item = (usize, &'a Piece)> {
    let pieces = roads::with_id(world, axis.road).pieces().iter().enumerate();
    pieces.filter(|(_, piece)| piece.start_m <= axis.end_m + 0.01 && piece.start_m + piece.length_m >= axis.start_m)
}

/// The grips of every piece that shows.
pub(super) fn grips(world: &World, scales: &Scales) -> Vec<Grip> {
    let mut grips = Vec::new();
    for (index, _) in shown(world, &scales.axis) {
        add_grips(&mut grips, world, scales, index);
    }
    grips
}

/// The grips that can be grabbed: those of every piece if there is room, and otherwise the selection's.
pub(super) fn usable_grips(document: &Document, scales: &Scales) -> Vec<Grip> {
    let world = document.world();
    let room_needed = shown(world, &scales.axis).count() as f32 * LEAST_GRIP_GAP;
    if room_needed < scales.axis.xs.span() {
        return grips(world, scales);
    }
    let selected = shown(world, &scales.axis).filter(|(_, piece)| document.selection.contains(&piece.id));
    let mut grips = Vec::new();
    for (index, _) in selected.take(MOST_CROWDED) {
        add_grips(&mut grips, world, scales, index);
    }
    grips
}

fn add_grips(grips: &mut Vec<Grip>, world: &World, scales: &Scales, index: usize) {
    let road = roads::with_id(world, scales.axis.road);
    let piece = &road.pieces()[index];
    let section = world.level.road_by_id(road.id()).and_then(|plan| plan.sections().get(index));
    // A junction takes its height and its curve from its parent.
    let is_junction = roads::is_junction(world, piece.id);
    for lane in scales.lanes.iter().filter(|lane| !is_junction || lane.quantity == Quantity::Width) {
        let along = section.map_or(0.0, |section| grip_along(section, piece, lane.quantity));
        let distance_m = piece.start_m + piece.length_m * along;
        let frame = road.frame_of(Anchor { piece: piece.id, along }).unwrap_or_default();
        let grip_at = |value: f64| Grip {
            piece: index,
            quantity: lane.quantity,
            is_right: false,
            at: pos2(scales.axis.x_of(distance_m), lane.y_of(value)),
        };
        match lane.quantity {
            Quantity::Height => grips.push(grip_at(frame.position.y)),
            Quantity::Curve => {
                let curve = match section {
                    Some(section) => section.curve,
                    None => road.segments()[road.index_at(distance_m)].curve,
                };
                grips.push(grip_at(curve));
            }
            Quantity::Width => {
                grips.push(grip_at(frame.left_m));
                grips.push(Grip { is_right: true, ..grip_at(-frame.right_m) });
            }
            Quantity::Bank => {
                grips.push(grip_at(section.map_or(frame.bank_rad.to_degrees(), |section| section.bank_deg)))
            }
            Quantity::Speed => {}
        }
    }
}

/// A section's hill is reached at its end, and its curve and width are held in its middle.
fn grip_along(section: &Section, piece: &Piece, quantity: Quantity) -> f64 {
    if quantity == Quantity::Height {
        return 1.0;
    }
    let middle_m = f64::from(section.enter) + f64::from(section.hold) / 2.0;
    middle_m / piece.length_m.max(1.0)
}

pub(super) fn paint_grips(painter: &Painter, document: &Document, scales: &Scales, hot: Option<Grip>) {
    let pieces = roads::with_id(document.world(), scales.axis.road).pieces();
    for grip in usable_grips(document, scales) {
        let (radius, fill) = if hot.is_some_and(|hot| hot.is_same_as(grip)) {
            (5.0, theme::STRONG)
        } else if document.selection.contains(&pieces[grip.piece].id) {
            (4.0, theme::ACCENT)
        } else {
            (2.5, grip.quantity.colour())
        };
        shapes::paint_dot(painter, grip.at, radius, fill, theme::PANEL);
    }
}

/// A block for each section, and a band down the lanes for the selected ones.
pub(super) fn paint_strip(painter: &Painter, document: &Document, axis: &Axis, layout: &Layout) {
    let Some(plan) = document.level().road_by_id(axis.road) else { return };
    for (index, piece) in shown(document.world(), axis) {
        let Some(section) = plan.sections().get(index) else { return };
        let left = axis.x_of(piece.start_m).max(axis.xs.min);
        let right = axis.x_of(piece.start_m + piece.length_m).min(axis.xs.max);
        let is_selected = document.selection.contains(&piece.id);
        if is_selected {
            let band = Rect::from_x_y_ranges(left..=right, layout.lanes.y_range());
            painter.rect_filled(band, 0, theme::ACCENT.gamma_multiply(0.07));
        }
        let block = Rect::from_x_y_ranges(left..=right, layout.strip.y_range()).shrink2(vec2(0.5, 1.5));
        paint_block(painter, block, section, is_selected);
    }
}

fn paint_block(painter: &Painter, block: Rect, section: &Section, is_selected: bool) {
    let fill = if is_selected { theme::ACCENT_FILL } else { theme::FIELD };
    painter.rect_filled(block, 3, fill);
    let (icon, name) = describe_section(section);
    let text = match block.width() {
        90.0.. => format!("{} {name}", icon.unicode()),
        13.0.. => icon.unicode().to_string(),
        _ => return,
    };
    let colour = if is_selected { theme::ACCENT } else { theme::TEXT };
    painter.text(block.center(), Align2::CENTER_CENTER, text, theme::regular(theme::SMALL_SIZE), colour);
}
