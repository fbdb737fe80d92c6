//! A place in a text that only moves forward and knows its line.

use crate::notation::{
    comments::{MARKS, is_comment},
    text::is_blank,
    watch::Watch,
};

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// The last line on which a word was found.
    line_of_word: usize,
    watch: Watch,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, watch: Watch) -> Self {
        Self { rest: text, line: 1, line_of_word: 0, watch }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn rest_of_line(&self) -> &'a str {
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        &self.rest[..end.unwrap_or(self.rest.len())]
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Once the watch has stopped, the text ends here.
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.watch.has_stopped()
    }

    /// Moves past `length` bytes.
    pub fn take(&mut self, length: usize) -> &'a str {
        let bytes = self.rest.as_bytes();
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        self.line += (0..length).filter(ends_line).count();
        self.take_within_line(length)
    }

    /// Like [`take`](Self::take), for bytes that are known to end no line.
    pub fn take_within_line(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.watch.count(length);
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !wanted(character)).unwrap_or(self.rest.len()))
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take_within_line(self.rest_of_line().len())
    }

    /// Moves past one, if it stands here.
    pub fn take_line_end(&mut self) {
        self.take(
            ["\r\n", "\n", "\r"].into_iter().find(|end| self.rest.starts_with(end)).map_or(0, str::len),
        );
    }

    /// Moves to the next visible character and shows it. Once the watch has stopped, the text ends here.
    pub fn skip_blanks(&mut self) -> Option<char> {
        if self.watch.has_stopped() {
            self.rest = "";
        }
        if !self.rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            self.take_while(|character| is_blank(character) || character == '\0');
        }
        self.rest.chars().next()
    }

    /// Like [`skip_blanks`](Self::skip_blanks), but also moves past comment lines. A `;` is left to the format.
    pub fn next_word(&mut self) -> Option<char> {
        loop {
            let first = self.skip_blanks()?;
            let starts_line = self.line_of_word < self.line;
            self.line_of_word = self.line;
            let may_be_comment = starts_line && first != ';' && MARKS.contains(&first);
            if !may_be_comment || !is_comment(self.rest_of_line()) {
                return Some(first);
            }
            self.take_line();
        }
    }
}
