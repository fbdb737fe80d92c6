//! `solve` for a list of endgames: one winner a line.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::solve::Solve;
use crate::{
    api::{Code, Context, Cost, Input, Operation, Problem},
    notation::{
        encoding::decode,
        judge::{Case, endgame_list},
        obf,
        watch::Watch,
    },
};

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(transparent)]
pub struct Winners(pub Solve);

/// A file that has yet to be read, since that counts against the time limit.
pub struct EndgameList(pub Vec<u8>);

#[derive(PartialEq, Deserialize, ToSchema)]
pub struct NoFields {}

impl Input for EndgameList {
    type Fields = NoFields;

    fn json_in(_: &[u8]) -> Result<Option<Cow<'_, str>>, Problem> {
        Ok(None)
    }

    fn new(_: NoFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        Ok(Self(file.unwrap_or_default()))
    }
}

impl Operation for Winners {
    const NAME: &str = Solve::NAME;
    type Input = EndgameList;
    type Reply = String;

    fn example() -> Value {
        json!(
            "wwwbbbbw\nwwwwwwww\nwwwwwbwb\nwwwwbwbb\nwwwwbbeb\nwwwwwbbe\nwwbbbwbb\nwwwwwwww\nblack\nendofinput\n"
        )
    }

    fn cost(&self) -> Cost {
        if self.0.cost() == Cost::Search { Cost::Search } else { Cost::Linear }
    }

    /// Only the winner is asked for, so only the winner is proven.
    fn run(self, EndgameList(file): EndgameList, context: &Context<'_>) -> Result<String, Problem> {
        let (policy, budget) = (self.0.policy.unwrap_or_default(), self.0.budget(context)?);
        let cases = budget.read(|watch| read_cases(&decode(&file)?, watch))?;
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
}

pub fn read_cases(text: &str, watch: &Watch) -> Result<Vec<Case>, Problem> {
    endgame_list::read(text, watch).map_err(|error| match obf::read(text, None) {
        // With no space, it is a list that has lost its line breaks.
        Ok(positions) if !positions.is_empty() && text.contains(' ') => Code::InvalidRequest.because(
            "this is OBF, but a text body is a list of 8-row endgames; send an OBF line as {\"board\": \"...\"}, \
             and many through /v1/batch",
        ),
        _ => Problem::from_line(error, Code::InvalidRequest),
    })
}
