//! While a tool is dragged across a view, the window's other parts take turns at being drawn.
//!
//! None of them can be used until the button is let go, and together they cost more than the edit. Between its
//! turns a part shows a still: the shapes that it last painted.

use std::collections::BTreeMap;
use std::ops::Range;

use chicane_core::Context;
use chicane_core::context::Home;
use egui::epaint::ClippedShape;
use egui::{Event, InputState, Shape, Ui};

/// Every part is drawn at least once in this many frames.
const ROUND: usize = 6;
/// Where frames are further apart than this, a still would be seen to lag, and would save little of the frame.
const LONGEST_FRAME_S: f32 = 1.0 / 30.0;

#[derive(Clone, Copy)]
pub(super) enum Part {
    TopBar,
    StatusBar,
    /// All of the dock but what is in its panes.
    Tabs,
    Pane(&'static str, Home),
}

impl Part {
    /// The frames of a round in which it is drawn. They share out the work evenly, and the profile moves in every other.
    fn turns(self) -> &'static [usize] {
        match self {
            Self::Pane(_, Home::Centre | Home::Preview) => &[0, 1, 2, 3, 4, 5],
            Self::Pane(_, Home::Bottom) => &[1, 3, 5],
            Self::Pane(_, Home::Right) => &[0],
            Self::TopBar => &[1],
            Self::Tabs => &[2],
            Self::StatusBar => &[3],
            Self::Pane(_, Home::LowerLeft) => &[4],
            Self::Pane(_, Home::UpperLeft) => &[5],
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::TopBar => "top bar",
            Self::StatusBar => "status bar",
            Self::Tabs => "tabs",
            Self::Pane(id, _) => id,
        }
    }
}

#[derive(Default)]
pub(super) struct Stills {
    /// This frame's place in the round. `None` in a frame that draws everything.
    turn: Option<usize>,
    is_keeping: bool,
    kept: BTreeMap<&'static str, Vec<ClippedShape>>,
    /// Which of this frame's shapes belong to a part already, and so not to one round it.
    claimed: Vec<Range<usize>>,
}

impl Stills {
    pub fn begin_frame(&mut self, ui: &Ui, cx: &Context) {
        // A widget that isn't drawn loses the keyboard and its menu, and is gone for a screen reader.
        let is_any_in_use = ui.memory(|memory| memory.focused().is_some()) || cx.egui.any_popup_open();
        let is_read_aloud = cx.egui.has_accesskit_node(ui.unique_id());
        self.is_keeping = cx.tools.is_pressed() && !is_any_in_use && !is_read_aloud;

        let is_quick_movement = |input: &InputState| input.unstable_dt <= LONGEST_FRAME_S && has_only_movement(input);
        let takes_turns = self.is_keeping && ui.input(is_quick_movement);
        self.turn = takes_turns.then(|| self.turn.map_or(0, |last| (last + 1) % ROUND));
        self.claimed.clear();
        if !self.is_keeping {
            self.kept.clear();
        }
        if takes_turns {
            // Should the pointer stop here, the next frame brings every part up to date.
            cx.egui.request_repaint();
        }
    }

    /// Whether a part shows its still in this frame.
    pub fn rests(&self, part: Part) -> bool {
        self.turn.is_some_and(|turn| !part.turns().contains(&turn)) && self.kept.contains_key(part.name())
    }

    /// Draws a part, or paints its still. `draw` may show other parts within it.
    pub fn show(&mut self, ui: &mut Ui, part: Part, draw: impl FnOnce(&mut Ui, &mut Self)) {
        if !self.is_keeping {
            return draw(ui, self);
        }
        let first = shapes_painted(ui);
        if self.rests(part) {
            paint(ui, &self.kept[part.name()]);
        } else {
            draw(ui, self);
            if part.turns().len() < ROUND {
                self.kept.insert(part.name(), self.unclaimed_shapes(ui, first));
            }
        }
        self.claimed.push(first..shapes_painted(ui));
    }

    fn unclaimed_shapes(&self, ui: &Ui, first: usize) -> Vec<ClippedShape> {
        ui.graphics_mut(|layers| {
            let shapes = layers.entry(ui.layer_id()).all_entries().enumerate().skip(first);
            let own = shapes.filter(|(index, _)| !self.claimed.iter().any(|claimed| claimed.contains(index)));
            own.map(|(_, clipped)| clipped.clone()).filter(|clipped| !matches!(clipped.shape, Shape::Noop)).collect()
        })
    }
}

fn has_only_movement(input: &InputState) -> bool {
    let is_movement = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_));
    !input.events.is_empty() && input.events.iter().all(is_movement)
}

fn shapes_painted(ui: &Ui) -> usize {
    ui.graphics_mut(|layers| layers.entry(ui.layer_id()).next_idx().0)
}

fn paint(ui: &Ui, still: &[ClippedShape]) {
    let mut shapes = still.to_vec();
    // egui forgets the layout of any text that a frame doesn't ask for, and may have moved its glyphs.
    ui.fonts_mut(|fonts| {
        for clipped in &mut shapes {
            if let Shape::Text(text) = &mut clipped.shape {
                text.galley = fonts.layout_job((*text.galley.job).clone());
            }
        }
    });
    ui.graphics_mut(|layers| {
        let list = layers.entry(ui.layer_id());
        for clipped in shapes {
            list.add(clipped.clip_rect, clipped.shape);
        }
    });
}
