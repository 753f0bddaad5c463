//! An editor with no graphics device, and a hand that drags in it.

use std::path::Path;
use std::time::{Duration, Instant};

use chicane::Editor;
use cpu_time::ThreadTime;
use eframe::App;
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

pub const FRAME: Duration = Duration::from_micros(16_667);

pub struct Window {
    pub editor: Editor,
    started: Instant,
}

impl Window {
    /// It keeps its settings in `folder`.
    pub fn new(folder: &Path) -> Self {
        let mut window =
            Self { editor: Editor::new(egui::Context::default(), None, folder.into()), started: Instant::now() };
        window.frame(Vec::new());
        window
    }

    pub fn open(&mut self, path: &Path) {
        self.editor.act(|cx| cx.open_file(path));
        self.editor.wait_for_disk();
        self.frame(Vec::new());
    }

    /// Runs a frame, and returns the CPU time that it took on this thread.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input =
            RawInput { events, screen_rect, time: Some(self.started.elapsed().as_secs_f64()), ..RawInput::default() };
        let (ctx, clock) = (self.editor.cx.egui.clone(), ThreadTime::now());
        let mut output = ctx.run_ui(input, |ui| {
            let mut frame = eframe::Frame::_new_kittest();
            self.editor.logic(&ctx, &mut frame);
            self.editor.ui(ui, &mut frame);
        });
        std::hint::black_box(ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.drop_without_applying_deltas();
        clock.elapsed()
    }

    pub fn save(&mut self) {
        self.editor.act(|cx| cx.save(|_| {}));
        self.editor.wait_for_disk();
    }

    pub fn settle(&mut self) {
        while self.editor.is_busy() {
            self.frame(Vec::new());
            std::thread::sleep(FRAME);
        }
    }

    /// Presses a road point, pulls it round a small circle at a step in each `period`, and lets go.
    /// Returns the frames' times, shortest first.
    pub fn drag(&mut self, point: usize, frames: usize, period: Duration) -> Vec<Duration> {
        let before = self.editor.cx.level().roads[0].points()[point];
        let start = self.editor.cx.map_view.screen_of((before.x_m, before.z_m).into());
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(start)]);
        self.frame(vec![button(start, true)]);
        let pulled = |frame: usize| start + egui::Vec2::angled(frame as f32 * 0.2) * 6.0;
        let times = (1..=frames).map(|frame| {
            let time = self.frame(vec![Event::PointerMoved(pulled(frame))]);
            std::thread::sleep(period.saturating_sub(time));
            time
        });
        let mut times: Vec<Duration> = times.collect();
        times.sort();
        self.frame(vec![button(pulled(frames), false)]);
        assert_ne!(self.editor.cx.level().roads[0].points()[point], before, "the drag missed its point");
        times
    }

    pub fn look_at(&mut self, point: usize) {
        let point = self.editor.cx.level().roads[0].points()[point];
        let middle = glam::DVec2::new(point.x_m, point.z_m);
        self.editor.cx.frame([middle - 400.0, middle + 400.0]);
        self.frame(Vec::new());
    }
}
