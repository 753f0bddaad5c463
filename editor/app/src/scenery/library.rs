//! The props that can be placed, as pictures.

use chicane_assets::{AssetIndex, Role};
use egui::text::LayoutJob;
use egui::{
    Align, Align2, DragAndDrop, LayerId, Order, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::Editor;
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme, widgets};
use crate::viewport::{ToolGroup, ToolKind};

pub(super) const PANE: Pane = Pane {
    id: "library",
    title: "Library",
    icon: Icon::Trees,
    home: Home::LowerLeft,
    open_at_first: true,
    available: |_| true,
    show,
};

const LEAST_TILE: f32 = 54.0;
const GAP: f32 = 4.0;
/// Room for two lines.
const CAPTION_HEIGHT: f32 = 22.0;

/// The id of the asset that is being dragged out of the library.
pub struct DraggedAsset(pub String);

fn show(ui: &mut Ui, editor: &mut Editor) {
    let catalog = editor.world().catalog.clone();
    widgets::padded(ui, |ui| {
        widgets::search(ui, "Search props", &mut editor.scenery.query);
        let query = &editor.scenery.query;
        let mut groups: Vec<(&str, Vec<AssetIndex>)> = Vec::new();
        for (asset, index) in catalog.assets().iter().zip((0..).map(AssetIndex)) {
            let is_placeholder = index == catalog.resolve("");
            if asset.role == Role::Prop
                && !is_placeholder
                && (query.is_empty() || text::matches(query, &format!("{} {}", asset.name, asset.group)))
            {
                match groups.iter_mut().find(|group| group.0 == asset.group) {
                    Some(group) => group.1.push(index),
                    None => groups.push((&asset.group, vec![index])),
                }
            }
        }
        // The level's own art comes first, where it is seen as soon as it is added.
        let is_own = |index: &AssetIndex| editor.level().assets.iter().any(|own| own.id == catalog[*index].id);
        groups.sort_by_key(|(_, assets)| !assets.iter().any(is_own));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            let columns = ((ui.available_width() + GAP) / (LEAST_TILE + GAP)).floor().max(1.0);
            let side = ((ui.available_width() + GAP) / columns - GAP).floor();
            for (name, assets) in &groups {
                ui.label(egui::RichText::new(*name).small().weak());
                ui.horizontal_wrapped(|ui| assets.iter().for_each(|&asset| tile(ui, editor, asset, side)));
            }
            if groups.is_empty() {
                widgets::note(ui, "No prop has that name. Drop a PNG, SVG or glTF file here to add your own.");
            }
        });
    });
    paint_dragged(ui, editor);
}

fn tile(ui: &mut Ui, editor: &mut Editor, index: AssetIndex, side: f32) {
    let catalog = editor.world().catalog.clone();
    let asset = &catalog[index];
    let in_use = editor.tools.kind().group == ToolGroup::Props;
    let is_chosen = in_use && editor.scenery.chosen.contains(&asset.id);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::Button, true, is_chosen, format!("{} in the library", asset.name))
    });
    if ui.is_rect_visible(rect) {
        let fill = if is_chosen {
            theme::ACCENT_FILL
        } else if response.hovered() {
            theme::HOVER
        } else {
            theme::FIELD
        };
        let outline = if is_chosen { Stroke::new(1.0, theme::ACCENT) } else { Stroke::NONE };
        let painter = ui.painter_at(rect);
        painter.rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
        editor.pictures.paint(&painter, &catalog, index, Rect::from_min_size(rect.min, Vec2::splat(side)).shrink(5.0));
        let mut caption = LayoutJob::simple(asset.name.clone(), theme::regular(9.5), theme::TEXT, side - 4.0);
        (caption.wrap.max_rows, caption.halign) = (2, Align::Center);
        let caption = painter.layout_job(caption);
        let middle = rect.center_bottom() - vec2(0.0, CAPTION_HEIGHT / 2.0 + 3.0);
        painter.galley(middle - vec2(0.0, caption.size().y / 2.0), caption, theme::TEXT);
    }
    if response.drag_started() {
        response.dnd_set_drag_payload(DraggedAsset(asset.id.clone()));
    }
    if response.clicked() {
        let chosen = &mut editor.scenery.chosen;
        let mixes = in_use && ui.input(|input| input.modifiers.shift || input.modifiers.command);
        chosen.retain(|id| mixes && *id != asset.id);
        if !(mixes && is_chosen) || chosen.is_empty() {
            chosen.push(asset.id.clone());
        }
        if !in_use {
            ToolKind::named(super::PLACE_TOOL).choose(editor);
        }
    }
    response.on_hover_ui(|ui| {
        let solid = if asset.radius_m > 0.0 { "solid" } else { "not solid" };
        let (name, width_m, height_m) = (&asset.name, asset.width_m, chicane_world::maths::rounded(asset.height_m, 1));
        ui.label(format!("{name}\n{width_m} × {height_m} m, {solid}\nShift+click mixes several"));
    });
}

fn paint_dragged(ui: &Ui, editor: &Editor) {
    if let (Some(dragged), Some(pointer)) =
        (DragAndDrop::payload::<DraggedAsset>(ui.ctx()), ui.ctx().pointer_latest_pos())
    {
        let (painter, catalog) =
            (ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id())), &editor.world().catalog);
        editor.pictures.paint(
            &painter,
            catalog,
            catalog.resolve(&dragged.0),
            Align2::CENTER_BOTTOM.anchor_size(pointer, Vec2::splat(44.0)),
        );
    }
}
