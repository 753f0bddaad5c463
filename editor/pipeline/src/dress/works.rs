//! The level that is being dressed, and the ways of adding to it.

use chicane_formats::circuit::Roadside;
use chicane_formats::details::{self, Owner};
use chicane_formats::{Id, IdSource, Kind, Level, Object, Place, Span};
use chicane_world::Road;
use chicane_world::maths::{rounded, wrap_angle};
use glam::DVec2;

use super::Style;
use super::style::Rules;

/// A stretch of road. On a closed road it may start before the start line, or run on past it.
pub(super) type Stretch = std::ops::Range<f64>;

pub(super) struct Works {
    pub level: Level,
    pub style: Style,
    pub rules: Rules,
    /// The spans that were there before, which are the designer's.
    own_spans: Vec<Id>,
    ids: IdSource,
    made: Vec<Id>,
    counts: Vec<(&'static str, usize)>,
}

impl Works {
    pub fn new(level: Level, style: Style) -> Self {
        Self {
            own_spans: level.objects.ids_where(|object| matches!(object.kind, Kind::Span(_))),
            // The hash keeps these apart from the ids of an import, which are seeded too.
            ids: IdSource::seeded(chicane_formats::key_of(&(level.id, "dressing"))),
            level,
            style,
            rules: style.rules(),
            made: Vec::new(),
            counts: Vec::new(),
        }
    }

    /// For work that the designer has asked for in one place, which their own spans don't hold back.
    pub fn overruling(level: Level) -> Self {
        Self { own_spans: Vec::new(), ..Self::new(level, Style::Permanent) }
    }

    /// The level, in which each side that was given a barrier of its own has none on the road's edge.
    pub fn without_plain_barriers(mut self) -> Level {
        for id in self.made {
            let [left, right] = self.level.roadsides(Owner::Object(id)).map(|side| side.barrier.map(|_| false));
            if let Some(Kind::Span(span)) = self.level.objects.get_mut(id).map(|object| &mut object.kind) {
                (span.left_barrier, span.right_barrier) = (left, right);
            }
        }
        self.level
    }

    pub fn finish(mut self) -> (Level, Vec<(&'static str, usize)>) {
        for id in self.made {
            self.level.mark_as_dressing(id);
        }
        (self.level, self.counts)
    }

    pub fn count(&mut self, what: &'static str) {
        match self.counts.iter_mut().find(|(name, _)| *name == what) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((what, 1)),
        }
    }

    pub fn add(&mut self, object: Object) -> Id {
        let id = self.level.add(object, &mut self.ids);
        self.made.push(id);
        id
    }

    /// A prop that stands free of the road, with its front towards `facing_rad`.
    pub fn add_prop(&mut self, what: &'static str, asset: &str, map: DVec2, facing_rad: f64, scale: f64) {
        let place = Place::Free { x_m: rounded(map.x, 2), z_m: rounded(map.y, 2) };
        let yaw_deg = rounded(wrap_angle(facing_rad).to_degrees(), 2);
        self.add(Object { yaw_deg, scale: rounded(scale, 2), ..Object::prop(asset, place) });
        self.count(what);
    }

    /// `span`'s own end is replaced.
    pub fn add_span(&mut self, name: &str, road: &Road, stretch: &Stretch, span: Span, taper_m: f64) -> Option<Id> {
        let is_whole = stretch.end - stretch.start >= road.length_m();
        let ends_m =
            if is_whole { [0.0, road.length_m()] } else { [stretch.start, stretch.end].map(|at_m| road.confine(at_m)) };
        let [start, end] = ends_m.map(|at_m| road.anchor_at(at_m));
        let object = Object::new(Kind::Span(Span { end: end?, ..span }), Place::by_road(start?, 0.0));
        let id = self.add(Object { name: name.to_owned(), ..object });
        self.level.set_detail(&details::TAPER_M, id, taper_m);
        Some(id)
    }

    /// A span that changes one side alone.
    pub fn add_side(
        &mut self,
        name: &str,
        road: &Road,
        (stretch, side): (&Stretch, usize),
        taper_m: f64,
        change: impl FnOnce(&mut Roadside),
    ) {
        if let Some(id) = self.add_span(name, road, stretch, Span::default(), taper_m) {
            self.level.change_roadside(Owner::Object(id), side, change);
        }
    }

    /// The designer's spans on a road, each with its start and its length.
    pub fn own_spans_on(&self, road: &Road) -> impl Iterator<Item = (Id, f64, f64)> {
        self.own_spans.iter().filter_map(|&id| {
            let stretch = road.stretch_of(self.level.objects.get(id)?)?;
            Some((id, stretch.start_m, stretch.length_m))
        })
    }

    /// The spans of this name that it has made over any part of a stretch.
    pub fn made_over(&self, road: &Road, stretch: &Stretch, name: &str) -> Vec<Id> {
        let named = self.made.iter().filter_map(|id| self.level.objects.get(*id)).filter(|object| object.name == name);
        let over = named
            .filter(|span| road.stretch_of(span).is_some_and(|its| overlaps(road, stretch, its.start_m, its.length_m)));
        over.map(|span| span.id).collect()
    }

    /// Whether one of the designer's spans `sets` something on this side of any part of a stretch.
    ///
    /// One that runs the whole way only sets what the rest start from.
    pub fn is_taken(&self, road: &Road, (stretch, side): (&Stretch, usize), sets: fn(&Roadside) -> bool) -> bool {
        self.own_spans_on(road).any(|(id, start_m, length_m)| {
            overlaps(road, stretch, start_m, length_m)
                && !runs_the_whole_way(road, length_m)
                && sets(self.level.roadsides(Owner::Object(id))[side])
        })
    }
}

fn overlaps(road: &Road, stretch: &Stretch, start_m: f64, length_m: f64) -> bool {
    let laps: &[f64] = if road.is_closed() { &[-1.0, 0.0, 1.0] } else { &[0.0] };
    let mut starts_m = laps.iter().map(|laps| start_m + laps * road.length_m());
    starts_m.any(|start_m| start_m < stretch.end && stretch.start < start_m + length_m)
}

pub(super) fn runs_the_whole_way(road: &Road, length_m: f64) -> bool {
    length_m > 0.95 * road.length_m()
}

/// -1 for the left side (0), and 1 for the right (1).
pub(super) fn sign_of(side: usize) -> f64 {
    if side == 0 { -1.0 } else { 1.0 }
}

/// The stretches over which `distances_m`, which are in order, lie less than `gap_m` apart.
pub(super) fn stretches_of(road: &Road, distances_m: impl IntoIterator<Item = f64>, gap_m: f64) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for distance_m in distances_m {
        match stretches.last_mut().filter(|last| distance_m - last.end < gap_m) {
            Some(last) => last.end = distance_m,
            None => stretches.push(distance_m..distance_m),
        }
    }
    if let [first, .., last] = &mut stretches[..]
        && road.is_closed()
        && first.start + road.length_m() - last.end < gap_m
    {
        last.end = first.end + road.length_m();
        stretches.remove(0);
    }
    stretches
}
