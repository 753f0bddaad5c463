//! Everything in the level as a list, to search, select, hide and lock.

mod line;
mod listing;

use std::collections::BTreeSet;

use chicane_core::names::name_of;
use chicane_core::selecting::{context_menu, select_only};
use chicane_core::ui::{text, theme, widgets};
use chicane_core::view::outline;
use chicane_core::{Context, roads};
use chicane_formats::Id;
use chicane_world::World;
use egui::{Modifiers, ScrollArea, Ui};
use lucide_icons::Icon;

use self::line::{Line, switches};
use self::listing::{Group, Listing, distance_m, piece_name};

const MEMBER_INDENT: f32 = 12.0;
/// A click this far into a side road's row folds it, and one farther in selects it.
const CHEVRON_WIDTH: f32 = 22.0;

#[derive(Default)]
pub(super) struct Outliner {
    query: String,
    /// Which groups the user has opened.
    open: BTreeSet<Group>,
    listing: Listing,
    /// Where a Shift+click's range starts.
    last_clicked: Option<Id>,
}

#[derive(Clone, Copy)]
enum Row {
    Group(Group),
    Member(Group, Id),
}

impl Outliner {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        widgets::padded(ui, |ui| {
            widgets::search(ui, "Search the level", &mut self.query);
            self.listing.refresh(&cx.document, &self.query);
            ui.spacing_mut().item_spacing.y = 0.0;
            level_row(ui, cx);
            let count = self.rows().count();
            if count == 0 {
                self.empty_note(ui);
            }
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, count, |ui, range| {
                let in_view: Vec<Row> = self.rows().skip(range.start).take(range.len()).collect();
                for row in in_view {
                    match row {
                        Row::Group(group) => self.group_row(ui, cx, group),
                        Row::Member(group, id) => self.member_row(ui, cx, group, id),
                    }
                }
            });
        });
    }

    /// A search opens every group.
    fn is_open(&self, group: Group) -> bool {
        self.open.contains(&group) || !self.query.is_empty()
    }

    /// Each group that has members, and after an open one those members.
    fn rows(&self) -> impl Iterator<Item = Row> {
        self.listing.groups().flat_map(|group| {
            let shown = if self.is_open(group) { self.listing.members(group) } else { &[] };
            let members = shown.iter().map(move |&id| Row::Member(group, id));
            std::iter::once(Row::Group(group)).chain(members)
        })
    }

    fn empty_note(&self, ui: &mut Ui) {
        ui.add_space(theme::SPACE);
        if self.query.is_empty() {
            widgets::note(ui, "Roads, props and markers are listed here as you add them.");
        } else {
            widgets::note(ui, "Nothing has that name.");
        }
    }

    fn group_row(&mut self, ui: &mut Ui, cx: &mut Context, group: Group) {
        let chevron = if self.is_open(group) { Icon::ChevronDown } else { Icon::ChevronRight };
        let members = self.listing.members(group);
        let count = text::grouped(members.len() as u64);
        let side_road = if let Group::SideRoad(_, road) = group { Some(road) } else { None };
        let is_selected = side_road.is_some_and(|road| cx.document.selection.contains(&road));
        let row = Line::new(chevron, group.title(cx.level()), count).show(ui, 0.0, is_selected);
        let is_on_chevron = row.interact_pointer_pos().is_some_and(|at| at.x < row.rect.left() + CHEVRON_WIDTH);
        if let Some(road) = side_road.filter(|_| !is_on_chevron) {
            if row.clicked() || row.secondary_clicked() {
                select_only(cx, road);
            }
            if row.double_clicked() {
                cx.command("view.frame").run(cx);
            }
        } else if row.clicked() {
            let was_open = self.open.remove(&group);
            if !was_open {
                self.open.insert(group);
            }
        }
        if side_road.is_some() {
            row.context_menu(|ui| context_menu(ui, cx));
        }
        switches(ui, cx, &row, members);
    }

    fn member_row(&mut self, ui: &mut Ui, cx: &mut Context, group: Group, id: Id) {
        let is_selected = cx.document.selection.contains(&id);
        let row = member_line(cx.world(), id).show(ui, MEMBER_INDENT, is_selected);
        if row.clicked() || (row.secondary_clicked() && !is_selected) {
            self.select(cx, group, id, ui.input(|input| input.modifiers));
        }
        if row.double_clicked() {
            cx.command("view.frame").run(cx);
        }
        row.context_menu(|ui| context_menu(ui, cx));
        switches(ui, cx, &row, &[id]);
    }

    /// Shift adds a range, and Ctrl adds or removes one member.
    fn select(&mut self, cx: &mut Context, group: Group, id: Id, modifiers: Modifiers) {
        if modifiers.shift
            && let Some(range) = self.range_to(group, id)
        {
            cx.document.selection.extend(range);
        } else if modifiers.command || modifiers.shift {
            let was_selected = cx.document.selection.remove(&id);
            if !was_selected {
                cx.document.selection.insert(id);
            }
        } else {
            select_only(cx, id);
        }
        self.last_clicked = Some(id);
    }

    /// The members from the one that was last clicked to this one, if both are of this group.
    fn range_to(&self, group: Group, id: Id) -> Option<&[Id]> {
        let members = self.listing.members(group);
        let index_of = |id: Id| members.iter().position(|&member| member == id);
        let from = index_of(self.last_clicked?)?;
        let to = index_of(id)?;
        Some(&members[from.min(to)..=from.max(to)])
    }
}

fn level_row(ui: &mut Ui, cx: &mut Context) {
    let shows_settings = cx.document.selection.is_empty();
    let row = Line::new(Icon::Settings2, &cx.level().name, "Settings").show(ui, 0.0, shows_settings);
    if row.accessible_name("Level settings").clicked() {
        cx.command("level.settings").run(cx);
    }
}

fn member_line(world: &World, id: Id) -> Line {
    let road = roads::of_piece(world, id);
    if let Some(object) = world.level.objects.get(id) {
        let (icon, tint) = outline::look(&object.kind);
        let place = distance_m(world, object).map(text::metres).unwrap_or_default();
        Line { icon, tint, name: name_of(world, object), detail: place }
    } else if let Some(index) = road.piece_index(id) {
        let (icon, name) = piece_name(world, road, index);
        Line::new(icon, name, text::metres(road.pieces()[index].start_m))
    } else {
        Line::new(Icon::X, "", "")
    }
}
