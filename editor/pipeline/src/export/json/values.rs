//! The small values that every part of the JSON is made of.

use std::collections::BTreeMap;

use chicane_formats::details::Owner;
use chicane_formats::{FieldKind, Level, Properties, Property, Tunable};
use chicane_world::maths::rounded;
use glam::DVec3;
use schemars::JsonSchema;
use serde::Serialize;

/// A tenth of a millimetre. More digits would only make the file larger.
const DECIMALS: u32 = 4;

/// A custom property or a figure. A colour is text, as `#rrggbb`.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Value {
    Flag(bool),
    Whole(u32),
    Number(f64),
    Text(String),
}

pub(super) type PropertiesData = BTreeMap<String, Value>;
pub(super) type Figures = BTreeMap<&'static str, Value>;

/// An owner's details, by the names that they have in its level's file. One that has its usual value is left out.
#[derive(Serialize, JsonSchema)]
pub(super) struct DetailsData(BTreeMap<&'static str, serde_json::Value>);

impl DetailsData {
    pub fn new(level: &Level, owner: Owner) -> Self {
        Self(level.exported_details(owner))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) fn properties(properties: &Properties) -> PropertiesData {
    let value = |property: &Property| match property {
        Property::Text(text) => Value::Text(text.clone()),
        Property::Number(number) => Value::Number(*number),
        Property::Flag(flag) => Value::Flag(*flag),
        Property::Colour(colour) => Value::Text((*colour).into()),
    };
    properties.iter().map(|(name, property)| (name.clone(), value(property))).collect()
}

pub(super) fn figures<T: Tunable>(owner: &T) -> Figures {
    let figures = T::FIELDS.iter().map(|field| {
        let figure = (field.read)(owner);
        let value = match field.kind {
            FieldKind::Number => Value::Number(figure),
            FieldKind::Whole => Value::Whole(figure as u32),
            FieldKind::Flag => Value::Flag(figure != 0.0),
        };
        (field.name, value)
    });
    figures.collect()
}

pub(super) fn number(value: f64) -> f64 {
    rounded(value, DECIMALS)
}

pub(super) fn point(position: DVec3) -> [f64; 3] {
    position.to_array().map(number)
}

pub(super) fn heading_deg(heading_rad: f64) -> f64 {
    number(heading_rad.to_degrees().rem_euclid(360.0))
}

/// A variant's name as JSON spells it: `DropZone` is `drop_zone`.
pub(super) fn variant_name(variant: impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars() {
        name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
