//! A request for any operation, found by its name.

use std::io::{BufWriter, Write};

use super::{
    Api, Body, Code, Context, Cost, Fields, Freshness, Input, JSON, Operation, Output, Problem,
    operations::{
        analyze::Analyze, choose::Choose, draw::Svg, explore::Explore, legal_moves::LegalMoves,
        opening::Opening, outcome::Outcome, play::Play, positions::Positions, replay::Replay, review::Review,
        script::RunScript, solve::Solve, winners::Winners,
    },
    write_json,
};
use crate::{
    notation::{Encoding, text::quote},
    rules::Position,
};

struct Entry {
    name: &'static str,
    body: Body,
    read: fn(Fields) -> Result<Request, Problem>,
}

const OPERATIONS: &[Entry] = &[
    Entry::of::<LegalMoves>(),
    Entry::of::<Play>(),
    Entry::of::<RunScript>(),
    Entry {
        name: Solve::NAME,
        body: Body::JsonOrText,
        read: |fields| {
            if fields.has_file() { Request::of::<Winners>(fields) } else { Request::of::<Solve>(fields) }
        },
    },
    Entry::of::<Analyze>(),
    Entry::of::<Choose>(),
    Entry::of::<Outcome>(),
    Entry::of::<Replay>(),
    Entry::of::<Review>(),
    Entry::of::<Positions>(),
    Entry::of::<Explore>(),
    Entry::of::<Opening>(),
    Entry::of::<Svg>(),
    #[cfg(feature = "server")]
    Entry::of::<super::operations::draw::Png>(),
];

impl Entry {
    const fn of<O: Operation>() -> Self {
        Self { name: O::NAME, body: O::Input::BODY, read: Request::of::<O> }
    }

    fn named(name: &str) -> Result<&'static Self, Problem> {
        OPERATIONS.iter().find(|entry| entry.name == name).ok_or_else(|| {
            let names = Vec::from_iter(OPERATIONS.iter().map(|entry| entry.name)).join(", ");
            Code::NotFound.because(format!("there is no operation {}; expected one of {names}", quote(name)))
        })
    }
}

/// Runs an operation and writes its reply, as JSON if that is asked for.
type Work = dyn FnOnce(&Context<'_>, bool, &mut Output<'_>) -> Result<Freshness, Problem> + Send;

/// A request that has been read, and has yet to be [answered](super::Api::answer).
pub struct Request {
    /// That of its reply.
    pub media_type: &'static str,
    /// That of its file, unless that is Unicode. If the request did not give it, it is a guess.
    pub legacy_encoding: Option<Encoding>,
    cost: Cost,
    book_position: Option<Position>,
    work: Box<Work>,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// `application/json`, unless the request asked for a text, a table or a picture.
    pub media_type: &'static str,
    /// What the route would send.
    pub body: Vec<u8>,
    /// How long it may be kept.
    pub freshness: Freshness,
}

impl Request {
    /// Reads the fields of the operation with this `name` from an object in `json`.
    ///
    /// # Errors
    /// If there is no such operation, or the fields do not fit it.
    pub fn new(name: &str, json: &str) -> Result<Self, Problem> {
        Self::named(name, Fields::of_json(json)?)
    }

    /// Like [`new`](Self::new), with a `file` of games, a script or a list of endgames.
    ///
    /// # Errors
    /// As for `new`, or if the operation takes no file.
    pub fn with_file(name: &str, json: &str, file: Vec<u8>) -> Result<Self, Problem> {
        if Entry::named(name)?.body == Body::Json {
            return Err(Code::InvalidRequest.because(format!("{name} takes no file; give a board or moves")));
        }
        Self::named(name, Fields::of_json(json)?.with_file(file))
    }

    /// Reads a request as a route does: from the `query` of an address, and a `body` that is JSON or a file.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_query_and_body(name: &str, query: &str, body: Vec<u8>) -> Result<Self, Problem> {
        let entry = Entry::named(name)?;
        let mut fields = Fields::of_body(body, entry.body)?;
        form_urlencoded::parse(query.as_bytes())
            .try_for_each(|(name, text)| fields.add_text(&name, &text))?;
        (entry.read)(fields)
    }

    /// What answering it takes.
    pub fn cost(&self, api: &Api) -> Cost {
        let is_known =
            self.book_position.is_some_and(|position| !api.engine().book_moves(position).is_empty());
        if is_known { Cost::Instant } else { self.cost }
    }

    pub(super) fn named(name: &str, fields: Fields) -> Result<Self, Problem> {
        (Entry::named(name)?.read)(fields)
    }

    fn of<O: Operation>(fields: Fields) -> Result<Self, Problem> {
        let (options, input) = fields.read::<O>()?;
        Ok(Self {
            cost: options.cost(&input),
            book_position: options.book_position(&input),
            media_type: options.media_type(&input),
            legacy_encoding: input.legacy_encoding(),
            work: Box::new(|context, as_json, output| {
                let reply = options.run(input, context)?;
                let written = if as_json { write_json(output, &reply) } else { O::export(&reply, output) };
                // Only a reader that has left makes a write fail.
                written.and_then(|()| output.flush()).map_err(|_| Problem::stopped())?;
                Ok(O::freshness(&reply))
            }),
        })
    }

    /// Writes the reply as it is made. A refusal comes before the first byte.
    pub(crate) fn write(self, context: &Context<'_>, output: &mut dyn Write) -> Result<Freshness, Problem> {
        let is_linear = self.cost == Cost::Linear;
        let mut output = BufWriter::with_capacity(if is_linear { 32 * 1024 } else { 1000 }, output);
        let freshness = (self.work)(context, self.media_type == JSON, &mut output);
        // To a reader, a stop looks like the end of its file.
        if is_linear && context.stop.is_raised() { Err(Problem::stopped()) } else { freshness }
    }

    pub(crate) fn answer(self, context: &Context<'_>) -> Result<Reply, Problem> {
        let (media_type, mut body) = (self.media_type, Vec::new());
        let freshness = self.write(context, &mut body)?;
        Ok(Reply { media_type, body, freshness })
    }
}
