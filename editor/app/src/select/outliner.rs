//! Everything in the level as a list, to search, select, hide and lock.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_formats::{Id, Kind, Level, Object, Place};
use chicane_world::World;
use egui::{Align2, Color32, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::name_of;
use crate::Editor;
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme, widgets};
use crate::viewport::outline;

pub(super) const PANE: Pane = Pane {
    id: "outliner",
    title: "Outliner",
    icon: Icon::ListTree,
    home: Home::UpperLeft,
    open_at_first: true,
    available: |_| true,
    show,
};

const GROUPS: [&str; 7] = ["Road", "Spans", "Scatter rules", "Props", "Structures", "Markers", "Bot offsets"];

fn group_of(kind: &Kind) -> usize {
    match kind {
        Kind::Span(_) => 1,
        Kind::Scatter(_) => 2,
        Kind::Prop(_) | Kind::Prefab(_) => 3,
        Kind::Wall(_) | Kind::Ramp(_) | Kind::Platform(_) => 4,
        Kind::StartGrid(_) | Kind::Checkpoint(_) | Kind::Block | Kind::Flight(_) => 5,
        Kind::BotOffset(_) => 6,
    }
}

#[derive(Default)]
pub(super) struct Outliner {
    query: String,
    open: [bool; GROUPS.len()],
    /// Each group's members that match the query, in road order.
    members: [Vec<Id>; GROUPS.len()],
    /// What they were listed from. A drag under way doesn't count, so that it never pays for sorting.
    listed: Option<(Arc<Level>, String, Option<Id>)>,
    /// Where a Shift+click's range starts.
    last_clicked: Option<Id>,
}

#[derive(Clone, Copy)]
enum Row {
    Group(usize),
    Member(usize, Id),
}

impl Outliner {
    fn refresh(&mut self, document: &crate::document::Document) {
        let (world, level, tile) = (document.world(), document.history().level(), document.shown_tile);
        let same_things = |old: &Arc<Level>| {
            let pieces = |level: &Level| level.roads.iter().flat_map(|road| road.piece_ids()).collect::<Vec<Id>>();
            Arc::ptr_eq(old, level) || (old.objects == level.objects && pieces(old) == pieces(level))
        };
        if !self
            .listed
            .as_ref()
            .is_some_and(|(old, query, old_tile)| *query == self.query && *old_tile == tile && same_things(old))
        {
            self.members = list(world, tile, &self.query);
        }
        self.listed = Some((level.clone(), self.query.clone(), tile));
    }

    fn is_open(&self, group: usize) -> bool {
        self.open[group] || !self.query.is_empty()
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.members.iter().enumerate().filter(|(_, members)| !members.is_empty()).flat_map(|(group, members)| {
            let shown = if self.is_open(group) { &members[..] } else { &[] };
            std::iter::once(Row::Group(group)).chain(shown.iter().map(move |&id| Row::Member(group, id)))
        })
    }
}

fn list(world: &World, tile: Option<Id>, query: &str) -> [Vec<Id>; GROUPS.len()] {
    let mut members: [Vec<(f64, Id)>; GROUPS.len()] = Default::default();
    for (index, piece) in world.road.pieces().iter().enumerate() {
        if query.is_empty() || text::matches(query, &piece_name(world, index).1) {
            members[0].push((index as f64, piece.id));
        }
    }
    let is_shown = |object: &&Object| !matches!(object.place, Place::Tile { tile: other, .. } if Some(other) != tile);
    for object in world.level.objects.iter().filter(is_shown) {
        if query.is_empty() || text::matches(query, &format!("{} {}", name_of(world, object), object.kind.label())) {
            members[group_of(&object.kind)].push((distance_m(world, object).unwrap_or(f64::INFINITY), object.id));
        }
    }
    members.map(|mut members| {
        members.sort_by(|a, b| a.0.total_cmp(&b.0));
        members.into_iter().map(|member| member.1).collect()
    })
}

fn distance_m(world: &World, object: &Object) -> Option<f64> {
    world.road.distance_of(object.place.anchor()?)
}

fn piece_name(world: &World, index: usize) -> (Icon, String) {
    match world.level.road().and_then(|road| road.sections().get(index)).map(crate::road::describe_section) {
        Some((icon, shape)) => (icon, format!("{} · {shape}", index + 1)),
        None => (Icon::CircleDot, format!("Point {}", index + 1)),
    }
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let mut outliner = std::mem::take(&mut editor.select.outliner);
    widgets::padded(ui, |ui| {
        widgets::search(ui, "Search the level", &mut outliner.query);
        outliner.refresh(&editor.document);
        ui.spacing_mut().item_spacing.y = 0.0;
        let shows_settings = editor.document.selection.is_empty();
        if line(ui, 0.0, (Icon::Settings2, theme::SUBDUED), &editor.level().name, "Settings", shows_settings)
            .accessible_name("Level settings")
            .clicked()
        {
            Command::named("level.settings").run(editor);
        }
        let count = outliner.rows().count();
        if count == 0 {
            ui.add_space(theme::SPACE);
            widgets::note(
                ui,
                if outliner.query.is_empty() {
                    "Roads, props and markers are listed here as you add them."
                } else {
                    "Nothing has that name."
                },
            );
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, count, |ui, range| {
            for row in outliner.rows().skip(range.start).take(range.len()).collect::<Vec<Row>>() {
                match row {
                    Row::Group(group) => group_row(ui, editor, &mut outliner, group),
                    Row::Member(group, id) => member_row(ui, editor, &mut outliner, group, id),
                }
            }
        });
    });
    editor.select.outliner = outliner;
}

fn group_row(ui: &mut Ui, editor: &mut Editor, outliner: &mut Outliner, group: usize) {
    let chevron = if outliner.is_open(group) { Icon::ChevronDown } else { Icon::ChevronRight };
    let count = text::grouped(outliner.members[group].len() as u64);
    let row = line(ui, 0.0, (chevron, theme::SUBDUED), GROUPS[group], &count, false);
    outliner.open[group] ^= row.clicked();
    switches(ui, editor, &row, &outliner.members[group]);
}

fn member_row(ui: &mut Ui, editor: &mut Editor, outliner: &mut Outliner, group: usize, id: Id) {
    let world = editor.world();
    let (look, name, at_m) = match (world.level.objects.get(id), world.road.piece_index(id)) {
        (Some(object), _) => (outline::look(&object.kind), name_of(world, object), distance_m(world, object)),
        (None, Some(index)) => {
            let (icon, name) = piece_name(world, index);
            ((icon, theme::SUBDUED), name, Some(world.road.pieces()[index].start_m))
        }
        (None, None) => ((Icon::X, theme::SUBDUED), String::new(), None),
    };
    let row = line(
        ui,
        12.0,
        look,
        &name,
        &at_m.map(text::metres).unwrap_or_default(),
        editor.document.selection.contains(&id),
    );
    let modifiers = ui.input(|input| input.modifiers);
    let (members, selection) = (&outliner.members[group], &mut editor.document.selection);
    let index_of = |id: Id| members.iter().position(|&member| member == id);
    if row.clicked() || (row.secondary_clicked() && !selection.contains(&id)) {
        match outliner.last_clicked.filter(|_| modifiers.shift).and_then(|last| index_of(last).zip(index_of(id))) {
            Some((from, to)) => selection.extend(&members[from.min(to)..=from.max(to)]),
            None if modifiers.command || modifiers.shift => drop(selection.remove(&id) || selection.insert(id)),
            None => super::select_only(editor, id),
        }
        outliner.last_clicked = Some(id);
    }
    if row.double_clicked() {
        Command::named("view.frame").run(editor);
    }
    row.context_menu(|ui| super::context_menu(ui, editor));
    switches(ui, editor, &row, &[id]);
}

fn line(ui: &mut Ui, indent: f32, (icon, tint): (Icon, Color32), name: &str, detail: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::TreeItem, true, selected, name));
    let painter = ui.painter();
    if selected || response.contains_pointer() {
        painter.rect_filled(rect, theme::RADIUS, if selected { theme::ACCENT_FILL } else { theme::FIELD });
    }
    let start = rect.left_center() + vec2(indent + 4.0, 0.0);
    painter.text(start, Align2::LEFT_CENTER, icon.unicode(), theme::regular(theme::ICON_SIZE - 1.0), tint);
    let small = theme::regular(theme::SMALL_SIZE);
    let detail =
        painter.text(rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, detail, small, theme::SUBDUED);
    let mut job =
        egui::text::LayoutJob::simple_singleline(name.to_owned(), theme::regular(theme::TEXT_SIZE), theme::TEXT);
    job.wrap = egui::text::TextWrapping::truncate_at_width(detail.left() - start.x - 24.0);
    let galley = painter.layout_job(job);
    painter.galley(start + vec2(20.0, -galley.size().y / 2.0), galley, theme::TEXT);
    response
}

/// The lock and the eye at a row's end. They show under the pointer, and while they are on.
fn switches(ui: &mut Ui, editor: &mut Editor, row: &Response, ids: &[Id]) {
    let all_in = |set: &BTreeSet<Id>| ids.iter().all(|id| set.contains(id));
    let (locked, hidden) = (all_in(&editor.select.locked), all_in(&editor.select.hidden));
    if !(locked || hidden || ui.rect_contains_pointer(row.rect)) {
        return;
    }
    let room = Rect::from_min_max(row.rect.right_top() - vec2(2.0 * theme::ROW_HEIGHT, 0.0), row.rect.max);
    ui.painter().rect_filled(room, theme::RADIUS, theme::FIELD);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut ui = ui.new_child(UiBuilder::new().id_salt(row.id).max_rect(room).layout(layout));
    ui.spacing_mut().item_spacing.x = 0.0;
    for (set, on, icon, label) in [
        (&mut editor.select.locked, locked, if locked { Icon::Lock } else { Icon::LockOpen }, "Lock"),
        (&mut editor.select.hidden, hidden, if hidden { Icon::EyeOff } else { Icon::Eye }, "Hide"),
    ] {
        if widgets::icon_toggle(&mut ui, icon, label, on).on_hover_text(label).clicked() {
            for id in ids {
                let _ = if on { set.remove(id) } else { set.insert(*id) && editor.document.selection.remove(id) };
            }
        }
    }
}
