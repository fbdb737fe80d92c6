//! What every operation and every kind of input provides, and how a request for one is read.

use std::{borrow::Cow, io};

use serde_aux::serde_introspection::serde_introspect;
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    context::Context,
    fields::{Fields, Part},
    problem::Problem,
};
use crate::notation::encoding::decode;

pub const JSON: &str = "application/json";

/// The options of a request. The type's doc comment is the summary and the description of its route.
pub trait Operation: Part + ToSchema + Send + 'static {
    /// Its route is `/v1/NAME`, and this is its `op` in a batch.
    const NAME: &str;

    /// Those that its reply can have. With any but JSON, the reply is an [`Export`].
    const MEDIA_TYPES: &[&str] = &[JSON];

    type Input: Input;
    type Reply: ToSchema;

    /// A whole request, for the documentation. A test sends it.
    fn example() -> Value;

    fn cost(&self) -> Cost;

    /// The one that these options ask for.
    fn media_type(&self) -> &'static str {
        Self::MEDIA_TYPES[0]
    }

    fn run(self, input: Self::Input, context: &Context<'_>) -> Result<Self::Reply, Problem>;

    /// Whether asking again could not give a better reply.
    fn is_final(_: &Self::Reply) -> bool {
        true
    }
}

/// A reply that writes itself, in the form that its request asked for.
pub trait Export {
    fn export(&self, output: &mut impl io::Write) -> io::Result<()>;
}

/// What an operation takes, which decides where a server runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Microseconds.
    Instant,
    /// Time in proportion to its input. Its reply may be long, and may do the work as it is written.
    Linear,
    /// Up to a second and tens of megabytes, for a tiny request.
    Bulky,
    /// One of the engine's threads, for up to its time limit.
    Search,
}

/// What an operation works on.
pub trait Input: Sized + Send + 'static {
    /// The fields of a request that give it.
    type Fields: Part + ToSchema;

    /// The text of a body that is a request's JSON. Any other body is a file.
    fn json_in(body: &[u8]) -> Result<Option<Cow<'_, str>>, Problem> {
        Ok(Some(decode(body)?))
    }

    /// Takes the options with these `names` out of a file that has some, as JSON.
    fn split_options(file: Vec<u8>, _names: &[&str]) -> (String, Vec<u8>) {
        (String::new(), file)
    }

    fn new(fields: Self::Fields, file: Option<Vec<u8>>) -> Result<Self, Problem>;
}

pub struct Request<O: Operation> {
    pub input: O::Input,
    pub options: O,
}

impl<O: Operation> Request<O> {
    pub fn read(query: &str, body: Vec<u8>) -> Result<Self, Problem> {
        if let Some(json) = O::Input::json_in(&body)? {
            return Self::of(Fields::new(query, &json)?, None);
        }
        let (options, file) = O::Input::split_options(body, serde_introspect::<O>());
        Self::of(Fields::new(query, &options)?, Some(file))
    }

    pub(super) fn of(mut fields: Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let (given, options) = (fields.take(), fields.take());
        // A misspelt name explains more than whatever else is wrong.
        fields.refuse_the_rest()?;
        Ok(Self { input: O::Input::new(given?, file)?, options: options? })
    }

    pub fn run(self, context: &Context<'_>) -> Result<O::Reply, Problem> {
        self.options.run(self.input, context)
    }
}
