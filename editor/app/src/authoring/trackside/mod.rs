//! What lies beside the road: kerbs, run-off, barriers and paint, by hand or by dressing the whole circuit.

mod dressing;
mod handles;
mod rows;
mod tool;

use chicane_core::context::{Menu, ToolGroup};
use chicane_core::subject::{Action, ToolKind, plain};
use chicane_core::view::Handle;
use chicane_core::{Context, Subject};
use chicane_formats::details::Owner;
use egui::{Key, Ui};
use lucide_icons::Icon;

use self::dressing::Dressing;

/// The command that asks for a style, and then dresses the open level.
pub const DRESS: &str = "level.dress";

#[derive(Default)]
pub struct Trackside {
    /// What the tool lays down.
    preset: tool::Preset,
    dressing: Dressing,
}

impl Subject for Trackside {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(DRESS, "Dress the circuit…", Icon::WandSparkles, |trackside: &mut Self, _| {
            trackside.dressing.ask()
        })
        .menu(Menu::Level, 2)
        .enabled(|trackside, cx| has_road(cx) && !trackside.dressing.is_busy()),
        Action::new("level.undress", "Remove the dressing", Icon::Eraser, |_: &mut Self, cx| dressing::remove(cx))
            .menu(Menu::Level, 2)
            .enabled(|_, cx| has_road(cx)),
    ];

    const TOOLS: &'static [ToolKind<Self>] = &[ToolKind {
        id: "tool.trackside",
        label: "Add kerbs, run-off and barriers",
        icon: Icon::Fence,
        group: ToolGroup::Road,
        keys: &[plain(Key::Y)],
        available: has_road,
        make: || Box::<tool::TracksideTool>::default(),
        settings: Some(tool::settings),
    }];

    fn update(&mut self, cx: &mut Context) {
        self.dressing.update(cx);
    }

    fn level_opened(&mut self, _: &mut Context) {
        self.dressing.forget();
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.dressing.is_busy()
    }

    fn dialogs(&mut self, cx: &mut Context) {
        self.dressing.show_dialog(cx);
    }

    fn status(&mut self, ui: &mut Ui, _: &mut Context) {
        if self.dressing.is_busy() {
            ui.weak("Dressing the circuit…");
        }
    }

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        handles::add(&cx.document, handles);
    }

    fn inspect_kind(&mut self, ui: &mut Ui, cx: &mut Context) {
        rows::of_walls(ui, &mut cx.document);
    }

    fn inspect_selection(&mut self, ui: &mut Ui, cx: &mut Context) {
        rows::of_selection(ui, &mut cx.document);
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        if let Some(road) = cx.level().road().map(|plan| plan.id).filter(|_| has_road(cx)) {
            rows::sections(ui, &mut cx.document, &[Owner::Road(road)]);
        }
    }
}

fn has_road(cx: &Context) -> bool {
    cx.mode().has_road() && !cx.world().road.is_empty()
}
