//! What a level asks for beside each piece: its road's own sides, with those of spans laid over them.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::circuit::{Kerb, Paintwork, Roadside};
use chicane_formats::details::{self, Affects, Owner};
use chicane_formats::{Anchor, Id, Level, Objects};

use super::flank::{Fencing, Flank, Paint, USUAL_KERB_M};
use crate::maths::{lerp, rounded, smoothstep};
use crate::memo::key_of_bits;
use crate::{ObjectIndex, Road};

/// A kerb reaches its width within this, however long its span's taper is.
const KERB_TAPER_M: f64 = 4.0;
/// A span covers places this close outside its ends, where rounding may have put them.
const SLACK_M: f64 = 0.02;

/// What one road or span sets, with its art looked up.
struct Layer {
    sides: [Roadside; 2],
    /// For each side, unless it leaves the barrier as it is.
    fencings: [Option<Option<Fencing>>; 2],
    paint: Paintwork,
    /// The road's picture and the kerbs', unless it leaves them as they are.
    pictures: [Option<Option<chicane_assets::AssetIndex>>; 2],
    taper_m: f64,
    key: u64,
}

/// The layers of a level, which are read again only when its objects or details change.
#[derive(Default)]
pub(super) struct Layers {
    read_from: (Objects, u64),
    of_roads: Vec<(Id, Arc<Layer>)>,
    of_spans: Vec<([Anchor; 2], Arc<Layer>)>,
}

/// The part of a layer that lies on one piece.
#[derive(Clone)]
struct Cover {
    layer: Arc<Layer>,
    /// From the span's start to the piece's, and the span's length. `None` for a road's own layer.
    span_m: Option<[f64; 2]>,
}

/// The covers of each piece of one road, with the one that wins last.
pub(super) struct Plan(Vec<Vec<Cover>>);

impl Layer {
    fn of(level: &Level, catalog: &Catalog, owner: Owner) -> Option<Arc<Self>> {
        let (sides, paint) = (level.roadsides(owner), level.paintwork(owner));
        if sides.iter().all(|side| side.is_unset()) && paint.is_unset() {
            return None;
        }
        let fencing = |side: &Roadside| {
            let own = side.barrier_model.as_deref().and_then(|id| Fencing::of_model(catalog, id));
            own.map(Some).or(side.barrier.map(Fencing::usual))
        };
        let picture = |id: &Option<String>| id.as_deref().map(|id| (!id.is_empty()).then(|| catalog.resolve(id)));
        Some(Arc::new(Self {
            fencings: sides.map(fencing),
            sides: sides.map(Clone::clone),
            pictures: [picture(&paint.road_picture), picture(&paint.kerb_picture)],
            paint: paint.clone(),
            taper_m: if let Owner::Object(span) = owner { *level.detail(&details::TAPER_M, span) } else { 0.0 },
            key: key_of_bits([level.details_key(owner, Affects::Looks), catalog.key()]),
        }))
    }

    fn paint_over(&self, paint: &mut Paint) {
        paint.has_edge_lines = self.paint.edge_lines.unwrap_or(paint.has_edge_lines);
        paint.repeat_m = self.paint.repeat_m.unwrap_or(paint.repeat_m);
        paint.road_picture = self.pictures[0].unwrap_or(paint.road_picture);
        paint.kerb_picture = self.pictures[1].unwrap_or(paint.kerb_picture);
        paint.kerb_colours =
            [self.paint.left_kerb.or(paint.kerb_colours[0]), self.paint.right_kerb.or(paint.kerb_colours[1])];
    }
}

impl Layers {
    /// Says whether any differs from before.
    pub fn update(&mut self, level: &Level, objects: &ObjectIndex, catalog: &Catalog) -> bool {
        if self.read_from.0 == level.objects && self.read_from.1 == catalog.key() {
            return false;
        }
        let key_before = self.key();
        self.read_from = (level.objects.clone(), catalog.key());
        let of_roads =
            level.roads.iter().filter_map(|plan| Some((plan.id, Layer::of(level, catalog, Owner::Road(plan.id))?)));
        let of_spans = objects.spans().filter_map(|span| {
            Some(([span.place.anchor()?, span.kind.end()?], Layer::of(level, catalog, Owner::Object(span.id))?))
        });
        (self.of_roads, self.of_spans) = (of_roads.collect(), of_spans.collect());
        self.key() != key_before
    }

    pub fn is_empty(&self) -> bool {
        self.of_roads.is_empty() && self.of_spans.is_empty()
    }

    fn key(&self) -> u64 {
        let key = self.of_roads.iter().fold(0, |key, (road, layer)| key_of_bits([key, road.bits(), layer.key]));
        self.of_spans.iter().fold(key, |key, ([start, end], layer)| {
            key_of_bits([
                key,
                start.piece.bits(),
                start.along.to_bits(),
                end.piece.bits(),
                end.along.to_bits(),
                layer.key,
            ])
        })
    }

    pub fn plan(&self, road: &Road) -> Option<Plan> {
        let own = self.of_roads.iter().find(|(id, _)| *id == road.id());
        let spans = self.of_spans.iter().filter_map(|([start, end], layer)| Some((road.stretch(*start, *end)?, layer)));
        let mut spans: Vec<_> = spans.collect();
        if own.is_none() && spans.is_empty() {
            return None;
        }
        spans.sort_by(|a, b| b.0.length_m.total_cmp(&a.0.length_m));
        let own = own.map(|(_, layer)| Cover { layer: layer.clone(), span_m: None });
        let mut covers = vec![Vec::from_iter(own); road.pieces().len()];
        for (stretch, layer) in spans {
            let mut gone_m = 0.0;
            for (piece, from, to) in stretch.parts() {
                let length_m = road.pieces()[piece].length_m;
                // Rounded, so that an edit far away can't change the last bits.
                let span_m = Some([gone_m - from * length_m, stretch.length_m].map(|metres| rounded(metres, 2)));
                covers[piece].push(Cover { layer: layer.clone(), span_m });
                gone_m += (to - from) * length_m;
            }
        }
        Some(Plan(covers))
    }
}

impl Plan {
    pub fn pieces(&self) -> usize {
        self.0.len()
    }

    /// 0 for a piece that has no cover.
    pub fn key(&self, piece: usize) -> u64 {
        self.0[piece].iter().fold(0, |key, Cover { layer, span_m }| {
            let [start_m, length_m] = span_m.unwrap_or_default();
            key_of_bits([key, layer.key, start_m.to_bits(), length_m.to_bits()])
        })
    }

    pub fn most_reach_m(&self, piece: usize) -> f64 {
        let reach_m = |side: usize| {
            let layers = || self.0[piece].iter().map(|cover| &cover.layer);
            let most_m = |width_m: &dyn Fn(&Layer) -> Option<f64>| {
                layers().filter_map(|layer| width_m(layer)).fold(0.0, f64::max)
            };
            let bands_m: f64 = (0..5).map(|band| most_m(&|layer| widths_m(&layer.sides[side])[band])).sum();
            bands_m.max(most_m(&|layer| layer.sides[side].barrier_m))
                + most_m(&|layer| Some(layer.fencings[side]??.thickness_m))
                + most_m(&|layer| layer.sides[side].terrace_m)
        };
        reach_m(0).max(reach_m(1))
    }

    /// The sides and the paint, `along_m` from a piece's start.
    pub fn at(&self, piece: usize, along_m: f64) -> ([Flank; 2], Paint) {
        let (mut sides, mut paint) = ([Wanted::default(); 2], Paint::default());
        for Cover { layer, span_m } in &self.0[piece] {
            let (gone_m, length_m) = span_m.map_or((1.0, 2.0), |[start_m, length_m]| (start_m + along_m, length_m));
            let inside_m = gone_m.min(length_m - gone_m);
            if inside_m >= -SLACK_M {
                layer.paint_over(&mut paint);
                for (side, wanted) in sides.iter_mut().enumerate() {
                    wanted.lay(layer, side, inside_m, gone_m / length_m.max(SLACK_M));
                }
            }
        }
        (sides.map(Wanted::flank), paint)
    }
}

/// A kerb's kind brings a width with it.
fn widths_m(side: &Roadside) -> [Option<f64>; 5] {
    let mut widths_m = side.bands_m();
    widths_m[0] = match side.kerb {
        Some(Kerb::None) => Some(0.0),
        Some(_) => side.kerb_m.or(Some(USUAL_KERB_M)),
        None => side.kerb_m,
    };
    widths_m
}

/// One side, while its layers are laid.
#[derive(Clone, Copy, Default)]
struct Wanted {
    kerb: Kerb,
    widths_m: [f64; 5],
    fencing: Option<Fencing>,
    barrier_m: f64,
    terrace_m: f64,
}

impl Wanted {
    /// `inside_m` is from the nearer end of the layer's span, and `share` is of the way along it.
    fn lay(&mut self, layer: &Layer, side: usize, inside_m: f64, share: f64) {
        let own = &layer.sides[side];
        let taper = |taper_m: f64| if taper_m > 0.0 { smoothstep(0.0, taper_m, inside_m) } else { 1.0 };
        let depth = depth_at(&own.depths, share);
        let weight = taper(layer.taper_m) * depth;
        let blend = |width_m: &mut f64, own_m: Option<f64>, weight: f64| {
            *width_m = lerp(*width_m, own_m.unwrap_or(*width_m), weight)
        };
        for (band, (width_m, own_m)) in self.widths_m.iter_mut().zip(widths_m(own)).enumerate() {
            blend(width_m, own_m, if band == 0 { taper(layer.taper_m.min(KERB_TAPER_M)) } else { weight });
        }
        // A barrier that begins here has no other to move out from.
        blend(&mut self.barrier_m, own.barrier_m, if self.fencing.is_some() { weight } else { depth });
        blend(&mut self.terrace_m, own.terrace_m, taper(layer.taper_m));
        self.fencing = layer.fencings[side].unwrap_or(self.fencing);
        self.kerb = own.kerb.filter(|kerb| *kerb != Kerb::None).unwrap_or(self.kerb);
    }

    fn flank(mut self) -> Flank {
        if self.kerb == Kerb::None {
            self.widths_m[0] = 0.0;
        }
        let mut out_m = 0.0;
        let edges_m = self.widths_m.map(|width_m| {
            out_m += width_m;
            out_m
        });
        let barrier_m = if self.fencing.is_some() { self.barrier_m.max(out_m) } else { out_m };
        let reach_m = barrier_m + self.fencing.map_or(0.0, |fencing| fencing.thickness_m);
        Flank { kerb: self.kerb, edges_m, fencing: self.fencing, barrier_m, reach_m, terrace_m: self.terrace_m }
    }
}

/// Catmull and Rom's curve through the depths.
fn depth_at(depths: &[f64], share: f64) -> f64 {
    let Some(last) = depths.len().checked_sub(1) else { return 1.0 };
    let place = share.clamp(0.0, 1.0) * last as f64;
    let t = place.fract();
    let [a, b, c, d] = [-1, 0, 1, 2].map(|step| depths[(place as usize).saturating_add_signed(step).min(last)]);
    (b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))).clamp(0.0, 1.0)
}
