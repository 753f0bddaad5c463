//! The list of layouts, and the rows of the chosen one.

use chicane_core::Context;
use chicane_core::document::{Document, set_default_layout};
use chicane_core::ui::{rows, text, theme, widgets};
use chicane_formats::Id;
use chicane_formats::network::Layout;
use egui::{Label, RichText, Ui};
use lucide_icons::Icon;

use super::{ADD, Layouts, list_rows};

/// What a layout makes of a side road.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Closed,
    Open,
    OnTheLap,
}

const USES: &[(Use, &str)] = &[(Use::Closed, "Closed"), (Use::Open, "Open"), (Use::OnTheLap, "Part of the lap")];

pub(super) fn show(layouts: &mut Layouts, ui: &mut Ui, cx: &mut Context) {
    widgets::scrolling(ui, |ui| {
        list_rows(ui, cx);
        cx.command(ADD).button(ui, cx);
        ui.add_space(theme::SPACE);
        let Some((index, layout)) = cx.document.layout().map(|(index, layout)| (index, layout.clone())) else {
            let advice = "A layout is a named lap, such as Grand Prix, Club or Reverse. It has its own side roads, \
                          start, medals and results.";
            return widgets::note(ui, advice);
        };
        ui.push_id(index, |ui| {
            widgets::section(ui, "Lap", true, |ui| {
                layouts.name_row(ui, &mut cx.document, &layout);
                lap_rows(ui, cx, &layout);
            });
            if !cx.level().side_roads().is_empty() {
                widgets::section(ui, "Side roads", true, |ui| side_road_rows(ui, &mut cx.document, &layout));
            }
            if widgets::button(ui, Icon::Trash, "Delete this layout").clicked() {
                delete(&mut cx.document, index);
            }
        });
    });
}

impl Layouts {
    fn name_row(&mut self, ui: &mut Ui, document: &mut Document, layout: &Layout) {
        if !ui.ctx().text_edit_focused() {
            self.unusable_name = None;
        }
        if let Some(name) = rows::text(ui, "Layout name", "", self.unusable_name.as_ref().unwrap_or(&layout.name)) {
            let is_taken = name != layout.name && document.level().layouts().iter().any(|other| other.name == name);
            if name.trim().is_empty() || is_taken {
                self.unusable_name = Some(name);
            } else {
                self.unusable_name = None;
                document.tweak("Rename the layout", |edit| edit.change_layout(|layout| layout.name = name));
            }
        }
        if self.unusable_name.is_some() {
            widgets::note(ui, "A layout needs a name that no other has.");
        }
    }
}

fn lap_rows(ui: &mut Ui, cx: &mut Context, layout: &Layout) {
    match cx.document.layout_fault() {
        Some(fault) => {
            let words = RichText::new(format!("The main road is raced, because {fault}."));
            ui.add(Label::new(words.color(theme::ERROR)).wrap());
        }
        None => rows::fact(ui, "Length", text::metres(cx.raced().road.length_m())),
    }
    if let Some(reverse) = rows::flag(ui, "Reverse", "Against the way that the roads were drawn.", &[layout.reverse]) {
        cx.document.edit("Reverse the layout", |edit| edit.change_layout(|layout| layout.reverse = reverse));
    }
    let help = "The one that packs and the command line use, and that the level opens in.";
    if let Some(is_default) = rows::flag(ui, "Default", help, &[layout.is_default]) {
        let name = is_default.then_some(layout.name.as_str());
        cx.document.edit("Set the default layout", |edit| set_default_layout(edit.level, name));
    }
    start_rows(ui, cx, layout);
}

fn start_rows(ui: &mut Ui, cx: &mut Context, layout: &Layout) {
    let start = match layout.start.map(|anchor| cx.world().network().place_of(anchor)) {
        Some(Some(place)) => format!("{}, {}", cx.level().road_label(place.road), text::metres(place.distance_m)),
        Some(None) => "On a road that is gone".to_owned(),
        None => "The level's".to_owned(),
    };
    rows::fact(ui, "Start", start);
    let button = widgets::button(ui, Icon::Flag, "Start at the road cursor");
    if button.on_hover_text("Click on a road to put the cursor there.").clicked() {
        let road = cx.cursor_road();
        let start = road.anchor_at(road.confine(cx.cursor.distance_m));
        cx.document.edit("Move the layout's start", |edit| edit.change_layout(|layout| layout.start = start));
    }
    if layout.start.is_some() && widgets::button(ui, Icon::RotateCcw, "Use the level's start").clicked() {
        cx.document.edit("Use the level's start", |edit| edit.change_layout(|layout| layout.start = None));
    }
}

fn side_road_rows(ui: &mut Ui, document: &mut Document, layout: &Layout) {
    let world = document.world().clone();
    let help = "An open road may be chosen. One that is part of the lap closes the stretch that it bypasses.";
    for side in world.network().side_roads() {
        let current = Use::of(layout, side.id);
        let may_be_lap = side.is_raced() || current == Use::OnTheLap;
        let uses = if may_be_lap { USES } else { &USES[..2] };
        let name = world.level.road_label(side.id);
        if let Some(chosen) = ui.push_id(side.id, |ui| rows::choice(ui, &name, help, Some(&current), uses)).inner {
            document.edit("Change the layout", |edit| edit.change_layout(|layout| chosen.set(layout, side.id)));
        }
    }
}

impl Use {
    fn of(layout: &Layout, road: Id) -> Self {
        if layout.via.contains(&road) {
            Self::OnTheLap
        } else if layout.open.contains(&road) {
            Self::Open
        } else {
            Self::Closed
        }
    }

    fn set(self, layout: &mut Layout, road: Id) {
        if self == Self::of(layout, road) {
            return;
        }
        layout.via.retain(|id| *id != road);
        layout.open.retain(|id| *id != road);
        match self {
            Self::Closed => {}
            Self::Open => layout.open.push(road),
            Self::OnTheLap => layout.via.push(road),
        }
    }
}

fn delete(document: &mut Document, index: usize) {
    let mut layouts = document.level().layouts().to_vec();
    layouts.remove(index);
    document.edit("Delete the layout", |edit| edit.level.set_layouts(layouts));
}
