//! JSON as slices of its text. A tree of values would take many times the size of a file.

use std::{borrow::Cow, iter};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::notation::records::keys::key;

/// The value that `text` starts with.
pub fn first_value(text: &str) -> serde_json::Result<&str> {
    <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).map(RawValue::get)
}

/// The items of a list, or the names and values of an object in turn, as far as they are whole.
pub fn items(json: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = json.strip_prefix(['[', '{']).unwrap_or_default();
    iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        // An error takes long to make, since it finds its line.
        let item = first_value(Some(rest).filter(|rest| !rest.starts_with([']', '}']))?).ok()?;
        rest = &rest[item.len()..];
        Some(item)
    })
}

pub struct Member<'a> {
    pub name: Cow<'a, str>,
    pub key: String,
    pub json: &'a str,
}

/// In their order, and with any that share a name. Anything but an object has none.
pub fn members(json: &str) -> impl Iterator<Item = Member<'_>> {
    let mut items = items(if json.starts_with('{') { json } else { "" });
    iter::from_fn(move || {
        let name = scalar(items.next()?);
        Some(Member { key: key(&name), name, json: items.next()? })
    })
}

/// A string is turned away first, because serde's error would hold all of it, at up to six times its size.
pub fn object<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    json.starts_with('{').then(|| serde_json::from_str(json).ok()).flatten()
}

pub fn is_nested(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

/// A string's content, or any other value as it is written.
pub fn scalar(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(content) if content.contains('\\') => serde_json::from_str(json).unwrap_or(content.into()),
        content => content.unwrap_or(json).into(),
    }
}
