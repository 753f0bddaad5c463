//! What happened in a run, and the notes that were pinned to it.

use chicane_core::ui::{text, theme};
use chicane_game::{Contact, EventKind};
use chicane_player::Session;
use egui::{Align2, Color32, Painter, Pos2, Stroke};
use lucide_icons::Icon;

use crate::testing::note_places;

pub(super) const RADIUS: f32 = 8.0;

/// Something to see on the timeline.
pub(super) struct Flag {
    pub tick: u64,
    pub label: String,
    icon: Icon,
    colour: Color32,
}

/// The most important last, so that they are painted on top.
pub(super) fn of_run(session: &Session) -> Vec<Flag> {
    let mut flags = Vec::new();
    if let Some(recording) = session.recording() {
        for mark in recording.marks() {
            flags.extend(Flag::of_event(mark.tick, mark.event.kind));
        }
    }
    for note in &session.notes {
        let (icon, colour) = note_places::look_of(note.status);
        flags.push(Flag { tick: note.tick, label: note.text.clone(), icon, colour });
    }
    flags
}

impl Flag {
    fn of_event(tick: u64, kind: EventKind) -> Option<Self> {
        let (icon, colour, label) = match kind {
            EventKind::Lap(lap) => (Icon::Flag, theme::GOOD, format!("Lap in {}", text::lap_time(lap.time_s))),
            EventKind::Checkpoint => (Icon::Milestone, theme::SUBDUED, "Checkpoint".into()),
            EventKind::Hit(contact) => (Icon::Zap, theme::ERROR, format!("Hit {}", name_of(contact))),
            EventKind::OffRoad => (Icon::Sprout, theme::WARNING, "Left the road".into()),
            EventKind::Reset => (Icon::RotateCcw, theme::WARNING, "Put back on the road".into()),
            EventKind::Score(points) => (Icon::Star, theme::GOOD, format!("Scored {points}")),
            EventKind::GameOver => (Icon::X, theme::ERROR, "Game over".into()),
            _ => return None,
        };
        Some(Self { tick, label, icon, colour })
    }

    pub fn paint(&self, painter: &Painter, centre: Pos2) {
        painter.circle(centre, RADIUS, theme::PANEL, Stroke::new(1.0, self.colour));
        painter.text(centre, Align2::CENTER_CENTER, self.icon.unicode(), theme::regular(10.0), self.colour);
    }
}

fn name_of(contact: Contact) -> &'static str {
    match contact {
        Contact::Wall => "a wall",
        Contact::Car => "a car",
        Contact::Prop => "a prop",
        Contact::Block => "a block",
    }
}
