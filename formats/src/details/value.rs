//! The types that a detail's value can have.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::RowValue;
use crate::circuit::{Barrier, Kerb};
use crate::network::Role;
use crate::{Anchor, Colour, Id, Side, Vehicles, Weather, limits};

/// What the mechanism needs of a value, beside serde's traits. A list or a struct implements only what it needs.
pub(crate) trait DetailValue {
    /// As exports show it. `None` leaves it out.
    fn exported(&self) -> Option<Value>;

    /// As its row shows it.
    fn shown(&self) -> Option<RowValue> {
        None
    }

    /// Takes what was entered in its row. A value of another sort changes nothing.
    fn enter(&mut self, _entered: &RowValue) {}

    /// What is wrong with it, as the end of a sentence that starts with its field. `range` is its row's.
    fn fault(&self, _range: &RangeInclusive<f64>) -> Option<String> {
        None
    }

    /// Passes each id that it holds through `new_id`, so that a copy refers to the other copies.
    fn replace_ids(&mut self, _new_id: &dyn Fn(Id) -> Id) {}
}

fn out_of_range(number: f64, range: &RangeInclusive<f64>) -> Option<String> {
    (!range.contains(&number)).then(|| format!("is {number}, but its limits are {} and {}", range.start(), range.end()))
}

impl DetailValue for String {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn shown(&self) -> Option<RowValue> {
        Some(RowValue::Text(self.clone()))
    }

    fn enter(&mut self, entered: &RowValue) {
        if let RowValue::Text(text) = entered {
            self.clone_from(text);
        }
    }

    fn fault(&self, range: &RangeInclusive<f64>) -> Option<String> {
        let letters = self.chars().count();
        if letters as f64 > *range.end() {
            return Some(format!("has {letters} letters, which is past the limit of {}", range.end()));
        }
        self.contains(char::is_control).then(|| "must be one line of text, with no control characters".to_owned())
    }
}

impl DetailValue for f64 {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn shown(&self) -> Option<RowValue> {
        Some(RowValue::Number(*self))
    }

    fn enter(&mut self, entered: &RowValue) {
        if let RowValue::Number(number) = entered {
            *self = *number;
        }
    }

    fn fault(&self, range: &RangeInclusive<f64>) -> Option<String> {
        out_of_range(*self, range)
    }
}

impl DetailValue for u32 {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn shown(&self) -> Option<RowValue> {
        Some(RowValue::Whole(*self))
    }

    fn enter(&mut self, entered: &RowValue) {
        if let RowValue::Whole(number) = entered {
            *self = *number;
        }
    }

    fn fault(&self, range: &RangeInclusive<f64>) -> Option<String> {
        out_of_range(f64::from(*self), range)
    }
}

impl DetailValue for bool {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn shown(&self) -> Option<RowValue> {
        Some(RowValue::Flag(*self))
    }

    fn enter(&mut self, entered: &RowValue) {
        if let RowValue::Flag(flag) = entered {
            *self = *flag;
        }
    }
}

impl DetailValue for Colour {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn shown(&self) -> Option<RowValue> {
        Some(RowValue::Colour(*self))
    }

    fn enter(&mut self, entered: &RowValue) {
        if let RowValue::Colour(colour) = entered {
            *self = *colour;
        }
    }
}

impl DetailValue for Anchor {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        out_of_range(self.along, &(0.0..=1.0)).map(|fault| format!("has an `along` that {fault}"))
    }

    fn replace_ids(&mut self, new_id: &dyn Fn(Id) -> Id) {
        self.piece = new_id(self.piece);
    }
}

/// Places on the map, east and south.
impl DetailValue for Vec<(f64, f64)> {
    fn exported(&self) -> Option<Value> {
        Some(json!(self))
    }

    fn fault(&self, _: &RangeInclusive<f64>) -> Option<String> {
        if self.len() > limits::CAMERAS {
            return Some(format!("has {} places, which is past the limit of {}", self.len(), limits::CAMERAS));
        }
        let mut figures = self.iter().flat_map(|&(x_m, z_m)| [x_m, z_m]);
        figures
            .find_map(|figure| out_of_range(figure, &crate::tunable::COORDINATE))
            .map(|fault| format!("has a figure that {fault}"))
    }
}

impl<T: DetailValue> DetailValue for Option<T> {
    fn exported(&self) -> Option<Value> {
        self.as_ref()?.exported()
    }

    fn fault(&self, range: &RangeInclusive<f64>) -> Option<String> {
        self.as_ref()?.fault(range)
    }

    fn replace_ids(&mut self, new_id: &dyn Fn(Id) -> Id) {
        if let Some(value) = self {
            value.replace_ids(new_id);
        }
    }
}

/// Makes a plain enum a value that is chosen from a list. Exports spell a label in small letters, with `_` for spaces.
macro_rules! choice {
    ($name:ident { $($variant:ident: $label:literal),+ }) => {
        impl DetailValue for $name {
            fn exported(&self) -> Option<Value> {
                let label = match self { $(Self::$variant => $label,)+ };
                Some(json!(label.to_lowercase().replace(' ', "_")))
            }

            fn shown(&self) -> Option<RowValue> {
                let chosen = [$(Self::$variant),+].iter().position(|variant| variant == self)?;
                Some(RowValue::Choice { chosen, labels: &[$($label),+] })
            }

            fn enter(&mut self, entered: &RowValue) {
                if let RowValue::Choice { chosen, .. } = entered
                    && let Some(variant) = [$(Self::$variant),+].get(*chosen)
                {
                    *self = *variant;
                }
            }
        }
    };
}

choice!(Weather { Clear: "Clear", Rain: "Rain", Fog: "Fog", Snow: "Snow" });
choice!(Vehicles { All: "All", Cars: "Cars", Heavy: "Heavy" });
choice!(Kerb { None: "None", Flat: "Flat", Raised: "Raised" });
choice!(Barrier {
    None: "None",
    GuardRail: "Guard rail",
    Concrete: "Concrete wall",
    Tyres: "Tyre wall",
    CatchFence: "Catch fence",
    Hedge: "Hedge",
    Boards: "Boards"
});
choice!(Side { Left: "Left", Right: "Right", Both: "Both" });
choice!(Role { Alternative: "Alternative", Pit: "Pit", Scenery: "Scenery" });
