use std::collections::VecDeque;
use std::sync::Arc;

use chicane_formats::{Level, MapTile, Object, Section, SplinePoint};

use super::Selection;

/// Past this, the oldest steps are forgotten.
const BUDGET_BYTES: usize = 256 << 20;

struct Step {
    label: String,
    level: Arc<Level>,
    selected_before: Selection,
    selected_after: Selection,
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
        let first = Step {
            label: "Open".to_owned(),
            level,
            selected_before: Selection::new(),
            selected_after: Selection::new(),
            bytes: 0,
        };
        Self { steps: VecDeque::from([first]), position: 0 }
    }

    /// Each step's name, oldest first, with those that are undone. The first is the state that undo stops at.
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

    /// The level after the step with this index.
    pub fn level_after(&self, step: usize) -> Option<&Arc<Level>> {
        self.steps.get(step).map(|step| &step.level)
    }

    /// False at the oldest step that is still remembered.
    pub fn can_undo(&self) -> bool {
        self.position > 0
    }

    /// Whether any step has been undone since the last change.
    pub fn can_redo(&self) -> bool {
        self.position + 1 < self.steps.len()
    }

    /// Adds a step, in place of any that were undone.
    pub(super) fn push(
        &mut self,
        label: String,
        level: Arc<Level>,
        selected_before: Selection,
        selected_after: Selection,
    ) {
        let selected = selected_before.len() + selected_after.len();
        let bytes = unshared_bytes(&level, self.level()) + selected * 2 * size_of::<u64>();
        self.steps.truncate(self.position + 1);
        self.steps.push_back(Step { label, level, selected_before, selected_after, bytes });
        self.keep_within_budget();
        self.position = self.steps.len() - 1;
    }

    /// The newest step can always be undone, however large it is.
    fn keep_within_budget(&mut self) {
        let mut total: usize = self.steps.iter().skip(1).map(|step| step.bytes).sum();
        while total > BUDGET_BYTES && self.steps.len() > 2 {
            self.steps.pop_front();
            total -= self.steps[0].bytes;
        }
    }

    /// Changes every snapshot, without adding a step.
    pub(super) fn rewrite(&mut self, change: impl Fn(&mut Level)) {
        for step in &mut self.steps {
            change(Arc::make_mut(&mut step.level));
        }
    }

    /// The level and the selection to show at `position`. `None` if it is there already, or there is no such step.
    pub(super) fn go_to(&mut self, position: usize) -> Option<(Arc<Level>, Selection)> {
        if position == self.position {
            return None;
        }
        let step = self.steps.get(position)?;
        let is_undoing = position < self.position;
        let selection = if is_undoing { &self.steps[position + 1].selected_before } else { &step.selected_after };
        self.position = position;
        Some((step.level.clone(), selection.clone()))
    }
}

fn unshared_bytes(level: &Level, earlier: &Level) -> usize {
    const TREE_NODES_BYTES: usize = 2048;
    let changed_roads = level.roads.iter().filter(|&road| earlier.road_by_id(road.id) != Some(road));
    let pieces: usize = changed_roads.map(|road| road.piece_ids().count()).sum();
    let objects = level.objects.changes_since(&earlier.objects).count();
    let mut tiles = earlier.tiles.diff(&level.tiles).count();
    for (index, tile) in level.flight_tiles.iter().enumerate() {
        let is_shared = earlier.flight_tiles.get(index).is_some_and(|old| old.paint == tile.paint);
        if !is_shared {
            tiles += 1;
        }
    }
    size_of::<Level>()
        + TREE_NODES_BYTES
        + pieces * size_of::<SplinePoint>().max(size_of::<Section>())
        + objects * 2 * size_of::<Object>()
        + tiles * size_of::<MapTile>()
}
