//! Reads details from among their owner's ordinary fields, in the same pass.
//!
//! The owner's derived `Deserialize` is handed a deserializer that takes the details' fields out as they come. Serde's
//! `flatten` would do instead, but it buffers every value, and loses both the line of an error and RON's variant names.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::declaration::Declaration;
use super::declared::Stored;
use super::{Holder, OwnerKind};
use crate::Properties;

/// A struct of the level file that details are written in.
pub(crate) trait HasDetails {
    const KIND: OwnerKind;

    fn holder(&self) -> Holder<'_>;

    /// Its custom properties, if it can have any.
    fn properties_mut(&mut self) -> Option<&mut Properties> {
        None
    }
}

/// An owner, and the details that were among its fields.
pub(crate) struct Detailed<T> {
    pub owner: T,
    pub details: Vec<Stored>,
}

impl<'de, T: HasDetails + Deserialize<'de>> Deserialize<'de> for Detailed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut details = Vec::new();
        let mut owner = T::deserialize(Sieve { inner: deserializer, kind: T::KIND, own: &[], caught: &mut details })?;
        if let Some(unsuited) = details.iter().find(|value| !value.suits(owner.holder())) {
            return Err(D::Error::custom(format!("a {} can't have `{}`", owner.holder().noun(), unsuited.field())));
        }
        if let Some(properties) = owner.properties_mut() {
            super::repeats::take_properties(&mut details, properties);
        }
        Ok(Self { owner, details })
    }
}

/// Wraps a deserializer, then its visitor, then its fields, and lets through all but the details.
struct Sieve<'caught, Inner> {
    inner: Inner,
    kind: OwnerKind,
    /// The names of the owner's own fields.
    own: &'static [&'static str],
    caught: &'caught mut Vec<Stored>,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Sieve<'_, D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        own: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, own, Sieve { inner: visitor, kind: self.kind, own, caught: self.caught })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, D::Error> {
        Err(D::Error::custom("only a struct can have details"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Sieve<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Sieve { inner: fields, kind: self.kind, own: self.own, caught: self.caught })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Sieve<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        loop {
            match self.inner.next_key_seed(FieldReader { kind: self.kind, own: self.own })? {
                None => return Ok(None),
                Some(Field::Own(name)) => return seed.deserialize(name.into_deserializer()).map(Some),
                Some(Field::Detail(declared)) => {
                    if self.caught.iter().any(|value| value.field() == declared.field) {
                        return Err(A::Error::duplicate_field(declared.field));
                    }
                    self.caught.push(self.inner.next_value_seed(declared)?);
                }
            }
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

enum Field {
    Own(&'static str),
    Detail(&'static Declaration),
}

/// Reads a field's name, and says whose it is.
struct FieldReader {
    kind: OwnerKind,
    own: &'static [&'static str],
}

impl<'de> DeserializeSeed<'de> for FieldReader {
    type Value = Field;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Field, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldReader {
    type Value = Field;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Field, E> {
        // Details come first, since one takes over `properties` to keep the values that a repeated name hides.
        if let Some(declared) = Declaration::find(self.kind, name) {
            return Ok(Field::Detail(declared));
        }
        match self.own.iter().find(|own| **own == name) {
            Some(own) => Ok(Field::Own(own)),
            None => Err(E::unknown_field(name, self.own)),
        }
    }
}
