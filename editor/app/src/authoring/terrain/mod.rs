//! Sculpting and painting the land: the brushes, the palette, and the land under the map.

mod brush;
mod canvas;
mod palette;
mod props;
mod settings;
mod stamp;
mod underlay;

use std::ops::RangeInclusive;

use chicane_core::context::{Home, Question, ToolGroup};
use chicane_core::preferences::Switch;
use chicane_core::subject::{Action, Pane, ToolKind, plain, with};
use chicane_core::view::MapView;
use chicane_core::{Context, Subject};
use chicane_formats::{Swatch, SwatchId};
use chicane_world::World;
use chicane_world::maths::rounded;
use chicane_world::terrain::paint::{Mask, Stamp};
use egui::{Key, KeyboardShortcut, Modifiers, Painter, Ui};
use lucide_icons::Icon;

use self::brush::{BrushTool, Work};

const ON_MAP: Switch = Switch::on("terrain.on_map");
const PALETTE_PANE: &str = "palette";
const PROP_BRUSH: &str = "tool.prop_brush";
const RADIUS_M: RangeInclusive<f64> = 1.0..=250.0;
/// What one press of a bracket key multiplies the brush's size by.
const SIZE_STEP: f64 = 1.25;

/// What the brushes are set to, and the pictures of the land.
pub struct Terrain {
    pub swatch: SwatchId,
    radius_m: f64,
    /// From 0 for the dark end of a gradient to 1.
    shade: f64,
    strength: f64,
    falloff: f64,
    mask: Mask,
    masked: bool,
    stamp: Option<Stamp>,
    stamp_mirrored: bool,
    prop_spacing_m: f64,
    /// Whether the designer has chosen to keep this level's sections, rather than convert them.
    keeps_sections: bool,
    underlay: underlay::Underlay,
    palette: palette::PalettePane,
}

impl Default for Terrain {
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
            keeps_sections: false,
            underlay: Default::default(),
            palette: Default::default(),
        }
    }
}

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
            settings: Some(|terrain, ui, cx| settings::brush(terrain, ui, cx, Work::$work)),
        }
    };
}

const fn shifted(key: Key) -> KeyboardShortcut {
    with(Modifiers::SHIFT, key)
}

impl Subject for Terrain {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::<Self>::new("terrain.smaller", "Smaller brush", Icon::Minus, |terrain, _| {
            terrain.resize(1.0 / SIZE_STEP);
        })
        .keys(&[plain(Key::OpenBracket)])
        .enabled(|_, cx| is_brushing(cx)),
        Action::<Self>::new("terrain.larger", "Larger brush", Icon::Plus, |terrain, _| terrain.resize(SIZE_STEP))
            .keys(&[plain(Key::CloseBracket)])
            .enabled(|_, cx| is_brushing(cx)),
        Action::overlay(ON_MAP, "Terrain on the map", Icon::Mountain, 0).enabled(|_, cx| cx.mode().has_road()),
    ];

    const PANES: &'static [Pane<Self>] =
        &[Pane::new(PALETTE_PANE, "Palette", Icon::Palette, Home::Bottom, palette::show)];

    const TOOLS: &'static [ToolKind<Self>] = &[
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
            settings: Some(|terrain, ui, _| stamp::settings(terrain, ui)),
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
    ];

    fn update(&mut self, _: &mut Context) {
        self.underlay.collect();
    }

    fn level_opened(&mut self, _: &mut Context) {
        self.underlay.clear();
        self.keeps_sections = false;
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.underlay.is_busy()
    }

    fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView) {
        let is_painting = cx.tools.kind().group == ToolGroup::Terrain;
        let is_wanted = is_painting || cx.preferences.is_on(ON_MAP);
        if is_wanted && !cx.mode().has_tiles() {
            self.underlay.paint(&cx.world().terrain, painter, view, is_painting);
        }
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        settings::level(ui, &mut cx.document);
    }
}

impl Terrain {
    /// The swatch that the brushes paint with. If it is gone, it is the one that shows in its place.
    fn chosen_swatch(&self, world: &World) -> Swatch {
        world.terrain.swatches().shown(self.swatch).cloned().unwrap_or_default()
    }

    fn resize(&mut self, factor: f64) {
        let radius_m = rounded(self.radius_m * factor, 1);
        self.radius_m = radius_m.clamp(*RADIUS_M.start(), *RADIUS_M.end());
    }

    /// Whether the next stroke would be the first beside a road of sections.
    fn should_offer_spline(&self, cx: &Context) -> bool {
        let level = cx.level();
        let has_sections = level.mode.has_road() && level.road().is_some_and(|road| !road.sections().is_empty());
        has_sections && level.tiles.is_empty() && !self.keeps_sections
    }

    fn offer_spline(&self, cx: &mut Context) {
        let text = "Editing a section swings all the road after it, while painted ground stays where it is. \
                    A spline has the same shape and scenery, and an edit to it moves only the road nearby.";
        Question::new("Convert the road to a spline first?", text)
            .answer("Convert", |cx| cx.command("road.convert").run(cx))
            .answer("Keep sections", self.address().then(|terrain, _| terrain.keeps_sections = true))
            .ask(cx);
    }
}

fn has_land(cx: &Context) -> bool {
    cx.mode().has_road() || cx.document.shown_tile.is_some()
}

fn is_brushing(cx: &Context) -> bool {
    let tool = cx.tools.kind();
    tool.group == ToolGroup::Terrain || tool.id == PROP_BRUSH
}
