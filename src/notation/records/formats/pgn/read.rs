//! Reads the games of a PGN file.

use std::iter;

use super::tag::{split_tag, split_tag_name, starts_with_tag};
use crate::{
    notation::{
        lexer::{Kind, Lexer, Mark, count_squares, has_square, tokens},
        records::{
            commentary::Aside,
            draft::{Draft, Drafts},
            error::Reason,
            formats::properties::{find_game, starts_with_game},
            leftovers::has_moves,
            scanner::Scanner,
            tags::start_in,
            verdict::Verdict,
        },
        text::{LINE_ENDS, is_blank, lines, offset_in, quote},
        watch::Watch,
    },
    rules::SquareSet,
};

/// GGF or SGF can be quoted in a comment, and PGN in one of theirs, so the earlier mark decides.
pub fn recognises(text: &str) -> bool {
    text.contains('[')
        && lines(text)
            .find(|line| starts_with_tag(line.text))
            .is_some_and(|line| find_game(&text[..offset_in(text, line.text)]).is_none())
}

pub fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    let mut scanner = Scanner::new(text, watch);
    Box::new(iter::from_fn(move || {
        let reader = Reader {
            scanner: &mut scanner,
            draft: Draft::default(),
            lexer: Lexer::default(),
            section: Section::Before,
        };
        reader.read()
    }))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Before,
    Tags,
    Moves,
    /// With the line of the result.
    After(usize),
}

/// Reads one game.
struct Reader<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    draft: Draft,
    lexer: Lexer,
    section: Section,
}

impl<'a> Reader<'_, 'a> {
    fn read(mut self) -> Option<Draft> {
        while let Some(character) = self.scanner.next_word() {
            match (character, self.section) {
                _ if self.is_at_next_game() => break,
                ('{' | ';', _) => self.read_comment(),
                ('(', _) if starts_with_game(self.scanner.rest()) => self.refuse_other_format(),
                (_, Section::Before | Section::After(_)) if !self.is_at_game() => self.read_prose(),
                (_, Section::After(_)) => {
                    let line = self.scanner.line();
                    self.draft.fail(Reason::AfterResult(quote(self.scanner.take_line())), line);
                }
                ('[', _) => self.read_tag(),
                ('(', _) => self.read_variations(),
                _ => self.read_token(),
            }
        }
        (self.section != Section::Before || self.draft.fault.is_some()).then_some(self.draft)
    }

    fn is_at_next_game(&self) -> bool {
        let rest = self.scanner.rest();
        match self.section {
            Section::Before => self.draft.fault.is_some(),
            _ if starts_with_game(rest) => true,
            // A game without moves ends where its first tag comes again.
            Section::Tags => split_tag_name(rest)
                .is_some_and(|(name, _)| self.draft.tags.first().is_some_and(|first| first.name == name)),
            Section::Moves => starts_with_tag(rest),
            Section::After(line) => {
                self.draft.is_crowded()
                    || rest.starts_with('[')
                    || rest.starts_with("1.")
                    || line < self.scanner.line() && !rest.starts_with(['{', ';']) && self.is_at_game()
            }
        }
    }

    /// Whether a tag or moves start here, and not a title or a signature.
    fn is_at_game(&self) -> bool {
        /// The start of a line tells, and one line can hold a million games.
        const SAMPLE_BYTES: usize = 120;
        let rest = self.scanner.rest();
        let sample = &rest[..rest.floor_char_boundary(SAMPLE_BYTES)];
        let line = sample.split(LINE_ENDS).next().unwrap_or(sample);
        let is_movetext = |kind| matches!(kind, Kind::Mark(_) | Kind::MoveNumber(_));
        starts_with_tag(rest)
            || line.starts_with('[') && line.contains('"')
            || tokens(line).next().is_some_and(|first| is_movetext(first.kind)) && has_square(line)
    }

    /// A game of GGF or SGF would pass for a variation, or for comments, since its nodes start with `;`.
    fn refuse_other_format(&mut self) {
        let line = self.scanner.line();
        self.draft.fail(Reason::OtherFormat(quote(self.scanner.take_line())), line);
        while self.scanner.next_word() == Some(';') {
            self.scanner.take_line();
        }
    }

    /// Moves in the text between games are an error of their own.
    fn read_prose(&mut self) {
        let line = self.scanner.line();
        let text = self.scanner.take_line();
        let reason = || Reason::MoveOrRemark(quote(text));
        match self.section {
            _ if !has_moves(text) => self.draft.leave("the text beside it", text, line),
            Section::After(result) if result < line => self.draft.strays.push((reason(), line)),
            _ => self.draft.fail(reason(), line),
        }
    }

    fn read_tag(&mut self) {
        let rest = self.scanner.rest();
        let line = self.scanner.line();
        if self.section == Section::Before {
            self.section = Section::Tags;
        }
        let Some((name, value, after)) = split_tag(rest) else {
            return self.draft.fail(Reason::NotATag(quote(self.scanner.take_line())), line);
        };
        self.scanner.take_within_line(rest.len() - after.len());
        match start_in(name, &value) {
            Ok(start) => self.draft.start = start.unwrap_or(self.draft.start),
            Err(reason) => self.draft.fail(reason, line),
        }
        self.draft.is_formal |= name == "Result";
        self.draft.tag(name, value, line);
    }

    fn take_token(&mut self) -> (Kind, &'a str) {
        let (kind, length) = self.lexer.first(self.scanner.rest()).unwrap_or((Kind::Gap, 0));
        (kind, self.scanner.take_within_line(length))
    }

    /// What has been read since the scanner was at `start`, with as much more as is `wanted`.
    fn take_from(&mut self, start: &'a str, wanted: fn(char) -> bool) -> &'a str {
        self.scanner.take_while(wanted);
        &start[..start.len() - self.scanner.rest().len()]
    }

    fn read_token(&mut self) {
        let start = self.scanner.rest();
        let line = self.scanner.line();
        self.section = Section::Moves;
        match self.take_token() {
            (Kind::Mark(mark), _) => self.draft.push(mark, line),
            (Kind::Glyph(glyph), _) => self.draft.annotate(Aside::Glyph(glyph), line),
            (Kind::MoveNumber(_) | Kind::Gap, _) => {}
            (Kind::Comment, _) => _ = self.draft.unread.insert("comments"),
            (Kind::Figure, result) | (_, result @ "*") => self.read_result(result, line),
            _ => {
                let word = self.take_from(start, |next| !is_blank(next) && !"{([;,$".contains(next));
                // After the end of the game it may be a remark.
                self.draft.doubt(SquareSet::ALL, Reason::NotAMove(quote(word)), line);
                if count_squares(word) > 1 {
                    self.draft.fail(Reason::NotAMove(quote(word)), line);
                }
            }
        }
    }

    /// It stands in for a missing tag.
    fn read_result(&mut self, text: &str, line: usize) {
        self.section = Section::After(line);
        if !self.draft.has_tag("Result") && Verdict::read_unmistakable(text).is_some() {
            self.draft.tag("Result", text, line);
        }
    }

    /// Its line breaks only wrap it.
    fn read_comment(&mut self) {
        let line = self.scanner.line();
        let text =
            if self.scanner.take(1) == ";" { Some(self.scanner.take_line()) } else { self.take_braced() };
        match text {
            Some(text) if text.contains(LINE_ENDS) => {
                let unwrapped = lines(text).flat_map(|line| [line.text, " "]).collect::<String>();
                self.draft.annotate(Aside::Comment(&unwrapped), line);
            }
            Some(text) => self.draft.annotate(Aside::Comment(text), line),
            None => self.draft.fail(Reason::Unclosed("the comment that \"{\" opens"), line),
        }
    }

    /// Moves past the closing brace, but not into the next game, which a missing one would swallow.
    fn take_braced(&mut self) -> Option<&'a str> {
        let text = self.scanner.rest();
        loop {
            self.scanner.take_while(|character| character != '}' && !LINE_ENDS.contains(&character));
            if self.scanner.skip_blanks()? == '}' {
                self.scanner.take(1);
                return Some(&text[..text.len() - self.scanner.rest().len() - 1]);
            } else if starts_with_tag(self.scanner.rest()) {
                return None;
            }
        }
    }

    /// One, and those inside it.
    fn read_variations(&mut self) {
        let first_line = self.scanner.line();
        let outside = self.lexer;
        let mut depth = 0_usize;
        while let Some(character) = self.scanner.next_word().filter(|_| !starts_with_tag(self.scanner.rest()))
        {
            let line = self.scanner.line();
            match character {
                '{' | ';' => self.read_comment(),
                '(' => {
                    self.scanner.take(1);
                    self.draft.annotate(Aside::Open(self.draft.line_length()), line);
                    self.lexer = Lexer::default();
                    depth += 1;
                }
                ')' => {
                    self.scanner.take(1);
                    self.draft.annotate(Aside::Close, line);
                    depth -= 1;
                    if depth == 0 {
                        self.lexer = outside;
                        return;
                    }
                }
                _ => self.read_variation_token(line),
            }
        }
        self.draft.fail(Reason::Unclosed("the variation that \"(\" opens"), first_line);
    }

    /// People also put remarks in round brackets, so what is not a move starts a comment.
    fn read_variation_token(&mut self, line: usize) {
        let start = self.scanner.rest();
        let (kind, length) = self.lexer.first(start).unwrap_or((Kind::Gap, 0));
        let aside = match kind {
            Kind::Mark(Mark::Dash) | Kind::MoveNumber(_) | Kind::Gap => None,
            Kind::Mark(mark) => mark.action().map(Aside::Move),
            Kind::Glyph(glyph) => Some(Aside::Glyph(glyph)),
            _ => {
                let remark = self.take_from(start, |next| !"(){;\r\n".contains(next));
                return self.draft.annotate(Aside::Comment(remark), line);
            }
        };
        self.scanner.take_within_line(length);
        aside.into_iter().for_each(|aside| self.draft.annotate(aside, line));
    }
}
