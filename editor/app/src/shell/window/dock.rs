//! Shows the panes, in tabs that can be dragged about.

use chicane_core::Context;
use chicane_core::context::Home;
use chicane_core::subject::Others;
use chicane_core::ui::{theme, widgets};
use egui::{Color32, Rect, Response, Stroke, Ui, UiBuilder, Visuals, WidgetText};
use egui_tiles::{Container, SimplificationOptions, TabState, Tabs, TileId, Tiles, Tree, UiResponse};
use lucide_icons::Icon;

use super::layout::{self, Layout, pane_at, pane_named};
use super::stills::{Part, Stills};

pub(super) struct Dock {
    layout: Layout,
    state: DockState,
}

/// What showing the panes may change, besides the layout itself.
#[derive(Default)]
struct DockState {
    is_layout_changed: bool,
    maximised: Option<&'static str>,
    hovered: Option<&'static str>,
    /// Each pane that was in front when the tabs were last drawn.
    places: Vec<Place>,
}

struct Place {
    pane: &'static str,
    home: Home,
    /// What its widgets' ids are made from, which must be the same with the tabs and without.
    scope: egui::Id,
    rect: Rect,
}

impl Place {
    fn show(&self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>, stills: &mut Stills) {
        stills.show(ui, Part::Pane(self.pane, self.home), |ui, _| {
            let mut ui = ui.new_child(UiBuilder::new().scope_id(self.scope).max_rect(self.rect));
            ui.set_clip_rect(self.rect);
            others.show_pane(&mut ui, cx, self.pane);
        });
    }
}

impl DockState {
    fn toggle_maximised(&mut self, pane: Option<&'static str>) {
        self.maximised = if self.maximised.is_some() { None } else { pane };
    }
}

impl Default for Dock {
    fn default() -> Self {
        Self { layout: Tree::empty(egui::Id::unique("dock")), state: DockState::default() }
    }
}

impl Dock {
    pub fn from_text(text: &str, cx: &Context) -> Self {
        Self { layout: layout::from_text(text, cx), state: DockState::default() }
    }

    /// The layout as text, once after each change.
    pub fn take_changed_layout(&mut self) -> Option<String> {
        if std::mem::take(&mut self.state.is_layout_changed) { ron::to_string(&self.layout).ok() } else { None }
    }

    /// Brings the pane with this id to the front, and opens it if it is closed.
    pub fn reveal(&mut self, cx: &Context, id: &str) {
        let Some((_, info)) = pane_named(cx, id) else { return };
        let tile = layout::find_or_add(&mut self.layout, cx, id, info.home);
        self.layout.make_active(|other, _| other == tile);
        self.state.maximised.take_if(|maximised| *maximised != id);
    }

    pub fn reset(&mut self, cx: &Context) {
        *self = Self::from_text("", cx);
        self.state.is_layout_changed = true;
    }

    /// Maximises the pane under the pointer, or restores the one that is maximised.
    pub fn toggle_maximised(&mut self) {
        self.state.toggle_maximised(self.state.hovered);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>, stills: &mut Stills) {
        if stills.rests(Part::Tabs) {
            for place in &self.state.places {
                place.show(ui, cx, others, stills);
            }
        }
        stills.show(ui, Part::Tabs, |ui, stills| self.show_in_tabs(ui, cx, others, stills));
    }

    fn show_in_tabs(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>, stills: &mut Stills) {
        self.hide_unavailable_panes(cx);
        self.state.places.clear();
        let maximised = self.state.maximised;
        let mut behaviour = Behaviour { state: &mut self.state, cx, others, stills };
        match maximised {
            Some(id) => Tree::new_tabs(egui::Id::unique("maximised"), vec![id.to_owned()]).ui(&mut behaviour, ui),
            None => self.layout.ui(&mut behaviour, ui),
        }
    }

    fn hide_unavailable_panes(&mut self, cx: &Context) {
        let tiles: Vec<TileId> = self.layout.tiles.tile_ids().collect();
        for tile in tiles {
            if let Some((pane, _)) = pane_at(cx, &self.layout.tiles, tile) {
                self.layout.set_visible(tile, pane.is_enabled());
            }
        }
    }
}

struct Behaviour<'a, 'others> {
    state: &'a mut DockState,
    cx: &'a mut Context,
    others: &'a mut Others<'others>,
    stills: &'a mut Stills,
}

impl egui_tiles::Behavior<String> for Behaviour<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, id: &mut String) -> UiResponse {
        let Some((pane, info)) = pane_named(self.cx, id) else { return UiResponse::None };
        let place = Place { pane: pane.id(), home: info.home, scope: ui.scope_id().with("pane"), rect: ui.max_rect() };
        if ui.rect_contains_pointer(place.rect) {
            self.state.hovered = Some(place.pane);
        }
        place.show(ui, self.cx, self.others, self.stills);
        self.state.places.push(place);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, id: &String) -> WidgetText {
        pane_named(self.cx, id).map_or("", |(pane, _)| pane.label()).into()
    }

    fn retain_pane(&mut self, id: &String) -> bool {
        pane_named(self.cx, id).is_some()
    }

    fn is_tab_closable(&self, tiles: &Tiles<String>, tile: TileId) -> bool {
        self.state.maximised.is_none() && pane_at(self.cx, tiles, tile).is_some_and(|(_, info)| !info.open_at_first)
    }

    fn on_tab_button(&mut self, tiles: &mut Tiles<String>, tile: TileId, tab: Response) -> Response {
        let Some((pane, _)) = pane_at(self.cx, tiles, tile) else { return tab };
        if tab.double_clicked() {
            self.state.toggle_maximised(Some(pane.id()));
        }
        tab.accessible_name(format!("{} tab", pane.label()))
    }

    fn top_bar_right_ui(&mut self, tiles: &Tiles<String>, ui: &mut Ui, tile: TileId, _: &Tabs, _: &mut f32) {
        let Some(Container::Tabs(tabs)) = tiles.get_container(tile) else { return };
        let Some((pane, info)) = tabs.active.and_then(|active| pane_at(self.cx, tiles, active)) else { return };
        if !matches!(info.home, Home::Centre | Home::Preview | Home::Bottom) {
            return;
        }
        let is_maximised = self.state.maximised.is_some();
        let (icon, verb) = if is_maximised { (Icon::Minimize2, "Restore") } else { (Icon::Maximize2, "Maximise") };
        if widgets::icon_button(ui, icon, &format!("{verb} {}", pane.label())).clicked() {
            self.state.toggle_maximised(Some(pane.id()));
        }
    }

    fn on_edit(&mut self, _action: egui_tiles::EditAction) {
        self.state.is_layout_changed = true;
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
