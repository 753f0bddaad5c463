//! Stretches of road between two anchors, and the styles and themes that spans lay over them.

use std::collections::BTreeSet;

use chicane_formats::{Anchor, Kind, Object, Span};

use super::Road;

/// The distance over which a theme blends in.
pub(crate) const THEME_BLEND_M: f64 = 80.0;

/// A stretch of road. On a closed road it may run on past the start line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// From the start of the road to where the stretch begins.
    pub start_m: f64,
    /// Along the road. It is never negative.
    pub length_m: f64,
    /// Its two ends, each as a piece's index and the share of that piece.
    ends: [(usize, f64); 2],
    piece_count: usize,
}

impl Stretch {
    /// Each piece that it covers, in order, with the shares of that piece between which it does.
    pub fn parts(&self) -> impl Iterator<Item = (usize, f64, f64)> + use<> {
        let (Self { piece_count, .. }, [start, end]) = (*self, self.ends);
        let last = if end < start { end.0 + piece_count } else { end.0 };
        (start.0..=last).map(move |index| {
            (index % piece_count, if index == start.0 { start.1 } else { 0.0 }, if index == last { end.1 } else { 1.0 })
        })
    }
}

/// The look at one place: `share` of the way from one theme to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThemeMix<'road> {
    /// The id of the theme that is being left behind.
    pub from: &'road str,
    /// The id of the theme of this part of the road.
    pub to: &'road str,
    /// From 0 where `to` begins, to 1 once it has blended in.
    pub share: f64,
}

impl Road {
    /// The stretch between two anchors, unless a piece is gone. On an open road they may be in either order.
    pub fn stretch(&self, start: Anchor, end: Anchor) -> Option<Stretch> {
        let mut ends = [self.locate(start)?, self.locate(end)?];
        let runs_backwards = if self.closed { self.reversed } else { ends[1] < ends[0] };
        if runs_backwards {
            ends.reverse();
        }
        let [start_m, end_m] =
            ends.map(|(index, along)| self.pieces[index].start_m + self.pieces[index].length_m * along);
        let length_m = end_m - start_m + if ends[1] < ends[0] { self.length_m } else { 0.0 };
        Some(Stretch { start_m, length_m, ends, piece_count: self.pieces.len() })
    }

    /// The stretch that a span or a scatter rule covers.
    pub fn stretch_of(&self, object: &Object) -> Option<Stretch> {
        self.stretch(object.place.anchor()?, object.kind.end()?)
    }

    /// The ids of the themes at a distance.
    pub fn theme_at(&self, distance_m: f64) -> ThemeMix<'_> {
        let count = self.themes.len();
        let index = self.themes.partition_point(|(start_m, _)| *start_m <= distance_m).saturating_sub(1);
        let Some((start_m, to)) = self.themes.get(index) else {
            return ThemeMix { from: "", to: "", share: 1.0 };
        };
        // An open road starts in its first theme, with nothing behind it to blend from.
        let before = if index == 0 && !self.closed { index } else { (index + count - 1) % count };
        ThemeMix { from: &self.themes[before].1, to, share: ((distance_m - start_m) / THEME_BLEND_M).clamp(0.0, 1.0) }
    }

    /// Returns the indices of the pieces whose style the spans may have changed.
    pub(super) fn apply_spans<'level>(
        &mut self,
        objects: impl Iterator<Item = &'level Object>,
        usual_theme: &str,
    ) -> BTreeSet<usize> {
        let spans = objects.filter_map(|object| match &object.kind {
            Kind::Span(span) => Some((self.stretch_of(object)?, span)),
            _ => None,
        });
        let mut spans: Vec<(Stretch, &Span)> = spans.collect();
        spans.sort_by(|a, b| b.0.length_m.total_cmp(&a.0.length_m));
        // Most of a circuit's spans only change what lies beside the road.
        let restyling = spans.iter().filter(|(_, span)| **span != Span { end: span.end, ..Span::default() });
        for (stretch, span) in restyling.clone() {
            for (piece, from, to) in stretch.parts() {
                let segments = &mut self.segments[self.pieces[piece].segments.clone()];
                let [from, to] = [from, to].map(|along| (along * segments.len() as f64).round() as usize);
                segments[from..to].iter_mut().for_each(|segment| segment.style = span.applied_to(segment.style));
            }
        }
        let themed = spans.iter().filter_map(|(stretch, span)| Some((*stretch, span.theme.as_deref()?)));
        self.themes = self.theme_starts(&themed.collect::<Vec<_>>(), usual_theme);
        restyling.flat_map(|(stretch, _)| stretch.parts()).map(|(piece, ..)| piece).collect()
    }

    /// `themed` is in order of rising priority.
    fn theme_starts(&self, themed: &[(Stretch, &str)], usual: &str) -> Vec<(f64, String)> {
        let edges_m = themed.iter().flat_map(|(stretch, _)| [stretch.start_m, stretch.start_m + stretch.length_m]);
        let mut edges_m: Vec<f64> = edges_m.map(|edge_m| self.wrap(edge_m)).chain([0.0]).collect();
        edges_m.sort_by(f64::total_cmp);
        let starts = edges_m.into_iter().map(|edge_m| {
            // Just past the edge, where rounding can't put it on the wrong side.
            let covers = |stretch: &Stretch| self.wrap(edge_m + 0.01 - stretch.start_m) < stretch.length_m;
            (edge_m, themed.iter().rfind(|(stretch, _)| covers(stretch)).map_or(usual, |(_, theme)| theme).to_owned())
        });
        let mut starts: Vec<(f64, String)> = starts.collect();
        starts.dedup_by(|later, earlier| later.1 == earlier.1);
        starts
    }
}
