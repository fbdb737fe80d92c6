//! A record's tags as a format that is being written names and spells them.

use super::{
    date::Date,
    outcome::implied_verdict,
    record::Record,
    tags::{DATE, NAMES, Naming, RESULT, RESULT_TEXT, Tags, as_text, is_in_name, start_in},
    verdict::Verdict,
};
use crate::notation::{
    lexer::{Kind, tokens},
    text::is_one_of,
};

/// What says only how a GGF or SGF file is written. Writers make their own.
const SYNTAX: [&str; 4] = ["GM", "FF", "SZ", "CA"];

/// The tags under a format's own names, with the date and the result in its spelling. One whose new name is taken
/// keeps its old one.
pub fn translated(record: &Record, naming: Naming) -> Tags {
    let mut tags = Tags::new();
    for (name, value) in record
        .tags
        .iter()
        .filter(|(name, value)| !SYNTAX.contains(&name.as_str()) && (&**name, &**value) != ("TY", "8"))
    {
        let own =
            NAMES.iter().find(|names| names.contains(&name.as_str())).map(|names| names[naming as usize]);
        let is_free = |own: &&str| record.tag(own).is_none() && tags.iter().all(|tag| tag.0 != *own);
        let name = own.filter(is_free).unwrap_or(name).replace(|character| !is_in_name(character), "_");
        // The start is written from the game, and a tag must not contradict it.
        let is_true = start_in(&name, value).is_ok_and(|start| {
            start.is_none_or(|start| naming == Naming::Pgn && start == record.game.start())
        });
        if is_true && !name.is_empty() && tags.iter().all(|tag| tag.0 != name) {
            tags.push((name, as_text(value)));
        }
    }
    respell(&mut tags, DATE[naming as usize], "DateText", |text| date(text.or(record.tag("Year")), naming));
    respell(&mut tags, RESULT[naming as usize], RESULT_TEXT, |text| result(text, record, naming));
    tags
}

/// A tag's value in a format's spelling, if it has one, and whether that says all that the old value did.
type Spelling = (Option<String>, bool);

/// An old value that said more is kept under the name `spare`.
fn respell(tags: &mut Tags, name: &str, spare: &str, spell: impl FnOnce(Option<&str>) -> Spelling) {
    let place = tags.iter().position(|tag| tag.0 == name);
    let old = place.map(|place| tags.remove(place).1);
    let (new, says_all) = spell(old.as_deref());
    let old = old.filter(|_| !says_all && tags.iter().all(|tag| tag.0 != spare));
    let place = place.unwrap_or(tags.len());
    tags.splice(
        place..place,
        [(name, new), (spare, old)].into_iter().filter_map(|(name, value)| Some((name.into(), value?))),
    );
}

fn date(text: Option<&str>, naming: Naming) -> Spelling {
    let Some((text, date)) = text.and_then(|text| Some((text, Date::read(text)?))) else {
        return (None, text.is_none_or(|text| !text.contains(char::is_alphanumeric)));
    };
    match naming {
        Naming::Pgn => (Some(date.for_pgn()), date.is_all),
        // GGS writes the time too, or only seconds.
        Naming::Ggf if text.get(10..11) == Some("_") || text.parse::<u64>().is_ok() => {
            (Some(text.into()), true)
        }
        Naming::Ggf => (Some(date.joined_by(".")), date.is_all),
        Naming::Sgf => (Some(date.joined_by("-")), date.is_all),
    }
}

fn result(text: Option<&str>, record: &Record, naming: Naming) -> Spelling {
    let given = text.and_then(Verdict::read_filled);
    let is_own = |text: &&str| match naming {
        Naming::Pgn => {
            tokens(text).map(|token| (token.kind, token.text)).eq([(Kind::Figure, *text)])
                && text.starts_with(char::is_numeric)
                && text.contains('-')
        }
        Naming::Ggf => text.trim_end_matches(":r").trim_end_matches(":t").parse::<f64>().is_ok(),
        Naming::Sgf => text.starts_with("B+") || text.starts_with("W+"),
    };
    if let Some(own) = text.filter(|_| given.is_some()).filter(is_own) {
        return (Some(own.into()), true);
    }
    let implied = || implied_verdict(&record.tag_list(), record.game.position().to_move);
    let on_board = Verdict::of(record.game.position());
    let verdict = match (given, on_board) {
        // PGN's `1-0` leaves out the margin, and its discs may leave out the empty squares.
        (Some(given), Some(board))
            if given.winner() == board.winner()
                && text.is_some_and(|text| text.get(1..).is_some_and(|rest| rest.contains('-'))) =>
        {
            Some(board)
        }
        (given, board) => given.or(board).or_else(implied),
    };
    let spelled = match naming {
        Naming::Pgn => Some(verdict.map_or("*".into(), Verdict::for_pgn)),
        Naming::Ggf => verdict.and_then(Verdict::for_ggf),
        Naming::Sgf => verdict.map(Verdict::for_sgf),
    };
    let says_nothing = text.is_none_or(|text| is_one_of(text, &["", "*", "?", "Void"]));
    let is_filled = on_board.is_none() && given != text.and_then(Verdict::read);
    let says_all = given.is_some() && !is_filled && spelled.as_deref().and_then(Verdict::read) == verdict;
    (spelled, says_nothing || says_all)
}
