//! Seeded inputs for the contest problems.

use std::io::{self, Write};

use fastrand::Rng;

use super::{problem::ContestProblem, traps::Trap};
use crate::{
    arena::dice::dice_for,
    notation::contest::script::Command,
    rules::{Position, Status},
};

/// The cases take these in turn, so that even a few have them all.
const TRAPS: [Trap; 8] =
    [Trap::Plain, Trap::Pass, Trap::Edges, Trap::Blocked, Trap::Plain, Trap::Full, Trap::Edges, Trap::Draw];
/// A plain search of so many takes no time in any language.
const MOST_ENDGAME_EMPTIES: usize = 8;
const MOST_SCRIPT_MOVES: usize = 8;

/// A case depends only on the seed and its number.
pub fn write_cases(
    problem: ContestProblem,
    count: u64,
    seed: u32,
    output: &mut impl Write,
) -> io::Result<()> {
    if problem == ContestProblem::Script {
        writeln!(output, "{count}")?;
    }
    for (number, trap) in (0..count).zip(TRAPS.iter().cycle()) {
        let mut dice = dice_for(seed, number);
        let position = match (problem, number) {
            (ContestProblem::Script, 0) => Position::START,
            (ContestProblem::Script, _) => trap.position(1..=60, &mut dice),
            (ContestProblem::Endgames, _) => trap.position(1..=MOST_ENDGAME_EMPTIES, &mut dice),
        };
        output.write_all(problem.spell(position).as_bytes())?;
        if problem == ContestProblem::Script {
            commands(position, &mut dice).iter().try_for_each(|command| writeln!(output, "{command}"))?;
        }
    }
    if problem == ContestProblem::Endgames {
        writeln!(output, "endofinput")?;
    }
    Ok(())
}

/// Some moves come with no list before them, so a program cannot leave its passes to `L`.
fn commands(mut position: Position, dice: &mut Rng) -> Vec<Command> {
    let mut commands = vec![Command::List];
    for _ in 0..dice.usize(1..=MOST_SCRIPT_MOVES) {
        if position.status() == Status::MustPass {
            position = position.passed();
        }
        let Some(square) = dice.choice(position.legal_moves()) else { break };
        position.play(square.into()).expect("it is legal");
        commands.push(Command::Move(square));
        if dice.u8(..3) > 0 {
            commands.push(Command::List);
        }
    }
    commands.push(Command::Quit);
    commands
}
