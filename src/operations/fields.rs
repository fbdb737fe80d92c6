//! The named values of a request, from a query, a JSON body or the command line alike.

use std::{borrow::Cow, fmt};

use super::{
    Code, Problem,
    json::{self, Json},
};
use crate::formats::text::{is_blank, quote};

/// The parts of a reply's State that follow from its board, so that a State can be posted back.
pub const IGNORED: [&str; 5] = ["status", "winner", "discs", "legal_moves", "played"];

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Json(Json<'a>),
    /// From a query or a flag, where everything is text.
    Plain(Cow<'a, str>),
}

impl Value<'_> {
    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Json(json) => json.text(),
            Self::Plain(text) => Some(Cow::Borrowed(text)),
        }
    }

    pub fn integer(&self) -> Option<i64> {
        match self {
            Self::Json(json) => json.integer(),
            Self::Plain(text) => text.trim().parse().ok(),
        }
    }

    /// The problem of finding this value where `expected` should be.
    pub fn unexpected(&self, name: &str, expected: impl fmt::Display) -> Problem {
        let found = match self {
            Self::Json(json) => json.to_string(),
            Self::Plain(text) => quote(text),
        };
        Code::InvalidRequest.because(format!("{name} must be {expected}, not {found}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Fields<'a>(Vec<(Cow<'a, str>, Value<'a>)>);

impl<'a> Fields<'a> {
    pub fn from_query(query: &'a str) -> Self {
        Self(
            form_urlencoded::parse(query.as_bytes()).map(|(name, text)| (name, Value::Plain(text))).collect(),
        )
    }

    /// Adds the members of a JSON object. A blank body has none.
    pub fn with_json(mut self, body: &'a str) -> Result<Self, Problem> {
        if !body.chars().all(is_blank) {
            let members = json::read_object(body)?.into_iter().filter(|(_, json)| !json.is_null());
            self.0.extend(members.map(|(name, json)| (name, Value::Json(json))));
        }
        Ok(self)
    }

    pub fn with(mut self, name: &'a str, value: Option<impl ToString>) -> Self {
        self.0.extend(value.map(|value| (name.into(), Value::Plain(value.to_string().into()))));
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|field| field.0 == name)
    }

    /// Removes a field that belongs to the envelope rather than to the operation.
    pub fn take(&mut self, name: &str) -> Option<Value<'a>> {
        Some(self.0.remove(self.0.iter().position(|field| field.0 == name)?).1)
    }

    pub fn refuse_unknown(&self, known: &[&str]) -> Result<(), Problem> {
        let is_ignored = |name| known.contains(&"board") && IGNORED.contains(&name);
        let mut names = self.0.iter().map(|field| field.0.as_ref());
        let Some(unknown) = names.find(|name| !known.contains(name) && !is_ignored(name)) else {
            return Ok(());
        };
        let expected = if known.is_empty() { "none in the query".into() } else { known.join(", ") };
        let problem =
            Code::InvalidRequest.because(format!("unknown field {}; expected {expected}", quote(unknown)));
        Err(if unknown.len() > 64 {
            problem
        } else {
            problem.in_field(unknown.replace('~', "~0").replace('/', "~1"))
        })
    }

    /// Reads a field. One that is given twice must mean the same both times.
    pub fn read<'s, T: PartialEq>(
        &'s self,
        name: &str,
        read: impl Fn(&'s Value<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        let mut found = None;
        for (_, value) in self.0.iter().filter(|field| field.0 == name) {
            let value = read(value).map_err(|problem| problem.in_field(name))?;
            if found.as_ref().is_some_and(|earlier| *earlier != value) {
                let detail = format!("{name} is given twice with different values; give it once");
                return Err(Code::InvalidRequest.because(detail).in_field(name));
            }
            found = Some(value);
        }
        Ok(found)
    }
}

/// `example` says what the field should hold.
pub fn missing(name: &str, example: &str) -> Problem {
    Code::InvalidRequest.because(format!("{name} is missing; give {example}")).in_field(name)
}
