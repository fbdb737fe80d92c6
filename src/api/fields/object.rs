//! Goes through a JSON object without reading its values.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{
    api::problem::{Code, Problem},
    notation::text::is_blank,
};

/// Gives `visit` the name and the JSON of each member, also of a name that stands twice. A null is no value, and
/// blank `json` has no members.
pub fn for_each_member<'a>(json: &'a str, visit: impl FnMut(Cow<'a, str>, &'a str)) -> Result<(), Problem> {
    let json = json.trim_end_matches(is_blank).trim_start_matches('\u{feff}');
    if json.is_empty() {
        return Ok(());
    }
    // Not left to serde, whose error would hold the whole of a string.
    if !json.trim_start().starts_with('{') {
        serde_json::from_str::<IgnoredAny>(json).map_err(|error| broken(json, &error))?;
        let detail = "the request must be a JSON object, such as {\"board\": \"start\"}";
        return Err(Code::InvalidRequest.because(detail));
    }
    let mut reader = serde_json::Deserializer::from_str(json);
    let read = reader.deserialize_map(Members(visit)).and_then(|()| reader.end());
    read.map_err(|error| broken(json, &error))
}

struct Members<F>(F);

/// It is copied only if it has escapes.
#[derive(Deserialize)]
pub struct JsonString<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl<'a, F: FnMut(Cow<'a, str>, &'a str)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((JsonString(name), value)) = members.next_entry::<_, Option<&RawValue>>()? {
            if let Some(value) = value {
                (self.0)(name, value.get());
            }
        }
        Ok(())
    }
}

pub fn broken(json: &str, error: &serde_json::Error) -> Problem {
    let advice = if json.contains("}{") {
        "a batch needs one object a line, and curl -d strips line breaks, so send files with --data-binary @file"
    } else if json.contains(['\u{201c}', '\u{201d}', '\'']) {
        "JSON needs straight double quotes, as in {\"board\": \"start\"}"
    } else {
        "expected one object, such as {\"board\": \"start\"}"
    };
    Code::MalformedRequest.because(format!("the JSON is broken: {error}; {advice}"))
}
