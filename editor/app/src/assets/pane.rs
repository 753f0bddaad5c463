//! The pane that lists the level's own art, its prefabs and its palette's file.

use chicane_assets::AssetIndex;
use chicane_formats::{CustomAsset, Prefab, SharedPart};
use egui::{Rect, RichText, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{own_art, prefab_tool, prefabs, settings, sharing};
use crate::Editor;
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme, widgets};
use crate::viewport::ToolKind;

pub(super) const PANE: Pane = Pane {
    id: "assets",
    title: "Assets",
    icon: Icon::Images,
    home: Home::LowerLeft,
    open_at_first: true,
    available: |_| true,
    show,
};

const CARD_HEIGHT: f32 = 40.0;
/// A prefab's card shows this many of its parts.
const PICTURED_PARTS: usize = 3;

/// A row with a picture, two lines of text and a button.
struct Card<'a> {
    name: &'a str,
    detail: RichText,
    pictures: Vec<AssetIndex>,
    is_chosen: bool,
    button: (Icon, String),
}

enum Clicked {
    Card,
    Button,
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let level = editor.level().clone();
    widgets::scrolling(ui, |ui| {
        widgets::section(ui, "Your art", true, |ui| {
            level.assets.iter().for_each(|asset| art_card(ui, editor, asset));
            if level.assets.is_empty() {
                widgets::note(ui, "Drop a PNG, SVG or glTF file on the window.");
            }
            Command::named(super::ADD_ART).button(ui, editor);
        });
        widgets::section(ui, "Prefabs", true, |ui| {
            level.prefabs.iter().for_each(|prefab| prefab_card(ui, editor, prefab));
            if level.prefabs.is_empty() {
                widgets::note(ui, "Select some props, and group them to place again and again.");
            }
            Command::named(super::MAKE_PREFAB).button(ui, editor);
        });
        widgets::section(ui, "Shared files", true, |ui| shared_files(ui, editor));
    });
}

fn art_card(ui: &mut Ui, editor: &mut Editor, asset: &CustomAsset) {
    let catalog = &editor.world().catalog;
    let is_missing = catalog.failures().iter().any(|failure| failure.id == asset.id);
    let used_as = settings::USES.iter().find(|(used_as, _)| *used_as == asset.used_as).map_or("", |(_, label)| label);
    let (detail, button) = match is_missing {
        true => (RichText::new("Can't be loaded").color(theme::ERROR), (Icon::Link, format!("Relink {}", asset.id))),
        false => (RichText::new(used_as).weak(), (Icon::Trash, format!("Remove {}", asset.id))),
    };
    let card = Card { name: &asset.id, detail, pictures: vec![catalog.resolve(&asset.id)], is_chosen: false, button };
    match card.show(ui, editor) {
        Some(Clicked::Card) => settings::open(editor, &asset.id),
        Some(Clicked::Button) if is_missing => own_art::relink(editor, &asset.id),
        Some(Clicked::Button) => own_art::remove(editor, &asset.id),
        None => {}
    }
}

fn prefab_card(ui: &mut Ui, editor: &mut Editor, prefab: &Prefab) {
    let is_placing = editor.tools.kind().id == prefab_tool::TOOL.id;
    let card = Card {
        name: &prefab.name,
        detail: RichText::new(text::counted(prefab.parts.len(), "prop")).weak(),
        pictures: prefab
            .parts
            .iter()
            .take(PICTURED_PARTS)
            .map(|part| editor.world().catalog.resolve(&part.asset))
            .collect(),
        is_chosen: is_placing && prefab_tool::chosen(editor).is_some_and(|chosen| chosen.id == prefab.id),
        button: (Icon::Trash, format!("Delete {}", prefab.name)),
    };
    match card.show(ui, editor) {
        Some(Clicked::Card) => {
            editor.assets.chosen_prefab = Some(prefab.id);
            ToolKind::named(prefab_tool::TOOL.id).choose(editor);
        }
        Some(Clicked::Button) => prefabs::delete(editor, prefab),
        None => {}
    }
}

fn shared_files(ui: &mut Ui, editor: &mut Editor) {
    let level = editor.level().clone();
    for shared in &level.shared {
        let name = crate::files::file_name(shared.path.as_ref());
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Unlink, &format!("Stop sharing {name}")).clicked() {
                sharing::toggle(editor, shared.part.clone(), &name);
            }
            let colour = if level.has_part(&shared.part) { theme::TEXT } else { theme::ERROR };
            ui.add(egui::Label::new(RichText::new(&name).color(colour)).truncate()).on_hover_text(&shared.path);
        });
    }
    if level.shared.is_empty() {
        widgets::note(ui, "Several levels can use one palette, asset or prefab.");
    }
    Command::named(super::ADD_SHARED).button(ui, editor);
    if level.shared_path(&SharedPart::Palette).is_none()
        && widgets::button(ui, Icon::Share2, "Share the palette…").clicked()
    {
        let name = editor.world().palette().name.clone();
        sharing::toggle(editor, SharedPart::Palette, &name);
    }
}

impl Card<'_> {
    fn show(self, ui: &mut Ui, editor: &Editor) -> Option<Clicked> {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(egui::Role::Button, true, self.is_chosen, format!("{} in the assets", self.name))
        });
        if !ui.is_rect_visible(rect) {
            return None;
        }
        let fill = if self.is_chosen {
            theme::ACCENT_FILL
        } else if response.hovered() {
            theme::HOVER
        } else {
            theme::FIELD
        };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
        let frame = Rect::from_min_size(rect.min, Vec2::splat(CARD_HEIGHT)).shrink(4.0);
        // Several pictures overlap, from left to right.
        let step = frame.width() / (self.pictures.len() + 1) as f32;
        for (&asset, index) in self.pictures.iter().zip(0_u8..) {
            let slot =
                Rect::from_min_size(frame.min + vec2(step * f32::from(index), 0.0), vec2(2.0 * step, frame.height()));
            editor.pictures.paint(ui.painter(), &editor.world().catalog, asset, slot);
        }
        let button_side = Vec2::splat(theme::ROW_HEIGHT);
        let button =
            Rect::from_center_size(rect.right_center() - vec2(theme::ROW_HEIGHT / 2.0 + 4.0, 0.0), button_side);
        let words = Rect::from_min_max(frame.right_top() + vec2(theme::SPACE, 1.0), button.left_bottom());
        let mut lines = ui.new_child(UiBuilder::new().max_rect(words));
        lines.spacing_mut().item_spacing.y = 1.0;
        for line in [RichText::new(self.name), self.detail.small()] {
            lines.add(egui::Label::new(line).truncate().selectable(false));
        }
        let button =
            widgets::icon_button(&mut ui.new_child(UiBuilder::new().max_rect(button)), self.button.0, &self.button.1);
        button.clicked().then_some(Clicked::Button).or(response.clicked().then_some(Clicked::Card))
    }
}
