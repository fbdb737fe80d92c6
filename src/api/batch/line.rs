//! One line of a batch, and its reply.

use std::{
    io::{self, BufReader, Read},
    iter, mem,
    panic::{AssertUnwindSafe, catch_unwind},
};

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{Ref, RefOr, Schema, schema::AnyOfBuilder},
};

use crate::{
    api::{
        Code, Context, JSON, Operation, Problem, Request,
        fields::Fields,
        operations::{
            analyze::Analyze, choose::Choose, explore::Explore, legal_moves::LegalMoves, outcome::Outcome,
            play::Play, review::Review, solve::Solve,
        },
        values::{describe, missing, text},
        write_json,
    },
    notation::{encoding, text::is_blank},
};

const OPS: &[Op] = &[
    Op::of::<LegalMoves>(),
    Op::of::<Play>(),
    Op::of::<Solve>(),
    Op::of::<Analyze>(),
    Op::of::<Choose>(),
    Op::of::<Outcome>(),
    Op::of::<Review>(),
    Op::of::<Explore>(),
];

/// An id is sent back, so a long one would be held several times over.
pub const MAX_ID_BYTES: usize = 64 * 1024;

/// Gives the whole line of the reply, with its id.
type Run = fn(Option<&RawValue>, Fields<'_>, &Context<'_>) -> Result<Vec<u8>, Problem>;

/// An operation that a line may ask for.
struct Op {
    name: &'static str,
    run: Run,
    reply_schema: fn() -> Ref,
}

impl Op {
    const fn of<O: Operation<Reply: Serialize>>() -> Self {
        Self {
            name: O::NAME,
            run: |id, fields, context| {
                let request = Request::<O>::of(fields, None)?;
                if request.options.media_type() != JSON {
                    let detail = format!("output: a batch gives only json; send this to /v1/{}", O::NAME);
                    return Err(Code::InvalidRequest.because(detail).in_field("output"));
                }
                let (result, mut line) = (request.run(context)?, Vec::with_capacity(1000));
                write_json(&mut line, &Success { id, result }).map_err(|_| Problem::internal())?;
                Ok(line)
            },
            reply_schema: || Ref::from_schema_name(O::Reply::name()),
        }
    }

    fn named(json: Option<&RawValue>) -> Result<&'static Self, Problem> {
        let names = || OPS.iter().map(|op| op.name).collect::<Vec<_>>().join(", ");
        let json = json.ok_or_else(|| missing("op", &format!("one of {}", names())))?;
        let name = text(json).unwrap_or_default().replace('_', "-");
        OPS.iter().find(|op| op.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let detail = format!("op: expected one of {}, not {}", names(), describe(json));
            Code::InvalidRequest.because(detail).in_field("op")
        })
    }
}

/// A [`BatchReply`] whose result has its own type.
#[derive(Serialize)]
struct Success<'a, R> {
    id: Option<&'a RawValue>,
    result: R,
}

/// Stands for the reply of any operation in the OpenAPI document.
#[derive(Serialize)]
enum Reply {}

impl PartialSchema for Reply {
    fn schema() -> RefOr<Schema> {
        // A generated client takes the first that fits, and a reply to `play` is also a State.
        OPS.iter().rev().fold(AnyOfBuilder::new(), |any, op| any.item((op.reply_schema)())).into()
    }
}

impl ToSchema for Reply {}

/// The reply to one line: `result` or `error`, never both.
#[derive(Serialize, ToSchema)]
pub struct BatchReply<'a> {
    /// The request's `id`; null if it had none or could not be read.
    #[schema(value_type = serde_json::Value, required)]
    id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    result: Option<Reply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<Problem>,
}

/// Lines end in LF, CRLF or CR, as in every text. They stay bytes, so that a bad one fails alone.
pub fn lines_of(mut input: BufReader<impl Read>) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut follows_cr = false;
    let mut read_line = move || {
        let mut line = Vec::with_capacity(256);
        for byte in input.by_ref().bytes() {
            let byte = byte?;
            match (mem::replace(&mut follows_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ => line.push(byte),
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    };
    iter::from_fn(move || read_line().transpose())
}

/// The line that answers `line`, which is empty for a blank one. `refusal` tells whether the batch as a whole
/// has failed, and is asked before the line is run and after it has failed.
pub fn answer<'a>(
    line: &'a [u8],
    line_number: usize,
    context: &Context<'_>,
    refusal: impl Fn() -> Result<(), Problem>,
) -> Result<Vec<u8>, BatchReply<'a>> {
    let text = encoding::utf8(line).map(|text| text.trim_matches(is_blank));
    if text == Ok("") {
        return Ok(Vec::new());
    }
    let mut id = None;
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let mut fields = Fields::new("", text?)?;
        id = fields.take_raw("id").map(checked_id).transpose()?;
        let op = Op::named(fields.take_raw("op"))?;
        refusal()?;
        (op.run)(id, fields, context).or_else(|problem| refusal().and(Err(problem)))
    }));
    let failure =
        |problem: Problem| BatchReply { id, result: None, error: Some(problem.on_line(line_number)) };
    outcome.unwrap_or_else(|_| Err(Problem::internal())).map_err(failure)
}

fn checked_id(id: &RawValue) -> Result<&RawValue, Problem> {
    let bytes = id.get().len();
    if bytes <= MAX_ID_BYTES {
        return Ok(id);
    }
    let detail = format!("the id takes {bytes} bytes; use one of at most {MAX_ID_BYTES}, such as a number");
    Err(Code::TooLarge.because(detail).in_field("id").past_limit("max_id_bytes"))
}
