//! The syntax of a tag: `[Name "value"]`.

use crate::notation::{
    records::tags::is_in_name,
    text::{LINE_ENDS, is_blank},
};

pub fn starts_with_tag(text: &str) -> bool {
    split_tag_name(text).is_some()
}

/// The name of a tag, and the text after the quote that opens its value.
pub fn split_tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let rest = text.trim_start_matches(is_in_name);
    let name = &text[..text.len() - rest.len()];
    let value = rest.trim_start_matches(is_space).strip_prefix(['"', '“'])?;
    (!name.is_empty()).then_some((name, value))
}

/// The name and value of a tag, and the text after it. Many writers leave quotes in a value unescaped.
pub fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = split_tag_name(text)?;
    let mut characters = rest.chars();
    let mut value = String::new();
    loop {
        match characters.next().filter(|character| !LINE_ENDS.contains(character))? {
            '\\' if characters.as_str().starts_with(['\\', '"']) => value.extend(characters.next()),
            quote @ ('"' | '”') => {
                let after = characters.as_str().trim_start_matches(is_space).strip_prefix(']');
                // A word processor's quote closes a value only if no other has to.
                let is_last = |after: &&str| {
                    after
                        .trim_start_matches(is_space)
                        .chars()
                        .next()
                        .is_none_or(|next| LINE_ENDS.contains(&next))
                };
                match after.filter(|after| {
                    quote == '"' || text[..text.len() - rest.len()].ends_with('“') || is_last(after)
                }) {
                    Some(after) => return Some((name, value, after)),
                    None => value.push(quote),
                }
            }
            character => value.push(character),
        }
    }
}

fn is_space(character: char) -> bool {
    is_blank(character) && !LINE_ENDS.contains(&character)
}
