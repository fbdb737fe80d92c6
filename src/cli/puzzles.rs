//! `othello puzzles`: the endgames of some games in which exactly one move is proven to win.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use serde::Serialize;

use super::{arguments::Puzzles, error::Error, progress, records::Shelf};
use crate::{
    api::{PuzzleReply, output::write_json},
    notation::Record,
    rules::{Move, Position},
    search::Engine,
    study::{Puzzle, puzzles_in},
    workers,
};

/// The reply of `/v1/puzzle`, with where it was found.
#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    puzzle: PuzzleReply,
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
    let mut shelf = Shelf::new(&plan.records)?.keeping(plan.choice.filter());
    let engine = plan.engine.start()?;
    let bar = progress::unless_seen(progress::games);
    let mut seen = HashSet::new();
    let find = |(game, record): (usize, Record)| wanted_rows(plan, game, &record, &engine);
    shelf.go_through(|_, games| {
        workers::in_order(engine.options().threads.get(), games, find, |rows| {
            bar.inc(1);
            for row in rows {
                let (image, _) = Position::from(&row.puzzle.position).canonical();
                if seen.insert(image) {
                    if plan.json { write_json(output, &row) } else { write_obf(output, &row) }?;
                }
            }
            Ok(output.flush()?)
        })
    })?;
    shelf.finish()
}

fn wanted_rows(plan: &Puzzles, game: usize, record: &Record, engine: &Engine) -> Vec<Row> {
    let row = |puzzle @ Puzzle { position, played, turn, .. }| Row {
        puzzle: PuzzleReply::new(position, puzzle.answer(engine)),
        played,
        game,
        turn,
    };
    puzzles_in(&record.game, plan.min_empties.into()..=plan.max_empties.into(), engine)
        .filter(|puzzle| !plan.missed || puzzle.played != puzzle.solution.into())
        .map(row)
        .filter(|row| plan.difficulty.is_none_or(|wanted| row.puzzle.difficulty == wanted))
        .collect()
}

fn write_obf(output: &mut impl Write, Row { puzzle, played, game, turn }: &Row) -> io::Result<()> {
    let PuzzleReply { position, solution, score, .. } = puzzle;
    writeln!(
        output,
        "{}; {solution}:{score:+}; % game {game}, turn {turn}, played {played}",
        Position::from(position)
    )
}
