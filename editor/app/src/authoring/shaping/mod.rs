//! A spline's exact geometry: corners, typed figures, stamps, measuring, and the commands that reshape it.

mod commands;
mod construction;
mod dialog;
mod handles;
mod measure;
mod point;
mod road_names;
mod rows;
mod stamp;
mod tags;
mod turns;

use chicane_core::context::{Menu, ToolGroup};
use chicane_core::preferences::Switch;
use chicane_core::subject::{Action, ToolKind, with};
use chicane_core::view::{Handle, Overlay};
use chicane_core::{Context, Subject};
use chicane_world::road::reshape::{self, Stamp};
use egui::{Key, Modifiers, Ui};
use lucide_icons::Icon;

use self::commands::{has_lap, has_stretch, on_stretch};
use self::dialog::Dialog;
use self::tags::Tags;
use self::turns::Turns;

const TURNS_OVERLAY: Switch = Switch::on("overlay.turns");

const STRAIGHTEN: &str = "reshape.straighten";
const SMOOTH: &str = "reshape.smooth";
const EVEN_GRADE: &str = "reshape.even_grade";
const BANK: &str = "reshape.bank";
const MIRROR: &str = "reshape.mirror";
const FREE_DIRECTION: &str = "reshape.free_direction";

/// What the stamp tool is set to, and the open dialog.
pub struct Shaping {
    stamp: Stamp,
    dialog: Option<Dialog>,
    turns: Turns,
}

impl Default for Shaping {
    fn default() -> Self {
        Self { stamp: Stamp::Chicane, dialog: None, turns: Turns::default() }
    }
}

impl Subject for Shaping {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(STRAIGHTEN, "Straighten", Icon::Slash, |_, cx| on_stretch(cx, "Straighten", reshape::straighten))
            .menu(Menu::Reshape, 0)
            .enabled(|_, cx| has_stretch(&cx.document, 2)),
        Action::new(SMOOTH, "Smooth the stretch", Icon::Spline, |_, cx| {
            on_stretch(cx, "Smooth the stretch", reshape::smooth)
        })
        .menu(Menu::Reshape, 0)
        .enabled(|_, cx| has_stretch(&cx.document, 3)),
        Action::new(EVEN_GRADE, "Even out the grade", Icon::TrendingUp, |_, cx| {
            on_stretch(cx, "Even out the grade", reshape::even_out_grade)
        })
        .menu(Menu::Reshape, 0)
        .enabled(|_, cx| has_stretch(&cx.document, 3)),
        Action::new(BANK, "Bank by curvature…", Icon::TriangleRight, |shaping: &mut Self, _| {
            shaping.dialog = Some(Dialog::bank())
        })
        .menu(Menu::Reshape, 0)
        .enabled(|_, cx| has_stretch(&cx.document, 1)),
        Action::new(MIRROR, "Mirror the stretch", Icon::FlipHorizontal2, |_, cx| {
            on_stretch(cx, "Mirror the stretch", reshape::mirror)
        })
        .menu(Menu::Reshape, 0)
        .enabled(|_, cx| has_stretch(&cx.document, 3)),
        Action::new(FREE_DIRECTION, "Free the direction", Icon::Compass, |_, cx| {
            commands::free_directions(&mut cx.document)
        })
        .menu(Menu::Reshape, 0)
        .enabled(|_, cx| commands::has_set_direction(&cx.document)),
        Action::new("reshape.reverse", "Reverse the lap", Icon::ArrowLeftRight, |_, cx| commands::reverse(cx))
            .menu(Menu::Reshape, 1)
            .enabled(|_, cx| has_lap(cx)),
        Action::new("reshape.length", "Scale the lap to a length…", Icon::Scaling, |shaping: &mut Self, cx| {
            shaping.dialog = Some(Dialog::lap_length(cx))
        })
        .menu(Menu::Reshape, 1)
        .enabled(|_, cx| has_lap(cx)),
        Action::overlay(TURNS_OVERLAY, "Turns and bank", Icon::Signpost, 0).enabled(|_, cx| cx.mode().has_road()),
    ];

    const TOOLS: &'static [ToolKind<Self>] = &[
        ToolKind {
            id: "tool.stamp_corners",
            label: "Stamp corners",
            icon: Icon::Route,
            group: ToolGroup::Road,
            keys: &[with(Modifiers::SHIFT, Key::C)],
            available: has_lap,
            make: || Box::<stamp::StampTool>::default(),
            settings: Some(stamp::settings),
        },
        ToolKind {
            id: "tool.measure",
            label: "Measure",
            icon: Icon::Ruler,
            group: ToolGroup::Road,
            keys: &[with(Modifiers::SHIFT, Key::R)],
            available: |cx| cx.mode().has_road(),
            make: || Box::<measure::MeasureTool>::default(),
            settings: None,
        },
    ];

    fn level_opened(&mut self, _: &mut Context) {
        self.dialog = None;
    }

    fn dialogs(&mut self, cx: &mut Context) {
        self.dialog = self.dialog.take().and_then(|dialog| dialog.show(cx));
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        if !cx.mode().has_road() {
            return;
        }
        let mut tags = Tags::default();
        construction::paint(cx, overlay, &mut tags);
        if overlay.view.is_map() {
            road_names::paint(cx.world(), overlay, &mut tags);
        }
        if cx.preferences.is_on(TURNS_OVERLAY) {
            self.turns.paint(cx.raced(), overlay, &mut tags);
        }
    }

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        handles::add(cx, handles);
    }

    fn inspect_selection(&mut self, ui: &mut Ui, cx: &mut Context) {
        rows::show(ui, cx);
    }
}
