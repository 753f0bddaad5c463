//! The layout that the user has switched to. Choosing one is no edit, and is not saved.

use std::sync::Arc;

use chicane_world::World;
use chicane_world::network::LayoutError;

pub(super) struct ChosenLayout {
    /// Among the level's layouts.
    pub index: usize,
    name: String,
    /// How many layouts the level had.
    among: usize,
    /// The world as this layout is raced.
    pub world: Result<Arc<World>, LayoutError>,
}

impl ChosenLayout {
    pub fn of(world: &World, index: usize) -> Option<Self> {
        let layouts = world.level.layouts();
        let name = layouts.get(index)?.name.clone();
        Some(Self { index, among: layouts.len(), world: world.in_layout(&name), name })
    }

    /// The same layout after an edit or an undo, which may have renamed it or removed another.
    pub fn carried_to(&self, world: &World) -> Option<Self> {
        let layouts = world.level.layouts();
        let if_renamed = (layouts.len() == self.among).then_some(self.index);
        Self::of(world, layouts.iter().position(|layout| layout.name == self.name).or(if_renamed)?)
    }
}
