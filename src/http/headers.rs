//! What a request's headers say about its body, and about the reply that it wants.

use axum::http::{HeaderMap, HeaderName, header};
use mediatype::{MediaType, MediaTypeList, Name, ReadParams, names};

use crate::{
    api::{Code, Problem},
    notation::Encoding,
};

pub fn refuse_wrapped_body(headers: &HeaderMap) -> Result<(), Problem> {
    let mut codings =
        values(headers, header::CONTENT_ENCODING).flat_map(|list| list.split(',')).map(str::trim);
    if codings.any(|coding| !coding.is_empty() && !coding.eq_ignore_ascii_case("identity")) {
        return Err(Code::MalformedRequest
            .because("compressed bodies are not read; send it without Content-Encoding"));
    }
    let is_form = |value: &str| value.split_once('/').is_some_and(|(kind, _)| names::MULTIPART == kind);
    if values(headers, header::CONTENT_TYPE).any(is_form) {
        return Err(Code::MalformedRequest
            .because("forms are not read; send the file itself, as with curl --data-binary @file"));
    }
    Ok(())
}

/// The encoding that `Content-Type` declares.
pub fn charset(headers: &HeaderMap) -> Result<Option<Encoding>, Problem> {
    let with_parameters = values(headers, header::CONTENT_TYPE).find(|value| value.contains(';'));
    let media_type = with_parameters.and_then(|value| MediaType::parse(value).ok());
    let label = media_type.as_ref().and_then(|media_type| media_type.get_param(names::CHARSET));
    let encoding = label.map(|label| label.unquoted_str().parse()).transpose();
    encoding.map_err(|error| Code::MalformedRequest.because(format!("the charset of Content-Type: {error}")))
}

const JSON: MediaType<'_> = MediaType::new(names::APPLICATION, names::JSON);

pub fn prefers_json_to_text(headers: &HeaderMap) -> bool {
    prefers(headers, &JSON, &MediaType::new(names::TEXT, names::PLAIN))
}

pub fn prefers_events(headers: &HeaderMap) -> bool {
    let events = MediaType::new(names::TEXT, Name::new_unchecked("event-stream"));
    rating(headers, &events).is_named && prefers(headers, &events, &JSON)
}

/// Whether `Accept` rates `offer` above the `usual` type, or as high and by name.
fn prefers(headers: &HeaderMap, offer: &MediaType<'_>, usual: &MediaType<'_>) -> bool {
    let offer = rating(headers, offer);
    let usual = rating(headers, usual);
    offer.weight > usual.weight || offer.weight == usual.weight && offer.weight > 0.0 && offer.is_named
}

#[derive(Default)]
struct Rating {
    weight: f32,
    is_named: bool,
}

/// The most specific range that covers a type decides (RFC 9110, section 12.5.1).
fn rating(headers: &HeaderMap, offer: &MediaType<'_>) -> Rating {
    let ranges = values(headers, header::ACCEPT).flat_map(MediaTypeList::new).flatten();
    let covering = ranges.filter(|range| {
        [offer.ty, names::_STAR].contains(&range.ty) && [offer.subty, names::_STAR].contains(&range.subty)
    });
    let closest = covering.max_by_key(|range| (range.ty == offer.ty, range.subty == offer.subty));
    closest.map_or_else(Rating::default, |range| Rating {
        weight: range.get_param(names::Q).and_then(|weight| weight.as_str().parse().ok()).unwrap_or(1.0),
        is_named: range.subty == offer.subty,
    })
}

fn values(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| str::from_utf8(value.as_bytes()).ok())
}
