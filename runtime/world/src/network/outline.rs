//! The edges of the whole surface, for a map to draw and for a game that knows only one road.

use std::ops::Range;

use chicane_formats::Id;
use glam::DVec3;

use super::{Network, RoadPlace};

impl Network {
    /// Lines along the left edge and the right of some segments of a [built](Self::built) road. They break where
    /// another road opens off it, so those of all the roads together go round the surface and meet at each nose.
    pub fn outlines(&self, road: Id, segments: Range<usize>) -> [Vec<Vec<DVec3>>; 2] {
        let built = self.built();
        let Some(index) = built.index_of(road) else { return Default::default() };
        let road = &built.roads[index].road;
        let segments = segments.start..segments.end.min(road.segments().len());
        let overlaps = built.overlaps(index, segments.clone());
        [0, 1].map(|side| {
            let (mut lines, mut is_unbroken) = (Vec::<Vec<DVec3>>::new(), false);
            for (segment, overlap) in segments.clone().zip(&overlaps) {
                let [near, far] = [&road.segments()[segment].near, road.far(segment)].map(|frame| frame.edges()[side]);
                let kept = overlap.as_ref().map_or_else(|| vec![[0.0, 1.0]], |overlap| overlap.kept_edge(side));
                for &[from, to] in &kept {
                    match lines.last_mut().filter(|_| is_unbroken && from == 0.0) {
                        Some(line) => line.push(near.lerp(far, to)),
                        None => lines.push(vec![near.lerp(far, from), near.lerp(far, to)]),
                    }
                }
                is_unbroken = kept.last().is_some_and(|[_, to]| *to == 1.0);
            }
            lines
        })
    }

    /// Whether another road comes close enough to a place that they may share a surface there.
    pub fn meets_another_at(&self, place: RoadPlace) -> bool {
        let Some((place, member)) = self.built_place(place).and_then(|it| Some((it, self.built().get(it.road)?)))
        else {
            return false;
        };
        let segment = member.road.index_at(member.road.confine(place.distance_m));
        member.contacts.iter().any(|contact| contact.own.contains(&segment))
    }

    /// Whether the left edge at a place, and the right, lies on another road, and so has no kerb or barrier.
    pub fn open_edges(&self, place: RoadPlace) -> [bool; 2] {
        let built = self.built();
        let found = self.built_place(place).and_then(|place| Some((built.index_of(place.road)?, place.distance_m)));
        let Some((index, distance_m)) = found.filter(|(index, _)| !built.roads[*index].contacts.is_empty()) else {
            return [false; 2];
        };
        let road = &built.roads[index].road;
        let segment = road.index_at(road.confine(distance_m));
        let Some(overlap) = built.overlaps(index, segment..segment + 1).pop().flatten() else { return [false; 2] };
        let sides = if self.main().road.is_reversed() { [1, 0] } else { [0, 1] };
        sides.map(|side| !overlap.kept_edge(side).iter().any(|[from, to]| (*from..=*to).contains(&0.5)))
    }

    /// The ranges of a [built](Self::built) road's segments that share a surface with another road, in order.
    pub fn shared_segments(&self, road: Id) -> Vec<Range<usize>> {
        let contacts = self.built().get(road).into_iter().flat_map(|member| &member.contacts);
        let mut ranges: Vec<Range<usize>> = contacts.map(|contact| contact.own.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        let mut merged: Vec<Range<usize>> = Vec::new();
        for range in ranges {
            match merged.last_mut().filter(|last| range.start <= last.end) {
                Some(last) => last.end = last.end.max(range.end),
                None => merged.push(range),
            }
        }
        merged
    }
}
