//! The level's offsets, as arrows on the route's nodes.

use std::sync::{Arc, Weak};

use chicane_core::Context;
use chicane_core::document::{Document, Edit};
use chicane_core::ui::{rows, text, widgets};
use chicane_formats::{BotOffset, Kind};
use chicane_game::race::Track;
use chicane_game::race::offsets::{self, Placed};
use chicane_world::maths::at_height;
use chicane_world::{Road, World};
use egui::Ui;
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

use super::{CLEAR, CLEAR_STALE, TRAIN};

/// Where an offset's arrow lies.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub node: DVec3,
    pub tip: DVec3,
}

impl Ends {
    pub fn of(track: &Track, node: usize, offset: &BotOffset) -> Self {
        let position = track.route().points()[node];
        let shift = track.route().tangent(node).rotate(DVec2::new(offset.ahead_m, offset.right_m));
        Self { node: position, tip: position + at_height(shift, 0.0) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub placed: Placed,
    pub ends: Ends,
}

impl Arrow {
    fn is_clearable_as_stale(&self) -> bool {
        self.placed.stale && !self.placed.offset.locked
    }
}

/// Every arrow, and what they were worked out from.
#[derive(Default)]
pub(super) struct Arrows {
    all: Vec<Arrow>,
    world: Weak<World>,
    track: Option<Arc<Track>>,
}

impl Arrows {
    pub fn all(&self) -> &[Arrow] {
        &self.all
    }

    /// The track whose nodes they are on.
    pub fn track(&self) -> Option<&Arc<Track>> {
        self.track.as_ref()
    }

    pub fn has_unlocked(&self) -> bool {
        self.all.iter().any(|arrow| !arrow.placed.offset.locked)
    }

    pub fn has_stale_to_clear(&self) -> bool {
        self.all.iter().any(Arrow::is_clearable_as_stale)
    }

    pub fn update(&mut self, cx: &Context) {
        let world = cx.raced();
        let track = cx.derived.venue(world).ok().and_then(|venue| venue.track);
        let is_same_world = self.world.as_ptr() == Arc::as_ptr(world);
        let is_same_track = self.track().map(Arc::as_ptr) == track.as_ref().map(Arc::as_ptr);
        if is_same_world && is_same_track {
            return;
        }
        self.all.clear();
        if let Some(track) = &track {
            for placed in offsets::placed(world, track) {
                self.all.push(Arrow { placed, ends: Ends::of(track, placed.node, &placed.offset) });
            }
        }
        self.world = Arc::downgrade(world);
        if let Some(older) = std::mem::replace(&mut self.track, track).filter(|_| !is_same_track) {
            cx.derived.retire(older);
        }
    }

    pub fn clear_stale(&self, document: &mut Document) {
        document.edit("Clear stale offsets", |edit| {
            for arrow in self.all.iter().filter(|arrow| arrow.is_clearable_as_stale()) {
                edit.level.objects.remove(arrow.placed.id);
            }
        });
    }

    /// The offset tool's rows.
    pub fn settings(&self, ui: &mut Ui, cx: &mut Context) {
        let locked = self.all.iter().filter(|arrow| arrow.placed.offset.locked).count();
        let stale = self.all.iter().filter(|arrow| arrow.placed.stale).count();
        let [all, locked, stale] = [self.all.len(), locked, stale].map(|count| text::grouped(count as u64));
        rows::fact(ui, "Offsets", format!("{all}: {locked} locked, {stale} stale"));
        ui.horizontal_wrapped(|ui| {
            for command in [TRAIN, CLEAR, CLEAR_STALE] {
                cx.command(command).button(ui, cx);
            }
        });
    }

    /// Says so if the selection has stale offsets, and offers to accept them.
    pub fn inspect(&self, ui: &mut Ui, document: &mut Document) {
        let is_selected_and_stale = |arrow: &Arrow| arrow.placed.stale && document.selection.contains(&arrow.placed.id);
        if !self.all.iter().any(is_selected_and_stale) {
            return;
        }
        widgets::section(ui, "Stale", true, |ui| {
            let note = "The road here has changed since this was set. \
                It still applies, and training replaces it unless it is locked.";
            widgets::note(ui, note);
            if widgets::button(ui, Icon::Check, "It is still right").clicked() {
                let raced = document.raced().clone();
                document.edit("Accept stale offsets", |edit| accept_selected(edit, &raced.road));
            }
        });
    }
}

pub(super) fn clear_unlocked(document: &mut Document) {
    document.edit("Clear unlocked offsets", |edit| {
        edit.level.objects.remove_where(|object| matches!(object.kind, Kind::BotOffset(offset) if !offset.locked));
    });
}

/// Marks the selected offsets as set for the road as it now is.
fn accept_selected(edit: &mut Edit<'_>, road: &Road) {
    edit.each_selected(|object| {
        if let Some(anchor) = object.place.anchor()
            && let Kind::BotOffset(offset) = &mut object.kind
        {
            offset.road_key = offsets::road_key(road, anchor);
        }
    });
}
