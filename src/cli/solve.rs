//! `othello solve`. Unlike the other commands on positions, it gives many of them a table.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    arguments::Solving,
    check,
    error::Error,
    places::Places,
    progress::{self, run_with_spinner},
    render::{self, printable},
};
use crate::{
    api::{Api, Solve, TimeLimit, Winners, output::write_json},
    arena::{ContestProblem, mark_endgames},
    notation::{contest::endgame_list::verdict, positions::Kind},
};

pub fn run(Solving { positions: plan, check }: &Solving, output: &mut impl Write) -> Result<(), Error> {
    let files = Places::read(&plan.position, plan.encoding)?;
    let api = plan.engine.api()?;
    let mut options = plan.options.0;
    options.time_limit_ms = options.time_limit_ms.or(TimeLimit::new(u32::MAX.into()).ok());
    if let Some(answer) = &check.answer {
        return check_winners(&files, options, &api, answer, output);
    }

    for file in &files {
        if let Some(name) = file.file_name().filter(|_| !plan.json) {
            writeln!(output, "# {}", printable(name))?;
        }
        // Eight rows and a side are both a board and a list of one.
        let is_list = file.kind == Kind::EndgameList && !(file.source.is_argument && file.is_single());
        match &file.places[..] {
            _ if is_list && !plan.json => {
                let winners = run_with_spinner(&api, Winners(options), file.file.text());
                for winner in winners.map_err(file.source.blame())? {
                    output.write_all(verdict(winner.color()).as_bytes())?;
                }
            }
            [only] if !plan.json => {
                let position = only.game.position();
                let reply = run_with_spinner(&api, options, position).map_err(file.blame(only))?;
                render::solution(output, position, &reply)?;
            }
            _ => solve_each(file, options, &api, plan.json, output)?,
        }
    }
    Ok(())
}

fn check_winners(
    files: &[Places],
    options: Solve,
    api: &Api,
    answer: &Path,
    output: &mut impl Write,
) -> Result<(), Error> {
    let [list @ Places { kind: Kind::EndgameList, .. }] = files else {
        return Err(io::Error::other(
            "--check is for one list of endgames, as generate --output endgames writes",
        )
        .into());
    };
    let winners = run_with_spinner(api, Winners(options), list.file.text()).map_err(list.source.blame())?;
    let positions = list.places.iter().map(|place| place.game.position());
    let cases = positions.zip(winners.into_iter().map(|winner| winner.color()));
    check::run(ContestProblem::Endgames, answer, |text| mark_endgames(cases, text), output)
}

fn solve_each(
    file: &Places,
    options: Solve,
    api: &Api,
    as_json: bool,
    output: &mut impl Write,
) -> Result<(), Error> {
    if !as_json {
        render::solutions_heading(output, file.unit(), options.policy.unwrap_or_default())?;
    }
    let bar = progress::counter(file.places.len());
    for place in bar.wrap_iter(file.places.iter()) {
        let position = place.game.position();
        let reply = api.run(options, position).map_err(file.blame(place))?;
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
