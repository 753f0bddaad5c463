//! Figures that a designer can tune. One declaration gives a figure its default, range, unit and help,
//! for the file, the validator and the inspector alike.

use std::ops::RangeInclusive;

/// How a figure is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// Any number in its range.
    Number,
    /// A whole number in its range.
    Whole,
    /// Off as 0, on as 1.
    Flag,
}

/// One tunable figure of a `T`.
pub struct Field<T> {
    /// Its name in files.
    pub name: &'static str,
    /// What designers call it.
    pub label: &'static str,
    /// Such as `m/s`, or empty.
    pub unit: &'static str,
    /// What changing it does.
    pub help: &'static str,
    /// How it is entered.
    pub kind: FieldKind,
    /// The least and the most that a level may have.
    pub range: RangeInclusive<f64>,
    /// Gives its value as a number.
    pub read: fn(&T) -> f64,
    /// Sets it from a number, which is rounded for a whole one. It doesn't check the range.
    pub write: fn(&mut T, f64),
}

/// A group of figures that describes itself.
pub trait Tunable: Default + Sized + 'static {
    /// Its figures, in the order that the inspector shows them.
    const FIELDS: &'static [Field<Self>];

    /// Pulls every figure into its range.
    fn clamp_to_ranges(&mut self) {
        for field in Self::FIELDS {
            (field.write)(self, (field.read)(self).clamp(*field.range.start(), *field.range.end()));
        }
    }
}

pub(crate) trait Figure: Copy {
    const KIND: FieldKind;
    fn to_f64(self) -> f64;
    fn from_f64(value: f64) -> Self;
}

impl Figure for f64 {
    const KIND: FieldKind = FieldKind::Number;
    fn to_f64(self) -> f64 {
        self
    }
    fn from_f64(value: f64) -> Self {
        value
    }
}

impl Figure for u32 {
    const KIND: FieldKind = FieldKind::Whole;
    fn to_f64(self) -> f64 {
        self.into()
    }
    fn from_f64(value: f64) -> Self {
        value.round() as Self
    }
}

impl Figure for bool {
    const KIND: FieldKind = FieldKind::Flag;
    fn to_f64(self) -> f64 {
        u8::from(self).into()
    }
    fn from_f64(value: f64) -> Self {
        value != 0.0
    }
}

/// Declares a struct whose text form leaves defaults out and refuses unknown fields.
///
/// A field is `name: Type = default;`, with `, "Label", "unit", min..=max` before the semicolon
/// to make it one of the struct's [`Tunable::FIELDS`]. Its doc comment is the inspector's tooltip.
macro_rules! tunable {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])*
            $field:ident: $kind:ty = $default:expr $(, $label:literal, $unit:literal, $range:expr)?;
        )*}
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                // Binary forms have no field names, so they need every field.
                let all = !serializer.is_human_readable();
                let usual = Self::default();
                let count = 0 $(+ usize::from(all || self.$field != usual.$field))*;
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $(if all || self.$field != usual.$field {
                    fields.serialize_field(stringify!($field), &self.$field)?;
                })*
                fields.end()
            }
        }

        impl $crate::Tunable for $name {
            const FIELDS: &'static [$crate::Field<Self>] = &$crate::tunable::fields!([] $(
                ($field, $kind, concat!($($doc),*) $(, $label, $unit, $range)?)
            )*);
        }
    )*};
}

/// Collects the fields that have a label into an array.
macro_rules! fields {
    ([$($done:expr,)*]) => { [$($done,)*] };
    ([$($done:expr,)*] ($field:ident, $kind:ty, $help:expr) $($rest:tt)*) => {
        $crate::tunable::fields!([$($done,)*] $($rest)*)
    };
    ([$($done:expr,)*] ($field:ident, $kind:ty, $help:expr, $label:literal, $unit:literal, $range:expr) $($rest:tt)*) => {
        $crate::tunable::fields!([$($done,)* $crate::Field {
            name: stringify!($field),
            label: $label,
            unit: $unit,
            help: $help.trim_ascii(),
            kind: <$kind as $crate::tunable::Figure>::KIND,
            range: $range,
            read: |owner| $crate::tunable::Figure::to_f64(owner.$field),
            write: |owner, value| owner.$field = $crate::tunable::Figure::from_f64(value),
        },] $($rest)*)
    };
}

pub(crate) use {fields, tunable};

/// The range of a flag.
pub(crate) const FLAG: RangeInclusive<f64> = 0.0..=1.0;
/// The range of a seed.
pub(crate) const SEED: RangeInclusive<f64> = 0.0..=u32::MAX as f64;
/// The range of a position along one axis.
pub(crate) const COORDINATE: RangeInclusive<f64> = -crate::limits::COORDINATE_M..=crate::limits::COORDINATE_M;
