//! The fields of a request, from its query and its JSON, shared out among the types that serde reads.

use std::{borrow::Cow, fmt, io};

use serde::{
    Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor, value::MapDeserializer},
};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::value::{RawValue, to_raw_value};

use super::{
    problem::{Code, Problem},
    values::{describe, read},
};
use crate::notation::text::{is_blank, quote};

/// serde_json's own limit.
pub const MAX_JSON_DEPTH: usize = 128;
/// Far more than any request has. The limit keeps what a body costs in proportion to its size.
const MOST_FIELDS: usize = 64;
/// The parts of a State that follow from its board, so that one can be posted back.
const DERIVED: [&str; 5] = ["status", "winner", "discs", "legal_moves", "played"];

/// What [`Fields::take`] can read. It must be a struct whose fields are all optional.
pub trait Part: DeserializeOwned + PartialEq {}

impl<T: DeserializeOwned + PartialEq> Part for T {}

#[derive(Default)]
pub struct Fields<'a> {
    query: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// Without the nulls.
    json: Vec<(String, &'a RawValue)>,
    /// The names that have been asked for.
    expected: Vec<&'static str>,
}

/// Whether a body is meant as JSON, whatever its content type says.
pub fn looks_like_json(body: &[u8]) -> bool {
    // Byte-order marks and the other halves of UTF-16 are skipped along with the spaces.
    matches!(body.iter().find(|byte| byte.is_ascii_graphic()), Some(b'{' | b'['))
}

impl<'a> Fields<'a> {
    /// Blank `json` has no fields.
    pub fn new(query: &'a str, json: &'a str) -> Result<Self, Problem> {
        let mut fields =
            Self { query: form_urlencoded::parse(query.as_bytes()).collect(), ..Self::default() };
        if !json.chars().all(is_blank) {
            fields.add_object(json.trim_end_matches(is_blank).trim_start_matches('\u{feff}'))?;
        }
        if fields.query.len() + fields.json.len() > MOST_FIELDS {
            return Err(Code::InvalidRequest
                .because(format!("the request has over {MOST_FIELDS} fields; give each once")));
        }
        Ok(fields)
    }

    fn add_object(&mut self, json: &'a str) -> Result<(), Problem> {
        refuse_deep_nesting(json)?;
        let broken = |error| malformed(json, &error);
        // Not left to serde, whose error would hold the whole of a string, at up to six times its size.
        if !json.trim_start().starts_with('{') {
            let value = describe(serde_json::from_str(json).map_err(broken)?);
            return Err(
                Code::InvalidRequest.because(format!("the request must be a JSON object, not {value}"))
            );
        }
        let mut reader = serde_json::Deserializer::from_str(json);
        reader.deserialize_map(self).and_then(|()| reader.end()).map_err(broken)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|given| given == name)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.query.iter().map(|field| &*field.0).chain(self.json.iter().map(|field| &*field.0))
    }

    /// A member of the JSON as it was written.
    pub fn take_raw(&mut self, name: &str) -> Option<&'a RawValue> {
        Some(self.json.remove(self.json.iter().position(|field| field.0 == name)?).1)
    }

    /// Reads the fields that `T` has. One that is given twice must mean the same both times.
    pub fn take<T: Part>(&mut self) -> Result<T, Problem> {
        if self.names().all(|name| self.expected.contains(&name)) {
            return read_struct(&[]);
        }
        let names = serde_introspect::<T>();
        self.expected.extend(names);
        let is_own = |name: &str| names.contains(&name);
        let from_query = self.query.iter().filter(|field| is_own(&field.0));
        let from_query: Vec<_> = from_query.map(|(name, text)| (&**name, as_json::<T>(name, text))).collect();
        let from_json =
            self.json.iter().filter(|field| is_own(&field.0)).map(|(name, json)| (&**name, *json));

        let mut distinct: Vec<(&str, &RawValue)> = Vec::new();
        for field @ (name, _) in from_query.iter().map(|(name, json)| (*name, &**json)).chain(from_json) {
            match distinct.iter().find(|earlier| earlier.0 == name) {
                None => distinct.push(field),
                Some(&earlier) if read_struct::<T>(&[earlier])? == read_struct::<T>(&[field])? => {}
                Some(_) => {
                    let detail = format!("{name} is given twice with different values; give it once");
                    return Err(Code::InvalidRequest.because(detail).in_field(name));
                }
            }
        }
        read_struct(&distinct)
    }

    /// Refuses any field that has not been taken.
    pub fn refuse_the_rest(&self) -> Result<(), Problem> {
        let is_known = |name| {
            self.expected.contains(&name) || self.expected.contains(&"board") && DERIVED.contains(&name)
        };
        let Some(unknown) = self.names().find(|&name| !is_known(name)) else { return Ok(()) };
        let expected =
            if self.expected.is_empty() { "none in the query".into() } else { self.expected.join(", ") };
        let problem =
            Code::InvalidRequest.because(format!("unknown field {}; expected {expected}", quote(unknown)));
        Err(if unknown.len() > 64 {
            problem
        } else {
            problem.in_field(unknown.replace('~', "~0").replace('/', "~1"))
        })
    }
}

fn read_struct<T: Part>(fields: &[(&str, &RawValue)]) -> Result<T, Problem> {
    let map = || MapDeserializer::new(fields.iter().copied());
    // Keeping track of the place costs more than the reading, so it waits for a fault.
    T::deserialize(map()).or_else(|_| read(map()))
}

/// A query has only text, so digits are a number if the field takes one.
fn as_json<T: Part>(name: &str, text: &str) -> Box<RawValue> {
    let number = text.trim().parse::<i64>().ok().and_then(|number| to_raw_value(&number).ok());
    let number = number.filter(|number| read_struct::<T>(&[(name, number)]).is_ok());
    number.unwrap_or_else(|| to_raw_value(text).expect("any text is a JSON string"))
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((name, json)) = members.next_entry::<String, &RawValue>()? {
            if json.get() != "null" && self.json.len() <= MOST_FIELDS {
                self.json.push((name, json));
            }
        }
        Ok(())
    }
}

/// Values that stay raw are skipped without a limit, so this walks them once with one.
fn refuse_deep_nesting(json: &str) -> Result<(), Problem> {
    let walk = || {
        serde_transcode::transcode(
            &mut serde_json::Deserializer::from_str(json),
            &mut serde_json::Serializer::new(io::sink()),
        )
    };
    if json.len() > MAX_JSON_DEPTH
        && walk().is_err_and(|error| error.to_string().starts_with("recursion limit"))
    {
        let detail = format!("the JSON is nested {MAX_JSON_DEPTH} levels deep; no request needs more than 4");
        return Err(Code::MalformedRequest.because(detail).past_limit("max_json_depth"));
    }
    Ok(())
}

fn malformed(json: &str, error: &serde_json::Error) -> Problem {
    let advice = if json.contains("}{") {
        "a batch needs one object a line, and curl -d strips line breaks, so send files with --data-binary @file"
    } else if json.contains(['\u{201c}', '\u{201d}', '\'']) {
        "JSON needs straight double quotes, as in {\"board\": \"start\"}"
    } else {
        "expected one object, such as {\"board\": \"start\"}"
    };
    Code::MalformedRequest.because(format!("the JSON is broken: {error}; {advice}"))
}
