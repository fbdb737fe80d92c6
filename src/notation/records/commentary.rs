//! Comments, glyphs and variations. They are carried from one file to the next as written, and never judged.

use std::{collections::BTreeMap, mem};

use super::error::Reason;
use crate::rules::{Move, Position, Status};

/// About what a game's commentary may take in memory.
const MOST_BYTES: usize = 8 << 20;
/// Each variation starts at a later move than the one around it.
const MOST_DEPTH: usize = 128;

/// What is said of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    pub comments: Vec<String>,
    /// PGN's numbers: 1 is `!`, and 2 is `?`.
    pub glyphs: Vec<u8>,
    /// Lines in place of the move. None is empty, and none has variations of its own first move.
    pub variations: Vec<Vec<Step>>,
}

pub type Step = (Move, Annotation);

/// By the number of moves made, so that 0 is what comes before the first.
pub type Annotations = BTreeMap<usize, Annotation>;

impl Annotation {
    pub fn append(&mut self, other: Self) {
        self.comments.extend(other.comments);
        self.glyphs.extend(other.glyphs);
        self.variations.extend(other.variations);
    }
}

/// Where each of `steps` is made, after any pass that is left out. Past an illegal one, only the side is right.
pub fn positions_before(steps: &[Step], start: Position) -> impl Iterator<Item = Position> {
    steps.iter().scan(start, |position, &(action, _)| {
        let skips_pass = action != Move::Pass && position.status() == Status::MustPass;
        let before = if skips_pass { position.passed() } else { *position };
        *position = before;
        if position.play(action).is_err() {
            *position = before.passed();
        }
        Some(before)
    })
}

/// What a reader meets beside the game's own moves.
pub enum Aside<'a> {
    Comment(&'a str),
    Glyph(u8),
    /// Starts a variation in place of this move, from 1, of the line that is being read.
    Open(usize),
    Move(Move),
    Close,
}

/// Gathers the annotations of a game while it is read.
#[derive(Debug, Default)]
pub struct Commentary {
    pub annotations: Annotations,
    open: Vec<Variation>,
    bytes: usize,
}

#[derive(Debug)]
struct Variation {
    replaces: usize,
    preface: Annotation,
    steps: Vec<Step>,
}

impl Commentary {
    /// How many moves the innermost open variation has.
    pub fn variation_length(&self) -> Option<usize> {
        self.open.last().map(|variation| variation.steps.len())
    }

    /// `played` is the number of the game's own moves so far.
    pub fn add(&mut self, aside: Aside<'_>, played: usize) -> Result<(), Reason> {
        self.bytes += match aside {
            Aside::Comment(text) if text.trim().is_empty() => return Ok(()),
            Aside::Comment(text) => size_of::<Step>() + text.len(),
            _ => size_of::<Step>(),
        };
        if self.bytes > MOST_BYTES || self.open.len() > MOST_DEPTH {
            return Err(Reason::TooMuchCommentary);
        }
        let last = self.variation_length().unwrap_or(played);
        match aside {
            Aside::Comment(text) => self.at(last).comments.push(text.trim().into()),
            Aside::Glyph(glyph) => self.at(last).glyphs.push(glyph),
            Aside::Open(replaces) => {
                self.open.push(Variation { replaces, preface: Annotation::default(), steps: Vec::new() })
            }
            Aside::Move(action) => {
                if let Some(Variation { preface, steps, .. }) = self.open.last_mut() {
                    steps.push((action, mem::take(preface)));
                }
            }
            Aside::Close => self.close(played),
        }
        Ok(())
    }

    fn close(&mut self, played: usize) {
        let Some(Variation { replaces, preface, mut steps }) = self.open.pop() else { return };
        let last = self.variation_length().unwrap_or(played);
        match steps.first_mut() {
            None => self.at(last).append(preface),
            Some((_, first)) if (1..=last).contains(&replaces) => {
                let siblings = mem::take(&mut first.variations);
                self.at(replaces).variations.extend([steps].into_iter().chain(siblings));
            }
            // With no move to replace, a line can only be told in words.
            Some(_) => {
                let words = steps.iter().flat_map(|(action, said)| {
                    [action.name()].into_iter().chain(said.comments.iter().map(String::as_str))
                });
                let text = words.collect::<Vec<_>>().join(" ");
                self.at(last).comments.push(text);
            }
        }
    }

    /// Of this move, from 1, of the line that is being read.
    fn at(&mut self, number: usize) -> &mut Annotation {
        match (self.open.last_mut(), number.checked_sub(1)) {
            (None, _) => self.annotations.entry(number).or_default(),
            (Some(variation), None) => &mut variation.preface,
            (Some(variation), Some(index)) => &mut variation.steps[index].1,
        }
    }
}
