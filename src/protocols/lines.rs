//! The commands on standard input.

use std::io::{self, BufRead, BufReader, Read};

/// Far more than a game with all its comments.
const LONGEST_LINE_BYTES: u64 = 1 << 20;

/// Each line, trimmed. One that is too long is cut short, and so is refused as any other bad line is.
pub fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut input = BufReader::new(input);
    let mut read_line = move || {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line)?;
        if length as u64 == LONGEST_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let text = String::from_utf8_lossy(&line);
        Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
    };
    std::iter::from_fn(move || read_line().transpose())
}
