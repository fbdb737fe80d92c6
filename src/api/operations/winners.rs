use std::io::{self, Write};

use serde::Deserialize;
use utoipa::ToSchema;

use super::solve::{Policy, Solve};
use crate::{
    api::{
        context::Context,
        cost::{Cost, Length},
        fields::Fields,
        inputs::{Body, Input, InputField},
        operation::{Operation, Route},
        output::{Output, TEXT},
        problem::{Code, Problem},
        state::Winner,
    },
    notation::{
        contest::{Case, endgame_list},
        encoding::decode,
        watch::Watch,
    },
};

/// [`Solve`] for the contest's list of endgames. Only the winners are asked for, so only they are proven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(transparent)]
pub struct Winners(pub Solve);

/// The input of [`Winners`], which is made from its text. Reading that counts against the time limit.
#[derive(Clone, Debug)]
pub struct EndgameList(Vec<u8>);

impl From<&str> for EndgameList {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Input for EndgameList {
    const BODY: Body = Body::JsonOrText;
    const FIELDS: &[InputField] = &[];

    fn read(_: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        Ok(Self(file.unwrap_or_default()))
    }
}

impl EndgameList {
    fn cases(&self, watch: &Watch) -> Result<Vec<Case>, Problem> {
        let text = decode(&self.0)?;
        endgame_list::read(&text, watch).map_err(|error| Problem::from_line(error, Code::InvalidRequest))
    }
}

impl Operation for Winners {
    const NAME: &str = Solve::NAME;
    const ROUTE: Route = Route { media_types: &[TEXT], ..Solve::ROUTE };
    type Input = EndgameList;
    type Reply = Vec<Winner>;

    fn cost(&self, _: &EndgameList) -> Cost {
        let Self(solve) = self;
        if solve.policy == Some(Policy::Perfect) {
            Cost::Search(Length::of_time(solve.ms()))
        } else {
            Cost::Linear
        }
    }

    fn run(self, list: EndgameList, context: Context<'_>) -> Result<Vec<Winner>, Problem> {
        let Self(solve) = self;
        let policy = solve.policy.unwrap_or_default();
        let budget = solve.budget(context)?;
        let cases = budget.read(|watch| list.cases(watch))?;
        let engine = context.engine.series();
        let judge = |Case { position, line_number }| {
            let winner = match policy.play_greedily(position) {
                Some(playout) => (!budget.limits.are_reached()).then(|| playout.end.leader()),
                None => engine.winner(position, &budget.limits).ok(),
            };
            winner.map(Winner::from).ok_or_else(|| budget.unsolved(position).on_line(line_number))
        };
        cases.into_iter().map(judge).collect()
    }

    fn export(&self, winners: &Vec<Winner>, output: &mut Output<'_>) -> io::Result<()> {
        winners
            .iter()
            .try_for_each(|winner| output.write_all(endgame_list::verdict(winner.color()).as_bytes()))
    }
}
