//! Goes through a file of JSON: one value, or one a line.

use std::iter;

use super::{
    shapes::{Found, games_in, is_list_of_turns},
    values::{first_value, items},
};
use crate::notation::{
    records::{
        draft::{Draft, Drafts},
        error::Reason,
    },
    text::{LINE_ENDS, is_blank, lines, offset_in},
    watch::Watch,
};

/// Whether the text starts as an object or a list of games, or does so after one bad line.
pub fn recognises(text: &str) -> bool {
    let is_object = |line: &str| line.starts_with("{\"") && line.ends_with('}') && line.contains("\":");
    let last_line = || text.trim_end_matches(is_blank).rsplit(LINE_ENDS).next();
    starts_as_json(text)
        || lines(text).nth(1).is_some_and(|second| is_object(second.text))
            && last_line().is_some_and(is_object)
}

/// And neither as a PGN tag nor as a `{remark}`.
fn starts_as_json(text: &str) -> bool {
    let mut visible = text.chars().filter(|&character| !is_blank(character));
    matches!(
        [visible.next(), visible.next(), visible.next()],
        [Some('{' | '['), Some('"'), _]
            | [Some('['), Some('{'), Some('"' | '}')]
            | [Some('['), Some('['), Some('"')]
    )
}

/// Has `read` make a draft of each game.
pub fn drafts<'a>(
    text: &'a str,
    watch: Watch,
    read: impl Fn(Found<'_>) -> Result<Draft, Reason> + Copy + Send + 'a,
) -> Drafts<'a> {
    let drafts = values(text).flat_map(move |value| -> Drafts<'_> {
        let watch = watch.clone();
        match value {
            Ok(json) => Box::new(games_in(json, true, 0).map(move |game| {
                watch.count(game.json.len());
                read(game).unwrap_or_else(|reason| Draft::failed(reason, None))
            })),
            Err(Broken { line, column }) => {
                watch.count(column + 1);
                Box::new(iter::once(Draft::failed(Reason::BrokenJson(column), line)))
            }
        }
    });
    Box::new(drafts)
}

struct Broken {
    line: usize,
    column: usize,
}

/// The values of a text. A broken one ends before the next line that starts another, but a list keeps its whole games.
fn values(text: &str) -> impl Iterator<Item = Result<&str, Broken>> {
    let mut rest = text;
    let mut line = 1;
    // An unfinished value runs on into those after it. To do that for each of many would take too long.
    let mut has_broken = false;
    let values = iter::from_fn(move || {
        let start =
            rest.trim_start_matches(|next| is_blank(next) || next == ',' || next == ']' && has_broken);
        line += count_lines(&rest[..rest.len() - start.len()]);
        let mut part = Some(start).filter(|start| !start.is_empty())?;
        if has_broken {
            part = &start[..next_value(start, 1)];
        }
        let value = first_value(part);
        let has_games = value.is_err() && part.starts_with('[') && !is_list_of_turns(part);
        let saved = items(if has_games { part } else { "" });
        let whole = value.as_ref().map(|json| json.len());
        let length = whole.unwrap_or_else(|_| {
            let saved_end = saved.clone().last().map_or(1, |last| offset_in(start, last) + last.len());
            next_value(start, saved_end)
        });
        let value = value.map_err(|error| {
            let error = first_value(&start[..length]).err().unwrap_or(error);
            Broken { line: line + error.line().saturating_sub(1), column: error.column() }
        });
        has_broken |= value.is_err();
        line += count_lines(&start[..length]);
        rest = &start[length..];
        Some(saved.map(Ok).chain([value]))
    });
    values.flatten()
}

/// The end of the line before the first that starts an object or a list, from byte `from` on.
fn next_value(text: &str, from: usize) -> usize {
    let is_start = |pair: &[u8]| matches!(pair, [b'\n' | b'\r', b'{' | b'[']);
    text.as_bytes()[from..].windows(2).position(is_start).map_or(text.len(), |at| from + at)
}

fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
