//! The layout that the user has switched to. Choosing one is no edit, and is not saved.

use std::sync::Arc;

use chicane_formats::Level;
use chicane_world::World;
use chicane_world::network::LayoutError;

/// One of a level's layouts, which have no ids.
#[derive(Clone)]
pub(super) struct LayoutRef {
    /// Among the level's layouts.
    pub index: usize,
    pub name: String,
    /// How many layouts the level had. `None` once this one is gone.
    among: Option<usize>,
}

impl LayoutRef {
    pub fn of(level: &Level, index: usize) -> Option<Self> {
        Some(Self { index, name: level.layouts().get(index)?.name.clone(), among: Some(level.layouts().len()) })
    }

    /// The same layout after an edit or an undo, which may have renamed it or removed another.
    pub fn carried_to(&self, level: &Level) -> Option<Self> {
        let if_renamed = (Some(level.layouts().len()) == self.among).then_some(self.index);
        Self::of(level, level.layouts().iter().position(|layout| layout.name == self.name).or(if_renamed)?)
    }

    /// The same, but one that is deleted is still known by its name, for an undo to bring back.
    pub fn kept_in(self, level: &Level) -> Self {
        self.carried_to(level).unwrap_or(Self { among: None, ..self })
    }
}

pub(super) struct ChosenLayout {
    pub which: LayoutRef,
    /// The world as this layout is raced.
    pub world: Result<Arc<World>, LayoutError>,
}

impl ChosenLayout {
    pub fn of(world: &World, which: LayoutRef) -> Self {
        Self { world: world.in_layout(&which.name), which }
    }
}

/// Takes the choice out of a level that was stored with one, as a replay's is, and returns that layout.
pub(super) fn take_choice(level: &mut Level) -> Option<LayoutRef> {
    let chosen = level.chosen_layout()?;
    let index = level.layouts().iter().position(|layout| layout == chosen);
    level.clear_chosen_layout();
    LayoutRef::of(level, index?)
}
