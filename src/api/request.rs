//! A request for any operation, which has been read and has forgotten its type.

use std::{
    borrow::Cow,
    io::{BufWriter, Write},
};

use serde_aux::serde_introspection::serde_introspect;

use super::{
    context::Context,
    cost::Cost,
    fields::Fields,
    inputs::{BOARD, Body, Input},
    operation::{Freshness, Operation},
    output::{JSON, Output, write_json},
    problem::{Code, Problem},
};
use crate::{
    notation::{Encoding, text::quote},
    rules::Position,
    search::Engine,
};

/// The parts of a State that follow from its board. They are ignored, so that one can be posted back.
const DERIVED: [&str; 5] = ["status", "winner", "discs", "legal_moves", "played"];
/// An option of `play`, and a list in its reply. The list is ignored too.
pub const STATES: &str = "states";
/// A reply that may be long is written in pieces of this size, and most others fit in that one.
const LONG_PIECE_BYTES: usize = 32 * 1024;
const SHORT_PIECE_BYTES: usize = 1000;

/// Sees a reply as it stands, in JSON.
pub type Progress<'a> = Option<&'a dyn Fn(String)>;

/// A request that has been read, and has yet to be [answered](super::Api::answer).
pub struct Request {
    /// That of its reply.
    pub media_type: &'static str,
    /// That of its file, unless that is Unicode. If the request did not give it, it is a guess.
    pub legacy_encoding: Option<Encoding>,
    job: Box<dyn Job>,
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
    /// The one way from the fields of a request to the types of its operation.
    pub(super) fn read<O: Operation>(fields: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let (options, input) = read_typed::<O>(fields, file)?;
        Ok(Self {
            media_type: options.media_type(&input),
            legacy_encoding: input.legacy_encoding(),
            job: Box::new(Typed { options, input }),
        })
    }

    /// The most memory that its input takes while it is worked on, if that may be more than a few kilobytes.
    pub fn size_in_memory(&self) -> usize {
        self.job.size_in_memory()
    }

    /// Makes the reply to a contest's text JSON, if it has such a form.
    pub fn prefer_json(&mut self) {
        if self.job.has_json_for_text() {
            self.media_type = JSON;
        }
    }

    pub(super) fn cost_on(&self, engine: &Engine) -> Cost {
        let is_in_book =
            self.job.book_position().is_some_and(|position| !engine.book_moves(position).is_empty());
        if is_in_book { Cost::Instant } else { self.job.cost() }
    }

    /// Writes the reply as it is made. A refusal comes before the first byte.
    pub(crate) fn write(
        self,
        context: Context<'_>,
        progress: Progress<'_>,
        output: &mut dyn Write,
    ) -> Result<Freshness, Problem> {
        let is_linear = self.job.cost() == Cost::Linear;
        let piece_bytes = if is_linear { LONG_PIECE_BYTES } else { SHORT_PIECE_BYTES };
        let mut output = BufWriter::with_capacity(piece_bytes, output);
        let outcome = self.job.write(context, progress, self.media_type, &mut output);
        // To a reader, a stop looks like the end of its file.
        if is_linear && context.stop.is_raised() { Err(Problem::stopped()) } else { outcome }
    }

    pub(crate) fn answer(self, context: Context<'_>, progress: Progress<'_>) -> Result<Reply, Problem> {
        let media_type = self.media_type;
        let mut body = Vec::new();
        let freshness = self.write(context, progress, &mut body)?;
        Ok(Reply { media_type, body, freshness })
    }
}

/// Refuses any field that is neither an option nor a part of the input.
pub fn read_typed<O: Operation>(
    fields: &Fields<'_>,
    file: Option<Vec<u8>>,
) -> Result<(O, O::Input), Problem> {
    fields.check()?;
    let takes_board = O::Input::FIELDS.iter().any(|field| field.name == BOARD.name);
    let fields = &*if takes_board { fields.without_array(STATES) } else { Cow::Borrowed(fields) };
    let option_names = serde_introspect::<O>();
    let names = || O::Input::FIELDS.iter().map(|field| field.name).chain(option_names.iter().copied());
    let takes = |name: &str| names().any(|known| known == name);
    let is_known = |name: &str| takes(name) || DERIVED.contains(&name) && takes_board;
    if let Some(name) = fields.stranger(is_known) {
        let mut detail =
            format!("unknown field {}; expected {}", quote(name), Vec::from_iter(names()).join(", "));
        if O::Input::BODY == Body::JsonOrGames {
            detail += ". Put a game's tags under tags, or send the object as a file with format=json";
        }
        return Err(Code::InvalidRequest.because(detail).in_field(name));
    }
    let options = fields.options_named(option_names)?;
    let input = O::Input::read(fields, file)?;
    Ok((options, input))
}

/// What a [`Request`] still knows of its operation.
trait Job: Send {
    fn cost(&self) -> Cost;
    fn book_position(&self) -> Option<Position>;
    fn size_in_memory(&self) -> usize;
    fn has_json_for_text(&self) -> bool;
    fn write(
        self: Box<Self>,
        context: Context<'_>,
        progress: Progress<'_>,
        media_type: &str,
        output: &mut Output<'_>,
    ) -> Result<Freshness, Problem>;
}

struct Typed<O: Operation> {
    options: O,
    input: O::Input,
}

impl<O: Operation> Job for Typed<O> {
    fn cost(&self) -> Cost {
        self.options.cost(&self.input)
    }

    fn book_position(&self) -> Option<Position> {
        self.options.book_position(&self.input)
    }

    fn size_in_memory(&self) -> usize {
        self.input.size_in_memory()
    }

    fn has_json_for_text(&self) -> bool {
        O::Input::BODY == Body::JsonOrText && O::ROUTE.media_types.contains(&JSON)
    }

    fn write(
        self: Box<Self>,
        context: Context<'_>,
        progress: Progress<'_>,
        media_type: &str,
        output: &mut Output<'_>,
    ) -> Result<Freshness, Problem> {
        let Self { options, input } = *self;
        let reply = match progress {
            Some(progress) => options.clone().run_live(input, context, &|so_far| {
                progress(serde_json::to_string(so_far).expect("replies have string keys"));
            }),
            None => options.clone().run(input, context),
        }?;
        let written =
            if media_type == JSON { write_json(output, &reply) } else { options.export(&reply, output) };
        // Only a reader that has left, or has no room, makes a write fail.
        written.and_then(|()| output.flush()).map_err(|_| Problem::stopped())?;
        Ok(options.freshness(&reply))
    }
}
