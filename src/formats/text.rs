//! Turns the bytes of a file into text and lines, however it was saved.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes are not text in the encoding they announce.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodingError {
    #[error("byte {0} is not valid UTF-8; save the text as UTF-8, or as UTF-16 with a byte-order mark")]
    NotUtf8(usize),
    #[error("the text starts as UTF-16 but is damaged or cut short; save it again as UTF-8")]
    NotUtf16,
}

/// Decodes UTF-8 or UTF-16 and drops the byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    let (encoding, mark) = encoding_and_mark(bytes);
    let body = &bytes[mark..];
    if encoding == UTF_8 {
        let text =
            str::from_utf8(body).map_err(|error| EncodingError::NotUtf8(mark + error.valid_up_to() + 1));
        return text.map(Cow::Borrowed);
    }
    encoding.decode_without_bom_handling_and_without_replacement(body).ok_or(EncodingError::NotUtf16)
}

fn encoding_and_mark(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        // No text starts with a NUL in its first character, so these are UTF-16 without the mark.
        [1..=127, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, _, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Whether the bytes can be read where they are, without a decoded copy.
pub fn is_utf8(bytes: &[u8]) -> bool {
    encoding_and_mark(bytes).0 == UTF_8 && str::from_utf8(bytes).is_ok()
}

/// Like [`decode`], but reads what is not UTF-8 as Latin-1, in which older programs save players' names.
pub fn decode_or_latin1(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    match decode(bytes) {
        Err(EncodingError::NotUtf8(_)) => {
            let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            Ok(WINDOWS_1252.decode_without_bom_handling(unmarked).0)
        }
        decoded => decoded,
    }
}

/// White space, and the invisible marks that editors, chat programs and joined files leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}'
        )
}

/// A line with something on it, trimmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counts every physical line, from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are not blank. A line ends in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone + Send {
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(line, number)| Line { number, text: line.trim_matches(is_blank) })
        .filter(|line| !line.text.is_empty())
}

/// A user's text for an error message: in quotes, cut short, with control characters escaped.
pub fn quote(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
