//! A picture under the map, for tracing.

use std::path::PathBuf;

use chicane_formats::{CustomAsset, Level, ReferencePicture, paths};
use chicane_pipeline::catalog_for;
use chicane_world::maths::{at_height, rounded};
use egui::{Color32, Painter, Rect, TextureHandle, Ui};
use glam::DVec2;
use lucide_icons::Icon;

use crate::Editor;
use crate::files::PathRequest;
use crate::map::MapView;
use crate::ui::{pictures, rows, theme, widgets};
use crate::viewport::{Handle, View};
use crate::worker::Worker;

const KINDS: &[(&str, &str)] = &[("PNG", ".png"), ("JPEG", ".jpg"), ("JPEG", ".jpeg"), ("SVG", ".svg")];
/// A larger picture is shown at this size, or at the most that the device takes.
const LONGEST_SIDE_PX: usize = 4_096;
/// A new picture spans this share of the map's view.
const FIRST_SHARE_OF_VIEW: f64 = 0.8;

/// What dragging a handle to a place on the map does to the picture.
type PictureDrag = Box<dyn Fn(&mut ReferencePicture, DVec2)>;

#[derive(Default)]
pub(super) struct State {
    /// The level's folder and the picture's path, as last asked for.
    source: Option<(Option<PathBuf>, String)>,
    loader: Worker<Result<TextureHandle, String>>,
    loaded: Option<Result<TextureHandle, String>>,
    /// Whether it has handles. They are off while tracing, so that they don't catch clicks.
    adjusting: bool,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.loader.is_busy()
    }

    /// Half of the picture's size on the map.
    fn half_size_m(&self, picture: &ReferencePicture) -> Option<DVec2> {
        let texture = self.loaded.as_ref()?.as_ref().ok()?;
        Some(DVec2::new(1.0, 1.0 / f64::from(texture.aspect_ratio())) * picture.width_m / 2.0)
    }
}

pub(super) fn choose(editor: &mut Editor) {
    PathRequest::open("Trace a picture", KINDS).ask(editor, |editor, file| {
        let (view, path) = (editor.map.view, paths::relative(editor.document.folder(), &file));
        let [low, high] = view.visible();
        let width_m = ((high - low).min_element() * FIRST_SHARE_OF_VIEW).round().clamp(50.0, 100_000.0);
        let fresh =
            ReferencePicture { x_m: view.centre.x.round(), z_m: view.centre.y.round(), width_m, ..Default::default() };
        editor.document.edit("Choose a reference picture", |edit| {
            edit.level.reference_picture.get_or_insert(fresh).path = path;
            edit.selection.clear();
        });
        (editor.import.picture.source, editor.import.picture.adjusting) = (None, true);
    });
}

pub(super) fn update(editor: &mut Editor) {
    let (document, state) = (&editor.document, &mut editor.import.picture);
    let source = document
        .level()
        .reference_picture
        .as_ref()
        .map(|picture| (document.folder().map(PathBuf::from), picture.path.clone()));
    if source != state.source {
        state.loader.cancel();
        (state.source, state.loaded) = (source.clone(), None);
        if let Some((folder, path)) = source {
            let ctx = editor.ctx.clone();
            state.loader.request(&editor.ctx, move |(), _| load(&ctx, folder, path));
        }
    }
    if let Some(loaded) = state.loader.poll().map(Result::flatten) {
        if let Err(cause) = &loaded {
            editor.notices.warning(format!("The reference picture can't be shown.\n{cause}"));
        }
        state.loaded = Some(loaded);
    }
}

/// Loads it as an asset, to get the same formats, limits and messages.
fn load(ctx: &egui::Context, folder: Option<PathBuf>, path: String) -> Result<TextureHandle, String> {
    const ID: &str = "reference-picture";
    let holder =
        Level { assets: vec![CustomAsset { id: ID.into(), path, ..CustomAsset::default() }], ..Level::default() };
    let catalog = catalog_for(&holder, folder.as_deref());
    if let Some(failure) = catalog.failures().first() {
        return Err(format!("{}: {}", failure.path, failure.reason));
    }
    let side_px = ctx.input(|input| input.max_texture_side).min(LONGEST_SIDE_PX);
    Ok(pictures::texture(ctx, ID, &catalog[catalog.resolve(ID)].picture(side_px as u32)))
}

pub(super) fn paint(editor: &mut Editor, painter: &Painter, view: &MapView) {
    let state = &editor.import.picture;
    let (Some(picture), Some(Ok(texture))) = (&editor.level().reference_picture, &state.loaded) else { return };
    let (centre, half_m) = (DVec2::new(picture.x_m, picture.z_m), state.half_size_m(picture).unwrap_or_default());
    let rect = Rect::from_min_max(view.screen_of(centre - half_m), view.screen_of(centre + half_m));
    painter.image(texture.id(), rect, pictures::WHOLE, Color32::WHITE.gamma_multiply(picture.opacity as f32));
    if state.adjusting {
        painter.rect_stroke(rect, 0, (1.0, theme::INFO), egui::StrokeKind::Outside);
    }
}

pub(super) fn handles(editor: &Editor, handles: &mut Vec<Handle>) {
    let state = &editor.import.picture;
    let Some(picture) = editor.level().reference_picture.as_ref().filter(|_| state.adjusting) else { return };
    let (centre, Some(half_m)) = (DVec2::new(picture.x_m, picture.z_m), state.half_size_m(picture)) else { return };
    let mut add = |map: DVec2, label: &'static str, drag: PictureDrag| {
        let drag = Box::new(move |edit: &mut crate::document::Edit<'_>, to| {
            edit.level.reference_picture.iter_mut().for_each(|picture| drag(picture, to))
        });
        handles.push(Handle { position: at_height(map, 0.0), label, colour: theme::INFO, drag });
    };
    add(
        centre,
        "Move the picture",
        Box::new(|picture, to| (picture.x_m, picture.z_m) = (rounded(to.x, 1), rounded(to.y, 1))),
    );
    add(
        centre + half_m,
        "Scale the picture",
        Box::new(move |picture, to| {
            picture.width_m = rounded(picture.width_m * to.distance(centre) / half_m.length(), 1).max(1.0)
        }),
    );
}

pub(super) fn inspect(ui: &mut Ui, editor: &mut Editor) {
    let Some(picture) = editor.level().reference_picture.clone() else { return };
    widgets::section(ui, "Reference picture", true, |ui| {
        let state = &mut editor.import.picture;
        rows::fact(ui, "File", picture.path.rsplit('/').next().unwrap_or_default());
        if let Some(Err(cause)) = &state.loaded {
            ui.colored_label(theme::ERROR, cause);
        }
        let help = "Gives it handles that the Select tool can drag.";
        state.adjusting = rows::flag(ui, "Adjust on the map", help, &[state.adjusting]).unwrap_or(state.adjusting);
        if let Some(change) = rows::tunables(ui, &[&picture]) {
            editor.document.tweak(change.label(), |edit| {
                edit.level.reference_picture.iter_mut().for_each(|picture| change.apply(picture))
            });
        }
        ui.horizontal(|ui| {
            if widgets::button(ui, Icon::Image, "Replace…").clicked() {
                choose(editor);
            }
            if widgets::button(ui, Icon::Trash2, "Remove").clicked() {
                editor.document.edit("Remove the reference picture", |edit| edit.level.reference_picture = None);
            }
        });
    });
}
