//! Cuts the input of a batch into lines.

use std::{
    io::{self, BufReader, Read},
    iter, mem,
};

/// Lines end in LF, CRLF or CR, as in every text. They stay bytes, so that a bad one fails alone.
pub struct Lines<R> {
    input: BufReader<R>,
    number: usize,
    follows_cr: bool,
    /// How the input ended, once it has.
    pub end: Option<io::Result<()>>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(64 * 1024, input), number: 0, follows_cr: false, end: None }
    }

    /// Those that have arrived, with their numbers. A program at the other end of a pipe may wait for their replies.
    pub fn until_pause(&mut self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let mut has_paused = false;
        iter::from_fn(move || {
            if has_paused {
                return None;
            }
            let line = self.read_line();
            self.number += 1;
            has_paused = self.end.is_some() || matches!(self.input.buffer(), [] | [b'\n']);
            Some((self.number, line))
        })
    }

    fn read_line(&mut self) -> Vec<u8> {
        let mut line = Vec::with_capacity(256);
        for byte in self.input.by_ref().bytes() {
            let byte = match byte {
                Ok(byte) => byte,
                Err(error) => {
                    self.end = Some(Err(error));
                    return Vec::new();
                }
            };
            let follows_cr = mem::replace(&mut self.follows_cr, byte == b'\r');
            match byte {
                b'\n' if follows_cr => {}
                b'\n' | b'\r' => return line,
                _ => line.push(byte),
            }
        }
        self.end = Some(Ok(()));
        line
    }
}
