//! The fields of one request, from its JSON, its query or its flags.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, value::MapDeserializer};
use serde_aux::serde_introspection::serde_introspect;

use super::{
    given::Given,
    object::{broken, for_each_member},
};
use crate::{
    api::problem::{Code, Problem},
    notation::text::quote,
};

/// Of an array or an object, whose parts take many times the memory of their text.
pub const MAX_JSON_BYTES: usize = 128 * 1024;
/// This is serde_json's own limit.
pub const MAX_JSON_DEPTH: usize = 128;
const MOST_FIELDS: usize = 64;

/// A name may stand more than once, as in both the query and the JSON, if its values mean the same.
#[derive(Clone, Default)]
pub struct Fields<'a>(Vec<Field<'a>>);

#[derive(Clone, PartialEq)]
struct Field<'a> {
    name: Cow<'a, str>,
    value: Given<'a>,
}

impl<'a> Fields<'a> {
    pub fn of_json(json: &'a str) -> Result<Self, Problem> {
        let mut fields = Self::default();
        fields.add_json(json)?;
        Ok(fields)
    }

    pub fn of_query(query: &'a str) -> Self {
        let mut fields = Self::default();
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            fields.add(name, Given::Text(text));
        }
        fields
    }

    /// Adds the members of an object.
    pub fn add_json(&mut self, json: &'a str) -> Result<(), Problem> {
        for_each_member(json, |name, value| self.add(name, Given::Json(value)))
    }

    /// One past the limit is kept, so that [`check`](Self::check) refuses the request.
    pub fn add(&mut self, name: impl Into<Cow<'a, str>>, value: Given<'a>) {
        let field = Field { name: name.into(), value };
        if self.0.len() <= MOST_FIELDS && !self.0.contains(&field) {
            self.0.push(field);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|field| field.name == name)
    }

    /// All but an array with this `name`.
    pub fn without_array(&self, name: &str) -> Cow<'_, Self> {
        let is_dropped = |field: &Field<'_>| field.name == name && field.value.is_array();
        if !self.0.iter().any(is_dropped) {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self(self.0.iter().filter(|field| !is_dropped(field)).cloned().collect()))
    }

    /// Refuses fields that are past the limits.
    pub fn check(&self) -> Result<(), Problem> {
        if self.0.len() > MOST_FIELDS {
            return Err(Code::InvalidRequest.because(format!("the request has over {MOST_FIELDS} fields")));
        }
        self.0.iter().filter_map(|field| field.value.nested()).try_for_each(check_nested)
    }

    /// The first name that is not among those which `is_known`.
    pub fn stranger(&self, is_known: impl Fn(&str) -> bool) -> Option<&str> {
        self.0.iter().map(|field| &*field.name).find(|name| !is_known(name))
    }

    /// What `read` makes of the field with this `name`, if there is one.
    pub fn get<T: PartialEq>(
        &self,
        name: &str,
        read: impl Fn(&Given<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        let mut meaning = None;
        for field in self.0.iter().filter(|field| field.name == name) {
            let value = read(&field.value).map_err(|problem| problem.in_field(name))?;
            if meaning.as_ref().is_some_and(|earlier| *earlier != value) {
                let detail = format!("{} is given twice with different values; give it once", quote(name));
                return Err(Code::InvalidRequest.because(detail).in_field(name));
            }
            meaning = Some(value);
        }
        Ok(meaning)
    }

    /// A string, read by its type's `FromStr`.
    pub fn parse<T>(&self, name: &str) -> Result<Option<T>, Problem>
    where
        T: std::str::FromStr<Err: std::fmt::Display> + PartialEq,
    {
        self.get(name, |value| value.parse().map_err(|problem| problem.about(name)))
    }

    /// Reads the fields that the struct `O` has, all of which are optional, and ignores the others.
    pub fn options<O: DeserializeOwned + PartialEq>(&self) -> Result<O, Problem> {
        self.options_named(serde_introspect::<O>())
    }

    /// The same, for a caller that has the `names` of the struct's members already.
    pub fn options_named<O: DeserializeOwned + PartialEq>(
        &self,
        names: &[&'static str],
    ) -> Result<O, Problem> {
        let mut members = Vec::new();
        for &name in names {
            // Each is read alone first, which tells which one is at fault, and whether two spellings agree.
            self.get(name, |value| deserialize::<O>([(name, value)]).map_err(|problem| problem.about(name)))?;
            let first = self.0.iter().find(|field| field.name == name);
            members.extend(first.map(|field| (name, &field.value)));
        }
        deserialize(members)
    }
}

fn deserialize<'v, O: DeserializeOwned>(
    members: impl IntoIterator<Item = (&'static str, &'v Given<'v>)>,
) -> Result<O, Problem> {
    O::deserialize(MapDeserializer::new(members.into_iter()))
        .map_err(|error| Code::InvalidRequest.because(error))
}

fn check_nested(json: &str) -> Result<(), Problem> {
    if json.len() > MAX_JSON_BYTES {
        let detail = format!(
            "an array or an object may take {MAX_JSON_BYTES} bytes; send a long script or record as one string, or as \
             the body"
        );
        return Err(Code::TooLarge.because(detail).past_limit("max_json_bytes"));
    }
    let may_be_deep = json.matches(['[', '{']).count() >= MAX_JSON_DEPTH;
    if may_be_deep {
        serde_json::from_str::<serde_json::Value>(json).map_err(|error| broken(json, &error))?;
    }
    Ok(())
}

/// `example` says what the field should hold.
pub fn missing(name: &str, example: &str) -> Problem {
    Code::InvalidRequest.because(format!("{name} is missing; give {example}")).in_field(name)
}
