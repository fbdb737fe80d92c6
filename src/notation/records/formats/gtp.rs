//! The Go Text Protocol: a file of commands, or a log with the replies between them.

use std::iter;

use crate::{
    notation::{
        records::{
            draft::{Draft, Mark},
            error::Reason,
            movetext::whole_move,
            syntax::{Drafts, Syntax},
        },
        text::{Line, is_one_of, lines, quote},
        watch::Watch,
    },
    rules::Color,
};

pub const SYNTAX: Syntax = Syntax::Text { recognises, read, write: None };

/// These change the board in ways that a log does not show.
const OPAQUE: [&str; 5] = ["loadsgf", "setboard", "set_game", "gg-undo", "auto_play"];

enum Message<'a> {
    Play(Color, &'a str),
    /// Its move is in the reply.
    Genmove(Color),
    Undo,
    Size(&'a str),
    Clear,
    Opaque,
    Success(&'a str),
    Failure,
    Other,
}

fn recognises(text: &str) -> bool {
    lines(text).take(100).any(|line| match message(line.text) {
        Message::Play(_, action) => whole_move(action).is_some(),
        other => matches!(other, Message::Genmove(_)),
    })
}

/// A line may start with a logger's prefix, such as `Black>>`, and with the command's id.
fn message(line: &str) -> Message<'_> {
    let line = line.split('#').next().unwrap_or(line);
    let is_prefix =
        |word: &&str| word.ends_with(['>', '<', ':', ']']) || word.bytes().all(|byte| byte.is_ascii_digit());
    let words: Vec<_> = line.split_whitespace().skip_while(is_prefix).take(4).collect();
    let is = |word, name| is_one_of(word, &[name]);
    match words[..] {
        [first, ..] if first.starts_with('=') => Message::Success(words.get(1).unwrap_or(&&first[1..])),
        [first, ..] if first.starts_with('?') => Message::Failure,
        [first, side, action]
            if is(first, "play")
                && let Ok(side) = side.parse() =>
        {
            Message::Play(side, action)
        }
        [first, side]
            if is(first, "genmove")
                && let Ok(side) = side.parse() =>
        {
            Message::Genmove(side)
        }
        [first, ..] if is(first, "play") || is(first, "genmove") || is_one_of(first, &OPAQUE) => {
            Message::Opaque
        }
        [first] if is(first, "undo") => Message::Undo,
        [first, size] if is(first, "boardsize") => Message::Size(size),
        [first] if is(first, "clear_board") => Message::Clear,
        _ => Message::Other,
    }
}

fn read(text: &str, watch: Watch) -> Drafts<'_> {
    let mut messages = watch.lines(text).map(|line| (line, message(line.text))).peekable();
    Box::new(iter::from_fn(move || {
        let mut draft = Draft::new();
        while let Some((line, message)) = messages.next_if(|(_, message)| {
            !(matches!(message, Message::Clear | Message::Size(_)) && has_moves(&draft))
        }) {
            let reply =
                messages.next_if(|(_, reply)| matches!(reply, Message::Success(_) | Message::Failure));
            obey(&mut draft, line, message, reply.map(|(_, reply)| reply));
        }
        (!draft.entries.is_empty() || draft.fault.is_some()).then_some(draft)
    }))
}

/// A wrong size comes before the moves, and must not end its game.
fn has_moves(draft: &Draft) -> bool {
    !draft.entries.is_empty()
        || draft.fault.as_ref().is_some_and(|fault| !matches!(fault.reason, Reason::BoardSize(_)))
}

fn obey(draft: &mut Draft, line: Line<'_>, command: Message<'_>, reply: Option<Message<'_>>) {
    match (command, reply) {
        (_, Some(Message::Failure)) => {}
        (Message::Genmove(_), Some(Message::Success(action))) if is_one_of(action, &["resign"]) => {}
        (Message::Play(side, action), _) | (Message::Genmove(side), Some(Message::Success(action))) => {
            match whole_move(action) {
                Some(action) => draft.push(Mark::MoveBy(side, action), line.number),
                None => draft.fail(Reason::NotAMove(quote(action)), line.number),
            }
        }
        (Message::Undo, _) => _ = draft.entries.pop(),
        (Message::Size(size), _) if size != "8" => draft.fail(Reason::BoardSize(quote(size)), line.number),
        (Message::Genmove(_) | Message::Opaque, _) => {
            draft.fail(Reason::HiddenMoves(quote(line.text)), line.number)
        }
        _ => {}
    }
}
