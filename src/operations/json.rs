//! Reads JSON one level at a time, so that memory does not grow with what a client sends.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{Code, Problem};
use crate::formats::text::{is_blank, quote};

pub const MAX_DEPTH: usize = 32;
/// No request has this many fields, so the ones that are kept include a wrong one to report.
const MOST_FIELDS: usize = 32;

/// Whether a body is meant as JSON, whatever its content type says.
pub fn looks_like_json(body: &[u8]) -> bool {
    // Byte-order marks and the other halves of UTF-16 are skipped along with the spaces.
    matches!(body.iter().find(|byte| byte.is_ascii_graphic()), Some(b'{' | b'['))
}

/// A value whose syntax has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(pub &'a RawValue);

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

pub type Members<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

/// The members of a request body.
pub fn read_object(text: &str) -> Result<Members<'_>, Problem> {
    check_depth(text)?;
    let text = text.trim_end_matches(is_blank).trim_start_matches('\u{feff}');
    let broken = |error| malformed(text, &error);
    // Not left to serde, whose error would hold the whole of a string, at up to six times its size.
    if !text.trim_start().starts_with('{') {
        let value = Json(serde_json::from_str(text).map_err(broken)?);
        return Err(Code::InvalidRequest.because(format!("the request must be a JSON object, not {value}")));
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let members = reader.deserialize_map(MembersVisitor).and_then(|members| reader.end().map(|()| members));
    members.map_err(|error| broken(serde_json::from_str::<&RawValue>(text).err().unwrap_or(error)))
}

fn malformed(text: &str, error: &serde_json::Error) -> Problem {
    let advice = if text.contains("}{") {
        "a batch needs one object a line, and curl -d strips line breaks, so send files with --data-binary @file"
    } else if text.contains(['\u{201c}', '\u{201d}', '\'']) {
        "JSON needs straight double quotes, as in {\"board\": \"start\"}"
    } else {
        "expected one object, such as {\"board\": \"start\"}"
    };
    Code::MalformedRequest.because(format!("the JSON is broken: {error}; {advice}"))
}

fn check_depth(text: &str) -> Result<(), Problem> {
    let (mut depth, mut in_string) = (0_usize, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            let detail =
                format!("the JSON is nested more than {MAX_DEPTH} levels deep; no request needs more than 4");
            return Err(Code::MalformedRequest.because(detail).past_limit("max_json_depth"));
        }
    }
    Ok(())
}

impl<'a> Json<'a> {
    pub fn is_null(self) -> bool {
        self.0.get() == "null"
    }

    pub fn is_array(self) -> bool {
        self.0.get().starts_with('[')
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        self.0
            .get()
            .starts_with('"')
            .then(|| serde_json::from_str::<Text>(self.0.get()).ok())
            .flatten()
            .map(|text| text.0)
    }

    /// A whole number, also when written as `3.0`.
    pub fn integer(self) -> Option<i64> {
        self.0.get().parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }

    pub fn members(self) -> Option<Members<'a>> {
        self.0.deserialize_map(MembersVisitor).ok()
    }

    /// Visits the items of an array until one fails, and returns how many there are.
    pub fn for_each(self, visit: impl FnMut(usize, Self) -> Result<(), Problem>) -> Result<usize, Problem> {
        self.0
            .deserialize_seq(ItemsVisitor(visit))
            .unwrap_or_else(|_| Err(Code::InvalidRequest.because(format!("expected an array, not {self}"))))
    }
}

/// For error messages: short, and safe to print.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.get() {
            raw if raw.starts_with('[') => f.write_str("an array"),
            raw if raw.starts_with('{') => f.write_str("an object"),
            raw if raw.starts_with('"') => f.write_str(&quote(&self.text().unwrap_or(raw.into()))),
            raw => write!(f, "{raw:.40}"),
        }
    }
}

struct MembersVisitor;

impl<'a> Visitor<'a> for MembersVisitor {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Members::new();
        while let Some((Text(name), value)) = map.next_entry()? {
            if members.len() < MOST_FIELDS {
                members.push((name, Json(value)));
            }
        }
        Ok(members)
    }
}

struct ItemsVisitor<F>(F);

impl<'a, F: FnMut(usize, Json<'a>) -> Result<(), Problem>> Visitor<'a> for ItemsVisitor<F> {
    type Value = Result<usize, Problem>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut count = 0;
        while let Some(item) = items.next_element()? {
            if let Err(problem) = (self.0)(count, Json(item)) {
                // The reader insists on reaching the end of the array.
                while items.next_element::<IgnoredAny>()?.is_some() {}
                return Ok(Err(problem));
            }
            count += 1;
        }
        Ok(Ok(count))
    }
}
