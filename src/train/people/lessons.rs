//! The turns that there is something to learn from.

use rayon::prelude::*;

use crate::{
    eval::{
        Value,
        people::{Form, Prospect},
    },
    notation::Record,
    rules::{Color, Position, Sides},
    search::Engine,
};

/// A player who loses fewer discs a turn than one of these is a form better. A mere 2% lose more than the first.
const FORM_LIMITS: [f64; Form::BEST.0 as usize - 1] = [4.5, 3.5, 2.7, 2.0, 1.4, 0.9, 0.5];
/// So that one accident does not decide a form.
const MOST_LOSS: Value = Value::from_discs(16);

pub struct Lesson {
    pub sides: Sides,
    pub prospects: Vec<Prospect>,
    /// Its place among the prospects.
    pub played: usize,
    /// The mover's, in this game.
    pub form: Form,
}

impl Lesson {
    fn loss(&self) -> f64 {
        let deepest = |prospect: &Prospect| prospect.values[2];
        let best = self.prospects.iter().map(deepest).fold(Value::MIN, Ord::max);
        (best - deepest(&self.prospects[self.played])).min(MOST_LOSS).to_discs()
    }
}

/// In the order of the games, on any number of threads.
pub fn lessons_of(engine: &Engine, records: &[Record]) -> Vec<Lesson> {
    // WTHOR names a program with its author in brackets.
    let is_person = |record: &Record, color| !record.player(color).is_some_and(|name| name.contains('('));
    let players = records.par_iter().flat_map_iter(|record| [(record, Color::Black), (record, Color::White)]);
    let people = players.filter(|&(record, color)| is_person(record, color));
    people.flat_map_iter(|(record, color)| lessons_of_player(engine, record, color)).collect()
}

/// Left out are the first move, moves that were given, and forced ones.
fn lessons_of_player(engine: &Engine, record: &Record, color: Color) -> Vec<Lesson> {
    let mut searcher = engine.searcher();
    let mut lessons = Vec::new();
    for (position, turn) in record.game.positions().zip(record.game.turns()).skip(record.preset()) {
        let legal = position.legal_moves();
        if turn.player == color
            && position != Position::START
            && legal.len() > 1
            && let Some(played) = legal.iter().position(|square| turn.action == square.into())
        {
            let sides = position.sides();
            lessons.push(Lesson {
                sides,
                prospects: searcher.full_prospects(sides),
                played,
                form: Form::UNKNOWN,
            });
        }
    }
    let loss = lessons.iter().map(Lesson::loss).sum::<f64>() / lessons.len() as f64;
    let form = Form(1 + FORM_LIMITS.iter().filter(|&&limit| loss < limit).count() as u8);
    lessons.iter_mut().for_each(|lesson| lesson.form = form);
    lessons
}
