//! From a name and JSON, or a query and a body, to a [`Request`].

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::{
    entry::Entry,
    fields::{Fields, Given, for_each_member},
    inputs::Body,
    operation::Operation,
    operations::OPERATIONS,
    problem::{Code, Problem},
    request::{Request, read_typed},
};
use crate::notation::{
    Encoding, Format,
    encoding::{decode, decode_any},
    text::quote,
};

impl Request {
    /// Reads the fields of the operation with this `name` from an object in `json`.
    ///
    /// # Errors
    /// If there is no such operation, or the fields do not fit it.
    pub fn new(name: &str, json: &str) -> Result<Self, Problem> {
        operation_named(name)?.read(&Fields::of_json(json)?, None)
    }

    /// Like [`new`](Self::new), with a `file` of games, a script or a list of endgames. Nothing in that is an option.
    ///
    /// # Errors
    /// As for `new`, or if the operation takes no file.
    pub fn with_file(name: &str, json: &str, file: Vec<u8>) -> Result<Self, Problem> {
        let entry = operation_named(name)?;
        if entry.body == Body::Json {
            return Err(Code::InvalidRequest.because(format!("{name} takes no file; give a board or moves")));
        }
        entry.read(&Fields::of_json(json)?, Some(file))
    }

    /// Reads a request as a route does: from the `query` of an address, and a `body` that is JSON or a file.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_query_and_body(name: &str, query: &str, body: Vec<u8>) -> Result<Self, Problem> {
        read_message(operation_named(name)?, query, body, None)
    }
}

/// Reads what [`Request::new`] or [`Request::with_file`] would, as the options and the input for
/// [`Api::run`](super::Api::run).
///
/// # Errors
/// If the fields do not fit the operation.
pub fn read_request<O: Operation>(json: &str, file: Option<Vec<u8>>) -> Result<(O, O::Input), Problem> {
    read_typed(&Fields::of_json(json)?, file)
}

fn operation_named(name: &str) -> Result<&'static Entry, Problem> {
    OPERATIONS.iter().find(|entry| entry.name == name).ok_or_else(|| {
        let names = Vec::from_iter(OPERATIONS.iter().map(|entry| entry.name)).join(", ");
        Code::NotFound.because(format!("there is no operation {}; expected one of {names}", quote(name)))
    })
}

/// Reads what was sent to a route. `charset` is the encoding that its headers declare for the body.
pub fn read_message(
    entry: &Entry,
    query: &str,
    body: Vec<u8>,
    charset: Option<Encoding>,
) -> Result<Request, Problem> {
    let mut fields = Fields::of_query(query);
    if body.is_empty() {
        return entry.read(&fields, None);
    }
    if entry.body == Body::JsonOrGames && names_other_format(&fields) && is_request_for_games(&body, charset)
    {
        let detail =
            "with format in the query the body is a file, but this is a request; move format into its JSON";
        return Err(Code::InvalidRequest.because(detail).in_field("format"));
    }
    if entry.body == Body::JsonOrGames && (fields.has("format") || !is_request_for_games(&body, charset)) {
        if let Some(charset) = charset.filter(|_| !fields.has("encoding")) {
            fields.add("encoding", Given::Text(charset.name().into()));
        }
        return entry.read(&fields, Some(body));
    }
    let body = in_unicode(body, charset)?;
    if entry.body == Body::JsonOrText && !looks_like_json(&body) {
        return entry.read(&fields, Some(body));
    }
    let json = decode(&body)?;
    fields.add_json(&json)?;
    entry.read(&fields, None)
}

/// Whether the query names a format that a JSON object cannot have.
fn names_other_format(query: &Fields<'_>) -> bool {
    matches!(query.parse("format"), Ok(Some(format)) if Format::Json != format)
}

/// The `body` as UTF-8, if it is declared to be something else.
pub fn in_unicode(body: Vec<u8>, charset: Option<Encoding>) -> Result<Vec<u8>, Problem> {
    if charset.is_none_or(|charset| charset == Encoding::UTF_8) {
        return Ok(body);
    }
    let (text, _) = decode_any(&body, charset)?;
    Ok(text.into_owned().into_bytes())
}

/// Whether a body is meant as JSON, whatever its content type says.
pub fn looks_like_json(body: &[u8]) -> bool {
    // Byte-order marks and the other halves of UTF-16 are skipped along with the spaces.
    matches!(body.iter().find(|byte| byte.is_ascii_graphic()), Some(b'{' | b'['))
}

/// Whether a body is one JSON object with `moves` or `record`. Any other is a file of games.
fn is_request_for_games(body: &[u8], charset: Option<Encoding>) -> bool {
    if !looks_like_json(body) {
        return false;
    }
    // Bad bytes are replaced, so that a request which has them is refused as a request.
    let decoded = decode_any(body, charset.or(Some(Encoding::UTF_8)));
    let text = decoded.map_or(Cow::Borrowed(""), |(text, _)| text);
    let mut has_game = false;
    match for_each_member(&text, |name, _| has_game |= name == "moves" || name == "record") {
        Ok(()) => has_game,
        Err(_) => is_broken_request(&text),
    }
}

/// No format of files has the member `record`, so such an object is a request that was cut short or mistyped.
fn is_broken_request(text: &str) -> bool {
    let has_record = text.split("\"record\"").skip(1).any(|after| after.trim_start().starts_with(':'));
    let first_value = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>().next();
    has_record && text.trim_start().starts_with('{') && first_value.is_some_and(|value| value.is_err())
}
