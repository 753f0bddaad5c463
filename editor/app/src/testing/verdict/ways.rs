//! What each side road gains or costs, in the top bar.

use chicane_core::Context;
use chicane_core::derived::Stage;
use chicane_core::selecting::{frame_selection, select_only};
use chicane_core::ui::{text, theme};
use chicane_formats::Id;
use chicane_pipeline::checks::only_serves_layouts;
use chicane_pipeline::verdict::{WayVerdict, estimated_way};
use chicane_world::World;
use chicane_world::network::NetworkRoad;
use egui::{Button, Color32, RichText, Ui};

/// No more roads than this are estimated, so that the figure of the one that is dragged keeps up.
const MOST_ESTIMATED: usize = 4;
/// Kept free at the bar's end, for the menu of the ways that don't fit.
const MENU_ROOM: f32 = 72.0;

/// Estimates, which stand in for the verdict's figures while that is of roads which have since changed.
pub(super) struct Ways {
    estimates: Stage<World, Vec<WayVerdict>>,
}

/// One side road in the bar.
struct Figure {
    road: Id,
    text: String,
    colour: Color32,
    help: &'static str,
}

impl Default for Ways {
    fn default() -> Self {
        Self { estimates: Stage::new("estimating") }
    }
}

impl Ways {
    pub fn update(&mut self, cx: &Context) {
        self.estimates.poll();
        if !wants_estimates(cx) {
            return self.estimates.forget();
        }
        // One under way is left to finish, or a drag would never show any.
        if self.estimates.is_due(cx.raced()) && !self.estimates.is_running() {
            let mut roads: Vec<Id> = raced_roads(cx.raced()).map(|side| side.id).collect();
            let in_hand = cx.road_in_hand().id();
            roads.sort_by_key(|&road| road != in_hand);
            roads.truncate(MOST_ESTIMATED);
            self.estimates.start(&cx.egui, cx.raced(), move |world, (), _| {
                Some(roads.into_iter().filter_map(|road| estimated_way(&world, road)).collect())
            });
        }
    }

    pub fn is_busy(&self) -> bool {
        self.estimates.is_running()
    }

    /// As many as fit, and the rest in a menu. That of the road in hand always shows.
    pub fn show(&self, ui: &mut Ui, cx: &mut Context) {
        let mut figures: Vec<Figure> = raced_roads(cx.raced()).filter_map(|side| self.figure(cx, side)).collect();
        if figures.is_empty() {
            return;
        }
        let in_hand = figures.iter().position(|figure| figure.road == cx.road_in_hand().id());
        if let Some(index) = in_hand.filter(|&index| index >= count_that_fits(ui, &figures)) {
            figures[..=index].rotate_right(1);
        }
        let (shown, rest) = figures.split_at(count_that_fits(ui, &figures));
        for figure in shown {
            figure.show(ui, cx);
        }
        if !rest.is_empty() {
            ui.menu_button(format!("{} more", rest.len()), |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for figure in rest {
                        figure.show(ui, cx);
                    }
                });
            });
        }
    }

    fn figure(&self, cx: &Context, side: &NetworkRoad) -> Option<Figure> {
        if !cx.mode().has_bots() {
            return Figure::by_length(cx.raced(), side);
        }
        let is_its_own = |way: &&WayVerdict| way.road == side.id;
        if let Some(estimate) = self.estimates.last().and_then(|ways| ways.iter().find(is_its_own)) {
            let help = "Estimated from the shapes of the roads, until the bot has planned its line.";
            return Some(Figure { road: side.id, text: estimate.to_string(), colour: theme::SUBDUED, help });
        }
        let way = cx.derived.judge.latest()?.0.ways.iter().find(is_its_own)?;
        if way.cost_s.is_none() && only_serves_layouts(cx.level(), side.id) {
            return None;
        }
        let colour = match way.cost_s {
            _ if wants_estimates(cx) => theme::SUBDUED,
            None => theme::ERROR,
            Some(..0.0) => theme::GOOD,
            Some(_) => theme::TEXT,
        };
        let help = "The time that taking it adds to the bot's lap, with any speed limit and stop. Click to select it.";
        Some(Figure { road: side.id, text: way.to_string(), colour, help })
    }
}

impl Figure {
    /// An arcade level has no racing line to time. `None` for a branch that has a finish of its own.
    fn by_length(world: &World, side: &NetworkRoad) -> Option<Self> {
        let extra_m = side.road.length_m() - side.joins.and(side.bypass)?.length_m;
        let sign = if extra_m <= -0.5 { '−' } else { '+' };
        let text = format!("{} {sign}{}", world.level.road_label(side.id), text::metres(extra_m.abs()));
        let help = "How much longer it is than the road that it bypasses. Click to select it.";
        Some(Self { road: side.id, text, colour: theme::TEXT, help })
    }

    fn show(&self, ui: &mut Ui, cx: &mut Context) {
        let button = Button::new(RichText::new(&self.text).color(self.colour));
        if ui.add(button).accessible_name(format!("Way: {}", self.text)).on_hover_text(self.help).clicked() {
            select_only(cx, self.road);
            frame_selection(cx);
        }
    }
}

fn raced_roads(world: &World) -> impl Iterator<Item = &NetworkRoad> {
    world.network().side_roads().iter().filter(|side| side.is_raced())
}

/// Whether a race's roads have changed since its last verdict.
fn wants_estimates(cx: &Context) -> bool {
    let world = cx.raced();
    if !world.level.mode.has_bots() || raced_roads(world).next().is_none() {
        return false;
    }
    let keys = |world: &World| world.network().roads().iter().map(|member| member.road.key()).collect::<Vec<_>>();
    cx.derived.judge.latest().is_none_or(|(_, judged)| keys(judged) != keys(world))
}

/// Never none, so that the first always shows.
fn count_that_fits(ui: &Ui, figures: &[Figure]) -> usize {
    let margins = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
    let mut room = ui.available_width();
    for (index, figure) in figures.iter().enumerate() {
        let galley = ui.painter().layout_no_wrap(figure.text.clone(), theme::regular(theme::TEXT_SIZE), figure.colour);
        room -= galley.size().x + margins;
        let is_last = index + 1 == figures.len();
        if room < if is_last { 0.0 } else { MENU_ROOM } {
            return index.max(1);
        }
    }
    figures.len()
}
