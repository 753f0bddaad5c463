//! An asset beside a car, to scale, with handles for its size, anchor and collision radius.

use chicane_assets::Asset;
use chicane_core::Context;
use chicane_core::ui::pictures::{self, WHOLE};
use chicane_core::ui::theme;
use chicane_formats::{AssetUse, CustomAsset, Tunable};
use chicane_game::arcade::PLAYER_ASSET;
use chicane_world::maths::rounded;
use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, TextureHandle, TextureId, Ui,
    Vec2, WidgetInfo, pos2, vec2,
};

pub(super) const SIZE: Vec2 = vec2(400.0, 320.0);
const PICTURE_SIDE_PX: u32 = 512;
const MARGIN: f32 = 28.0;
/// Where the ground is, from the top of the preview.
const HORIZON_SHARE: f32 = 0.76;
/// The collision disc is drawn as if seen from a little above.
const DISC_FLATTENING: f32 = 0.22;
const CAR_GAP_M: f32 = 0.8;
const HANDLE_RADIUS: f32 = 5.0;

#[derive(Default)]
pub(super) struct Preview {
    /// With the key of the catalog that it is from.
    picture: Option<(u64, TextureHandle)>,
    /// It stays as it is during a drag, or the handle would run from the pointer.
    stage: Option<Stage>,
}

/// Where the asset's place on the ground shows, and at what scale.
#[derive(Clone, Copy)]
struct Stage {
    foot: Pos2,
    points_per_m: f32,
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, cx: &Context, id: &str, draft: &mut CustomAsset) {
        let catalog = &cx.world().catalog;
        let asset = &catalog[catalog.resolve(id)];
        let picture = self.picture(ui.ctx(), catalog.key(), asset);
        let (area, response) = ui.allocate_exact_size(SIZE, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Asset preview"));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, theme::RADIUS, theme::HOVER);

        let shape = vec2(1.0, (asset.height_m / asset.width_m) as f32);
        if matches!(draft.used_as, AssetUse::Backdrop | AssetUse::Matcap) {
            let size = shape * ((SIZE - Vec2::splat(MARGIN)) / shape).min_elem();
            painter.image(picture, Rect::from_center_size(area.center(), size), WHOLE, Color32::WHITE);
            return;
        }
        let car = catalog.resolve(PLAYER_ASSET);
        let body_m = body_m(asset, draft, shape);
        let car_m = car_m(&catalog[car], draft, body_m);
        let stage = self.stage(ui.ctx(), area, body_m.union(car_m).union(disc_m(draft)));

        let body = stage.rect(body_m);
        painter.rect_filled(area.with_min_y(stage.foot.y), theme::RADIUS, theme::FIELD);
        cx.pictures.paint(&painter, catalog, car, stage.rect(car_m));
        painter.image(picture, body, WHOLE, Color32::WHITE);
        stage.paint_guides(&painter, draft, body, shape.y);
        stage.handles(ui, &painter, draft, body);
        if response.clicked()
            && asset.has_sprite()
            && let Some(click) = response.interact_pointer_pos()
            && body.contains(click)
        {
            let anchor = (click - body.min) / body.size();
            draft.anchor_x = rounded(anchor.x.into(), 2);
            draft.anchor_y = rounded(anchor.y.into(), 2);
        }
    }

    fn picture(&mut self, egui: &egui::Context, catalog_key: u64, asset: &Asset) -> TextureId {
        self.picture.take_if(|(key, _)| *key != catalog_key);
        let (_, texture) = self.picture.get_or_insert_with(|| {
            let image = asset.picture(PICTURE_SIDE_PX);
            (catalog_key, pictures::texture(egui, "asset preview", &image))
        });
        texture.id()
    }

    fn stage(&mut self, egui: &egui::Context, area: Rect, all_m: Rect) -> Stage {
        if egui.dragged_id().is_none() {
            self.stage = None;
        }
        *self.stage.get_or_insert_with(|| Stage::fitting(area, all_m))
    }
}

/// The asset's picture, round its place on the ground. `shape` is its size for a width of 1.
fn body_m(asset: &Asset, draft: &CustomAsset, shape: Vec2) -> Rect {
    let width_m = draft.width_m as f32;
    let corner = -anchor_of(asset, draft) * shape * width_m;
    Rect::from_min_size(corner.to_pos2(), shape * width_m)
}

/// The car stands to the left, clear of both the picture and the collision disc.
fn car_m(car: &Asset, draft: &CustomAsset, body_m: Rect) -> Rect {
    let right_m = body_m.left().min(-draft.radius_m as f32) - CAR_GAP_M;
    Align2::RIGHT_BOTTOM.anchor_size(pos2(right_m, 0.0), vec2(car.width_m as f32, car.height_m as f32))
}

fn anchor_of(asset: &Asset, draft: &CustomAsset) -> Vec2 {
    if asset.has_sprite() { vec2(draft.anchor_x as f32, draft.anchor_y as f32) } else { asset.anchor.into() }
}

fn disc_m(draft: &CustomAsset) -> Rect {
    Rect::from_center_size(Pos2::ZERO, vec2(2.0, 2.0 * DISC_FLATTENING) * draft.radius_m as f32)
}

impl Stage {
    /// `all_m` is measured from the asset's place on the ground, with y downwards.
    fn fitting(area: Rect, all_m: Rect) -> Self {
        let room = area.shrink(MARGIN);
        let ground_y = area.top() + HORIZON_SHARE * area.height();
        let scales = [
            room.width() / all_m.width(),
            (ground_y - room.top()) / -all_m.top(),
            (room.bottom() - ground_y) / all_m.bottom(),
        ];
        let points_per_m = scales.into_iter().filter(|scale| *scale > 0.0).fold(f32::MAX, f32::min);
        Self { foot: pos2(area.center().x - all_m.center().x * points_per_m, ground_y), points_per_m }
    }

    fn rect(self, rect_m: Rect) -> Rect {
        (rect_m * self.points_per_m).translate(self.foot.to_vec2())
    }

    fn paint_guides(self, painter: &Painter, draft: &CustomAsset, body: Rect, height_per_width: f32) {
        let disc = self.rect(disc_m(draft));
        painter.rect_stroke(body, 0, Stroke::new(1.0, theme::SUBDUED.gamma_multiply(0.6)), StrokeKind::Outside);
        painter.add(Shape::ellipse_filled(self.foot, disc.size() / 2.0, theme::INFO.gamma_multiply(0.25)));
        painter.add(Shape::ellipse_stroke(self.foot, disc.size() / 2.0, Stroke::new(1.5, theme::INFO)));
        for arm in [Vec2::X, Vec2::Y].map(|way| way * HANDLE_RADIUS) {
            painter.line_segment([self.foot - arm, self.foot + arm], Stroke::new(1.5, theme::STRONG));
        }
        let font = theme::regular(theme::SMALL_SIZE);
        let size = format!("{} × {:.1} m", draft.width_m, draft.width_m as f32 * height_per_width);
        painter.text(body.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, size, font.clone(), theme::TEXT);
        let solid =
            if draft.radius_m > 0.0 { format!("Solid within {} m", draft.radius_m) } else { "Not solid".to_owned() };
        painter.text(disc.center_bottom() + vec2(0.0, 8.0), Align2::CENTER_TOP, solid, font, theme::INFO);
    }

    fn handles(self, ui: &Ui, painter: &Painter, draft: &mut CustomAsset, body: Rect) {
        let handle = |name: &str, at: Pos2, colour: Color32, cursor: CursorIcon| {
            let grip = Rect::from_center_size(at, Vec2::splat(4.0 * HANDLE_RADIUS));
            let response = ui.interact(grip, ui.make_persistent_id(name), Sense::drag()).on_hover_cursor(cursor);
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
            painter.circle(at, HANDLE_RADIUS + f32::from(response.hovered()), colour, Stroke::new(1.5, theme::HALO));
            if response.dragged() { response.interact_pointer_pos() } else { None }
        };
        if let Some(pointer) = handle("Size handle", body.right_top(), theme::ACCENT, CursorIcon::ResizeNeSw) {
            let corner = body.right_top() - self.foot;
            let growth = (pointer - self.foot).dot(corner) / corner.length_sq().max(1.0);
            draft.width_m = rounded(draft.width_m * f64::from(growth), 1);
        }
        let rim = self.rect(disc_m(draft)).right_center();
        if let Some(pointer) = handle("Collision handle", rim, theme::INFO, CursorIcon::ResizeHorizontal) {
            let radius_m = (pointer.x - self.foot.x) / self.points_per_m;
            draft.radius_m = rounded(radius_m.into(), 1);
        }
        draft.clamp_to_ranges();
    }
}
