//! Numbers in options. The type holds the range, for Rust, JSON, flags and the OpenAPI document alike.

use std::{borrow::Cow, fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use super::problem::{Code, Problem};

/// A whole number from `LEAST` to `MOST`, held as a `T`. In JSON it may also be written as `3.0`.
///
/// ```
/// use othello::api::Depth;
///
/// assert_eq!(Depth::new(8)?.get(), 8);
/// assert_eq!(Depth::new(0).unwrap_err().detail, "expected a whole number from 1 to 60, not 0");
/// # Ok::<(), othello::api::Problem>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole<T, const LEAST: i64, const MOST: i64 = { i64::MAX }>(T);

/// In milliseconds. An [`Api`](super::Api) may have a [bound](super::Api::with_max_time_ms) on it.
pub type TimeLimit = Whole<u64, 1>;
/// How many moves ahead to look.
pub type Depth = Whole<u32, 1, 60>;
/// What makes a choice by chance the same every time.
pub type Seed = Whole<u64, 0, { u32::MAX as i64 }>;
/// The place of a game in its file, from 1.
pub type GameNumber = Whole<u64, 1>;

impl<T: TryFrom<i64>, const LEAST: i64, const MOST: i64> Whole<T, LEAST, MOST> {
    /// Checks the `number`.
    ///
    /// # Errors
    /// If it is out of range.
    pub fn new(number: i64) -> Result<Self, Problem> {
        match T::try_from(number) {
            Ok(held) if (LEAST..=MOST).contains(&number) => Ok(Self(held)),
            _ => Err(Code::InvalidRequest.because(Self::refusal(number))),
        }
    }

    /// The number.
    pub fn get(self) -> T {
        self.0
    }

    fn range() -> String {
        match MOST {
            i64::MAX => format!("a whole number from {LEAST}"),
            _ => format!("a whole number from {LEAST} to {MOST}"),
        }
    }

    fn refusal(number: impl fmt::Display) -> String {
        format!("expected {}, not {number}", Self::range())
    }
}

impl<'de, T: TryFrom<i64>, const LEAST: i64, const MOST: i64> Deserialize<'de> for Whole<T, LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(InRange(PhantomData))
    }
}

struct InRange<W>(PhantomData<W>);

impl<T: TryFrom<i64>, const LEAST: i64, const MOST: i64> de::Visitor<'_> for InRange<Whole<T, LEAST, MOST>> {
    type Value = Whole<T, LEAST, MOST>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::Value::range())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        Whole::new(number).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        match Whole::new(number as i64) {
            Ok(whole) if number.fract() == 0.0 => Ok(whole),
            // Written out, 1e300 would fill the message.
            _ if number.abs() > 1e15 => Err(E::custom(Self::Value::refusal(format_args!("{number:e}")))),
            _ => Err(E::custom(Self::Value::refusal(number))),
        }
    }
}

impl<T, const LEAST: i64, const MOST: i64> PartialSchema for Whole<T, LEAST, MOST> {
    fn schema() -> RefOr<Schema> {
        let most = Some(MOST).filter(|&most| most < i64::MAX);
        ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(LEAST)).maximum(most).into()
    }
}

impl<T, const LEAST: i64, const MOST: i64> ToSchema for Whole<T, LEAST, MOST> {
    fn name() -> Cow<'static, str> {
        format!("From{LEAST}To{MOST}").into()
    }
}

/// The `seed` that was given, or else a new one.
pub fn seed_or_chance(seed: Option<Seed>) -> u64 {
    seed.map_or_else(|| fastrand::u64(..), Seed::get)
}
