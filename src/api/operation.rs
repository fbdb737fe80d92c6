//! What every operation provides.

use std::io;

use serde::{Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use super::{
    context::Context,
    cost::Cost,
    inputs::Input,
    output::{JSON, Output, write_json},
    problem::Problem,
};
use crate::rules::Position;

/// The options of a request, for [`Api::run`](super::Api::run). Only this crate can implement it.
// The doc comment of the struct describes its route, and those of its fields are also the help of their flags.
pub trait Operation: DeserializeOwned + ToSchema + Clone + Default + PartialEq + Send + 'static {
    /// Its route is `/v1/NAME`, and this is its `op` in a batch.
    const NAME: &str;

    #[doc(hidden)]
    const ROUTE: Route;

    /// What it works on.
    type Input: Input;
    /// What it gives. As JSON, this is the reply of its route.
    type Reply: Serialize + ToSchema;

    #[doc(hidden)]
    fn run(self, input: Self::Input, context: Context<'_>) -> Result<Self::Reply, Problem>;

    /// For an operation whose reply improves with time: `progress` sees it as it stands.
    #[doc(hidden)]
    fn run_live(
        self,
        input: Self::Input,
        context: Context<'_>,
        _progress: &dyn Fn(&Self::Reply),
    ) -> Result<Self::Reply, Problem> {
        self.run(input, context)
    }

    #[doc(hidden)]
    fn cost(&self, _: &Self::Input) -> Cost {
        Cost::Instant
    }

    /// The position that it will ask the book for. If the book has that, the request is instant whatever its cost.
    #[doc(hidden)]
    fn book_position(&self, _: &Self::Input) -> Option<Position> {
        None
    }

    #[doc(hidden)]
    fn media_type(&self, _: &Self::Input) -> &'static str {
        Self::ROUTE.media_types[0]
    }

    /// Writes a reply whose media type is not JSON.
    #[doc(hidden)]
    fn export(&self, reply: &Self::Reply, output: &mut Output<'_>) -> io::Result<()> {
        write_json(output, reply)
    }

    #[doc(hidden)]
    fn freshness(&self, _: &Self::Reply) -> Freshness {
        Freshness::Lasting
    }
}

/// What the OpenAPI document says of an operation, beyond its types. The packages make their methods from that.
#[derive(Clone, Copy)]
pub struct Route {
    /// The heading that it stands under.
    pub tag: &'static str,
    /// Whether it needs the engine. The packages run the others apart, so that they never wait for a search.
    pub searches: bool,
    /// Those of its replies, the usual one first.
    pub media_types: &'static [&'static str],
    /// The name of its function in generated clients, if that is not its own.
    pub id: Option<&'static str>,
    /// An example of a body that is a contest's text, and gets a text.
    pub text_example: Option<&'static str>,
}

impl Route {
    pub const RULES: Self =
        Self { tag: "rules", searches: false, media_types: &[JSON], id: None, text_example: None };
    pub const SEARCH: Self = Self { tag: "search", searches: true, ..Self::RULES };
    pub const GAMES: Self = Self { tag: "games", ..Self::RULES };
    pub const PICTURES: Self = Self { tag: "pictures", ..Self::RULES };
}

/// How long a reply may be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// Asking again could give nothing better.
    Lasting,
    /// It is the same, byte for byte, until the version or the games change.
    Repeatable,
    /// Asking again may give another.
    Passing,
}
