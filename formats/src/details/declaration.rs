//! What is said about a detail when it is declared, and the macro that declares them.

use std::ops::RangeInclusive;

use super::declared::{DECLARATIONS, Stored};
use super::owner::{Holders, OwnerKind};

/// How far a change to a detail reaches. Each reaches further than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Affects {
    /// Nothing that is built from the level, as with a name.
    Nothing,
    /// What is drawn or heard, but no run.
    Looks,
    /// How a run can go, so a change starts a new ranking.
    Gameplay,
}

/// Names one detail, whose values are of type `T`. See [`Level::detail`](crate::Level::detail).
pub struct Detail<T> {
    pub(super) declaration: Declaration,
    /// The value of an owner that has none stored.
    pub(super) usual: T,
    pub(super) wrap: fn(T) -> Stored,
    pub(super) unwrap: fn(&Stored) -> Option<&T>,
}

/// All about a detail that doesn't depend on its type.
pub(super) struct Declaration {
    pub holders: Holders,
    /// Its name in files and exports.
    pub field: &'static str,
    /// The first version of the level format that can hold it.
    pub since_version: u32,
    pub affects: Affects,
    pub help: &'static str,
    /// Label and unit. `None` for a detail that a tool of its own edits.
    pub row: Option<(&'static str, &'static str)>,
    pub range: Option<RangeInclusive<f64>>,
    pub usual: fn() -> Stored,
}

impl Declaration {
    /// The detail that owners of this kind keep under the name `field`.
    pub fn find(kind: OwnerKind, field: &str) -> Option<&'static Self> {
        DECLARATIONS.iter().copied().find(|declared| declared.holders.kind() == kind && declared.field == field)
    }
}

/// Declares every detail. Each reads:
///
/// ```text
/// /// Its help, which is both its documentation and its row's tooltip.
/// pub NAME: Type = usual_value,
///     Holders, "field", since VERSION, affects Affects, row("Label", "unit", least..=most);
/// ```
///
/// `Type` implements `DetailValue`. `Holders` and `Affects` are variants of those enums. The range limits a number, or
/// the letters of a text. With `within(least..=most)` in place of `row(..)`, or with neither, the inspector shows nothing.
macro_rules! details {
    ($(
        $(#[cfg($condition:meta)])?
        $(#[doc = $doc:literal])+
        $visibility:vis $name:ident: $kind:ty = $usual:expr,
            $holders:ident $(($accepts:expr))?, $field:literal, since $version:literal, affects $affects:ident
            $(, row($label:literal, $unit:literal, $range:expr))? $(, within($limits:expr))?;
    )*) => {
        use super::declaration::{Affects, Declaration, Detail};
        use super::owner::Holders;
        use super::value::DetailValue;

        $(
            $(#[cfg($condition)])?
            $(#[doc = $doc])+
            $visibility static $name: Detail<$kind> = Detail {
                declaration: Declaration {
                    holders: Holders::$holders $(($accepts))?,
                    field: $field,
                    since_version: $version,
                    affects: Affects::$affects,
                    help: concat!($($doc),+).trim_ascii(),
                    row: super::declaration::optional!($(($label, $unit))?),
                    range: super::declaration::optional!($($range)? $($limits)?),
                    usual: || Stored::$name($usual),
                },
                usual: $usual,
                wrap: Stored::$name,
                unwrap: |stored| if let Stored::$name(value) = stored { Some(value) } else { None },
            };
        )*

        /// In the order that the inspector shows them.
        pub(super) static DECLARATIONS: &[&Declaration] = &[$($(#[cfg($condition)])? &$name.declaration,)*];

        /// The value of any one detail. It is written as the bare value.
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "a variant has the name of its static")]
        pub(crate) enum Stored {
            $($(#[cfg($condition)])? $name($kind),)*
        }

        impl Stored {
            pub(super) fn declaration(&self) -> &'static Declaration {
                match self {
                    $($(#[cfg($condition)])? Self::$name(_) => &$name.declaration,)*
                }
            }

            pub(super) fn value(&self) -> &dyn DetailValue {
                match self {
                    $($(#[cfg($condition)])? Self::$name(value) => value,)*
                }
            }

            pub(super) fn value_mut(&mut self) -> &mut dyn DetailValue {
                match self {
                    $($(#[cfg($condition)])? Self::$name(value) => value,)*
                }
            }
        }

        /// Reads a value of the declared type.
        impl<'de> serde::de::DeserializeSeed<'de> for &Declaration {
            type Value = Stored;

            fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Stored, D::Error> {
                match (self.usual)() {
                    $(
                        $(#[cfg($condition)])?
                        Stored::$name(_) => serde::Deserialize::deserialize(deserializer).map(Stored::$name),
                    )*
                }
            }
        }
    };
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

pub(super) use {details, optional};
