//! The inspector's rows for scatter rules.

use chicane_assets::Role;
use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::names::asset_options;
use chicane_core::ui::{rows, theme, widgets};
use chicane_formats::{Kind, Scatter, Side, WeightedProp};
use egui::{Align, DragValue, Label, Layout, Sense, Ui, Vec2};
use lucide_icons::Icon;

const SIDES: &[(Side, &str)] = &[(Side::Left, "Left"), (Side::Right, "Right"), (Side::Both, "Both")];

/// The rows of the selected objects, if they are all scatter rules.
pub(super) fn of_selection(ui: &mut Ui, cx: &mut Context) {
    let level = cx.level().clone();
    let mut rules = Vec::new();
    for object in cx.document.selection.iter().filter_map(|&id| level.objects.get(id)) {
        let Kind::Scatter(rule) = &object.kind else { return };
        rules.push(rule);
    }
    if !rules.is_empty() {
        show(ui, cx, &rules);
    }
}

fn change_selected(document: &mut Document, label: impl Into<String>, change: impl Fn(&mut Scatter)) {
    document.tweak(label, |edit| {
        edit.each_selected(|object| {
            if let Kind::Scatter(rule) = &mut object.kind {
                change(rule);
            }
        });
    });
}

fn show(ui: &mut Ui, cx: &mut Context, rules: &[&Scatter]) {
    let current_side = rows::shared(rules.iter().map(|rule| &rule.side));
    if let Some(side) = rows::choice(ui, "Side", "", current_side, SIDES) {
        change_selected(&mut cx.document, "Set side", |rule| rule.side = side);
    }
    if let Some(figure) = rows::tunables(ui, rules) {
        change_selected(&mut cx.document, figure.label(), |rule| figure.apply(rule));
    }
    if let Some(props) = rows::shared(rules.iter().map(|rule| &rule.props)) {
        for (index, prop) in props.iter().enumerate() {
            prop_row(ui, cx, index, prop);
        }
    } else {
        widgets::note(ui, "These rules scatter different props.");
    }
    add_prop_row(ui, &mut cx.document);
    if widgets::button(ui, Icon::Dices, "Shuffle").clicked() {
        change_selected(&mut cx.document, "Shuffle the rule", |rule| rule.seed = rule.seed.wrapping_add(1));
    }
    cx.command(super::UNPACK).button(ui, cx);
}

fn add_prop_row(ui: &mut Ui, document: &mut Document) {
    let no_asset = String::new();
    let mut options = asset_options(&document.world().catalog, Role::Prop);
    options.insert(0, (no_asset.clone(), "Choose…".to_owned()));
    if let Some(asset) = rows::choice(ui, "Add a prop", "Mix another prop into the rule.", Some(&no_asset), &options)
        && asset != no_asset
    {
        let prop = WeightedProp { asset, weight: 1.0 };
        change_selected(document, "Add a prop to the rule", |rule| rule.props.push(prop.clone()));
    }
}

fn prop_row(ui: &mut Ui, cx: &mut Context, index: usize, prop: &WeightedProp) {
    let catalog = cx.world().catalog.clone();
    let name = catalog.find(&prop.asset).map_or(prop.asset.as_str(), |asset| &catalog[asset].name);
    ui.horizontal(|ui| {
        let (picture, _) = ui.allocate_exact_size(Vec2::splat(theme::ROW_HEIGHT), Sense::hover());
        cx.pictures.paint(ui.painter(), &catalog, catalog.resolve(&prop.asset), picture);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_removed = widgets::icon_button(ui, Icon::X, &format!("Remove {name}")).clicked();
            let new_weight = weight_field(ui, name, prop.weight);
            if is_removed {
                change_selected(&mut cx.document, "Remove a prop from the rule", |rule| {
                    rule.props.remove(index);
                });
            } else if let Some(weight) = new_weight {
                change_selected(&mut cx.document, "Set weight", |rule| rule.props[index].weight = weight);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
}

/// Returns the new weight when the user changes it.
fn weight_field(ui: &mut Ui, name: &str, mut weight: f64) -> Option<f64> {
    let field = DragValue::new(&mut weight).range(0.0..=1_000.0).speed(0.02).max_decimals(2).prefix("× ");
    let response = ui
        .add_sized([56.0, theme::ROW_HEIGHT - 2.0], field)
        .accessible_name(format!("Weight of {name}"))
        .on_hover_text("How often it is chosen, relative to the others.");
    (response.changed() && weight.is_finite()).then_some(weight)
}
