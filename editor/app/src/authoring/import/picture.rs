//! A picture under the map, for tracing.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use chicane_core::Context;
use chicane_core::document::{Document, Edit};
use chicane_core::ui::{pictures, rows, theme, widgets};
use chicane_core::view::{Handle, MapView, View};
use chicane_core::worker::Worker;
use chicane_formats::{CustomAsset, Level, ReferencePicture, paths};
use chicane_pipeline::catalog_for;
use chicane_world::maths::{at_height, rounded};
use egui::{Color32, Painter, Rect, StrokeKind, TextureHandle, Ui};
use glam::DVec2;
use lucide_icons::Icon;

pub(super) const KINDS: &[(&str, &str)] = &[("PNG", ".png"), ("JPEG", ".jpg"), ("JPEG", ".jpeg"), ("SVG", ".svg")];
/// A larger picture is shown at this size, or at the most that the device takes.
const LONGEST_SIDE_PX: usize = 4_096;
/// A new picture spans this share of the map's view.
const FIRST_SHARE_OF_VIEW: f64 = 0.8;

/// Where a picture is read from.
#[derive(Clone, PartialEq)]
struct Source {
    /// The level's folder, which `path` is named from.
    folder: Option<PathBuf>,
    path: String,
}

impl Source {
    fn of(document: &Document) -> Option<Self> {
        let picture = document.level().reference_picture.as_ref()?;
        Some(Self { folder: document.folder().map(PathBuf::from), path: picture.path.clone() })
    }

    /// Loads it as an asset, to get the same formats, limits and messages.
    fn load(self, egui: &egui::Context) -> Result<TextureHandle, String> {
        const ID: &str = "reference-picture";
        let asset = CustomAsset { id: ID.into(), path: self.path, ..CustomAsset::default() };
        let holder = Level { assets: vec![asset], ..Level::default() };
        let catalog = catalog_for(&holder, self.folder.as_deref());
        if let Some(failure) = catalog.failures().first() {
            return Err(format!("{}: {}", failure.path, failure.reason));
        }
        let side_px = egui.input(|input| input.max_texture_side).min(LONGEST_SIDE_PX);
        let image = catalog[catalog.resolve(ID)].picture(side_px as u32);
        Ok(pictures::texture(egui, ID, &image))
    }
}

/// The level's reference picture, as it was read from disk.
#[derive(Default)]
pub(super) struct Picture {
    /// As last asked for.
    source: Option<Source>,
    loader: Worker<Result<TextureHandle, String>>,
    loaded: Option<Result<TextureHandle, String>>,
    /// Whether it has handles. They are off while tracing, so that they don't catch clicks.
    adjusting: bool,
}

impl Picture {
    pub fn is_busy(&self) -> bool {
        self.loader.is_busy()
    }

    /// Makes a file the level's picture. It takes the place of the last, or else fills the map's view.
    pub fn choose(&mut self, cx: &mut Context, file: &Path) {
        let path = paths::relative(cx.document.folder(), file);
        let [low, high] = cx.map_view.visible();
        let view_m = (high - low).min_element();
        let fresh = ReferencePicture {
            x_m: cx.map_view.centre.x.round(),
            z_m: cx.map_view.centre.y.round(),
            width_m: (view_m * FIRST_SHARE_OF_VIEW).round().clamp(50.0, 100_000.0),
            ..Default::default()
        };
        cx.document.edit("Choose a reference picture", |edit| {
            edit.level.reference_picture.get_or_insert(fresh).path = path;
            edit.selection.clear();
        });
        // It is read again even if it is the same file.
        self.source = None;
        self.adjusting = true;
    }

    pub fn update(&mut self, cx: &mut Context) {
        let source = Source::of(&cx.document);
        if source != self.source {
            self.start_loading(&cx.egui, source);
        }
        if let Some(loaded) = self.loader.poll().map(Result::flatten) {
            if let Err(cause) = &loaded {
                cx.notices.warning(format!("The reference picture can't be shown.\n{cause}"));
            }
            self.loaded = Some(loaded);
        }
    }

    fn start_loading(&mut self, egui: &egui::Context, source: Option<Source>) {
        self.loader.cancel();
        self.loaded = None;
        self.source.clone_from(&source);
        if let Some(source) = source {
            let for_loader = egui.clone();
            self.loader.request(egui, move |(), _| source.load(&for_loader));
        }
    }

    pub fn paint(&self, level: &Level, painter: &Painter, view: &MapView) {
        let Some(picture) = &level.reference_picture else { return };
        let Some(Ok(texture)) = &self.loaded else { return };
        let centre = centre_of(picture);
        let half_m = half_size_m(picture, texture);
        let rect = Rect::from_min_max(view.screen_of(centre - half_m), view.screen_of(centre + half_m));
        painter.image(texture.id(), rect, pictures::WHOLE, Color32::WHITE.gamma_multiply(picture.opacity as f32));
        if self.adjusting {
            painter.rect_stroke(rect, 0, (1.0, theme::INFO), StrokeKind::Outside);
        }
    }

    pub fn handles(&self, level: &Level, handles: &mut Vec<Handle>) {
        if !self.adjusting {
            return;
        }
        let Some(picture) = &level.reference_picture else { return };
        let Some(Ok(texture)) = &self.loaded else { return };
        let centre = centre_of(picture);
        let half_m = half_size_m(picture, texture);
        handles.push(handle(centre, "Move the picture", |picture, target| {
            picture.x_m = rounded(target.x, 1);
            picture.z_m = rounded(target.y, 1);
        }));
        handles.push(handle(centre + half_m, "Scale the picture", move |picture, target| {
            let width_m = picture.width_m * target.distance(centre) / half_m.length();
            picture.width_m = rounded(width_m, 1).max(1.0);
        }));
    }

    pub fn inspect(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(picture) = cx.level().reference_picture.clone() else { return };
        widgets::section(ui, "Reference picture", true, |ui| {
            rows::fact(ui, "File", picture.path.rsplit('/').next().unwrap_or_default());
            if let Some(Err(cause)) = &self.loaded {
                ui.colored_label(theme::ERROR, cause);
            }
            let help = "Gives it handles that the Select tool can drag.";
            if let Some(adjusting) = rows::flag(ui, "Adjust on the map", help, &[self.adjusting]) {
                self.adjusting = adjusting;
            }
            if let Some(change) = rows::tunables(ui, &[&picture]) {
                cx.document.tweak(change.label(), |edit| {
                    if let Some(picture) = &mut edit.level.reference_picture {
                        change.apply(picture);
                    }
                });
            }
            ui.horizontal(|ui| buttons(ui, cx));
        });
    }
}

fn buttons(ui: &mut Ui, cx: &mut Context) {
    if widgets::button(ui, Icon::Image, "Replace…").clicked() {
        cx.command(super::TRACE_PICTURE).run(cx);
    }
    if widgets::button(ui, Icon::Trash2, "Remove").clicked() {
        cx.document.edit("Remove the reference picture", |edit| edit.level.reference_picture = None);
    }
}

fn centre_of(picture: &ReferencePicture) -> DVec2 {
    DVec2::new(picture.x_m, picture.z_m)
}

/// Half of the picture's size on the map.
fn half_size_m(picture: &ReferencePicture, texture: &TextureHandle) -> DVec2 {
    let shape = DVec2::new(1.0, 1.0 / f64::from(texture.aspect_ratio()));
    shape * picture.width_m / 2.0
}

/// `change` is what dragging it to a place on the map does to the picture.
fn handle(map: DVec2, label: &'static str, change: impl Fn(&mut ReferencePicture, DVec2) + 'static) -> Handle {
    let drag = move |edit: &mut Edit<'_>, target: DVec2| {
        if let Some(picture) = &mut edit.level.reference_picture {
            change(picture, target);
        }
    };
    Handle { position: at_height(map, 0.0), label, colour: theme::INFO, drag: Rc::new(drag) }
}
