//! Sculpting and painting the land: the brushes, the palette, and the land under the map.

mod brush;
mod ground;
mod palette;
mod props;
mod settings;
mod stamp;
mod underlay;

use chicane_formats::SwatchId;
use chicane_world::terrain::paint::{Mask, Stamp};
use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use self::brush::{BrushTool, Work};
pub use self::ground::Ground;
use crate::Editor;
use crate::feature::Feature;
use crate::shell::command::{Action, Menu, plain, with};
use crate::shell::question::Question;
use crate::viewport::{ToolGroup, ToolKind};

const PROP_BRUSH: &str = "tool.prop_brush";
const RADIUS_M: std::ops::RangeInclusive<f64> = 1.0..=250.0;
/// What one press of a bracket key multiplies the brush's size by.
const SIZE_STEP: f64 = 1.25;

/// A brush as the toolbar lists it. It is a macro because a tool's functions can't capture anything.
macro_rules! brush {
    ($id:literal, $work:ident, $icon:ident, $keys:expr) => {
        ToolKind {
            id: $id,
            label: Work::$work.label(),
            icon: Icon::$icon,
            group: ToolGroup::Terrain,
            keys: &[$keys],
            available: has_land,
            make: || Box::new(BrushTool::new(Work::$work)),
            settings: Some(|ui, editor| settings::brush(ui, editor, Work::$work)),
        }
    };
}

const fn shifted(key: Key) -> KeyboardShortcut {
    with(Modifiers::SHIFT, key)
}

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("terrain.smaller", "Smaller brush", Icon::Minus, |editor| resize(editor, 1.0 / SIZE_STEP))
            .keys(&[plain(Key::OpenBracket)])
            .enabled(is_brushing),
        Action::new("terrain.larger", "Larger brush", Icon::Plus, |editor| resize(editor, SIZE_STEP))
            .keys(&[plain(Key::CloseBracket)])
            .enabled(is_brushing),
        Action::new("terrain.on_map", "Terrain on the map", Icon::Mountain, |editor| editor.terrain.on_map ^= true)
            .menu(Menu::Overlays, 0)
            .enabled(Editor::is_driving_level)
            .checked(|editor| editor.terrain.on_map),
    ],
    panes: &[palette::PANE],
    tools: &[
        brush!("tool.paint", Paint, Paintbrush, plain(Key::B)),
        brush!("tool.shade", Shade, Contrast, shifted(Key::B)),
        brush!("tool.fill", Fill, PaintBucket, plain(Key::G)),
        brush!("tool.erase", Erase, Eraser, plain(Key::E)),
        brush!("tool.raise", Raise, ArrowUpFromLine, plain(Key::K)),
        brush!("tool.lower", Lower, ArrowDownToLine, shifted(Key::K)),
        brush!("tool.smooth", Smooth, Waves, plain(Key::U)),
        brush!("tool.flatten", Flatten, Equal, shifted(Key::U)),
        ToolKind {
            id: "tool.stamp",
            label: "Stamp a tile",
            icon: Icon::Stamp,
            group: ToolGroup::Terrain,
            keys: &[],
            available: has_land,
            make: || Box::<stamp::StampTool>::default(),
            settings: Some(stamp::settings),
        },
        ToolKind {
            id: PROP_BRUSH,
            label: "Brush props on",
            icon: Icon::SprayCan,
            group: ToolGroup::Props,
            keys: &[plain(Key::J)],
            available: has_land,
            make: || Box::<props::PropBrush>::default(),
            settings: Some(props::settings),
        },
    ],
    update: |editor| editor.terrain.underlay.collect(),
    level_opened: |editor| {
        editor.terrain.underlay.clear();
        editor.terrain.offered_spline = false;
    },
    is_busy: |editor| editor.terrain.underlay.is_busy(),
    underlay: underlay::paint,
    inspect_level: settings::level,
    ..Feature::NONE
};

/// What the brushes are set to.
pub struct State {
    pub swatch: SwatchId,
    pub radius_m: f64,
    /// From 0 for the dark end of a gradient to 1.
    shade: f64,
    strength: f64,
    falloff: f64,
    mask: Mask,
    masked: bool,
    stamp: Option<Stamp>,
    stamp_mirrored: bool,
    prop_spacing_m: f64,
    /// Whether the designer has been asked about converting this level's sections.
    offered_spline: bool,
    on_map: bool,
    underlay: underlay::Underlay,
    palette: palette::State,
}

impl Default for State {
    fn default() -> Self {
        Self {
            swatch: SwatchId(1),
            radius_m: 24.0,
            shade: 0.85,
            strength: 0.5,
            falloff: 0.7,
            mask: Mask { heights_m: [-100.0, 1_000.0], slopes_deg: [30.0, 90.0] },
            masked: false,
            stamp: None,
            stamp_mirrored: false,
            prop_spacing_m: 12.0,
            offered_spline: false,
            on_map: true,
            underlay: Default::default(),
            palette: Default::default(),
        }
    }
}

fn has_land(editor: &Editor) -> bool {
    editor.is_driving_level() || editor.document.shown_tile.is_some()
}

fn is_brushing(editor: &Editor) -> bool {
    editor.tools.kind().group == ToolGroup::Terrain || editor.tools.kind().id == PROP_BRUSH
}

fn resize(editor: &mut Editor, factor: f64) {
    let radius_m = chicane_world::maths::rounded(editor.terrain.radius_m * factor, 1);
    editor.terrain.radius_m = radius_m.clamp(*RADIUS_M.start(), *RADIUS_M.end());
}

/// Before the first stroke beside a road of sections, offers to make it a spline. Says whether it asked.
fn offers_spline(editor: &mut Editor) -> bool {
    let level = editor.level();
    let has_sections = editor.is_driving_level() && level.road().is_some_and(|road| !road.sections().is_empty());
    let asks = has_sections && level.tiles.is_empty() && !editor.terrain.offered_spline;
    if asks {
        let text = "Editing a section swings all the road after it, while painted ground stays where it is. \
                    A spline has the same shape and scenery, and an edit to it moves only the road nearby.";
        Question::new("Convert the road to a spline first?", text)
            .answer("Convert", crate::road::convert)
            .answer("Keep sections", |editor| editor.terrain.offered_spline = true)
            .ask(editor);
    }
    asks
}
