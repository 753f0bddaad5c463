//! The layout that a level's file is raced as. A level is edited with none chosen, so there it is only a mark on one.

use chicane_formats::Level;

/// Turns a level as its file holds it into one as the editor does.
pub fn as_edited(mut level: Level) -> Level {
    if let Some(name) = level.chosen_layout().map(|layout| layout.name.clone()) {
        level.clear_chosen_layout();
        set_default_layout(&mut level, Some(&name));
    }
    level
}

/// The other way round.
pub fn as_stored(mut level: Level) -> Level {
    let Some(name) = level.layouts().iter().find(|layout| layout.is_default).map(|layout| layout.name.clone()) else {
        return level;
    };
    set_default_layout(&mut level, None);
    level.choose_layout(&name).expect("the name is that of one of its layouts");
    level
}

/// Marks the layout of this name, and no other.
pub fn set_default_layout(level: &mut Level, name: Option<&str>) {
    let mut layouts = level.layouts().to_vec();
    for layout in &mut layouts {
        layout.is_default = Some(layout.name.as_str()) == name;
    }
    level.set_layouts(layouts);
}
