//! Names that mean to Godot only what we mean by them.

/// Makes Godot turn a node's mesh into a static collider, and not draw it.
pub(super) const COLLISION_ENDING: &str = "-colonly";
/// Makes Godot turn a node's mesh into a navigation region.
pub(super) const NAVMESH_ENDING: &str = "-navmesh";

/// Godot reads an order from a word after `-`, `_` or `$`, and first turns the rest of these into `_`.
const SEPARATORS: [char; 9] = ['-', '_', '$', '.', ':', '@', '/', '"', '%'];

/// A designer's name, or `otherwise` if there is none, with nothing in it that an importer would act on.
pub(super) fn inert(name: &str, otherwise: &str) -> String {
    let without_separators = |name: &str| name.replace(SEPARATORS, " ").trim().to_owned();
    Some(without_separators(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| without_separators(otherwise))
}
