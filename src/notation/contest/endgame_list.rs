//! The contest's list of endgames: positions until `endofinput`, and one word of output for each.

use super::position::{Case, LineError, read_position, require_line_breaks};
use crate::{
    notation::{board::split_position, comments::is_comment, text::lines, watch::Watch},
    rules::Color,
};

pub fn read(text: &str, watch: &Watch) -> Result<Vec<Case>, LineError> {
    // With no space, it is a list that has lost its line breaks.
    if let Some(obf) = lines(text)
        .find(|line| !is_comment(line.text))
        .filter(|line| line.text.contains(' ') && split_position(line.text).is_some())
    {
        let advice = "this is OBF, but a text body is a list of 8-row endgames; send an OBF line as {\"board\": \"...\"}, and many through /v1/batch";
        return Err(LineError::layout(obf.number, advice));
    }
    require_line_breaks(text)?;
    if lines(text).next().is_none() {
        let expected = "the input is empty; expected cases of 8 rows of b, w and e, then black or white";
        return Err(LineError::layout(1, expected));
    }
    let mut lines = watch
        .lines(text)
        .filter(|line| !is_comment(line.text))
        .take_while(|line| !line.text.eq_ignore_ascii_case("endofinput"));
    let mut cases = Vec::new();
    while let Some(first) = lines.next() {
        cases.push(Case { position: read_position(first, &mut lines)?, line_number: first.number });
    }
    Ok(cases)
}

/// The judge's line for a case.
pub fn verdict(winner: Option<Color>) -> &'static str {
    match winner {
        Some(Color::Black) => "Black\n",
        Some(Color::White) => "White\n",
        None => "Draw\n",
    }
}
