//! What a frame paints from its caches. The usual harness acts as a screen reader, for which every part is drawn afresh.

use chicane::Editor;
use chicane_core::Request;
use chicane_core::document::Document;
use chicane_formats::{IdSource, Mode, SplinePoint};
use chicane_pipeline::templates;
use eframe::App;
use egui::epaint::ClippedShape;
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, TextureId, vec2};
use glam::DVec2;
use tempfile::TempDir;

const POINT: usize = 2;

struct Canvas {
    editor: Editor,
    painted: Vec<ClippedShape>,
    pointer: Pos2,
    frame_s: f32,
    _home: TempDir,
}

impl Canvas {
    /// With the button down on a point of the race starter's road.
    fn pressed(has_screen_reader: bool) -> Self {
        let home = tempfile::tempdir().unwrap();
        let editor = Editor::new(egui::Context::default(), None, home.path().into());
        let mut canvas = Self { editor, painted: Vec::new(), pointer: Pos2::ZERO, frame_s: 1.0 / 60.0, _home: home };
        if has_screen_reader {
            canvas.editor.cx.egui.enable_accesskit();
        }
        canvas.frame(Vec::new());
        let level = templates::level(Mode::Race, "Ring", &mut IdSource::seeded(1));
        canvas.editor.act(|cx| cx.open(Document::new(level, None)));
        canvas.frame(Vec::new());

        let place = DVec2::new(canvas.point().x_m, canvas.point().z_m);
        canvas.look_at(place);
        let pos = canvas.editor.cx.map_view.screen_of(place);
        canvas.pointer = pos;
        canvas.frame(vec![Event::PointerMoved(pos)]);
        let button = PointerButton::Primary;
        canvas.frame(vec![Event::PointerButton { pos, button, pressed: true, modifiers: Modifiers::NONE }]);
        canvas
    }

    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        let egui = self.editor.cx.egui.clone();
        let input = RawInput { events, screen_rect, predicted_dt: self.frame_s, ..RawInput::default() };
        let mut output = egui.run_ui(input, |ui| {
            self.editor.ui(ui, &mut eframe::Frame::_new_kittest());
        });
        self.painted = std::mem::take(&mut output.shapes);
        output.drop_without_applying_deltas();
    }

    fn look_at(&mut self, centre: DVec2) {
        self.editor.act(|cx| cx.request(Request::LookAt { centre, points_per_m: 2.0 }));
        self.frame(Vec::new());
    }

    fn pull(&mut self) {
        self.pointer.x += 5.0;
        self.frame(vec![Event::PointerMoved(self.pointer)]);
    }

    fn point(&self) -> SplinePoint {
        self.editor.cx.level().roads[0].points()[POINT]
    }

    fn places_of(&self, words: &str) -> Vec<Pos2> {
        let places = self.painted.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text() == words => Some(text.pos),
            _ => None,
        });
        places.collect()
    }

    /// For each step of a drag, how many frames old the inspector's X is.
    fn lags(&mut self, steps: usize) -> Vec<usize> {
        let mut figures = vec![self.point().x_m.to_string()];
        let lags = (0..steps).map(|_| {
            self.pull();
            figures.push(self.point().x_m.to_string());
            figures.iter().rev().position(|figure| !self.places_of(figure).is_empty()).expect("X is shown")
        });
        lags.collect()
    }

    /// The corners of the props' pictures on the map, sorted.
    fn prop_corners(&self) -> Vec<[u32; 2]> {
        let textures = self.editor.cx.egui.tex_manager();
        let is_prop = |id| id != TextureId::default() && textures.read().meta(id).is_some_and(|it| it.name != "land");
        let mut corners = Vec::new();
        for clipped in self.painted.iter().filter(|clipped| clipped.clip_rect.contains(self.pointer)) {
            if let Shape::Mesh(mesh) = &clipped.shape
                && is_prop(mesh.texture_id)
            {
                corners.extend(mesh.vertices.iter().map(|vertex| [vertex.pos.x, vertex.pos.y].map(f32::to_bits)));
            }
        }
        corners.sort_unstable();
        corners
    }
}

#[test]
fn the_inspector_is_at_most_five_frames_behind_a_drag_and_catches_up_when_the_pointer_stops() {
    let mut canvas = Canvas::pressed(false);
    assert_eq!(canvas.lags(9), [0, 1, 2, 3, 4, 5, 0, 1, 2]);
    assert!(canvas.editor.cx.egui.has_requested_repaint());
    canvas.frame(Vec::new());
    assert_eq!(canvas.places_of(&canvas.point().x_m.to_string()).len(), 1);
}

#[test]
fn nothing_lags_for_a_screen_reader_or_where_frames_are_slow() {
    assert_eq!(Canvas::pressed(true).lags(5), [0; 5]);
    assert_eq!(Canvas { frame_s: 0.1, ..Canvas::pressed(false) }.lags(5), [0; 5]);
}

#[test]
fn each_part_of_the_window_is_painted_once_and_in_its_place_in_every_frame_of_a_drag() {
    let mut canvas = Canvas::pressed(false);
    canvas.frame(Vec::new());
    let words = ["File", "Outliner", "Inspector", "Palm", "Height", "Map"];
    let at_rest = words.map(|word| canvas.places_of(word));
    assert!(at_rest.iter().all(|places| !places.is_empty()), "{at_rest:?}");
    for _ in 0..9 {
        canvas.pull();
        assert_eq!(words.map(|word| canvas.places_of(word)), at_rest);
    }
}

#[test]
fn the_props_that_the_map_keeps_are_those_that_it_would_draw_afresh() {
    let mut canvas = Canvas::pressed(false);
    let before = canvas.prop_corners();
    (0..6).for_each(|_| canvas.pull());
    // The map is painted before the tool has its turn, so this frame shows the last step.
    canvas.frame(Vec::new());
    let kept = canvas.prop_corners();
    assert!(kept.len() > 100 && kept != before);

    let centre = canvas.editor.cx.map_view.centre;
    canvas.look_at(centre + 30.0);
    canvas.look_at(centre);
    canvas.frame(Vec::new());
    assert!(canvas.prop_corners() == kept);

    canvas.frame(Vec::new());
    let level = canvas.editor.cx.level().clone();
    canvas.editor.cx.visibility.hidden.extend(level.objects.iter().map(|object| object.id));
    canvas.frame(Vec::new());
    assert!(canvas.prop_corners().is_empty());
}
