use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::{
    context::Context,
    cost::{Cost, Length},
    operation::{Freshness, Operation, Route},
    problem::Problem,
    state::State,
    whole::{Seed, Whole, seed_or_chance},
};

const DEFAULT_LENGTH: usize = 8;

/// In moves.
pub type OpeningLength = Whole<usize, 1, 20>;

/// Make a random level opening
///
/// Random moves from the usual start, which leave the game within two discs of level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = OpeningRequest, example = json!({"seed": 1}))]
pub struct Opening {
    /// The same seed gives the same opening within one release
    pub seed: Option<Seed>,
    /// How many moves, from 1 to 20. The default is 8
    pub length: Option<OpeningLength>,
}

/// Some first moves, and where they lead.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct OpeningReply {
    /// The squares played.
    #[schema(example = "f5d6c3")]
    pub transcript: String,
    /// The score for the player to move afterwards, unrounded.
    pub estimate: f64,
    /// The position once they are played.
    pub after: State,
}

impl Operation for Opening {
    const NAME: &str = "opening";
    const ROUTE: Route = Route::SEARCH;
    type Input = ();
    type Reply = OpeningReply;

    fn cost(&self, (): &()) -> Cost {
        Cost::Search(Length::Usual)
    }

    fn run(self, (): (), context: Context<'_>) -> Result<OpeningReply, Problem> {
        let length = self.length.map_or(DEFAULT_LENGTH, OpeningLength::get);
        let (game, estimate) = context.engine.level_opening(seed_or_chance(self.seed), length);
        Ok(OpeningReply { transcript: game.transcript(), estimate, after: game.position().into() })
    }

    fn freshness(&self, _: &OpeningReply) -> Freshness {
        if self.seed.is_some() { Freshness::Repeatable } else { Freshness::Passing }
    }
}
