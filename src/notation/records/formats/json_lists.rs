//! What the JSON formats share: games stand alone, in a list, one a line, or in the list of a wrapper.

use std::{borrow::Cow, fmt, iter};

use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::notation::{
    records::{draft::Draft, error::Reason, movetext::count_squares, syntax::Drafts},
    text::is_blank,
    watch::Watch,
};

/// Whether the text starts as an object or a list of games, and neither as a PGN tag nor a `{remark}`.
pub fn is_json(text: &str) -> bool {
    let mut visible = text.chars().filter(|&character| !is_blank(character));
    matches!(
        [visible.next(), visible.next(), visible.next()],
        [Some('{' | '['), Some('"'), _]
            | [Some('['), Some('{'), Some('"' | '}')]
            | [Some('['), Some('['), Some('"')]
    )
}

#[derive(Deserialize)]
struct Wrapper<'a> {
    #[serde(borrow, alias = "args", alias = "transcripts", alias = "records")]
    games: &'a RawValue,
}

/// Has `read` make a draft of each game's JSON.
pub fn drafts(text: &str, watch: Watch, read: fn(&str) -> Result<Draft, Reason>) -> Drafts<'_> {
    let (mut rest, mut line) = (text, 1);
    let values = iter::from_fn(move || {
        let start = rest.trim_start_matches(|character| is_blank(character) || character == ',');
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let (games, read) = first_games(Some(start).filter(|start| !start.is_empty())?);
        let (length, broken) = match read {
            Ok(length) => (length, None),
            Err(error) => {
                let broken =
                    Draft::failed(Reason::BrokenJson(error.column()), line + error.line().saturating_sub(1));
                // Reading goes on with the next line that starts an object. An unfinished line swallows one more.
                let swallowed = usize::from(games.is_empty());
                let lines_read =
                    start.split_inclusive('\n').take(error.line().saturating_sub(1 + swallowed).max(1));
                let from = lines_read.map(str::len).sum::<usize>();
                let next = start.as_bytes()[from - 1..].windows(2).position(|pair| pair == b"\n{");
                (next.map_or(start.len(), |at| from + at), Some(broken))
            }
        };
        line += start[..length].matches('\n').count();
        rest = &start[length..];
        Some(games.into_iter().map(Ok).chain(broken.map(Err)))
    });
    Box::new(values.flatten().map(move |game| {
        watch.count(game.as_ref().map_or(1, |json| json.len()));
        game.map_or_else(
            |broken| broken,
            |json| read(json).unwrap_or_else(|reason| Draft::failed(reason, None)),
        )
    }))
}

/// The games in the first value of `text`, and how long that is. A list that is cut short keeps its whole games.
fn first_games(text: &str) -> (Vec<&str>, serde_json::Result<usize>) {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).map(RawValue::get);
    let wrapped = |json| {
        object(json).map(|wrapper: Wrapper| wrapper.games.get()).filter(|games| games.starts_with(['[', '{']))
    };
    let whole = value.as_ref().map_or(text, |&json| wrapped(json).unwrap_or(json));
    let mut games = Vec::new();
    if !whole.starts_with('[') {
        games.extend(value.is_ok().then_some(whole));
        return (games, value.map(str::len));
    }
    let listed = serde_json::Deserializer::from_str(whole).deserialize_seq(Listed(&mut games));
    // A list of single moves is one game.
    let is_move = |json: &&str| {
        json.len() < 16 && serde_json::from_str(json).is_ok_and(|text: String| count_squares(&text) <= 1)
    };
    if value.is_ok() && !games.is_empty() && games.iter().all(is_move) {
        games = vec![whole];
    }
    (games, value.and_then(|json| listed.map(|()| json.len())))
}

struct Listed<'v, 'a>(&'v mut Vec<&'a str>);

impl<'a> Visitor<'a> for Listed<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of games")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let mut bytes = 0;
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0.push(item.get());
            bytes += item.get().len();
            // Otherwise a list of digits would take eight times its size.
            if self.0.len() > 1000 + bytes / 4 {
                return Err(A::Error::custom("these are not games"));
            }
        }
        Ok(())
    }
}

/// A string is turned away first, because serde's error would hold all of it, at up to six times its size.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    if json.starts_with('"') { None } else { serde_json::from_str(json).ok() }
}

/// Like [`parse`], but serde may not take a list for the fields in order.
pub fn object<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    json.starts_with('{').then(|| parse(json)).flatten()
}

/// A string's content, or any other value as it is written.
pub fn scalar(value: &RawValue) -> Cow<'_, str> {
    serde_json::from_str(value.get()).unwrap_or(Cow::Borrowed(value.get()))
}
