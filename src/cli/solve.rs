//! `othello solve`. Unlike the other commands on positions, it gives many of them a table.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    arguments::Solving,
    check,
    error::{Error, warn},
    places::Places,
    prover::Prover,
    render::{self, printable},
};
use crate::{
    api::{Policy, Solve, TimeLimit, Winners, output::write_json},
    arena::{ContestProblem, mark_endgames},
    notation::{contest::endgame_list::verdict, positions::Kind},
};

pub fn run(
    Solving { positions: plan, check, resume }: &Solving,
    output: &mut impl Write,
) -> Result<(), Error> {
    let mut options = plan.options.0;
    options.time_limit_ms = options.time_limit_ms.or(TimeLimit::new(u32::MAX.into()).ok());
    if resume.path.is_some() && options.policy != Some(Policy::Perfect) {
        return Err(io::Error::other(
            "--resume keeps proofs, and greedy play makes none; add --policy perfect",
        )
        .into());
    }
    let files = Places::read(&plan.position, plan.encoding)?;
    Prover::during(plan, resume, output, |prover, output| match &check.answer {
        Some(answer) => check_winners(&files, options, prover, answer, output),
        None => files.iter().try_for_each(|file| solve_file(file, options, prover, plan.json, output)),
    })
}

fn solve_file(
    file: &Places,
    options: Solve,
    prover: &Prover,
    as_json: bool,
    output: &mut impl Write,
) -> Result<(), Error> {
    if let Some(name) = file.file_name().filter(|_| !as_json) {
        writeln!(output, "# {}", printable(name))?;
    }
    // Eight rows and a side are both a board and a list of one.
    let is_list = file.kind == Kind::EndgameList && !(file.source.is_argument && file.is_single());
    match &file.places[..] {
        _ if is_list && !as_json => print_winners(file, options, prover, output),
        [only] if !as_json => {
            let position = only.game.position();
            let reply = prover.run_in_view(options, position).map_err(file.blame(only))?;
            Ok(render::solution(output, position, &reply)?)
        }
        _ => solve_each(file, options, prover, as_json, output),
    }
}

/// The judge's text is all or nothing, except that Ctrl-C prints it as far as it is proven.
fn print_winners(
    list: &Places,
    options: Solve,
    prover: &Prover,
    output: &mut impl Write,
) -> Result<(), Error> {
    let reply = prover.run_in_view(Winners(options), list.file.text());
    let winners = match &reply {
        Ok(winners) => Vec::from_iter(winners.iter().map(|winner| winner.color())),
        Err(_) if prover.was_interrupted() => {
            Vec::from_iter(list.places.iter().map_while(|place| prover.proven_winner(place.game.position())))
        }
        Err(_) => Vec::new(),
    };
    for winner in winners {
        output.write_all(verdict(winner).as_bytes())?;
    }
    reply.map(drop).map_err(list.source.blame())
}

fn check_winners(
    files: &[Places],
    options: Solve,
    prover: &Prover,
    answer: &Path,
    output: &mut impl Write,
) -> Result<(), Error> {
    let [list @ Places { kind: Kind::EndgameList, .. }] = files else {
        return Err(io::Error::other(
            "--check is for one list of endgames, as generate --output endgames writes",
        )
        .into());
    };
    let winners = prover.run_in_view(Winners(options), list.file.text()).map_err(list.source.blame())?;
    let positions = list.places.iter().map(|place| place.game.position());
    let cases = positions.zip(winners.into_iter().map(|winner| winner.color()));
    let outcome = check::run(ContestProblem::Endgames, answer, |text| mark_endgames(cases, text), output);
    if matches!(outcome, Err(Error::Reported)) && options.policy.is_none() {
        warn("the expected winners are those of greedy play; for best play, add --policy perfect");
    }
    outcome
}

fn solve_each(
    file: &Places,
    options: Solve,
    prover: &Prover,
    as_json: bool,
    output: &mut impl Write,
) -> Result<(), Error> {
    if !as_json {
        render::solutions_heading(output, file.unit(), options.policy.unwrap_or_default())?;
    }
    let bar = prover.bar(Some(file.places.len()));
    for place in bar.wrap_iter(file.places.iter()) {
        let position = place.game.position();
        let reply = prover.run(options, position).map_err(file.blame(place))?;
        bar.suspend(|| {
            if as_json {
                write_json(output, &reply)?;
            } else {
                render::solution_row(output, place.number, position, &reply)?;
            }
            output.flush()
        })?;
    }
    Ok(())
}
