//! The inspector's rows for the sides and the paint of a road or a span, and for a wall's model.

use chicane_assets::{Asset, Role};
use chicane_core::document::Document;
use chicane_core::roads;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::widgets;
use chicane_formats::circuit::{Barrier, Kerb, Paintwork, Roadside, WIDEST_ROADSIDE_M};
use chicane_formats::details::{self, Owner};
use chicane_formats::{Colour, Kind};
use chicane_world::World;
use chicane_world::roadside::{Paint, USUAL_KERB_M};
use egui::Ui;
use lucide_icons::Icon;

const KERBS: [(Kerb, &str); 3] = [(Kerb::None, "None"), (Kerb::Flat, "Flat"), (Kerb::Raised, "Raised")];
const BARRIERS: [(Barrier, &str); 7] = [
    (Barrier::None, "None"),
    (Barrier::GuardRail, "Guard rail"),
    (Barrier::Concrete, "Concrete wall"),
    (Barrier::Tyres, "Tyre wall"),
    (Barrier::CatchFence, "Catch fence"),
    (Barrier::Hedge, "Hedge"),
    (Barrier::Boards, "Boards"),
];
const BANDS: [(&str, &str); 5] = [
    ("Kerb width", "Outward from the road's edge."),
    ("Verge", "Grass, after the kerb."),
    ("Paving", "Paved run-off, after the verge. A car keeps most of its grip."),
    ("Gravel", "After the paving. It drags a car to a stop."),
    ("Sand", "After the gravel. It drags harder still."),
];
/// What a kerb's own colours start as.
const USUAL_STRIPES: [Colour; 2] = [Colour([232, 60, 56]), Colour([250, 248, 240])];

/// The selected spans, or else the side road that is selected whole.
pub(super) fn of_selection(ui: &mut Ui, document: &mut Document) {
    let owner_of = |id| match document.level().objects.get(id) {
        Some(object) => matches!(object.kind, Kind::Span(_)).then_some(Owner::Object(id)),
        None => roads::side_road(document.world(), id).map(|_| Owner::Road(id)),
    };
    if let Some(owners) = document.selection.iter().copied().map(owner_of).collect::<Option<Vec<Owner>>>() {
        sections(ui, document, &owners);
    }
}

/// Shows what the first of `owners` sets. A change goes to them all.
pub(super) fn sections(ui: &mut Ui, document: &mut Document, owners: &[Owner]) {
    let (world, Some(&first)) = (document.world().clone(), owners.first()) else { return };
    let is_span = matches!(first, Owner::Object(_));
    for (side, own) in world.level.roadsides(first).into_iter().enumerate() {
        let title = ["Left side", "Right side"][side];
        ui.push_id(is_span, |ui| {
            widgets::section(ui, title, is_span && !own.is_unset(), |ui| {
                if let Some(change) = side_rows(ui, &world, own, is_span) {
                    document.tweak(format!("Change the {}", title.to_lowercase()), |edit| {
                        owners.iter().for_each(|owner| edit.level.change_roadside(*owner, side, &change));
                    });
                }
            });
        });
    }
    widgets::section(ui, "Paint", false, |ui| {
        if let Some(change) = paint_rows(ui, &world, world.level.paintwork(first), is_span) {
            document.tweak("Change the paint", |edit| {
                owners.iter().for_each(|owner| edit.level.change_paintwork(*owner, &change))
            });
        }
    });
}

type Change<T> = Box<dyn Fn(&mut T)>;

/// The first change that was made in any of a section's rows.
struct Form<T> {
    is_span: bool,
    change: Option<Change<T>>,
}

impl<T: 'static> Form<T> {
    fn set<V: Clone + 'static>(&mut self, value: Option<V>, write: impl Fn(&mut T, V) + 'static) {
        if let Some(value) = value {
            self.change.get_or_insert(Box::new(move |owner| write(owner, value.clone())));
        }
    }

    /// A span may leave it as the road has it. A road that leaves it unset has the first option.
    fn choice<V: Clone + PartialEq + 'static>(
        &mut self,
        ui: &mut Ui,
        [label, help]: [&str; 2],
        own: &Option<V>,
        options: &[(V, impl AsRef<str>)],
        field: fn(&mut T) -> &mut Option<V>,
    ) {
        let mut all: Vec<_> = options.iter().map(|(value, name)| (Some(value.clone()), name.as_ref())).collect();
        if self.is_span {
            all.insert(0, (None, "As the road"));
        } else {
            all[0].0 = None;
        }
        let own = own.clone().filter(|own| self.is_span || *own != options[0].0);
        self.set(rows::choice(ui, label, help, Some(&own), &all), move |owner, value| *field(owner) = value);
    }
}

fn side_rows(ui: &mut Ui, world: &World, own: &Roadside, is_span: bool) -> Option<Change<Roadside>> {
    let mut form = Form::<Roadside> { is_span, change: None };
    let width = |ui: &mut Ui, label: &str, help: &str, width_m: f64| {
        Number::new(label, "m", 0.0..=WIDEST_ROADSIDE_M, help).show(ui, &[width_m])
    };
    form.choice(ui, ["Kerb", "A raised one unsettles a car."], &own.kerb, &KERBS, |side| &mut side.kerb);
    let has_kerb = own.kerb.is_some_and(|kerb| kerb != Kerb::None);
    for (band, (label, help)) in BANDS.into_iter().enumerate().skip(usize::from(!has_kerb)) {
        let width_m = own.bands_m()[band].unwrap_or(if band == 0 { USUAL_KERB_M } else { 0.0 });
        form.set(width(ui, label, help, width_m), move |side, width_m| *side.bands_m_mut()[band] = Some(width_m));
    }
    form.choice(ui, ["Barrier", "It is hit just where it is drawn."], &own.barrier, &BARRIERS, |side| {
        &mut side.barrier
    });
    let models = assets(world, "Built-in", |asset| asset.model().is_some());
    let model = own.barrier_model.clone().unwrap_or_default();
    let model = rows::choice(
        ui,
        "Barrier's model",
        "One of the library's, or your own, repeated end to end.",
        Some(&model),
        &models,
    );
    form.set(model, |side, id: String| side.barrier_model = Some(id).filter(|id| !id.is_empty()));
    let help = "From the road's edge. It never stands inside the bands.";
    form.set(width(ui, "Barrier at", help, own.barrier_m.unwrap_or(0.0)), |side, out_m| side.barrier_m = Some(out_m));
    let help = "Level land behind it all, for stands and buildings.";
    form.set(width(ui, "Terrace", help, own.terrace_m.unwrap_or(0.0)), |side, width_m| side.terrace_m = Some(width_m));
    if is_span {
        let help = "Gives it handles along its length, each of which sets how deep it is there.";
        let shaped = rows::flag(ui, "Shaped", help, &[!own.depths.is_empty()]);
        form.set(shaped, |side, is_shaped| side.depths = if is_shaped { vec![1.0; 7] } else { Vec::new() });
    }
    if !own.is_unset() {
        form.set(widgets::button(ui, Icon::RotateCcw, "Clear this side").clicked().then_some(()), |side, ()| {
            *side = Roadside::default()
        });
    }
    form.change
}

fn paint_rows(ui: &mut Ui, world: &World, own: &Paintwork, is_span: bool) -> Option<Change<Paintwork>> {
    let mut form = Form::<Paintwork> { is_span, change: None };
    let help = "With these off and one lane, the road has no markings.";
    form.choice(ui, ["Edge lines", help], &own.edge_lines, &[(true, "On"), (false, "Off")], |paint| {
        &mut paint.edge_lines
    });
    let pictures =
        assets(world, "None", |asset| asset.has_sprite() && world.level.assets.iter().any(|own| own.id == asset.id));
    let help = "One of your own pictures, laid from edge to edge. Add one in the Assets pane.";
    form.choice(ui, ["Road picture", help], &own.road_picture, &pictures, |paint| &mut paint.road_picture);
    if own.road_picture.as_ref().is_some_and(|id| !id.is_empty()) {
        let repeat = Number::new("Repeats every", "m", 1.0..=200.0, "The length of road that the picture covers.");
        form.set(repeat.show(ui, &[own.repeat_m.unwrap_or(Paint::default().repeat_m)]), |paint, repeat_m| {
            paint.repeat_m = Some(repeat_m)
        });
    }
    form.choice(ui, ["Kerb picture", "In place of the kerbs' stripes."], &own.kerb_picture, &pictures, |paint| {
        &mut paint.kerb_picture
    });
    let mut stripes = [own.left_kerb, own.right_kerb].map(|stripes| stripes.unwrap_or(USUAL_STRIPES));
    form.set(
        rows::colours(ui, "Left kerb", "Its two stripes.", &mut stripes[0]).then_some(stripes[0]),
        |paint, stripes| paint.left_kerb = Some(stripes),
    );
    form.set(
        rows::colours(ui, "Right kerb", "Its two stripes.", &mut stripes[1]).then_some(stripes[1]),
        |paint, stripes| paint.right_kerb = Some(stripes),
    );
    if !own.is_unset() {
        form.set(widgets::button(ui, Icon::RotateCcw, "Clear the paint").clicked().then_some(()), |paint, ()| {
            *paint = Paintwork::default()
        });
    }
    form.change
}

pub(super) fn of_walls(ui: &mut Ui, document: &mut Document) {
    let walls: Option<Vec<_>> =
        document.selected_objects().map(|object| matches!(object.kind, Kind::Wall(_)).then_some(object.id)).collect();
    let Some(walls) = walls.filter(|walls| !walls.is_empty()) else { return };
    let current = rows::shared(walls.iter().map(|wall| document.level().detail(&details::WALL_MODEL, *wall)));
    let models = assets(document.world(), "None", |asset| asset.model().is_some());
    if let Some(id) =
        rows::choice(ui, "Model", "Repeated along the wall, at its height and thickness.", current, &models)
    {
        document.edit("Set the wall's model", |edit| {
            walls.iter().for_each(|wall| edit.level.set_detail(&details::WALL_MODEL, *wall, id.clone()));
        });
    }
}

/// The empty id, and then each prop that `suits`, with the level's own first.
fn assets(world: &World, none: &str, suits: impl Fn(&Asset) -> bool) -> Vec<(String, String)> {
    let mut assets: Vec<&Asset> =
        world.catalog.assets().iter().filter(|asset| asset.role == Role::Prop && suits(asset)).collect();
    assets.sort_by_key(|asset| !world.level.assets.iter().any(|own| own.id == asset.id));
    let named = assets.into_iter().map(|asset| (asset.id.clone(), asset.name.clone()));
    [(String::new(), none.to_owned())].into_iter().chain(named).collect()
}
