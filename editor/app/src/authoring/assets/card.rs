//! A row of the Assets pane.

use chicane_assets::AssetIndex;
use chicane_core::Context;
use chicane_core::ui::{theme, widgets};
use egui::{Label, Painter, Rect, RichText, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

const HEIGHT: f32 = 40.0;
const MARGIN: f32 = 4.0;

/// A row with a picture, two lines of text and a button.
pub(super) struct Card<'a> {
    pub name: &'a str,
    pub detail: RichText,
    pub pictures: Vec<AssetIndex>,
    pub is_chosen: bool,
    pub button_icon: Icon,
    pub button_label: String,
}

pub(super) enum Clicked {
    Card,
    Button,
}

impl Card<'_> {
    pub fn show(self, ui: &mut Ui, cx: &Context) -> Option<Clicked> {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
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

        let pictures_rect = Rect::from_min_size(rect.min, Vec2::splat(HEIGHT)).shrink(MARGIN);
        let button_centre = rect.right_center() - vec2(theme::ROW_HEIGHT / 2.0 + MARGIN, 0.0);
        let button_rect = Rect::from_center_size(button_centre, Vec2::splat(theme::ROW_HEIGHT));
        let words_corner = pictures_rect.right_top() + vec2(theme::SPACE, 1.0);
        let words_rect = Rect::from_min_max(words_corner, button_rect.left_bottom());

        self.paint_pictures(ui.painter(), cx, pictures_rect);
        let mut words_ui = ui.new_child(UiBuilder::new().max_rect(words_rect));
        words_ui.spacing_mut().item_spacing.y = 1.0;
        for line in [RichText::new(self.name), self.detail.small()] {
            words_ui.add(Label::new(line).truncate().selectable(false));
        }
        let mut button_ui = ui.new_child(UiBuilder::new().max_rect(button_rect));
        if widgets::icon_button(&mut button_ui, self.button_icon, &self.button_label).clicked() {
            return Some(Clicked::Button);
        }
        response.clicked().then_some(Clicked::Card)
    }

    /// Several pictures overlap, from left to right.
    fn paint_pictures(&self, painter: &Painter, cx: &Context, room: Rect) {
        let step = room.width() / (self.pictures.len() + 1) as f32;
        for (index, &asset) in self.pictures.iter().enumerate() {
            let corner = room.min + vec2(step * index as f32, 0.0);
            let slot = Rect::from_min_size(corner, vec2(2.0 * step, room.height()));
            cx.pictures.paint(painter, &cx.world().catalog, asset, slot);
        }
    }
}
