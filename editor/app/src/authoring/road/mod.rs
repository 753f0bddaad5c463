//! Laying out the road: drawing a spline and its side roads, adding sections, and spans.

mod branch;
mod draw;
mod handles;
mod pit_lane;
mod sections;
mod span;
mod span_rows;
mod spline;

use chicane_core::context::{DRAW_TOOL, Menu, ToolGroup};
use chicane_core::subject::{Action, ToolKind, plain, with};
use chicane_core::view::Handle;
use chicane_core::{Context, Subject};
use chicane_formats::Span;
use chicane_world::road::presets::Preset;
use egui::{Key, Modifiers, Ui};
use lucide_icons::Icon;

/// The Level menu's group.
const GROUP: u8 = 1;
const CONVERT: &str = "road.convert";
const PIT_LANE: &str = "road.pit_lane";
const CLOSE_LOOP: &str = "road.close";

/// What the road's tools are set to.
pub struct Road {
    /// The whole width of a new spline's first point. Later points take their neighbour's.
    first_width_m: f64,
    /// What the span tool lays down.
    span: Span,
}

impl Default for Road {
    fn default() -> Self {
        Self { first_width_m: 20.0, span: Span::default() }
    }
}

/// An action for each preset. They are spelt out because an action's function can't capture anything.
macro_rules! preset {
    ($id:literal, $preset:ident, $icon:ident) => {
        Action::new($id, Preset::$preset.label(), Icon::$icon, |_, cx| sections::add(cx, Preset::$preset))
            .menu(Menu::AddSection, 0)
            .enabled(|_, cx| sections::can_add(cx.level()))
    };
}

impl Subject for Road {
    const ACTIONS: &'static [Action<Self>] = &[
        preset!("section.straight", Straight, MoveUp),
        preset!("section.left", LeftCurve, CornerUpLeft),
        preset!("section.right", RightCurve, CornerUpRight),
        preset!("section.s_curves", SCurves, Route),
        preset!("section.hill", Hill, TrendingUp),
        preset!("section.descent", Dip, TrendingDown),
        preset!("section.rolling_hills", RollingHills, Mountain),
        preset!("section.bumps", Bumps, Activity),
        preset!("section.level_out", BackToStartHeight, ArrowDownToLine),
        Action::new("section.earlier", "Move sections earlier", Icon::ArrowLeft, |_, cx| {
            sections::step(&mut cx.document, -1);
        })
        .menu(Menu::Level, GROUP)
        .enabled(|_, cx| sections::any_selected(&cx.document)),
        Action::new("section.later", "Move sections later", Icon::ArrowRight, |_, cx| {
            sections::step(&mut cx.document, 1);
        })
        .menu(Menu::Level, GROUP)
        .enabled(|_, cx| sections::any_selected(&cx.document)),
        Action::new(CONVERT, "Convert sections to a spline", Icon::Spline, |_, cx| spline::convert(&mut cx.document))
            .menu(Menu::Level, GROUP)
            .enabled(|_, cx| spline::can_convert(cx.level())),
        Action::new(CLOSE_LOOP, "Close the loop", Icon::RefreshCw, |_, cx| spline::toggle_loop(&mut cx.document))
            .menu(Menu::Level, GROUP)
            .enabled(|_, cx| spline::can_loop(cx.level()))
            .checked(|_, cx| cx.world().road.is_closed()),
        Action::new("road.start_here", "Start the lap at this point", Icon::Flag, |_, cx| {
            spline::start_here(&mut cx.document);
        })
        .menu(Menu::Level, GROUP)
        .enabled(|_, cx| spline::can_start_here(&cx.document)),
        Action::new(PIT_LANE, "Add a pit lane", Icon::Fuel, |_, cx| pit_lane::ask(cx))
            .menu(Menu::Level, GROUP)
            .keys(&[with(Modifiers::SHIFT, Key::P)])
            .enabled(|_, cx| pit_lane::can_add(&cx.document)),
    ];

    const TOOLS: &'static [ToolKind<Self>] = &[
        ToolKind {
            id: DRAW_TOOL,
            label: "Draw the road",
            icon: Icon::PenTool,
            group: ToolGroup::Road,
            keys: &[plain(Key::R)],
            available: |cx| cx.mode().has_road(),
            make: || Box::<draw::DrawTool>::default(),
            settings: Some(draw::settings),
        },
        ToolKind {
            id: "tool.span",
            label: "Add a span",
            icon: Icon::MoveHorizontal,
            group: ToolGroup::Road,
            keys: &[plain(Key::N)],
            available: |cx| cx.mode().has_road() && !cx.world().road.is_empty(),
            make: || Box::<span::SpanTool>::default(),
            settings: Some(span::settings),
        },
    ];

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        handles::add(&cx.document, &cx.map_view, handles);
    }

    fn inspect_selection(&mut self, ui: &mut Ui, cx: &mut Context) {
        // The road tool's own settings have the same button.
        if cx.tools.kind().group != ToolGroup::Road && pit_lane::can_add(&cx.document) {
            cx.command(PIT_LANE).button(ui, cx);
        }
    }

    fn inspect_kind(&mut self, ui: &mut Ui, cx: &mut Context) {
        span_rows::of_selection(ui, &mut cx.document);
    }
}
