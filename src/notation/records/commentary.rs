//! Comments, glyphs and variations. They are carried from one file to the next, and never judged.

use std::{collections::BTreeMap, mem};

use super::{error::Reason, limits::MOST_COMMENTARY_BYTES};
use crate::{notation::text::is_blank, rules::Move};

/// About what one comment, glyph or variation takes beside its text.
pub const BYTES_EACH: usize = 96;
/// Each variation starts at a later move than the one around it.
const MOST_DEPTH: usize = 128;

/// What a study says of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// It may have several lines, each of which is a comment of its own in PGN.
    pub comment: String,
    /// PGN's numbers: 1 is `!`, and 2 is `?`.
    pub glyphs: Vec<u8>,
    /// Lines in place of the move. Readers give none that is empty, or has variations of its own first move.
    pub variations: Vec<Box<[Step]>>,
}

impl Annotation {
    pub(super) const NONE: &Self =
        &Self { comment: String::new(), glyphs: Vec::new(), variations: Vec::new() };

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }

    pub(super) fn append(&mut self, other: Self) {
        self.add_comment(&other.comment);
        self.glyphs.extend(other.glyphs);
        self.variations.extend(other.variations);
    }

    fn add_comment(&mut self, comment: &str) {
        if !self.comment.is_empty() && !comment.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(comment);
    }
}

/// A move of a line, with what is said of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// In a variation, nobody has checked it against the rules.
    pub action: Move,
    /// Most moves have none, and a study may have many thousands of them.
    annotation: Option<Box<Annotation>>,
}

impl Step {
    /// A move with this annotation, which may be empty.
    pub fn new(action: Move, annotation: Annotation) -> Self {
        Self { action, annotation: (!annotation.is_empty()).then(|| annotation.into()) }
    }

    /// What is said of the move.
    pub fn annotation(&self) -> &Annotation {
        self.annotation.as_deref().unwrap_or(Annotation::NONE)
    }

    pub(super) fn into_annotation(self) -> Option<Annotation> {
        self.annotation.map(|annotation| *annotation)
    }
}

/// By the number of moves made, so that 0 is what comes before the first.
pub type Annotations = BTreeMap<usize, Annotation>;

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
    /// The empty comments since the last with words, which part its paragraphs if another follows.
    empty_lines: usize,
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
            Aside::Comment(text) if text.chars().all(is_blank) => {
                self.empty_lines += 1;
                return Ok(());
            }
            Aside::Comment(text) => BYTES_EACH + text.len(),
            Aside::Glyph(_) | Aside::Open(_) => BYTES_EACH,
            Aside::Move(_) => size_of::<Step>(),
            Aside::Close => 0,
        };
        if self.bytes > MOST_COMMENTARY_BYTES || self.open.len() > MOST_DEPTH {
            return Err(Reason::TooMuchCommentary);
        }
        let last = self.variation_length().unwrap_or(played);
        let empty_lines = mem::take(&mut self.empty_lines);
        match aside {
            Aside::Comment(text) => {
                let said = self.at(last);
                if !said.comment.is_empty() {
                    said.comment += &"\n".repeat(empty_lines);
                }
                let mut lines = text.trim_matches(is_blank).lines().map(|line| line.trim_matches(is_blank));
                said.add_comment(lines.next().unwrap_or_default());
                said.comment.extend(lines.flat_map(|line| ["\n", line]));
            }
            // Before the first move there is nothing that it could judge.
            Aside::Glyph(glyph) if last == 0 => self.at(0).add_comment(&format!("${glyph}")),
            Aside::Glyph(glyph) => self.at(last).glyphs.push(glyph),
            Aside::Open(replaces) => {
                self.open.push(Variation { replaces, preface: Annotation::default(), steps: Vec::new() })
            }
            Aside::Move(action) => {
                if let Some(Variation { preface, steps, .. }) = self.open.last_mut() {
                    steps.push(Step::new(action, mem::take(preface)));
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
            None if preface.is_empty() => {}
            None => self.at(last).append(preface),
            Some(first) if (1..=last).contains(&replaces) => {
                let siblings = first.annotation.as_mut().map(|said| mem::take(&mut said.variations));
                first.annotation.take_if(|said| said.is_empty());
                let variations = &mut self.at(replaces).variations;
                // Moved to a block of just its size: shrinking this one would leave a gap that nothing fits.
                variations.push(steps.drain(..).collect());
                variations.extend(siblings.into_iter().flatten());
            }
            // With no move to replace, a line can only be told in words.
            Some(_) => self.at(last).add_comment(&in_words(&steps)),
        }
    }

    /// Of this move, from 1, of the line that is being read.
    fn at(&mut self, number: usize) -> &mut Annotation {
        match (self.open.last_mut(), number.checked_sub(1)) {
            (None, _) => self.annotations.entry(number).or_default(),
            (Some(variation), None) => &mut variation.preface,
            (Some(variation), Some(index)) => variation.steps[index].annotation.get_or_insert_default(),
        }
    }
}

/// As in `d3 $1 c3 (c5 calm)`.
fn in_words(line: &[Step]) -> String {
    let mut words = Vec::new();
    for step in line {
        let said = step.annotation();
        words.push(step.action.name().to_owned());
        words.extend(said.glyphs.iter().map(|glyph| format!("${glyph}")));
        words.extend((!said.comment.is_empty()).then(|| said.comment.clone()));
        words.extend(said.variations.iter().map(|variation| format!("({})", in_words(variation))));
    }
    words.join(" ")
}
