//! The 3D pane: the level as the game draws it, with the map's tools and with gizmos.

mod compass;
mod gizmo;
mod orbit;
mod picture;
mod relief;
mod transform;
mod view;

use chicane_render::Quality;
use egui::{Key, Rect, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use self::gizmo::Mode;
pub use self::orbit::Orbit;
pub use self::view::SpaceView;
use crate::Editor;
use crate::feature::Feature;
use crate::shell::command::{Action, Command, Menu, plain};
use crate::shell::dock::{self, Home, Pane};
use crate::terrain::Ground;
use crate::ui::{rows, theme};
use crate::viewport::{self, SELECT_TOOL, ToolKind};

const PANE: &str = "view3d";

/// An action that picks a gizmo. It is a macro because an action's function can't capture anything.
macro_rules! gizmo {
    ($id:literal, $label:literal, $mode:ident, $icon:ident, $key:ident) => {
        Action::new($id, $label, Icon::$icon, |editor| use_gizmo(editor, Mode::$mode))
            .keys(&[plain(Key::$key)])
            .checked(|editor| editor.view3d.gizmo.mode == Mode::$mode)
    };
}

pub static FEATURE: Feature = Feature {
    actions: &[
        gizmo!("gizmo.move", "Move gizmo", Move, Move, Num1),
        gizmo!("gizmo.rotate", "Rotate gizmo", Rotate, RotateCw, Num2),
        gizmo!("gizmo.scale", "Scale gizmo", Scale, Scaling, Num3),
        Action::new("view.snap_to_ground", "Snap to ground", Icon::ArrowDownToDot, |editor| {
            editor.preferences.view3d.snap_to_ground ^= true;
        })
        .menu(Menu::View, 2)
        .checked(|editor| editor.preferences.view3d.snap_to_ground),
        Action::new("edit.drop", "Drop to the ground", Icon::ArrowDownToDot, |editor| {
            editor.document.edit("Drop to the ground", transform::drop_to_ground);
        })
        .menu(Menu::Edit, 2)
        .keys(&[plain(Key::End)])
        .enabled(crate::select::has_selection),
    ],
    panes: &[Pane {
        id: PANE,
        title: "3D",
        icon: Icon::Box,
        home: Home::Centre,
        open_at_first: true,
        available: |_| true,
        show,
    }],
    update: |editor| {
        editor.preview.player.quality = editor.preferences.view3d.quality;
        editor.view3d.surveyor.collect();
    },
    level_opened: |editor| editor.view3d.surveyor = relief::Surveyor::default(),
    is_busy: |editor| editor.view3d.picture.is_busy(&editor.ctx) || editor.view3d.surveyor.is_busy(),
    preferences,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    pub orbit: Orbit,
    /// Where the pane was last drawn.
    rect: Option<Rect>,
    navigator: orbit::Navigator,
    gizmo: gizmo::Gizmo,
    picture: picture::Picture,
    surveyor: relief::Surveyor,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The quality of every 3D view. Without one it follows the graphics device.
    pub quality: Option<Quality>,
    /// Whether what the move gizmo drags is kept on the ground.
    pub snap_to_ground: bool,
}

/// The pane's view of the world, once it has been shown.
pub fn view(editor: &Editor) -> Option<SpaceView> {
    let (camera, relief) = (editor.view3d.orbit.camera(), editor.view3d.surveyor.relief.clone());
    Some(SpaceView::new(editor.view3d.rect?, camera, Ground::of(&editor.document), relief, editor.world()))
}

fn use_gizmo(editor: &mut Editor, mode: Mode) {
    ToolKind::named(SELECT_TOOL).choose(editor);
    editor.view3d.gizmo.mode = mode;
    dock::reveal(editor, PANE);
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "3D view"));
    editor.view3d.rect = Some(rect);
    let navigating = orbit::navigate(ui, editor, &response);
    if editor.is_driving_level() {
        editor.view3d.surveyor.follow(ui.ctx(), &editor.document.world().terrain, &editor.view3d.orbit);
    }
    let Some(view) = view(editor) else { return };

    picture::place(ui, editor, rect);
    let on_gizmo = gizmo::interact(ui, editor, &response, &view, navigating);
    viewport::interact(ui, editor, &response, &view, navigating || on_gizmo);
    gizmo::paint(&ui.painter_at(rect), editor, &view);
    // After the tools, so that it shows what they have just done.
    picture::draw(editor, view.camera);

    let corner = rect.right_top() + vec2(-theme::SPACE, theme::SPACE);
    let compass = compass::show(ui, &mut editor.view3d.orbit, corner);
    let room = Rect::from_min_size(compass.right_bottom() + vec2(-30.0, theme::SPACE), vec2(30.0, 200.0));
    viewport::floating_controls(ui, "3D controls", room, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let gizmos = ["gizmo.move", "gizmo.rotate", "gizmo.scale", "view.snap", "view.snap_to_ground"];
        let gizmos = gizmos.into_iter().filter(|_| editor.tools.kind().id == SELECT_TOOL);
        for id in ["view.frame_level"].into_iter().chain(gizmos).collect::<Vec<_>>() {
            Command::named(id).icon_button(ui, editor);
        }
    });
}

fn preferences(ui: &mut Ui, editor: &mut Editor) {
    let pinned = Quality::ALL.map(|quality| (Some(quality), quality.label()));
    let options: Vec<_> = [(None, "Automatic")].into_iter().chain(pinned).collect();
    let help = "Render scale, shadows and edge smoothing. Automatic follows the graphics device and the frame time.";
    let quality = &mut editor.preferences.view3d.quality;
    *quality = rows::choice(ui, "3D quality", help, Some(quality), &options).unwrap_or(*quality);
}
