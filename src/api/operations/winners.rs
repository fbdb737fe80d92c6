//! `solve` for a list of endgames: one winner a line.

use std::io::{self, Write};

use serde::Deserialize;
use utoipa::ToSchema;

use super::solve::{DEFAULT_MS, Policy, Solve};
use crate::{
    api::{Code, Context, Cost, Input, Length, Operation, Output, Problem, TEXT, operation::NoFields},
    notation::{
        encoding::decode,
        judge::{Case, endgame_list},
    },
};

#[derive(Deserialize, ToSchema)]
#[serde(transparent)]
pub struct Winners(pub Solve);

/// A file that has yet to be read, since that counts against the time limit.
pub struct EndgameList(pub Vec<u8>);

impl Input for EndgameList {
    type Fields = NoFields;

    fn new(_: NoFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        Ok(Self(file.unwrap_or_default()))
    }
}

impl Operation for Winners {
    const NAME: &str = Solve::NAME;
    type Input = EndgameList;
    type Reply = String;

    fn cost(&self, _: &EndgameList) -> Cost {
        if self.0.policy == Some(Policy::Perfect) { Cost::Search(Length::Long) } else { Cost::Linear }
    }

    fn media_type(&self, _: &EndgameList) -> &'static str {
        TEXT
    }

    /// Only the winner is asked for, so only the winner is proven.
    fn run(self, EndgameList(file): EndgameList, context: &Context<'_>) -> Result<String, Problem> {
        let (policy, budget) =
            (self.0.policy.unwrap_or_default(), context.budget(self.0.time_limit_ms, DEFAULT_MS)?);
        let cases = budget.read(|watch| {
            endgame_list::read(&decode(&file)?, watch)
                .map_err(|error| Problem::from_line(error, Code::InvalidRequest))
        })?;
        let engine = context.engine.series();
        let judge = |Case { position, line_number }| {
            let winner = match policy.play_greedily(position) {
                Some(playout) => (!budget.limits.are_reached()).then(|| playout.end.leader()),
                None => engine.winner(position, &budget.limits).ok(),
            };
            winner.map(endgame_list::verdict).ok_or_else(|| budget.unsolved(position).on_line(line_number))
        };
        cases.into_iter().map(judge).collect()
    }

    fn export(winners: &String, output: &mut Output<'_>) -> io::Result<()> {
        output.write_all(winners.as_bytes())
    }
}
