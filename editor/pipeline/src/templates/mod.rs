//! Starter levels, which play as they are.

mod arcade;
mod balloon;
mod race;

use chicane_formats::{Anchor, Id, IdSource, Kind, Level, Mode, Object, Place, Scatter, WeightedProp};

/// A new level to build on.
pub fn level(mode: Mode, name: &str, ids: &mut IdSource) -> Level {
    let mut level = Level::new(name, mode, ids);
    match mode {
        Mode::Arcade => arcade::fill(&mut level, ids),
        Mode::Race => race::fill(&mut level, ids),
        Mode::Balloon => balloon::fill(&mut level, ids),
    }
    level
}

/// A rule that lines the road from the start of one piece to the end of another.
fn scatter(name: &str, [first, last]: [Id; 2], props: &[(&str, f64)], rule: Scatter) -> Object {
    let props = props.iter().map(|&(asset, weight)| WeightedProp { asset: asset.into(), weight }).collect();
    let rule = Scatter { end: Anchor { piece: last, along: 1.0 }, props, ..rule };
    let start = Place::Road { piece: first, along: 0.0, offset: 0.0 };
    Object { name: name.into(), ..Object::new(Kind::Scatter(rule), start) }
}
