//! Binary glTF, with a scene for each level. It requires no extensions, and shares meshes through ordinary nodes.

mod names;
mod navigation;
mod normals;
mod scene;
mod stage;
mod writer;

use self::writer::Writer;
use super::{ExportError, Output, Watch, convert_levels};
use crate::Playlist;

pub(super) fn build(playlist: &Playlist, watch: Watch<'_>) -> Result<Output, ExportError> {
    let (scenes, warnings) = convert_levels(playlist, watch, |_, venue| Ok(stage::scene_of(venue)))?;
    let mut writer = Writer::default();
    scenes.into_iter().for_each(|scene| writer.add(scene));
    Ok(Output { warnings, ..writer.finish().ok_or(ExportError::GlbTooLarge)? })
}
