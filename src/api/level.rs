//! A [`Level`] as an option: a number, in JSON, flags and the OpenAPI document alike.

use std::fmt;

use serde::{Deserialize, Deserializer, de};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use crate::search::Level;

const EXPECTED: &str = "a level from 1 to 10, with tenths up to 9, such as 3.5";

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(InTenths)
    }
}

struct InTenths;

impl de::Visitor<'_> for InTenths {
    type Value = Level;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Level, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Level, E> {
        Level::try_from(number)
            .map_err(|_| E::custom(format!("expected {EXPECTED}, not {:.40}", number.to_string())))
    }
}

impl PartialSchema for Level {
    /// It has no `multipleOf`, which validators get wrong for a tenth.
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::Number).minimum(Some(1)).maximum(Some(10)).into()
    }
}

impl ToSchema for Level {}
