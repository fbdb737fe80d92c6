//! What every operation and every kind of input provides.

use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use super::{Body, Context, Problem, values::TimeLimit, write_json};
use crate::{notation::Encoding, rules::Position};

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";

pub type Output<'a> = BufWriter<&'a mut dyn Write>;

/// The options of a request. The type's doc comment describes its route, and those of its fields are also the help
/// of their flags.
pub trait Operation: DeserializeOwned + ToSchema + Send + 'static {
    /// Its route is `/v1/NAME`, and this is its `op` in a batch.
    const NAME: &str;

    type Input: Input;
    type Reply: Serialize;

    fn cost(&self, _: &Self::Input) -> Cost {
        Cost::Instant
    }

    /// The position that it will ask the book for. If the book has that, the request is instant whatever its cost.
    fn book_position(&self, _: &Self::Input) -> Option<Position> {
        None
    }

    fn media_type(&self, _: &Self::Input) -> &'static str {
        JSON
    }

    fn run(self, input: Self::Input, context: &Context<'_>) -> Result<Self::Reply, Problem>;

    /// Writes a reply whose media type is not JSON.
    fn export(reply: &Self::Reply, output: &mut Output<'_>) -> io::Result<()> {
        write_json(output, reply)
    }

    fn freshness(_: &Self::Reply) -> Freshness {
        Freshness::Lasting
    }
}

/// What an operation works on.
pub trait Input: Sized + Send + 'static {
    const BODY: Body = Body::Json;

    /// The fields of a request that give it.
    type Fields: DeserializeOwned + ToSchema;

    fn new(fields: Self::Fields, file: Option<Vec<u8>>) -> Result<Self, Problem>;

    /// That of its file, unless that is Unicode.
    fn legacy_encoding(&self) -> Option<Encoding> {
        None
    }
}

#[derive(Deserialize, ToSchema)]
pub struct NoFields {}

impl Input for () {
    type Fields = NoFields;

    fn new(_: NoFields, _: Option<Vec<u8>>) -> Result<Self, Problem> {
        Ok(())
    }
}

/// What a request takes, which tells a server where to run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// Microseconds.
    Instant,
    /// Time in proportion to its input. Its reply may be long, and may do the work as it is written.
    Linear,
    /// Up to a second and tens of megabytes, for a tiny request.
    Bulky,
    /// The engine's threads, for up to its time limit.
    Search(Length),
}

/// How long a search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// A millisecond or so.
    Brief,
    /// Up to a second or so.
    Usual,
    /// More.
    Long,
}

impl Cost {
    /// That of a search of `position`, which may look only so many `plies` ahead.
    pub(super) fn of_search(
        position: Position,
        plies: Option<i64>,
        time: Option<TimeLimit>,
        default_ms: u32,
    ) -> Self {
        Self::Search(match time.map_or(default_ms.into(), |time| time.0) {
            _ if position.board.empties().len() <= 14 || plies.is_some_and(|plies| plies <= 6) => {
                Length::Brief
            }
            _ if position.board.empties().len() <= 20 => Length::Usual,
            ..=1000 => Length::Usual,
            _ => Length::Long,
        })
    }
}

/// How long a reply may be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// Asking again could give nothing better.
    Lasting,
    /// It holds until the version or the games change.
    Repeatable,
    /// Asking again may give another.
    Passing,
}
