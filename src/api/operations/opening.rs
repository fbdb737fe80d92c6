use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::{
    Context, Cost, Freshness, Length, Operation, Problem,
    reply::State,
    values::{Seed, Whole},
};

type Moves = Whole<1, 20>;

/// Make a random level opening
///
/// Random moves from the usual start, which leave the game within two discs of level.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(as = OpeningRequest, example = json!({"seed": 1}))]
pub struct Opening {
    /// The same seed gives the same opening within one release
    seed: Option<Seed>,
    /// How many moves, from 1 to 20. The default is 8
    length: Option<Moves>,
}

#[derive(Serialize, ToSchema)]
pub struct OpeningReply {
    #[schema(example = "f5d6c3")]
    pub transcript: String,
    /// The score for the player to move afterwards, unrounded.
    pub estimate: f64,
    pub after: State,
    #[serde(skip)]
    is_seeded: bool,
}

impl Operation for Opening {
    const NAME: &str = "opening";
    type Input = ();
    type Reply = OpeningReply;

    fn cost(&self, (): &()) -> Cost {
        Cost::Search(Length::Usual)
    }

    fn run(self, (): (), context: &Context<'_>) -> Result<OpeningReply, Problem> {
        let seed = self.seed.map_or_else(|| fastrand::u64(..), |seed| seed.0 as u64);
        let (game, estimate) =
            context.engine.level_opening(seed, self.length.map_or(8, |length| length.0 as usize));
        Ok(OpeningReply {
            transcript: game.transcript(),
            estimate,
            after: game.position().into(),
            is_seeded: self.seed.is_some(),
        })
    }

    fn freshness(reply: &OpeningReply) -> Freshness {
        if reply.is_seeded { Freshness::Repeatable } else { Freshness::Passing }
    }
}
