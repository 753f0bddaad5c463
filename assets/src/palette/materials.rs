//! The named gradients that roads, structures and built-in models are painted with.

use std::sync::LazyLock;

use chicane_formats::Colour;
use serde::Deserialize;

use super::layout::MATERIAL_SQUARES;

pub(crate) const MATERIALS_SOURCE: &str = include_str!("../../materials.ron");

/// A name, and the dark and light ends of its gradient.
#[derive(Deserialize)]
pub(super) struct Material(pub String, pub Colour, pub Colour);

/// Each material, with its square in the palette image.
pub(super) fn materials() -> impl Iterator<Item = (u32, &'static Material)> {
    static ALL: LazyLock<Vec<Material>> =
        LazyLock::new(|| ron::from_str(MATERIALS_SOURCE).unwrap_or_else(|error| panic!("materials.ron:{error}")));
    MATERIAL_SQUARES.zip(ALL.iter())
}

pub(crate) fn material_square(name: &str) -> Option<u32> {
    materials().find(|(_, material)| material.0.eq_ignore_ascii_case(name)).map(|(square, _)| square)
}
