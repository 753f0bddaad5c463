//! Makes one level of two that grew from the same base.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::{Anchor, Conflict, Id, Level, RoadPlan, details};
use chicane_world::road::reshape::reverse;
use rayon::prelude::*;
use serde_json::Value;

use super::carry::{Roads, UNMOVED_M, anchors_in, set_anchor};
use super::conflict::conflicts_of;
use super::things::Thing;
use super::three_way::{Clash, Merger};

/// What a merge made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// It holds its conflicts, for the checks to list.
    pub level: Level,
    /// Those that this merge added.
    pub conflicts: Vec<Conflict>,
    /// Each guess that was made.
    pub notes: Vec<String>,
}

/// Why two versions have no merge.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

impl From<serde_json::Error> for MergeError {
    fn from(error: serde_json::Error) -> Self {
        Self(format!("the two sides' edits don't fit together: {error}"))
    }
}

/// Merges by id and field, and terrain by cell. What stands by a road keeps its place there.
pub fn merge(base: &Level, ours: &Level, theirs: &Level) -> Result<Merged, MergeError> {
    for (side, level) in [("our", ours), ("their", theirs)] {
        if has_repeats(level) {
            return Err(MergeError(format!(
                "{side} version has an id or a property twice: mend that in the editor first"
            )));
        }
    }
    let mut levels = [base, ours, theirs].map(Level::clone);
    face_one_way(&mut levels);
    give_base_a_palette(&mut levels);
    let whole = |frame: Frame| {
        let merged = Merging::run(&levels, frame)?;
        merged
            .level
            .validate()
            .map_err(|invalid| MergeError(format!("the two versions together are no level: {invalid}")))?;
        Ok(merged)
    };
    whole(Frame::ByField).or_else(|_: MergeError| whole(Frame::Whole))
}

fn has_repeats(level: &Level) -> bool {
    let mut seen = BTreeSet::new();
    let repeats_piece = !level.roads.iter().flat_map(RoadPlan::piece_ids).all(|id| seen.insert(id));
    repeats_piece || !level.repeated.is_empty() || !level.hidden_properties().is_empty()
}

/// Where a side has reversed the lap, so are the others. Left is then the same side in all three.
fn face_one_way(levels: &mut [Level; 3]) {
    let order = |level: &Level| level.road().map(|plan| plan.piece_ids().collect::<Vec<Id>>()).unwrap_or_default();
    let base: BTreeMap<Id, usize> = order(&levels[0]).into_iter().zip(0..).collect();
    let is_reversed = levels.each_ref().map(|level| {
        let places: Vec<usize> = order(level).iter().filter_map(|id| base.get(id).copied()).collect();
        2 * places.windows(2).filter(|pair| pair[1] < pair[0]).count() >= places.len().max(1)
    });
    for (level, _) in levels.iter_mut().zip(is_reversed).filter(|(_, own)| is_reversed.contains(&true) && !own) {
        let roads = Roads::of(level);
        // A road of sections can't be reversed, and is then a conflict as a whole.
        roads.main().map(|road| reverse(level, road).ok());
    }
}

/// A level's own palette starts as a copy of the built-in one, which is so the base of two such copies.
fn give_base_a_palette([base, ours, theirs]: &mut [Level; 3]) {
    if base.palette.is_none() && ours.palette.is_some() && theirs.palette.is_some() {
        let built_in = Catalog::builtin();
        base.palette =
            built_in.palettes().iter().find(|it| it.id == base.settings.terrain.palette).cloned().map(Arc::new);
    }
}

/// How roads and settings are merged. Two sound edits can make an unsound level, which then holds ours whole.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    ByField,
    Whole,
}

struct Merging<'levels> {
    levels: &'levels [Level; 3],
    roads: [Roads; 3],
    merged_roads: Roads,
}

/// One thing, merged.
struct Outcome {
    tree: Option<Value>,
    clashes: Vec<Clash>,
    notes: Vec<String>,
}

impl<'levels> Merging<'levels> {
    fn run(levels: &'levels [Level; 3], frame: Frame) -> Result<Merged, MergeError> {
        let [base, ours, theirs] = levels;
        let mut level = ours.clone();
        // Anchors can be merged only once the roads that they are on are known.
        let frames = levels.each_ref().map(|level| Thing::Frame.read(level));
        if frame == Frame::ByField {
            Thing::Frame.write(&mut level, Merger::default().item(frames.each_ref().map(Option::as_ref)))?;
            level.validate_since(ours).map_err(|invalid| MergeError(invalid.message))?;
        }
        let (roads, merged_roads) = rayon::join(|| levels.each_ref().map(Roads::of), || Roads::of(&level));
        let merging = Self { levels, roads, merged_roads };

        let mut things: Vec<Thing> =
            (&Thing::changed(base, ours) | &Thing::changed(base, theirs)).into_iter().collect();
        things.insert(0, Thing::Frame);
        let [_, our_frame, their_frame] = frames;
        let mut outcomes: Vec<Outcome> = things.par_iter().map(|&thing| merging.thing(thing)).collect();
        if frame == Frame::Whole {
            let clash = Clash { path: Vec::new(), ours: our_frame.clone(), theirs: their_frame, holds_theirs: false };
            outcomes[0] = Outcome { tree: our_frame, clashes: vec![clash], notes: Vec::new() };
        }
        let (mut conflicts, mut notes) = (Vec::new(), Vec::new());
        for (thing, outcome) in things.into_iter().zip(outcomes) {
            thing.write(&mut level, outcome.tree)?;
            conflicts.extend(conflicts_of(thing, outcome.clashes, &level));
            notes.extend(outcome.notes);
        }
        let held = [level.detail(&details::CONFLICTS, level.id).as_slice(), &conflicts].concat();
        level.set_detail(&details::CONFLICTS, level.id, held);
        level.drop_orphaned_details();
        Ok(Merged { level, conflicts, notes })
    }

    fn thing(&self, thing: Thing) -> Outcome {
        let mut trees = self.levels.each_ref().map(|level| thing.read(level));
        let mut notes = Vec::new();
        if matches!(thing, Thing::Frame | Thing::Object(_)) && self.carry_anchors(&mut trees) {
            let subject =
                if let Thing::Object(id) = thing { format!("The object \"{id}\"") } else { "A junction".to_owned() };
            notes.push(format!(
                "{subject} slid along the road where one side changed its points. That was taken for no edit of it"
            ));
        }
        let mut merger = Merger::default();
        let tree = merger.item(trees.each_ref().map(Option::as_ref));
        if merger.trims_dropped > 0 {
            notes.push(
                "Both sides inserted points close together, and the road there follows its points afresh".to_owned(),
            );
        }
        let mut clashes = merger.clashes;
        if matches!(thing, Thing::Object(_)) && clashes.is_empty() && self.has_lost_its_road(thing, &tree) {
            let holds_theirs = trees[1] != tree;
            let [ours, theirs] = if holds_theirs { [None, tree.clone()] } else { [tree.clone(), None] };
            clashes.push(Clash { path: Vec::new(), ours, theirs, holds_theirs });
        }
        Outcome { tree, clashes, notes }
    }

    /// Whether it stood by a road on one side, which the other side deleted.
    fn has_lost_its_road(&self, thing: Thing, tree: &Option<Value>) -> bool {
        let was_lost = |side: usize, anchor: Anchor| {
            self.roads[side].road_of(anchor.piece).is_none()
                && anchors_in(thing.read(&self.levels[side]).as_ref()).values().any(|own| *own == anchor)
        };
        let anchors = anchors_in(tree.as_ref()).into_values();
        anchors
            .filter(|anchor| self.merged_roads.road_of(anchor.piece).is_none())
            .any(|anchor| !was_lost(1, anchor) && !was_lost(2, anchor))
    }

    /// Puts the anchors of all three versions on the merged roads, so that only those that a designer moved differ.
    /// Says whether that took a guess which decides a contest.
    fn carry_anchors(&self, trees: &mut [Option<Value>; 3]) -> bool {
        let anchors = trees.each_ref().map(|tree| anchors_in(tree.as_ref()));
        let mut has_guessed = false;
        for path in anchors.iter().flat_map(|anchors| anchors.keys()).collect::<BTreeSet<_>>() {
            let own = anchors.each_ref().map(|anchors| anchors.get(path).copied());
            let mut carried =
                [0, 1, 2].map(|side| own[side].map(|anchor| self.roads[side].carry(anchor, &self.merged_roads)));
            let slid_m = [1, 2].map(|side| self.slid_m(own[0]?, own[side]?, side));
            // A side that changed the pieces there knows best where the old place now is.
            let stand_in = match slid_m {
                [Some(_), None] => carried[1],
                [None, Some(_)] => carried[2],
                _ => carried[0],
            };
            for (side, other) in [(1, 2), (2, 1)] {
                let is_contested = own[other] != own[0];
                has_guessed |= is_contested && slid_m[side - 1].is_some_and(|slid_m| slid_m > UNMOVED_M);
                if own[side].is_some() && (own[side] == own[0] || slid_m[side - 1].is_some()) {
                    carried[side] = stand_in;
                }
            }
            carried[0] = stand_in;
            for (tree, anchor) in trees.iter_mut().zip(carried) {
                anchor.into_iter().for_each(|anchor| set_anchor(tree, path, anchor));
            }
        }
        has_guessed
    }

    /// How far a side's anchor is from the base's place, if a change of the pieces there can account for that.
    fn slid_m(&self, base: Anchor, own: Anchor, side: usize) -> Option<f64> {
        let (base_roads, own_roads) = (&self.roads[0], &self.roads[side]);
        if base == own || !base_roads.differ_round(base, own_roads) {
            return None;
        }
        let slid_m = own_roads.apart_m(base_roads.carry(base, own_roads), own)?;
        (slid_m <= UNMOVED_M
            || own_roads.carry(own, base_roads).piece == base.piece && base_roads.is_recut(base, own_roads))
        .then_some(slid_m)
    }
}
