use std::collections::VecDeque;
use std::sync::Arc;

use chicane_formats::{Level, MapTile, Object, Section, SplinePoint};

use super::Selection;

/// Past this, the oldest steps are forgotten.
const BUDGET_BYTES: usize = 256 << 20;

struct Step {
    label: String,
    level: Arc<Level>,
    /// The selection before the step and after it.
    selections: [Selection; 2],
    /// About how much memory it doesn't share with the step before.
    bytes: usize,
}

/// Snapshots of the level, oldest first. There are no inverse commands to get wrong.
pub struct History {
    steps: VecDeque<Step>,
    position: usize,
}

impl History {
    pub(super) fn new(level: Arc<Level>) -> Self {
        let first = Step { label: "Open".to_owned(), level, selections: Default::default(), bytes: 0 };
        Self { steps: VecDeque::from([first]), position: 0 }
    }

    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// The index of the last step that is done.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The level after that step, without any gesture under way.
    pub fn level(&self) -> &Arc<Level> {
        &self.steps[self.position].level
    }

    pub fn can_undo(&self) -> bool {
        self.position > 0
    }

    pub fn can_redo(&self) -> bool {
        self.position + 1 < self.steps.len()
    }

    pub(super) fn push(&mut self, label: String, level: Arc<Level>, selections: [Selection; 2]) {
        let selected = selections.iter().map(Selection::len).sum::<usize>();
        let bytes = unshared_bytes(&level, self.level()) + selected * 2 * size_of::<u64>();
        self.steps.truncate(self.position + 1);
        self.steps.push_back(Step { label, level, selections, bytes });
        let mut total: usize = self.steps.iter().skip(1).map(|step| step.bytes).sum();
        while total > BUDGET_BYTES && self.steps.len() > 2 {
            self.steps.pop_front();
            total -= self.steps[0].bytes;
        }
        self.position = self.steps.len() - 1;
    }

    /// Changes every snapshot, without adding a step.
    pub(super) fn rewrite(&mut self, change: impl Fn(&mut Level)) {
        self.steps.iter_mut().for_each(|step| change(Arc::make_mut(&mut step.level)));
    }

    pub(super) fn go_to(&mut self, position: usize) -> Option<(Arc<Level>, Selection)> {
        let step = self.steps.get(position).filter(|_| position != self.position)?;
        let selection = match position < self.position {
            true => &self.steps[position + 1].selections[0],
            false => &step.selections[1],
        };
        self.position = position;
        Some((step.level.clone(), selection.clone()))
    }
}

fn unshared_bytes(level: &Level, earlier: &Level) -> usize {
    const TREE_NODES_BYTES: usize = 2048;
    let pieces = level.road().filter(|_| level.roads != earlier.roads).map_or(0, |road| road.piece_ids().count());
    let objects = level.objects.changes_since(&earlier.objects).count();
    let old_paint = |index: usize| earlier.flight_tiles.get(index).map(|tile| &tile.paint);
    let flight_tiles =
        level.flight_tiles.iter().enumerate().filter(|(index, tile)| old_paint(*index) != Some(&tile.paint));
    let tiles = earlier.tiles.diff(&level.tiles).count() + flight_tiles.count();
    size_of::<Level>()
        + TREE_NODES_BYTES
        + pieces * size_of::<SplinePoint>().max(size_of::<Section>())
        + objects * 2 * size_of::<Object>()
        + tiles * size_of::<MapTile>()
}
