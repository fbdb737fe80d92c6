//! The Go Text Protocol: a file of commands, or a log with the replies between them.

use std::iter;

use crate::{
    notation::{
        comments::is_comment,
        lexer::{Mark, whole_move},
        records::{
            draft::{Draft, Drafts},
            error::Reason,
            leftovers::has_moves,
        },
        text::{Line, is_one_of, lines, quote},
        watch::Watch,
    },
    rules::{Color, Square},
};

/// These change the board in ways that a log does not show, or are not written as the protocol says.
const OPAQUE: [&str; 5] = ["loadsgf", "setboard", "gg-undo", "play", "undo"];

#[derive(Clone, Copy)]
enum Message<'a> {
    Play(Color, &'a str),
    /// Version 1's `black d3`, which a transcript may have too.
    OldPlay(Color, &'a str),
    /// Its move is in the reply.
    Genmove(Color),
    /// The reply may be a move, which is not played.
    Advice,
    Undo,
    Size(&'a str),
    Clear,
    Opaque,
    Success(&'a str),
    Failure,
    /// No command or reply.
    Text,
}

pub fn recognises(text: &str) -> bool {
    lines(text).take(100).filter_map(|line| message(line.text)).any(|message| match message {
        Message::Play(_, action) => whole_move(action).is_some(),
        other => matches!(other, Message::Genmove(_)),
    })
}

/// A logger's prefix, such as a time or `Black>>`, and the command's id are skipped.
fn message(line: &str) -> Option<Message<'_>> {
    let line = line.split('#').next().unwrap_or(line);
    let words = line.split(|character: char| character.is_whitespace() || "<>".contains(character));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(12).collect();
    if let [side, action] = words[..]
        && is_one_of(side, &["black", "white"])
        && whole_move(action).is_some()
    {
        return Some(Message::OldPlay(side.parse().ok()?, action));
    }
    // A small word before it makes `play` or `=` part of a sentence.
    let is_prefix = |word: &&&str| {
        word.ends_with(':') || **word != "I" && !word.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let prefixes = words.iter().take_while(|word| is_prefix(word) || word.parse::<u32>().is_ok()).count();
    (0..=prefixes).find_map(|start| command(&words[start..]))
}

fn command<'a>(words: &[&'a str]) -> Option<Message<'a>> {
    let (first, arguments) = words.split_first()?;
    let side = arguments.first().and_then(|side| side.parse().ok());
    Some(match (&*first.to_ascii_lowercase(), side, arguments) {
        (reply, ..) if reply.starts_with('=') => Message::Success(arguments.first().unwrap_or(&&first[1..])),
        (reply, ..) if reply.starts_with('?') => Message::Failure,
        ("play", Some(side), [_, action]) => Message::Play(side, action),
        ("genmove" | "kgs-genmove_cleanup", Some(side), [_]) => Message::Genmove(side),
        ("reg_genmove" | "hint", ..) => Message::Advice,
        ("undo", _, []) => Message::Undo,
        ("boardsize", _, [size]) => Message::Size(size),
        ("clear_board", ..) => Message::Clear,
        (name, ..) if OPAQUE.contains(&name) || name.starts_with("genmove") => Message::Opaque,
        _ => return None,
    })
}

pub fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    let lines = watch.lines(text).filter(|line| !is_comment(line.text));
    let mut messages = lines.map(|line| (line, message(line.text).unwrap_or(Message::Text))).peekable();
    Box::new(iter::from_fn(move || {
        let mut draft = Draft::default();
        let is_next_game = |message: &Message<'_>, draft: &Draft| {
            matches!(message, Message::Clear | Message::Size(_)) && has_begun(draft) || draft.is_crowded()
        };
        while let Some((line, message)) = messages.next_if(|(_, message)| !is_next_game(message, &draft)) {
            // Until it replies, an engine may say what it is thinking of.
            if matches!(message, Message::Genmove(_) | Message::Advice) {
                while messages.next_if(|(_, next)| matches!(next, Message::Text)).is_some() {}
            }
            let is_command = !matches!(message, Message::Success(_) | Message::Failure | Message::Text);
            while let Some((line, _)) = messages
                .next_if(|(_, next)| is_command && matches!(next, Message::Text) && !draft.is_crowded())
            {
                obey(&mut draft, line, Message::Text, None);
            }
            let reply = messages
                .next_if(|(_, reply)| is_command && matches!(reply, Message::Success(_) | Message::Failure));
            obey(&mut draft, line, message, reply.map(|(_, reply)| reply));
            if draft.entries.is_empty() && draft.fault.is_none() && !draft.strays.is_empty() {
                let (reason, line) = draft.strays.remove(0);
                draft.fail(reason, line);
                break;
            }
        }
        (!draft.entries.is_empty() || draft.fault.is_some()).then_some(draft)
    }))
}

/// A wrong size comes before the moves, and must not end its game.
fn has_begun(draft: &Draft) -> bool {
    !draft.entries.is_empty()
        || draft.fault.as_ref().is_some_and(|fault| !matches!(fault.reason, Reason::BoardSize(_)))
}

fn obey(draft: &mut Draft, line: Line<'_>, command: Message<'_>, reply: Option<Message<'_>>) {
    let hidden = || Reason::HiddenMoves(quote(line.text));
    match (command, reply) {
        (_, Some(Message::Failure)) => {}
        (Message::Text, _) => {
            let text = line.text.split('#').next().unwrap_or_default();
            if has_moves(text) || ends_like_play(text) {
                draft.strays.push((Reason::NotACommand(quote(text)), line.number));
            }
        }
        (Message::Genmove(_), Some(Message::Success(action))) if is_one_of(action, &["resign"]) => {}
        (Message::Play(side, action) | Message::OldPlay(side, action), _)
        | (Message::Genmove(side), Some(Message::Success(action))) => {
            match whole_move(action).map(|action| Mark::MoveBy(side, action)) {
                // The log of a match shows each move being told to the other engine too.
                Some(mark) if draft.entries.last().is_some_and(|last| last.mark == mark) => {}
                Some(mark) => draft.push(mark, line.number),
                None => draft.fail(Reason::NotAMove(quote(action)), line.number),
            }
        }
        (Message::Undo, _) => _ = draft.entries.pop(),
        (Message::Size(size), _) if size != "8" => draft.fail(Reason::BoardSize(quote(size)), line.number),
        (Message::Genmove(_) | Message::Opaque, _) => draft.fail(hidden(), line.number),
        (Message::Success(action), _) if action.parse::<Square>().is_ok() => {
            draft.fail(hidden(), line.number)
        }
        _ => {}
    }
}

/// As in `plya w d6`.
fn ends_like_play(text: &str) -> bool {
    let mut words = text.split_whitespace().rev();
    words.next().is_some_and(|last| last.parse::<Square>().is_ok())
        && words.next().is_some_and(|side| side.parse::<Color>().is_ok())
}
