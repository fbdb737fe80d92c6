//! A place in a text that only moves forward and knows its line.

use crate::formats::{text::is_blank, watch::Watch};

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    watch: &'a Watch,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, watch: &'a Watch) -> Self {
        Self { rest: text, line: 1, watch }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Moves past `length` bytes.
    pub fn take(&mut self, length: usize) -> &'a str {
        let bytes = self.rest.as_bytes();
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        self.line += (0..length).filter(ends_line).count();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.watch.count(length);
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !wanted(character)).unwrap_or(self.rest.len()))
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take_while(|character| !LINE_ENDS.contains(&character))
    }

    /// Moves to the next visible character and shows it. Once the watch has stopped, the text ends here.
    pub fn skip_blanks(&mut self) -> Option<char> {
        if self.watch.has_stopped() {
            self.rest = "";
        }
        self.take_while(|character| is_blank(character) || character == '\0');
        self.rest.chars().next()
    }
}

/// `text` after `prefix`, which may be in any case.
pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `word` is one of `words`, in any case.
pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
