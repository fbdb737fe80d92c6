//! Turns the bytes of a file into text.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::text::quote;

/// Enough to tell what a file is, however large.
pub const SAMPLE_BYTES: usize = 16 * 1024;

/// A way of saving text. It is read from any WHATWG label, such as `latin2` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// That of Rust's own strings, and of every file that this crate writes.
    pub const UTF_8: Self = Self(UTF_8);

    /// Its WHATWG name, such as `"windows-1250"`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether it is UTF-8 or UTF-16. Any other that is told from the text is only a guess.
    pub fn is_unicode(self) -> bool {
        self == Self::UTF_8 || self.is_utf16()
    }

    pub(super) fn is_utf16(self) -> bool {
        [UTF_16LE, UTF_16BE].contains(&self.0)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text does not name an [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not an encoding; use a WHATWG label, such as utf-8, windows-1250 or shift_jis")]
pub struct NotAnEncoding(String);

impl FromStr for Encoding {
    type Err = NotAnEncoding;

    fn from_str(label: &str) -> Result<Self, NotAnEncoding> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| NotAnEncoding(quote(label)))
    }
}

/// The bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodingError {
    /// With the place of the first wrong byte, from 1.
    #[error("byte {0} is not valid UTF-8; save the text as UTF-8, or as UTF-16 with a byte-order mark")]
    NotUtf8(usize),
    /// They start as UTF-16, and do not go on so.
    #[error("the text starts as UTF-16 but is damaged or cut short; save it again as UTF-8")]
    NotUtf16,
    /// They are a picture, a document or the like.
    #[error(
        "this is a picture or some other binary file, or UTF-16 with no byte-order mark; give the board or the \
         moves as text in UTF-8"
    )]
    Binary,
}

/// Decodes by the byte-order mark, or else as `given`, or else as the bytes suggest.
pub fn decode_any(bytes: &[u8], given: Option<Encoding>) -> Result<(Cow<'_, str>, Encoding), EncodingError> {
    if is_binary(bytes, given) {
        return Err(EncodingError::Binary);
    }
    match given.unwrap_or_else(|| guess(bytes)).0.decode(bytes) {
        (_, used, true) if Encoding(used).is_utf16() => Err(EncodingError::NotUtf16),
        (text, used, _) => Ok((text, Encoding(used))),
    }
}

/// Decodes a text that has no reply to name a guess in, and so must be Unicode.
#[cfg(feature = "api")]
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    match utf8(bytes) {
        Err(error) if !is_binary(bytes, None) && !is_utf16(bytes, None) => Err(error),
        _ => Ok(decode_any(bytes, Some(Encoding::UTF_8))?.0),
    }
}

#[cfg(feature = "api")]
pub fn utf8(bytes: &[u8]) -> Result<&str, EncodingError> {
    str::from_utf8(bytes).map_err(|error| EncodingError::NotUtf8(error.valid_up_to() + 1))
}

/// Undoes the byte-order mark of a stream, so that each of its lines should be [UTF-8](utf8).
#[cfg(feature = "server")]
pub fn unmarked(stream: impl std::io::Read) -> impl std::io::Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)
}

fn guess(bytes: &[u8]) -> Encoding {
    let Err(error) = str::from_utf8(bytes) else { return Encoding::UTF_8 };
    let sample = &bytes[error.valid_up_to().saturating_sub(SAMPLE_BYTES)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(2 * SAMPLE_BYTES)], sample.len() <= 2 * SAMPLE_BYTES);
    Encoding(detector.guess(None, Utf8Detection::Deny))
}

fn is_utf16(bytes: &[u8], given: Option<Encoding>) -> bool {
    let marked = encoding_rs::Encoding::for_bom(bytes).map(|(marked, _)| Encoding(marked));
    marked.or(given).is_some_and(Encoding::is_utf16)
}

/// Text has a stray control code at most, and only in UTF-8 can that be told from chance. Zeros may pad it.
pub fn is_binary(bytes: &[u8], given: Option<Encoding>) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let sample = &sample[..sample.iter().rposition(|&byte| byte != 0).map_or(sample.len(), |last| last + 1)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    let is_utf8 = || !str::from_utf8(sample).is_err_and(|error| error.error_len().is_some());
    !is_utf16(bytes, given) && (controls > 1 + sample.len() / 8 || controls > 0 && !is_utf8())
}
