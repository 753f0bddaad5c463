//! The open level, with its history and its selection. Every change goes through here.

mod chosen_layout;
mod default_layout;
mod file;
mod history;
mod recorded_copy;
pub mod road_edits;
mod selected;
mod side_road_losses;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::network::Layout;
use chicane_formats::replay::Replay;
use chicane_formats::{Id, IdSource, Level, Object};
use chicane_pipeline::{catalog_for, replays};
use chicane_world::network::LayoutError;
use chicane_world::{World, WorldBuilder};

use self::chosen_layout::ChosenLayout;
pub use self::default_layout::{as_edited, as_stored, set_default_layout};
pub use self::history::History;
use self::recorded_copy::RecordedCopy;
use crate::roads;
use crate::worker::catching;

/// The ids of the selected objects, road pieces and side roads.
pub type Selection = BTreeSet<Id>;

/// What an edit may change, and the world as it was before.
pub struct Edit<'a> {
    /// A copy to change. It becomes the document's level only if it stays within the limits.
    pub level: &'a mut Level,
    /// What will be selected afterwards. Ids that no longer exist are dropped from it.
    pub selection: &'a mut Selection,
    /// Where new objects and pieces get their ids. Each update of a gesture is given the same ones.
    pub ids: &'a mut IdSource,
    /// Built from the level as this edit found it, so it shows none of the edit's changes.
    pub before: &'a World,
    /// The index of the chosen layout.
    layout: Option<usize>,
}

impl Edit<'_> {
    /// Adds an object, and makes it the selection.
    pub fn add_selected(&mut self, object: Object) -> Id {
        let id = self.level.add(object, self.ids);
        *self.selection = Selection::from([id]);
        id
    }

    /// Changes the chosen layout, if there is one.
    pub fn change_layout(&mut self, change: impl FnOnce(&mut Layout)) {
        let mut layouts = self.level.layouts().to_vec();
        if let Some(layout) = self.layout.and_then(|index| layouts.get_mut(index)) {
            change(layout);
            self.level.set_layouts(layouts);
        }
    }

    /// Changes each selected object.
    pub fn each_selected(&mut self, mut change: impl FnMut(&mut Object)) {
        for &id in self.selection.iter() {
            if let Some(object) = self.level.objects.get_mut(id) {
                change(object);
            }
        }
    }
}

/// A change under way, with all that cancelling it must put back.
struct Gesture {
    label: String,
    world: Arc<World>,
    selection: Selection,
    ids: IdSource,
    /// A field's change, which ends when the user lets go of the field.
    is_tweak: bool,
}

/// A level that is being edited, and the world that is built from it.
///
/// A change is one [`Self::edit`], or a gesture: [`Self::begin`], any number of updates, and then [`Self::commit`] or
/// [`Self::cancel`]. Either is one step of the history.
pub struct Document {
    /// Changing it directly is no step of the history, but undo puts back what each step had selected.
    pub selection: Selection,
    /// The balloon tile that the views show, centred on the origin.
    pub shown_tile: Option<Id>,
    world: Arc<World>,
    layout: Option<ChosenLayout>,
    builder: WorldBuilder,
    history: History,
    gesture: Option<Gesture>,
    ids: IdSource,
    path: Option<PathBuf>,
    /// The level as its file has it. `None` when no file holds this level's work, as after a recovery.
    saved: Option<Arc<Level>>,
    recorded_copy: Option<RecordedCopy>,
    refusal: Option<String>,
    losses: Option<String>,
}

impl Document {
    /// Opens a level, which counts as saved. Its own art is read from beside `path`, which is its file if it has one.
    pub fn new(level: Level, path: Option<PathBuf>) -> Self {
        let catalog = catalog_for(&level, path.as_deref().and_then(Path::parent));
        Self { path, ..Self::without_file(level, catalog) }
    }

    /// Opens the level that a replay holds, with the art that it holds. Saving makes it a level of its own.
    pub fn recorded_in(replay: Arc<Replay>) -> Self {
        let document = Self::without_file(replay.level.clone(), replays::catalog_of(&replay, &replay.level.assets));
        Self { recorded_copy: Some(RecordedCopy::new(replay)), ..document }
    }

    fn without_file(level: Level, catalog: Arc<Catalog>) -> Self {
        let level = Arc::new(as_edited(level));
        let default_layout = level.layouts().iter().position(|layout| layout.is_default);
        let mut builder = WorldBuilder::default();
        let world = builder.build(level.clone(), catalog);
        Self {
            selection: Selection::new(),
            shown_tile: level.flight_tiles.first().map(|tile| tile.id),
            layout: default_layout.and_then(|index| ChosenLayout::of(&world, index)),
            world,
            builder,
            history: History::new(level.clone()),
            gesture: None,
            ids: IdSource::random(),
            path: None,
            saved: Some(level),
            recorded_copy: None,
            refusal: None,
            losses: None,
        }
    }

    /// As it is now, with the changes of any gesture under way.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.level
    }

    /// Always built from the present level, a gesture's included. It is a new `Arc` after every change.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// The world that is raced, checked and exported: the chosen layout's, or else [`Self::world`] itself.
    pub fn raced(&self) -> &Arc<World> {
        self.layout.as_ref().and_then(|chosen| chosen.world.as_ref().ok()).unwrap_or(&self.world)
    }

    /// The chosen layout, and its index among the level's.
    pub fn layout(&self) -> Option<(usize, &Layout)> {
        let index = self.layout.as_ref()?.index;
        Some((index, self.level().layouts().get(index)?))
    }

    /// Why the chosen layout can't be driven. Until it can, the main road is raced.
    pub fn layout_fault(&self) -> Option<&LayoutError> {
        self.layout.as_ref()?.world.as_ref().err()
    }

    /// Switches to the layout with this index, or to the main road with every side road open.
    pub fn choose_layout(&mut self, index: Option<usize>) {
        self.layout = index.and_then(|index| ChosenLayout::of(&self.world, index));
    }

    /// The steps that can be undone and redone. A gesture joins them only when it is committed.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The balloon tile that is being edited, if the level is a flight.
    pub fn flown_tile(&self) -> Option<Id> {
        if self.level().mode.has_tiles() { self.shown_tile } else { None }
    }

    /// Shows the level with its own art as it has just been read from disk.
    pub fn use_catalog(&mut self, catalog: Arc<Catalog>) {
        let world = self.builder.build(self.level().clone(), catalog);
        self.show(world);
    }

    /// Why the last edit was refused, once.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// What the last edit cost any side road, once: a junction, its place on a lap, or the whole of it.
    pub fn take_losses(&mut self) -> Option<String> {
        self.losses.take()
    }

    /// One undoable change. `None` if it was refused for passing a limit.
    pub fn edit<R>(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Edit<'_>) -> R) -> Option<R> {
        self.begin(label);
        let result = self.update(change);
        self.commit();
        result
    }

    /// A change from a field. One pull of a number, or one spell of typing, is one undo step.
    pub fn tweak(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Edit<'_>)) {
        let label = label.into();
        let is_under_way = self.gesture.as_ref().is_some_and(|gesture| gesture.is_tweak && gesture.label == label);
        if !is_under_way {
            self.open_gesture(label, true);
        }
        self.extend(change);
    }

    /// Commits a field's change once the user has let go of the field. Any other gesture stays open.
    pub fn end_tweak(&mut self) {
        if self.gesture.as_ref().is_some_and(|gesture| gesture.is_tweak) {
            self.commit();
        }
    }

    /// Starts a gesture, which is one undo step however often it is updated.
    pub fn begin(&mut self, label: impl Into<String>) {
        self.open_gesture(label.into(), false);
    }

    fn open_gesture(&mut self, label: String, is_tweak: bool) {
        self.commit();
        self.gesture = Some(Gesture {
            label,
            world: self.world.clone(),
            selection: self.selection.clone(),
            ids: self.ids.clone(),
            is_tweak,
        });
    }

    /// Whether a drag or a tweak is under way, so that the level may be only passing through its present state.
    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Makes the gesture's change again, from the level as it was at the start. Does nothing outside a gesture.
    pub fn update<R>(&mut self, change: impl FnOnce(&mut Edit<'_>) -> R) -> Option<R> {
        let gesture = self.gesture.as_ref()?;
        self.apply(gesture.world.clone(), gesture.selection.clone(), gesture.ids.clone(), change)
    }

    /// Adds to the gesture's change, as a brush does. Does nothing outside a gesture.
    pub fn extend<R>(&mut self, change: impl FnOnce(&mut Edit<'_>) -> R) -> Option<R> {
        self.gesture.as_ref()?;
        self.apply(self.world.clone(), self.selection.clone(), self.ids.clone(), change)
    }

    /// Ends the gesture. One that changed nothing leaves no step in the history.
    pub fn commit(&mut self) {
        let Some(gesture) = self.gesture.take() else { return };
        if gesture.world.level != *self.level() {
            self.losses = side_road_losses::describe(&gesture.world, &self.world, &gesture.selection);
            self.history.push(gesture.label, self.level().clone(), gesture.selection, self.selection.clone());
        }
    }

    /// Ends the gesture, and puts the level and the selection back as they were when it began.
    pub fn cancel(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.show(gesture.world);
            self.selection = gesture.selection;
            self.forget_what_is_gone();
        }
    }

    /// Goes back one step, if there is one. An open tweak counts as that step, and any other gesture is cancelled.
    pub fn undo(&mut self) {
        self.end_tweak();
        self.go_to(self.history.position().saturating_sub(1));
    }

    /// Goes forward one step, if one was undone and nothing has been changed since.
    pub fn redo(&mut self) {
        self.end_tweak();
        self.go_to(self.history.position() + 1);
    }

    /// Undoes or redoes until the history's step at `position` is the last that is done.
    pub fn go_to(&mut self, position: usize) {
        self.cancel();
        if let Some((level, selection)) = self.history.go_to(position) {
            let world = self.build(level);
            self.show(world);
            self.selection = selection;
            self.forget_what_is_gone();
        }
    }

    fn apply<R>(
        &mut self,
        before: Arc<World>,
        mut selection: Selection,
        mut ids: IdSource,
        change: impl FnOnce(&mut Edit<'_>) -> R,
    ) -> Option<R> {
        let mut level = Level::clone(&before.level);
        let layout = self.layout.as_ref().map(|chosen| chosen.index);
        let mut edit = Edit { level: &mut level, selection: &mut selection, ids: &mut ids, before: &before, layout };
        let result = change(&mut edit);
        level.drop_orphaned_details_since(&before.level);
        if level != **self.level() {
            match self.build_checked(level, &before) {
                Ok(world) => self.show(world),
                Err(cause) => {
                    self.refusal = Some(cause);
                    return None;
                }
            }
        }
        self.selection = selection;
        self.ids = ids;
        self.forget_what_is_gone();
        Some(result)
    }

    /// The world of an edited level, or why the edit is refused.
    fn build_checked(&mut self, level: Level, before: &World) -> Result<Arc<World>, String> {
        level.validate_since(&before.level).map_err(|invalid| invalid.message)?;
        let built = catching(|| self.build(Arc::new(level)));
        if built.is_err() {
            // A panic may have left its caches half changed.
            self.builder = WorldBuilder::default();
        }
        let world = built?;
        // A level that opened past the limit must stay editable, or it could never be mended.
        if let Some(refusal) = world.scenery.refusal()
            && before.scenery.refusal().is_none()
        {
            return Err(refusal);
        }
        Ok(world)
    }

    fn build(&mut self, level: Arc<Level>) -> Arc<World> {
        let catalog = match self.source_replay() {
            _ if level.assets == self.level().assets => self.world.catalog.clone(),
            Some(replay) => replays::catalog_of(replay, &level.assets),
            None => catalog_for(&level, self.folder()),
        };
        self.builder.build(level, catalog)
    }

    fn show(&mut self, world: Arc<World>) {
        if !Arc::ptr_eq(&self.world, &world) {
            self.layout = self.layout.take().and_then(|chosen| chosen.carried_to(&world));
            self.world = world;
        }
    }

    fn forget_what_is_gone(&mut self) {
        let world = &*self.world;
        let level = &world.level;
        let is_of_a_road = |id: Id| world.network().road_of_piece(id).or(roads::side_road(world, id)).is_some();
        self.selection.retain(|&id| level.objects.contains(id) || is_of_a_road(id));
        let shown_tile_exists = level.flight_tiles.iter().any(|tile| Some(tile.id) == self.shown_tile);
        if !shown_tile_exists {
            self.shown_tile = level.flight_tiles.first().map(|tile| tile.id);
        }
    }
}
