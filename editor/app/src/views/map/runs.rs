//! Cuts the roads in view into runs that are each drawn in one way.

use std::ops::Range;

use chicane_core::document::Document;
use chicane_core::view::{MapView, View};
use chicane_formats::RoadStyle;
use chicane_world::Road;
use chicane_world::road::Frame;
use egui::Pos2;

/// How long a straight part of the road's edge is on the screen.
const STEP_POINTS: f64 = 4.0;
/// Far out, the road is drawn wider than it is, so that it still shows.
const LEAST_HALF_WIDTH_POINTS: f64 = 2.0;

/// Unbroken road in view with one style: its left and right edges on the screen.
pub(super) struct Run {
    pub style: RoadStyle,
    /// Whether it shares its surface with another road, as at a junction.
    pub is_shared: bool,
    /// False where the chosen layout closes it.
    pub is_open: bool,
    pub edges: Vec<[Pos2; 2]>,
}

/// The runs of every road. A side road's come before its parent's, which keeps the surface that they share.
pub(super) fn in_view(view: &MapView, document: &Document) -> Vec<Run> {
    let network = document.world().network();
    let mut runs = Vec::new();
    for member in network.roads().iter().rev() {
        let shared = network.shared_segments(member.id);
        let open = open_segments(document, &member.road);
        let mut cuts: Vec<usize> = shared.iter().chain(&open).flat_map(|range| [range.start, range.end]).collect();
        cuts.sort_unstable();
        for stretch in shown_segments(view, &member.road) {
            for part in cut_at(stretch, &cuts) {
                let is_in = |ranges: &[Range<usize>]| ranges.iter().any(|range| range.contains(&part.start));
                for (style, edges) in by_style(view, &member.road, part.clone()) {
                    runs.push(Run { style, is_shared: is_in(&shared), is_open: is_in(&open), edges });
                }
            }
        }
    }
    runs
}

/// The ranges of a road's segments that the chosen layout leaves open.
fn open_segments(document: &Document, road: &Road) -> Vec<Range<usize>> {
    let is_open_whole = document.raced().network().side_roads().iter().any(|side| side.id == road.id());
    let layout = document.layout().filter(|_| !is_open_whole);
    let lap = layout.and_then(|(_, layout)| document.world().network().way_of_layout(document.level(), layout).ok());
    let Some(lap) = lap else { return std::iter::once(0..road.segments().len()).collect() };
    let legs = lap.legs().iter().filter(|leg| leg.road == road.id());
    legs.map(|leg| road.index_at(leg.from_m.min(leg.to_m))..road.index_at(leg.from_m.max(leg.to_m)) + 1).collect()
}

/// The indices of the segments of each unbroken stretch in view.
fn shown_segments(view: &MapView, road: &Road) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for piece in road.pieces().iter().filter(|piece| view.shows(piece.bounds)) {
        match stretches.last_mut() {
            Some(last) if last.end == piece.segments.start => last.end = piece.segments.end,
            _ => stretches.push(piece.segments.clone()),
        }
    }
    stretches
}

/// The parts of a stretch between `cuts`, which are in order.
fn cut_at(stretch: Range<usize>, cuts: &[usize]) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), stretch.start);
    for &end in cuts.iter().filter(|cut| stretch.contains(cut)).chain([&stretch.end]) {
        if end > start {
            parts.push(start..end);
            start = end;
        }
    }
    parts
}

/// Samples an unbroken stretch, and splits it wherever its style changes.
fn by_style(view: &MapView, road: &Road, stretch: Range<usize>) -> Vec<(RoadStyle, Vec<[Pos2; 2]>)> {
    let segments = road.segments();
    let stride = (STEP_POINTS / view.points_per_m).max(1.0) as usize;
    let samples: Vec<usize> = stretch.clone().step_by(stride).collect();
    let mut groups = samples.chunk_by(|&a, &b| segments[a].style == segments[b].style).peekable();
    let mut styled = Vec::new();
    while let Some(group) = groups.next() {
        let end = groups.peek().map_or(stretch.end, |next| next[0]);
        let frames = group.iter().map(|&index| &segments[index].near).chain([road.far(end - 1)]);
        styled.push((segments[group[0]].style, frames.map(|frame| edges_of(view, frame)).collect()));
    }
    styled
}

/// Where a cross-section's left and right edges are drawn.
pub(super) fn edges_of(view: &MapView, frame: &Frame) -> [Pos2; 2] {
    let least_m = LEAST_HALF_WIDTH_POINTS / view.points_per_m;
    let right = frame.right();
    let laterals_m = [-frame.left_m.max(least_m), frame.right_m.max(least_m)];
    laterals_m.map(|lateral_m| view.screen_of(frame.map() + right * lateral_m))
}
