//! Where the panes are docked: the first layout, and a stored one made fit for use.

use chicane_core::Context;
use chicane_core::context::{Command, CommandKind, Home, PaneInfo};
use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};

/// A tree of the panes' ids.
pub(super) type Layout = Tree<String>;

/// Every pane.
pub(super) fn panes(cx: &Context) -> Vec<(Command, PaneInfo)> {
    cx.commands().iter().filter_map(as_pane).collect()
}

/// The pane with this id. A stored layout may name one that this release doesn't have.
pub(super) fn pane_named(cx: &Context, id: &str) -> Option<(Command, PaneInfo)> {
    cx.commands().iter().rfind(|command| command.id() == id).and_then(as_pane)
}

pub(super) fn pane_at(cx: &Context, tiles: &Tiles<String>, tile: TileId) -> Option<(Command, PaneInfo)> {
    pane_named(cx, tiles.get_pane(&tile)?)
}

fn as_pane(command: &Command) -> Option<(Command, PaneInfo)> {
    match command.kind() {
        CommandKind::Pane(info) => Some((*command, info)),
        CommandKind::Action | CommandKind::Tool(_) => None,
    }
}

/// The stored layout with any usual pane that it lacks, or the first layout if it can't be read.
pub(super) fn from_text(text: &str, cx: &Context) -> Layout {
    let stored = ron::from_str::<Layout>(text).ok().filter(|layout| !layout.is_empty());
    let mut layout = stored.unwrap_or_else(|| first_layout(cx));
    for (pane, info) in panes(cx) {
        if info.open_at_first {
            find_or_add(&mut layout, cx, pane.id(), info.home);
        }
    }
    put_extra_panes_behind(&mut layout, cx);
    layout
}

fn first_layout(cx: &Context) -> Layout {
    let mut tiles = Tiles::default();
    let homes = [Home::UpperLeft, Home::LowerLeft, Home::Centre, Home::Preview, Home::Bottom, Home::Right];
    let [upper_left, lower_left, centre, preview, bottom, right] = homes.map(|home| {
        let at_home = panes(cx).into_iter().filter(|(_, info)| info.home == home && info.open_at_first);
        let tabs = at_home.map(|(pane, _)| tiles.insert_pane(pane.id().to_owned())).collect();
        tiles.insert_tab_tile(tabs)
    });
    let mut split = |direction: LinearDir, parts: &[(TileId, f32)]| {
        let mut linear = Linear::new(direction, parts.iter().map(|&(tile, _)| tile).collect());
        for &(tile, share) in parts {
            linear.shares.set_share(tile, share);
        }
        tiles.insert_container(linear)
    };
    let left = split(LinearDir::Vertical, &[(upper_left, 0.9), (lower_left, 1.1)]);
    let views = split(LinearDir::Horizontal, &[(centre, 1.24), (preview, 0.76)]);
    let middle = split(LinearDir::Vertical, &[(views, 1.36), (bottom, 0.64)]);
    let root = split(LinearDir::Horizontal, &[(left, 0.43), (middle, 2.03), (right, 0.54)]);
    Tree::new(egui::Id::unique("dock"), root, tiles)
}

/// A pane that a command opened, such as the pack's, has nothing to show at the next start and must hide no other.
fn put_extra_panes_behind(layout: &mut Layout, cx: &Context) {
    let is_usual = |tile: &TileId| pane_at(cx, &layout.tiles, *tile).is_some_and(|(_, info)| info.open_at_first);
    let mut fronts = Vec::new();
    for tile in layout.tiles.tiles() {
        if let Tile::Container(Container::Tabs(tabs)) = tile
            && !tabs.active.as_ref().is_some_and(is_usual)
        {
            fronts.extend(tabs.children.iter().copied().find(is_usual));
        }
    }
    layout.make_active(|tile, _| fronts.contains(&tile));
}

/// A pane that isn't in the layout joins another that has the same home.
pub(super) fn find_or_add(layout: &mut Layout, cx: &Context, id: &str, home: Home) -> TileId {
    let tile_of = |id: &str| layout.tiles.find_pane(&id.to_owned());
    if let Some(tile) = tile_of(id) {
        return tile;
    }
    let mut neighbours = panes(cx).into_iter().filter(|(_, info)| info.home == home);
    let parent = neighbours.find_map(|(other, _)| layout.tiles.parent_of(tile_of(other.id())?)).or(layout.root());
    let tile = layout.tiles.insert_pane(id.to_owned());
    if let Some(Tile::Container(parent)) = parent.and_then(|parent| layout.tiles.get_mut(parent)) {
        parent.add_child(tile);
    }
    tile
}
