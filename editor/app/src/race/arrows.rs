//! The level's offsets, as arrows on the route's nodes.

use std::sync::{Arc, Weak};

use chicane_formats::{BotOffset, Kind};
use chicane_game::race::Track;
use chicane_game::race::offsets::{self, Placed};
use chicane_world::World;
use chicane_world::maths::at_height;
use egui::{Color32, Ui};
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

use super::training;
use crate::Editor;
use crate::preview::venue;
use crate::shell::command::Command;
use crate::ui::legend::Legend;
use crate::ui::{rows, text, theme, widgets};
use crate::viewport::{Overlay, paint_tag};

pub(super) const CLEAR: &str = "bots.clear-offsets";
pub(super) const CLEAR_STALE: &str = "bots.clear-stale-offsets";

const FRESH: Color32 = theme::WARNING;
const LOCKED: Color32 = theme::INFO;
const STALE: Color32 = theme::SUBDUED;
const UNKEPT: Color32 = theme::GOOD;
/// Caps and locks are marked once a metre is this long on the screen.
const DETAILED_POINTS_PER_M: f64 = 2.5;

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub placed: Placed,
    /// Its node, and its tip.
    pub ends: [DVec3; 2],
}

impl Arrow {
    pub fn is_clearable_as_stale(&self) -> bool {
        self.placed.stale && !self.placed.offset.locked
    }
}

fn ends(track: &Track, node: usize, offset: &BotOffset) -> [DVec3; 2] {
    let (position, tangent) = (track.route().points()[node], track.route().tangent(node));
    [position, position + at_height(tangent.rotate(DVec2::new(offset.ahead_m, offset.right_m)), 0.0)]
}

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
}

pub(super) fn update(editor: &mut Editor) {
    let (world, track) = (editor.world(), venue::latest(editor).ok().and_then(|venue| venue.track));
    let arrows = &editor.race.arrows;
    if arrows.world.as_ptr() == Arc::as_ptr(world) && arrows.track().map(Arc::as_ptr) == track.as_ref().map(Arc::as_ptr)
    {
        return;
    }
    let all = track.iter().flat_map(|track| {
        offsets::placed(world, track)
            .into_iter()
            .map(|placed| Arrow { placed, ends: ends(track, placed.node, &placed.offset) })
    });
    editor.race.arrows = Arrows { all: all.collect(), world: Arc::downgrade(world), track };
}

/// Paints the selected arrows, what training has learnt but isn't kept yet, and with `all` the rest.
pub(super) fn paint(editor: &Editor, overlay: &mut Overlay<'_>, all: bool) {
    let mut keys = Vec::new();
    for Arrow { placed, ends } in
        editor.race.arrows.all().iter().filter(|arrow| !editor.select.is_hidden(arrow.placed.id))
    {
        let colour = match (placed.stale, placed.offset.locked) {
            _ if editor.document.selection.contains(&placed.id) => theme::ACCENT,
            _ if !all => continue,
            (true, _) => STALE,
            (false, true) => LOCKED,
            (false, false) => FRESH,
        };
        paint_one(editor, overlay, *ends, &placed.offset, colour, placed.stale);
    }
    if all {
        keys.extend([
            (FRESH, "Offset"),
            (LOCKED, "Locked (padlock)"),
            (STALE, "Stale (hollow)"),
            (theme::TEXT, "Number: speed cap"),
        ]);
    }
    if let Some((track, learnt)) = editor.race.trainer.unkept() {
        for (&node, offset) in learnt.iter().filter(|(_, offset)| !offset.locked) {
            paint_one(editor, overlay, ends(track, node, offset), offset, UNKEPT, false);
        }
        keys.push((UNKEPT, "Learnt, not kept yet"));
    }
    if !keys.is_empty() {
        let keys = keys.into_iter().map(|(colour, name)| (colour, name.to_owned())).collect();
        overlay.legend(Legend::Keys { title: "Bot offsets".into(), keys });
    }
}

fn paint_one(
    editor: &Editor,
    overlay: &Overlay<'_>,
    [node, tip]: [DVec3; 2],
    offset: &BotOffset,
    colour: Color32,
    stale: bool,
) {
    let Some(screen) = overlay.on_screen(node) else { return };
    overlay.arrow(node, tip, (2.0, colour));
    overlay.dot(node, 3.5, colour);
    if stale {
        overlay.dot(node, 2.0, theme::PANEL);
    }
    if overlay.view.metres_per_point(node) * DETAILED_POINTS_PER_M < 1.0 {
        let lock = offset.locked.then(|| Icon::Lock.unicode().to_string());
        let cap = (offset.speed_cap_mps > 0.0)
            .then(|| format!("{:.0}", editor.preferences.preview.unit.of_mps(offset.speed_cap_mps)));
        let marks: String = lock.into_iter().chain(cap).collect();
        if !marks.is_empty() {
            // On the side away from the arrow.
            let away =
                overlay.view.project(tip).map(|tip| (screen - tip).normalized()).filter(|away| away.length() > 0.5);
            paint_tag(&overlay.painter, screen + away.unwrap_or(egui::Vec2::UP) * 16.0, &marks, colour);
        }
    }
}

pub(super) fn clear_unlocked(editor: &mut Editor) {
    editor.document.edit("Clear unlocked offsets", |edit| {
        edit.level.objects.remove_where(|object| matches!(object.kind, Kind::BotOffset(offset) if !offset.locked));
    });
}

pub(super) fn clear_stale(editor: &mut Editor) {
    let stale = editor.race.arrows.all.iter().filter(|arrow| arrow.is_clearable_as_stale());
    editor
        .document
        .edit("Clear stale offsets", |edit| stale.for_each(|arrow| drop(edit.level.objects.remove(arrow.placed.id))));
}

/// The offset tool's rows.
pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    let all = editor.race.arrows.all();
    let count =
        |wanted: fn(&Placed) -> bool| text::grouped(all.iter().filter(|arrow| wanted(&arrow.placed)).count() as u64);
    let (locked, stale) = (count(|placed| placed.offset.locked), count(|placed| placed.stale));
    rows::fact(ui, "Offsets", format!("{}: {locked} locked, {stale} stale", count(|_| true)));
    ui.horizontal_wrapped(|ui| {
        for command in [training::TRAIN, CLEAR, CLEAR_STALE] {
            Command::named(command).button(ui, editor);
        }
    });
}

/// Says so if the selection has stale offsets, and offers to accept them.
pub(super) fn inspect(ui: &mut Ui, editor: &mut Editor) {
    let is_stale = |arrow: &Arrow| arrow.placed.stale && editor.document.selection.contains(&arrow.placed.id);
    if !editor.race.arrows.all().iter().any(is_stale) {
        return;
    }
    widgets::section(ui, "Stale", true, |ui| {
        widgets::note(
            ui,
            "The road here has changed since this was set. It still applies, and training replaces it unless it is locked.",
        );
        if widgets::button(ui, Icon::Check, "It is still right").clicked() {
            editor.document.edit("Accept stale offsets", |edit| {
                let road = edit.before.road.clone();
                edit.each_selected(|object| {
                    if let (Some(anchor), Kind::BotOffset(offset)) = (object.place.anchor(), &mut object.kind) {
                        offset.road_key = offsets::road_key(&road, anchor);
                    }
                });
            });
        }
    });
}
