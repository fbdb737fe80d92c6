//! `othello puzzles`: the endgames in which exactly one move is proven to win.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use serde::Serialize;

use super::{arguments::Puzzles, error::Error, progress, records::Shelf, workers};
use crate::{
    api::{reply::Setup, write_json},
    notation::Record,
    rules::{Move, Position, Square},
    search::{Engine, Limits},
};

#[derive(Serialize)]
struct Puzzle {
    #[serde(skip)]
    position: Position,
    #[serde(flatten)]
    setup: Setup,
    solution: Square,
    score: i32,
    played: Move,
    game: usize,
    turn: usize,
}

pub fn run(plan: &Puzzles, output: &mut impl Write) -> Result<(), Error> {
    if plan.min_empties > plan.max_empties {
        let detail = format!(
            "--min-empties is {}, which is more than the {} of --max-empties",
            plan.min_empties, plan.max_empties
        );
        return Err(io::Error::other(detail).into());
    }
    let (mut shelf, engine) = (Shelf::new(&plan.records)?, plan.engine.start()?);
    let (bar, mut seen) = (progress::unless_seen(progress::games), HashSet::new());
    shelf.go_through(|_, games| {
        workers::in_order(
            &engine,
            games,
            |(number, record)| puzzles_in(number, &record, plan, &engine),
            |puzzles| {
                bar.inc(1);
                for puzzle in puzzles.iter().filter(|puzzle| seen.insert(puzzle.position.canonical().0)) {
                    let Puzzle { position, solution, score, played, game, turn, .. } = puzzle;
                    match plan.json {
                        true => write_json(output, puzzle)?,
                        false => writeln!(
                            output,
                            "{position}; {solution}:{score:+}; % game {game}, turn {turn}, played {played}"
                        )?,
                    }
                }
                Ok(output.flush()?)
            },
        )
    })?;
    shelf.finish()
}

fn puzzles_in(game: usize, record: &Record, plan: &Puzzles, engine: &Engine) -> Vec<Puzzle> {
    let empties = usize::from(plan.min_empties)..=plan.max_empties.into();
    let turns = record.game.positions().zip(record.game.turns()).zip(1..);
    let puzzles = turns
        .filter(|((position, _), _)| empties.contains(&position.board.empties().len()))
        .filter_map(|((position, played), turn)| {
            let solution = only_win(position, engine)
                .filter(|&solution| !plan.missed || played.action != solution.into())?;
            let score = engine.solve(position, &Limits::default()).expect("there is no limit").score;
            Some(Puzzle {
                position,
                setup: position.into(),
                solution,
                score,
                played: played.action,
                game,
                turn,
            })
        });
    puzzles.collect()
}

/// A position with no choice is no puzzle.
fn only_win(position: Position, engine: &Engine) -> Option<Square> {
    let wins = |&square: &Square| {
        let mut after = position;
        after.play(square.into()).is_ok()
            && engine.winner(after, &Limits::default()).expect("there is no limit") == Some(position.to_move)
    };
    let mut winning = Some(position.legal_moves()).filter(|moves| moves.len() > 1)?.iter().filter(wins);
    winning.next().filter(|_| winning.next().is_none())
}
