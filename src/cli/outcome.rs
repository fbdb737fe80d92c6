//! `othello outcome`.

use std::io::Write;

use super::{arguments::Outcomes, commands::answer_each, error::Error, places::Places, prover::Prover};
use crate::api::TimeLimit;

pub fn run(Outcomes { positions: plan, resume }: &Outcomes, output: &mut impl Write) -> Result<(), Error> {
    let files = Places::read(&plan.position, plan.encoding)?;
    let mut options = plan.options.0;
    if resume.path.is_some() {
        options.time_limit_ms = options.time_limit_ms.or(TimeLimit::new(u32::MAX.into()).ok());
    }
    Prover::during(plan, resume, output, |prover, output| {
        answer_each(&files, plan.json, output, |game| prover.run_in_view(options, game.position()))
    })
}
