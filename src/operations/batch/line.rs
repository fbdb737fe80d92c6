//! One line of a batch, and its reply.

use std::{
    io::{self, BufReader, Read},
    iter, mem,
    panic::{AssertUnwindSafe, catch_unwind},
};

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::{
    formats::text::{EncodingError, is_blank},
    operations::{
        Code, Problem,
        fields::{Fields, Value, missing},
        task::{Operation, Reply},
        values::variant,
    },
};

/// An id is sent back, so a long one would be held several times over.
pub const MAX_ID_BYTES: usize = 64 * 1024;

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

impl BatchReply<'_> {
    pub fn is_error(&self) -> bool {
        self.error.is_some()
    }
}

/// Lines end in LF, CRLF or CR, as in every text. They stay bytes, so that a bad one fails alone.
pub fn lines_of(mut input: BufReader<impl Read>) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut follows_cr = false;
    let mut read_line = move || {
        let mut line = Vec::new();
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

/// Opens the envelope and has `run` answer what is inside. `None` for a blank line.
pub fn answer<'a>(
    line: &'a [u8],
    line_number: usize,
    run: impl FnOnce(Operation, &Fields<'_>) -> Result<Reply, Problem>,
) -> Option<BatchReply<'a>> {
    let text = str::from_utf8(line).map(|text| text.trim_matches(is_blank));
    if text == Ok("") {
        return None;
    }
    let mut id = None;
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let text = text.map_err(|error| EncodingError::NotUtf8(error.valid_up_to() + 1))?;
        let mut fields = Fields::default().with_json(text)?;
        if let Some(Value::Json(json)) = fields.take("id") {
            id = Some(checked_id(json.0)?);
        }
        const OPERATIONS: &str = "legal-moves, play, solve or analyze";
        let op = fields.take("op").ok_or_else(|| missing("op", OPERATIONS))?;
        let operation = variant(&op).ok_or_else(|| op.unexpected("op", OPERATIONS).in_field("op"))?;
        run(operation, &fields)
    }));
    Some(match outcome.unwrap_or_else(|_| Err(Problem::internal())) {
        Ok(reply) => BatchReply { id, result: Some(reply), error: None },
        Err(problem) => BatchReply { id, result: None, error: Some(problem.on_line(line_number)) },
    })
}

fn checked_id(id: &RawValue) -> Result<&RawValue, Problem> {
    let bytes = id.get().len();
    if bytes <= MAX_ID_BYTES {
        return Ok(id);
    }
    let detail = format!("the id takes {bytes} bytes; use one of at most {MAX_ID_BYTES}, such as a number");
    Err(Code::TooLarge.because(detail).in_field("id").past_limit("max_id_bytes"))
}
