//! A place in a text that only moves forward and knows its line.

use crate::notation::{text::is_blank, watch::Watch};

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    watch: Watch,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, watch: Watch) -> Self {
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
