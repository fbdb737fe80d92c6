//! Turns the bytes of a file into text, however it was saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Enough to tell what a file is, however large.
const SAMPLE_BYTES: usize = 16 * 1024;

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
    #[error("this is a picture or some other binary file, not text; give the board or the moves as text")]
    Binary,
}

/// Decodes UTF-8 or UTF-16.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    let (encoding, body) = unmarked(bytes);
    if is_binary(encoding, body) {
        return Err(EncodingError::Binary);
    }
    encoding.decode_without_bom_handling_and_without_replacement(body).ok_or_else(|| {
        match encoding == UTF_8 {
            true => EncodingError::NotUtf8(bytes.len() - body.len() + Encoding::utf8_valid_up_to(body) + 1),
            false => EncodingError::NotUtf16,
        }
    })
}

/// Like [`decode`], but also reads the older encodings in which programs save players' names.
pub fn decode_any(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    let decoded = decode(bytes);
    let Err(EncodingError::NotUtf8(place)) = decoded else { return decoded };
    let (_, body) = unmarked(bytes);
    let sample = &body[..body.len().min(place + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[place.saturating_sub(SAMPLE_BYTES)..], sample.len() == body.len());
    // Short names fit several Latin encodings, so the hint is Western, as most old records are.
    let text = detector.guess(Some(b"fr"), Utf8Detection::Deny).decode_without_bom_handling(body).0;
    // After a no-break space, a wrong guess of two bytes a character would swallow a move's letter.
    let squares = |bytes: &[u8]| {
        bytes.windows(2).filter(|pair| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])).count()
    };
    Ok(if squares(text.as_bytes()) == squares(body) {
        text
    } else {
        WINDOWS_1252.decode_without_bom_handling(body).0
    })
}

/// Whether the bytes can be read where they are, without a decoded copy.
pub fn is_utf8(bytes: &[u8]) -> bool {
    unmarked(bytes).0 == UTF_8 && str::from_utf8(bytes).is_ok()
}

/// The encoding that the bytes announce, and what follows the byte-order mark.
fn unmarked(bytes: &[u8]) -> (&'static Encoding, &[u8]) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        // No text has a NUL in its first two characters, so these are UTF-16 without the mark.
        [b'\t'..=127, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, b'\t'..=127, 0, _, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    (encoding, &bytes[mark..])
}

/// A control code alone may be a stray key. Beside a NUL, or a byte that is not UTF-8, it is not.
fn is_binary(encoding: &'static Encoding, body: &[u8]) -> bool {
    let sample = &body[..body.len().min(SAMPLE_BYTES)];
    encoding == UTF_8
        && sample.iter().any(|byte| matches!(byte, 1..=8 | 0x0e..=0x19 | 0x1c..=0x1f))
        && (sample.contains(&0) || str::from_utf8(sample).is_err_and(|error| error.error_len().is_some()))
}
