//! The inspector's rows for scatter rules.

use chicane_assets::Role;
use chicane_formats::{Kind, Scatter, Side, WeightedProp};
use egui::{DragValue, Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::Editor;
use crate::inspector::asset_options;
use crate::shell::command::Command;
use crate::ui::{rows, theme, widgets};

fn change(editor: &mut Editor, label: impl Into<String>, change: impl Fn(&mut Scatter)) {
    editor.document.tweak(label, |edit| {
        edit.each_selected(|object| {
            if let Kind::Scatter(rule) = &mut object.kind {
                change(rule);
            }
        });
    });
}

pub fn show(ui: &mut Ui, editor: &mut Editor, rules: &[&Scatter]) {
    let sides = [(Side::Left, "Left"), (Side::Right, "Right"), (Side::Both, "Both")];
    if let Some(side) = rows::choice(ui, "Side", "", rows::shared(rules.iter().map(|rule| &rule.side)), &sides) {
        change(editor, "Set side", |rule| rule.side = side);
    }
    if let Some(figure) = rows::tunables(ui, rules) {
        change(editor, figure.label(), |rule| figure.apply(rule));
    }
    match rows::shared(rules.iter().map(|rule| &rule.props)) {
        Some(props) => props.iter().enumerate().for_each(|(index, choice)| choice_row(ui, editor, index, choice)),
        None => widgets::note(ui, "These rules scatter different props."),
    }
    let mut options = asset_options(&editor.world().catalog, Role::Prop);
    options.insert(0, (String::new(), "Choose…".to_owned()));
    let added = rows::choice(ui, "Add a prop", "Mix another prop into the rule.", Some(&String::new()), &options);
    if let Some(asset) = added.filter(|asset| !asset.is_empty()) {
        change(editor, "Add a prop to the rule", |rule| {
            rule.props.push(WeightedProp { asset: asset.clone(), weight: 1.0 })
        });
    }
    if widgets::button(ui, Icon::Dices, "Shuffle").clicked() {
        change(editor, "Shuffle the rule", |rule| rule.seed = rule.seed.wrapping_add(1));
    }
    Command::named("scenery.unpack").button(ui, editor);
}

fn choice_row(ui: &mut Ui, editor: &mut Editor, index: usize, choice: &WeightedProp) {
    let catalog = editor.world().catalog.clone();
    let name = catalog.find(&choice.asset).map_or(choice.asset.as_str(), |asset| &catalog[asset].name);
    ui.horizontal(|ui| {
        let (picture, _) = ui.allocate_exact_size(Vec2::splat(theme::ROW_HEIGHT), Sense::hover());
        editor.pictures.paint(ui.painter(), &catalog, catalog.resolve(&choice.asset), picture);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let removed = widgets::icon_button(ui, Icon::X, &format!("Remove {name}")).clicked();
            let mut weight = choice.weight;
            let field = DragValue::new(&mut weight).range(0.0..=1_000.0).speed(0.02).max_decimals(2).prefix("× ");
            let field =
                ui.add_sized([56.0, theme::ROW_HEIGHT - 2.0], field).accessible_name(format!("Weight of {name}"));
            if removed {
                change(editor, "Remove a prop from the rule", |rule| drop(rule.props.remove(index)));
            } else if field.on_hover_text("How often it is chosen, relative to the others.").changed()
                && weight.is_finite()
            {
                change(editor, "Set weight", |rule| rule.props[index].weight = weight);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(name).truncate())
            });
        });
    });
}
