//! The 3D pane: the level as the game draws it, with the map's tools and with gizmos.

mod compass;
mod gizmo;
mod navigation;
mod orbit;
mod picture;
mod relief;
mod transform;
mod view;

use chicane_core::context::{Home, Menu, SELECT_TOOL};
use chicane_core::document::Document;
use chicane_core::interact::{floating_controls, interact};
use chicane_core::selecting::has_selection;
use chicane_core::subject::{Action, Others, Pane, plain};
use chicane_core::ui::{rows, theme};
use chicane_core::view::Ground;
use chicane_core::{Context, Subject};
use chicane_render::Quality;
use egui::{Key, Rect, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use self::gizmo::{Gizmo, Mode};
use self::navigation::Navigator;
pub use self::orbit::Orbit;
use self::picture::Picture;
use self::relief::Surveyor;
pub use self::view::SpaceView;

const PANE: &str = "view3d";
/// The buttons that show only while the select tool is in use.
const GIZMO_COMMANDS: [&str; 5] = ["gizmo.move", "gizmo.rotate", "gizmo.scale", "view.snap", "view.snap_to_ground"];

/// The 3D pane.
#[derive(Default)]
pub struct View3d {
    /// Its camera.
    pub orbit: Orbit,
    /// Where the pane was last drawn.
    rect: Option<Rect>,
    navigator: Navigator,
    gizmo: Gizmo,
    picture: Picture,
    surveyor: Surveyor,
}

impl Subject for View3d {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::<Self>::new("gizmo.move", "Move gizmo", Icon::Move, |pane, cx| pane.use_gizmo(cx, Mode::Move))
            .keys(&[plain(Key::Num1)])
            .checked(|pane, _| pane.gizmo.mode == Mode::Move),
        Action::<Self>::new("gizmo.rotate", "Rotate gizmo", Icon::RotateCw, |pane, cx| {
            pane.use_gizmo(cx, Mode::Rotate)
        })
        .keys(&[plain(Key::Num2)])
        .checked(|pane, _| pane.gizmo.mode == Mode::Rotate),
        Action::<Self>::new("gizmo.scale", "Scale gizmo", Icon::Scaling, |pane, cx| pane.use_gizmo(cx, Mode::Scale))
            .keys(&[plain(Key::Num3)])
            .checked(|pane, _| pane.gizmo.mode == Mode::Scale),
        Action::new("view.snap_to_ground", "Snap to ground", Icon::ArrowDownToDot, |_, cx| toggle_snap_to_ground(cx))
            .menu(Menu::View, 2)
            .checked(|_, cx| cx.preferences.view3d.snap_to_ground),
        Action::new("edit.drop", "Drop to the ground", Icon::ArrowDownToDot, |_, cx| drop_selection(cx))
            .menu(Menu::Edit, 2)
            .keys(&[plain(Key::End)])
            .enabled(|_, cx| has_selection(cx)),
    ];
    const PANES: &'static [Pane<Self>] = &[Pane::hosting(PANE, "3D", Icon::Box, Home::Centre, Self::show)];

    fn update(&mut self, cx: &mut Context) {
        cx.player.quality = cx.preferences.view3d.quality;
        self.surveyor.collect();
    }

    fn level_opened(&mut self, _: &mut Context) {
        self.surveyor = Surveyor::default();
    }

    fn is_busy(&self, cx: &Context) -> bool {
        self.picture.is_busy(&cx.egui) || self.surveyor.is_busy()
    }

    fn preferences(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut options = vec![(None, "Automatic")];
        for quality in Quality::ALL {
            options.push((Some(quality), quality.label()));
        }
        let help =
            "Render scale, shadows and edge smoothing. Automatic follows the graphics device and the frame time.";
        let quality = &mut cx.preferences.view3d.quality;
        if let Some(chosen) = rows::choice(ui, "3D quality", help, Some(quality), &options) {
            *quality = chosen;
        }
    }
}

impl View3d {
    /// The pane's view of the world, once it has been shown.
    pub fn view(&self, document: &Document) -> Option<SpaceView> {
        let rect = self.rect?;
        let relief = self.surveyor.relief.clone();
        Some(SpaceView::new(rect, self.orbit.camera(), Ground::of(document), relief, document.world()))
    }

    fn use_gizmo(&mut self, cx: &mut Context, mode: Mode) {
        cx.use_tool(SELECT_TOOL);
        self.gizmo.mode = mode;
        cx.reveal(PANE);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        let size = ui.available_size().max(vec2(1.0, 1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "3D view"));
        self.rect = Some(rect);
        let navigating = self.navigate(ui, cx, &response);
        if cx.mode().has_road() {
            self.surveyor.follow(&cx.egui, &cx.world().terrain, &self.orbit);
        }
        let Some(view) = self.view(&cx.document) else { return };

        self.picture.place(ui, cx, rect);
        let on_gizmo = self.gizmo.interact(ui, cx, &response, &view, navigating);
        interact(ui, cx, others, &response, &view, navigating || on_gizmo);
        self.gizmo.paint(&ui.painter_at(rect), cx, &view);
        // After the tools, so that it shows what they have just done.
        self.picture.draw(cx, view.camera);

        let corner = rect.right_top() + vec2(-theme::SPACE, theme::SPACE);
        let compass = compass::show(&mut self.orbit, ui, corner);
        controls(ui, cx, compass);
    }
}

/// The buttons under the compass.
fn controls(ui: &mut Ui, cx: &mut Context, compass: Rect) {
    let room = Rect::from_min_size(compass.right_bottom() + vec2(-30.0, theme::SPACE), vec2(30.0, 200.0));
    floating_controls(ui, "3D controls", room, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        cx.command("view.frame_level").icon_button(ui, cx);
        if cx.tools.kind().id == SELECT_TOOL {
            for id in GIZMO_COMMANDS {
                cx.command(id).icon_button(ui, cx);
            }
        }
    });
}

fn toggle_snap_to_ground(cx: &mut Context) {
    let preferences = &mut cx.preferences.view3d;
    preferences.snap_to_ground = !preferences.snap_to_ground;
}

fn drop_selection(cx: &mut Context) {
    cx.document.edit("Drop to the ground", transform::drop_to_ground);
}
