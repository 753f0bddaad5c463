//! The panes, and where they are docked.

use egui::{Color32, Response, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{Container, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse};
use lucide_icons::Icon;

use crate::Editor;
use crate::feature::FEATURES;
use crate::ui::theme;

/// The group of tabs that a pane starts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    UpperLeft,
    LowerLeft,
    Centre,
    Preview,
    Bottom,
    Right,
}

pub struct Pane {
    /// What a stored layout calls it, so it must never change.
    pub id: &'static str,
    pub title: &'static str,
    pub icon: Icon,
    pub home: Home,
    /// Whether the first layout has it. Any other is opened by a command, and can be closed.
    pub open_at_first: bool,
    /// Its tab is hidden while this is false.
    pub available: fn(&Editor) -> bool,
    pub show: fn(&mut Ui, &mut Editor),
}

impl Pane {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        FEATURES.iter().flat_map(|feature| feature.panes)
    }

    fn named(id: &str) -> Option<&'static Self> {
        Self::all().find(|pane| pane.id == id)
    }
}

pub(super) struct Dock {
    tree: Tree<String>,
    layout_changed: bool,
    to_reveal: Vec<&'static Pane>,
    maximised: Option<&'static Pane>,
    hovered: Option<&'static Pane>,
}

impl Dock {
    pub fn from_text(layout: &str) -> Self {
        let stored = ron::from_str::<Tree<String>>(layout).ok().filter(|tree| !tree.is_empty());
        let mut tree = stored.unwrap_or_else(first_layout);
        for pane in Pane::all().filter(|pane| pane.open_at_first) {
            find_or_add(&mut tree, pane);
        }
        put_extra_panes_behind(&mut tree);
        Self { tree, layout_changed: false, to_reveal: Vec::new(), maximised: None, hovered: None }
    }

    pub fn take_changed_layout(&mut self) -> Option<String> {
        std::mem::take(&mut self.layout_changed).then(|| ron::to_string(&self.tree).ok()).flatten()
    }
}

/// Brings the pane with this id to the front, and opens it if it is closed.
pub fn reveal(editor: &mut Editor, id: &str) {
    editor.shell.dock.to_reveal.extend(Pane::named(id));
    editor.ctx.request_repaint();
}

pub(super) fn reset(editor: &mut Editor) {
    editor.shell.dock = Dock { layout_changed: true, ..Dock::from_text("") };
}

pub(super) fn toggle_maximised(editor: &mut Editor) {
    let dock = &mut editor.shell.dock;
    dock.maximised = dock.hovered.filter(|_| dock.maximised.is_none());
}

fn first_layout() -> Tree<String> {
    let mut tiles = Tiles::default();
    let homes = [Home::UpperLeft, Home::LowerLeft, Home::Centre, Home::Preview, Home::Bottom, Home::Right];
    let [upper_left, lower_left, centre, preview, bottom, right] = homes.map(|home| {
        let mut panes: Vec<&Pane> = Pane::all().filter(|pane| pane.home == home && pane.open_at_first).collect();
        panes.sort_by_key(|pane| pane.id == super::history_pane::PANE.id);
        let panes = panes.iter().map(|pane| tiles.insert_pane(pane.id.to_owned())).collect();
        tiles.insert_tab_tile(panes)
    });
    let mut split = |direction: LinearDir, parts: &[(TileId, f32)]| {
        let mut linear = egui_tiles::Linear::new(direction, parts.iter().map(|part| part.0).collect());
        parts.iter().for_each(|&(tile, share)| linear.shares.set_share(tile, share));
        tiles.insert_container(linear)
    };
    let left = split(LinearDir::Vertical, &[(upper_left, 0.9), (lower_left, 1.1)]);
    let views = split(LinearDir::Horizontal, &[(centre, 1.04), (preview, 0.96)]);
    let middle = split(LinearDir::Vertical, &[(views, 1.34), (bottom, 0.66)]);
    let root = split(LinearDir::Horizontal, &[(left, 0.48), (middle, 1.96), (right, 0.56)]);
    Tree::new(egui::Id::unique("dock"), root, tiles)
}

/// A pane that a command opened, such as the pack's, has nothing to show at the next start and must hide no other.
fn put_extra_panes_behind(tree: &mut Tree<String>) {
    let is_usual = |tile: &TileId| pane_at(&tree.tiles, *tile).is_some_and(|pane| pane.open_at_first);
    let fronts = tree.tiles.tiles().filter_map(|tile| match tile {
        Tile::Container(Container::Tabs(tabs)) if !tabs.active.as_ref().is_some_and(is_usual) => {
            tabs.children.iter().copied().find(is_usual)
        }
        _ => None,
    });
    let fronts: Vec<TileId> = fronts.collect();
    tree.make_active(|tile, _| fronts.contains(&tile));
}

/// A pane that isn't in the tree joins another that has the same home.
fn find_or_add(tree: &mut Tree<String>, pane: &Pane) -> TileId {
    tree.tiles.find_pane(&pane.id.to_owned()).unwrap_or_else(|| {
        let mut neighbours = Pane::all().filter(|other| other.home == pane.home);
        let parent = neighbours.find_map(|other| tree.tiles.parent_of(tree.tiles.find_pane(&other.id.to_owned())?));
        let tile = tree.tiles.insert_pane(pane.id.to_owned());
        if let Some(Tile::Container(parent)) = parent.or(tree.root()).and_then(|parent| tree.tiles.get_mut(parent)) {
            parent.add_child(tile);
        }
        tile
    })
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let dock = &mut editor.shell.dock;
    for pane in std::mem::take(&mut dock.to_reveal) {
        let tile = find_or_add(&mut dock.tree, pane);
        dock.tree.make_active(|other, _| other == tile);
        dock.maximised = dock.maximised.filter(|maximised| maximised.id == pane.id);
    }
    // The panes borrow the whole editor, so the tree is lifted out of it while they are shown.
    if let Some(pane) = dock.maximised {
        Tree::new_tabs(egui::Id::unique("maximised"), vec![pane.id.to_owned()]).ui(&mut Behaviour { editor }, ui);
        return;
    }
    let mut tree = std::mem::replace(&mut dock.tree, Tree::empty(egui::Id::unique("dock")));
    for pane in Pane::all() {
        if let Some(tile) = tree.tiles.find_pane(&pane.id.to_owned()) {
            tree.set_visible(tile, (pane.available)(editor));
        }
    }
    tree.ui(&mut Behaviour { editor }, ui);
    if editor.shell.dock.tree.is_empty() {
        editor.shell.dock.tree = tree;
    }
}

struct Behaviour<'a> {
    editor: &'a mut Editor,
}

fn pane_at(tiles: &Tiles<String>, tile: TileId) -> Option<&'static Pane> {
    Pane::named(tiles.get_pane(&tile)?)
}

impl egui_tiles::Behavior<String> for Behaviour<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, id: &mut String) -> UiResponse {
        if let Some(pane) = Pane::named(id) {
            if ui.rect_contains_pointer(ui.max_rect()) {
                self.editor.shell.dock.hovered = Some(pane);
            }
            (pane.show)(ui, self.editor);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, id: &String) -> WidgetText {
        Pane::named(id).map_or("", |pane| pane.title).into()
    }

    fn retain_pane(&mut self, id: &String) -> bool {
        Pane::named(id).is_some()
    }

    fn is_tab_closable(&self, tiles: &Tiles<String>, tile: TileId) -> bool {
        self.editor.shell.dock.maximised.is_none() && pane_at(tiles, tile).is_some_and(|pane| !pane.open_at_first)
    }

    fn on_tab_button(&mut self, tiles: &mut Tiles<String>, tile: TileId, tab: Response) -> Response {
        if tab.double_clicked() {
            self.editor.shell.dock.hovered = pane_at(tiles, tile);
            toggle_maximised(self.editor);
        }
        let title = pane_at(tiles, tile).map_or("", |pane| pane.title);
        tab.accessible_name(format!("{title} tab"))
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<String>,
        ui: &mut Ui,
        tile: TileId,
        _: &egui_tiles::Tabs,
        _: &mut f32,
    ) {
        let Some(Container::Tabs(tabs)) = tiles.get_container(tile) else { return };
        let dock = &mut self.editor.shell.dock;
        let active = tabs.active.and_then(|active| pane_at(tiles, active));
        let Some(pane) = active.filter(|pane| matches!(pane.home, Home::Centre | Home::Preview | Home::Bottom)) else {
            return;
        };
        let (icon, verb) =
            if dock.maximised.is_some() { (Icon::Minimize2, "Restore") } else { (Icon::Maximize2, "Maximise") };
        if crate::ui::widgets::icon_button(ui, icon, &format!("{verb} {}", pane.title)).clicked() {
            dock.hovered = Some(pane);
            toggle_maximised(self.editor);
        }
    }

    fn on_edit(&mut self, _action: egui_tiles::EditAction) {
        self.editor.shell.dock.layout_changed = true;
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn min_size(&self) -> f32 {
        96.0
    }

    fn tab_bar_height(&self, _style: &egui::Style) -> f32 {
        26.0
    }

    fn tab_title_spacing(&self, _visuals: &Visuals) -> f32 {
        10.0
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_color(&self, _visuals: &Visuals) -> Color32 {
        theme::BAR
    }

    fn tab_bg_color(&self, _: &Visuals, _: &Tiles<String>, _: TileId, tab: &TabState) -> Color32 {
        if tab.active { theme::PANEL } else { Color32::TRANSPARENT }
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<String>, _: TileId, tab: &TabState) -> Color32 {
        if tab.active { theme::STRONG } else { theme::SUBDUED }
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<String>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _visuals: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn resize_stroke(&self, _style: &egui::Style, state: egui_tiles::ResizeState) -> Stroke {
        Stroke::new(1.0, if state == egui_tiles::ResizeState::Idle { theme::SEPARATOR } else { theme::ACCENT })
    }
}
