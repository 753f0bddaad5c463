//! The command that adds a pit lane beside the selected stretch.

use chicane_core::Context;
use chicane_core::context::Question;
use chicane_core::document::{Document, Selection, road_edits};
use chicane_core::ui::text;
use chicane_formats::Side;
use chicane_world::network::RoadPlace;
use chicane_world::network::edit::{EditError, SHORTEST_PIT_LANE_M, add_pit_lane};

/// Whether pieces of one road are selected, and of no other.
pub(super) fn can_add(document: &Document) -> bool {
    let mut roads = document.selected_roads();
    roads.next().is_some_and(|only| !document.selection.contains(&only.id)) && roads.next().is_none()
}

pub(super) fn ask(cx: &mut Context) {
    let Some((from, length_m)) = selected_stretch(&cx.document) else { return };
    let length = text::metres(length_m);
    if length_m < SHORTEST_PIT_LANE_M {
        let advice = "Select the points at both ends of a longer straight.";
        return cx.notices.warning(format!("That stretch is {length}, and {}. {advice}", EditError::TooShort));
    }
    let text = format!("It will run beside the selected {length}. Which side is it on, as the driver sees it?");
    Question::new("Add a pit lane", text)
        .answer("On the right", move |cx| add(cx, from, length_m, Side::Right))
        .answer("On the left", move |cx| add(cx, from, length_m, Side::Left))
        .ask(cx);
}

fn add(cx: &mut Context, from: RoadPlace, length_m: f64, side: Side) {
    let added = cx.document.edit("Add a pit lane", |edit| -> Result<(), EditError> {
        let lane = add_pit_lane(edit.level, edit.before.network(), from, length_m, side, edit.ids)?;
        road_edits::open_in_layout(edit, lane);
        *edit.selection = Selection::from([lane]);
        Ok(())
    });
    if let Some(Err(cause)) = added {
        cx.notices.warning(format!("No pit lane was added: {cause}."));
    }
}

/// The start and the length of the shortest stretch that holds the selected pieces. One point alone means its piece.
fn selected_stretch(document: &Document) -> Option<(RoadPlace, f64)> {
    let member = document.selected_roads().next()?;
    let road = &member.road;
    let mut pieces: Vec<_> = document.selected_pieces_of(road).into_iter().map(|index| &road.pieces()[index]).collect();
    if road.is_closed() {
        // On a loop it starts after the longest gap, which may take it over the lap line.
        let gap_before_m = |index: usize| {
            let previous = pieces[(index + pieces.len() - 1) % pieces.len()];
            road.wrap(pieces[index].start_m - previous.start_m)
        };
        let first = (0..pieces.len()).max_by(|&a, &b| gap_before_m(a).total_cmp(&gap_before_m(b)))?;
        pieces.rotate_left(first);
    }
    let (first, last) = (pieces.first()?, pieces.last()?);
    let ends_at_a_point = pieces.len() > 1 && !document.level().road_by_id(member.id)?.points().is_empty();
    let to_last_m = road.confine(last.start_m - first.start_m);
    let length_m = if ends_at_a_point { to_last_m } else { to_last_m + last.length_m };
    Some((RoadPlace::new(member.id, first.start_m), length_m))
}
