//! A level's layouts: the choice of one in the top bar, and the pane that edits it.

mod pane;

use chicane_core::context::{Home, Menu};
use chicane_core::subject::{Action, Pane, with};
use chicane_core::ui::{theme, widgets};
use chicane_core::{Context, Subject};
use chicane_formats::Level;
use chicane_formats::network::Layout;
use egui::{ComboBox, Key, Modifiers, RichText, Ui};
use lucide_icons::Icon;

const PANE_ID: &str = "layouts";
const ADD: &str = "layout.add";
/// The Level menu's group.
const GROUP: u8 = 3;
/// What is raced while no layout is chosen: the main road, with every side road open.
const NO_LAYOUT: &str = "All roads";
const CHOICE_WIDTH: f32 = 104.0;

/// Which layout is chosen is the document's to say.
#[derive(Default)]
pub struct Layouts {
    /// What is in the name's field while it is empty or another layout's, and so can't be stored.
    unusable_name: Option<String>,
}

impl Subject for Layouts {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(ADD, "Add a layout", Icon::Plus, |_, cx| add(cx))
            .menu(Menu::Level, GROUP)
            .enabled(|_, cx| !cx.world().road.is_empty()),
        Action::new("layout.next", "Next layout", Icon::Route, |_, cx| choose_next(cx))
            .menu(Menu::Level, GROUP)
            .keys(&[with(Modifiers::SHIFT, Key::L)])
            .enabled(|_, cx| !cx.level().layouts().is_empty()),
    ];

    const PANES: &'static [Pane<Self>] = &[Pane::new(PANE_ID, "Layouts", Icon::Route, Home::Right, pane::show)
        .closed_at_first()
        .available(|cx| cx.mode().has_road())];

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        if !cx.level().layouts().is_empty() || !cx.level().side_roads().is_empty() {
            choice(ui, cx);
            ui.add_space(theme::SPACE);
        }
    }
}

fn choice(ui: &mut Ui, cx: &mut Context) {
    let name = cx.document.layout().map_or(NO_LAYOUT, |(_, layout)| layout.name.as_str());
    let (colour, help) = match cx.document.layout_fault() {
        Some(fault) => (theme::ERROR, format!("The main road is raced, because {fault}.")),
        None => (theme::TEXT, "The layout that is raced, checked and exported".to_owned()),
    };
    let list = ComboBox::from_id_salt("layout").selected_text(RichText::new(name).color(colour));
    let room = egui::vec2(CHOICE_WIDTH, ui.available_height());
    let shown = ui.allocate_ui(room, |ui| {
        list.width(CHOICE_WIDTH).truncate().show_ui(ui, |ui| {
            ui.set_min_width(200.0);
            list_rows(ui, cx);
            ui.separator();
            cx.command(ADD).menu_item(ui, cx);
            if ui
                .button((widgets::glyph(Icon::Pencil).weak(), "Edit layouts"))
                .accessible_name("Edit layouts")
                .clicked()
            {
                cx.reveal(PANE_ID);
            }
        })
    });
    shown.inner.response.accessible_name("Layout").on_hover_text(help);
}

/// A row for the level without a layout, and one for each layout. A click switches to it.
fn list_rows(ui: &mut Ui, cx: &mut Context) {
    let level = cx.level().clone();
    let chosen = cx.document.layout().map(|(index, _)| index);
    if widgets::list_row(ui, Icon::Waypoints, NO_LAYOUT, "", chosen.is_none()).clicked() {
        choose(cx, None);
    }
    for (index, layout) in level.layouts().iter().enumerate() {
        let marks = [(layout.is_default, "Default"), (layout.reverse, "Reverse")];
        let detail =
            marks.into_iter().filter_map(|(is_on, mark)| is_on.then_some(mark)).collect::<Vec<_>>().join(" · ");
        if widgets::list_row(ui, Icon::Route, &layout.name, &detail, chosen == Some(index)).clicked() {
            choose(cx, Some(index));
        }
    }
}

fn choose(cx: &mut Context, index: Option<usize>) {
    cx.document.end_tweak();
    cx.document.choose_layout(index);
}

/// After the last comes the level without a layout.
fn choose_next(cx: &mut Context) {
    let next = cx.document.layout().map_or(0, |(index, _)| index + 1);
    choose(cx, Some(next));
}

/// Adds one that is raced as the level is just now, and switches to it.
fn add(cx: &mut Context) {
    let level = cx.level().clone();
    let mut layout = Layout::new(&unused_name(&level));
    match cx.document.layout() {
        Some((_, model)) => {
            layout.via.clone_from(&model.via);
            layout.open.clone_from(&model.open);
            layout.start = model.start;
            layout.reverse = model.reverse;
        }
        None => layout.open = level.side_roads().iter().map(|plan| plan.id).collect(),
    }
    let mut layouts = level.layouts().to_vec();
    layouts.push(layout);
    if cx.document.edit("Add a layout", |edit| edit.level.set_layouts(layouts)).is_some() {
        choose(cx, Some(level.layouts().len()));
        cx.reveal(PANE_ID);
    }
}

fn unused_name(level: &Level) -> String {
    let is_unused = |name: &String| level.layouts().iter().all(|layout| layout.name != *name);
    let numbers = level.layouts().len() + 1..;
    numbers.map(|number| format!("Layout {number}")).find(is_unused).unwrap_or_default()
}
