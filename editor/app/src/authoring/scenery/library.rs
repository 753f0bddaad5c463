//! The props that can be placed, as pictures.

use chicane_assets::{Asset, AssetIndex, Catalog, Role};
use chicane_core::Context;
use chicane_core::context::ToolGroup;
use chicane_core::ui::{text, theme, widgets};
use chicane_formats::Level;
use chicane_world::maths::rounded;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, DragAndDrop, Id, LayerId, Order, Painter, Rect, Response, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::Scenery;

const LEAST_TILE: f32 = 54.0;
const GAP: f32 = 4.0;
/// Room for two lines.
const CAPTION_HEIGHT: f32 = 22.0;
const DRAGGED_SIDE: f32 = 44.0;

/// An asset that is being dragged out of the library.
pub(super) struct DraggedAsset {
    pub id: String,
}

/// The props under one heading.
struct Group<'a> {
    name: &'a str,
    assets: Vec<AssetIndex>,
}

pub(super) fn show(scenery: &mut Scenery, ui: &mut Ui, cx: &mut Context) {
    let catalog = cx.world().catalog.clone();
    widgets::padded(ui, |ui| {
        widgets::search(ui, "Search props", &mut scenery.query);
        let groups = matching_groups(&catalog, cx.level(), &scenery.query);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| grid(ui, cx, &groups));
    });
    paint_dragged(ui, cx);
}

fn matching_groups<'a>(catalog: &'a Catalog, level: &Level, query: &str) -> Vec<Group<'a>> {
    let placeholder = catalog.resolve("");
    let mut groups: Vec<Group<'a>> = Vec::new();
    for (asset, index) in catalog.assets().iter().zip((0..).map(AssetIndex)) {
        if asset.role != Role::Prop || index == placeholder {
            continue;
        }
        if !query.is_empty() && !text::matches(query, &format!("{} {}", asset.name, asset.group)) {
            continue;
        }
        match groups.iter_mut().find(|group| group.name == asset.group) {
            Some(group) => group.assets.push(index),
            None => groups.push(Group { name: &asset.group, assets: vec![index] }),
        }
    }
    // The level's own art comes first, where it is seen as soon as it is added.
    let is_own = |index: &AssetIndex| level.assets.iter().any(|own| own.id == catalog[*index].id);
    groups.sort_by_key(|group| !group.assets.iter().any(is_own));
    groups
}

fn grid(ui: &mut Ui, cx: &mut Context, groups: &[Group<'_>]) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let room = ui.available_width() + GAP;
    let columns = (room / (LEAST_TILE + GAP)).floor().max(1.0);
    let side = (room / columns - GAP).floor();
    let size = vec2(side, side + CAPTION_HEIGHT);
    let step = size + Vec2::splat(GAP);
    let per_row = columns as usize;
    for group in groups {
        ui.label(RichText::new(group.name).small().weak());
        let rows = group.assets.len().div_ceil(per_row);
        let (id, block) = ui.allocate_space(vec2(room, rows as f32 * step.y) - Vec2::splat(GAP));
        for (place, &asset) in group.assets.iter().enumerate() {
            let cell = vec2((place % per_row) as f32, (place / per_row) as f32);
            tile(ui, cx, asset, id.with(asset.0), Rect::from_min_size(block.min + cell * step, size));
        }
    }
    if groups.is_empty() {
        widgets::note(ui, &format!("No prop has that name. {}", crate::authoring::dropping::how_to_add_art()));
    }
}

fn tile(ui: &Ui, cx: &mut Context, index: AssetIndex, id: Id, rect: Rect) {
    let catalog = cx.world().catalog.clone();
    let asset = &catalog[index];
    let is_chosen = is_placing(cx) && cx.chosen_props.contains(&asset.id);
    let response = ui.interact(rect, id, Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::Button, true, is_chosen, format!("{} in the library", asset.name))
    });
    if ui.is_rect_visible(rect) {
        let (painter, side) = (ui.painter(), rect.width());
        paint_backing(painter, &response, is_chosen);
        let picture = Rect::from_min_size(rect.min, Vec2::splat(side)).shrink(5.0);
        cx.pictures.paint(painter, &catalog, index, picture);
        paint_caption(painter, rect, &asset.name, side - 4.0);
    }
    if response.drag_started() {
        response.dnd_set_drag_payload(DraggedAsset { id: asset.id.clone() });
    }
    if response.clicked() {
        let wants_mix = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        choose(cx, &asset.id, wants_mix);
    }
    if response.hovered() {
        response.on_hover_text(tooltip(asset));
    }
}

fn is_placing(cx: &Context) -> bool {
    cx.tools.kind().group == ToolGroup::Props
}

/// Picks a prop, and takes up the tool if no prop tool is in use. A mix gains or loses it, but is never left empty.
fn choose(cx: &mut Context, id: &str, wants_mix: bool) {
    let was_placing = is_placing(cx);
    let chosen = &mut cx.chosen_props;
    if wants_mix && was_placing {
        let was_in_mix = chosen.iter().any(|other| other == id);
        chosen.retain(|other| other != id);
        if !was_in_mix || chosen.is_empty() {
            chosen.push(id.to_owned());
        }
    } else {
        *chosen = vec![id.to_owned()];
    }
    if !was_placing {
        cx.use_tool(super::PLACE_TOOL);
    }
}

fn paint_backing(painter: &Painter, tile: &Response, is_chosen: bool) {
    let fill = if is_chosen {
        theme::ACCENT_FILL
    } else if tile.hovered() {
        theme::HOVER
    } else {
        theme::FIELD
    };
    let outline = if is_chosen { Stroke::new(1.0, theme::ACCENT) } else { Stroke::NONE };
    painter.rect(tile.rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
}

fn paint_caption(painter: &Painter, tile: Rect, name: &str, width: f32) {
    let mut job = LayoutJob::simple(name.to_owned(), theme::regular(9.5), theme::TEXT, width);
    job.wrap.max_rows = 2;
    job.halign = Align::Center;
    let caption = painter.layout_job(job);
    let middle = tile.center_bottom() - vec2(0.0, CAPTION_HEIGHT / 2.0 + 3.0);
    painter.galley(middle - vec2(0.0, caption.size().y / 2.0), caption, theme::TEXT);
}

fn tooltip(asset: &Asset) -> String {
    let solid = if asset.is_decal() {
        "lies flat"
    } else if asset.radius_m > 0.0 {
        "solid"
    } else {
        "not solid"
    };
    let height_m = rounded(asset.height_m, 1);
    format!("{}\n{} × {height_m} m, {solid}\nShift+click mixes several", asset.name, asset.width_m)
}

fn paint_dragged(ui: &Ui, cx: &Context) {
    let Some(dragged) = DragAndDrop::payload::<DraggedAsset>(ui.ctx()) else { return };
    let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id()));
    let catalog = &cx.world().catalog;
    let rect = Align2::CENTER_BOTTOM.anchor_size(pointer, Vec2::splat(DRAGGED_SIDE));
    cx.pictures.paint(&painter, catalog, catalog.resolve(&dragged.id), rect);
}
