//! One line of a batch: an `id`, an `op`, and the fields of that operation.

use crate::{
    api::{
        cost::{Cost, Length},
        entry::Entry,
        fields::{Fields, Given, for_each_member, missing},
        operations::OPERATIONS,
        output::JSON,
        problem::{Code, Problem},
        request::Request,
        service::Api,
    },
    notation::{encoding::utf8, text::is_blank},
};

/// An id is sent back, so a long one would be held several times over.
pub const MAX_ID_BYTES: usize = 64 * 1024;

pub struct Line {
    pub number: usize,
    /// Its JSON, as it was written.
    pub id: Option<String>,
    pub request: Result<Request, Problem>,
}

/// Those whose reply can be JSON, and so can stand in a line.
pub fn batch_operations() -> impl Iterator<Item = &'static Entry> {
    OPERATIONS.iter().filter(|entry| entry.route.media_types.contains(&JSON))
}

/// How long the costliest line of a short batch may take.
pub fn longest_line(batch: &[u8], api: &Api) -> Length {
    let lines = batch.split(|&byte| byte == b'\n').filter_map(|bytes| Line::read(0, bytes));
    lines.map(|line| line.length(api)).max().unwrap_or(Length::Brief)
}

impl Line {
    /// `None` for a blank one.
    pub fn read(number: usize, bytes: &[u8]) -> Option<Self> {
        let parts = match utf8(bytes).map(|text| text.trim_matches(is_blank)) {
            Ok("") => return None,
            Ok(json) => Parts::read(json),
            Err(error) => Err(error.into()),
        };
        Some(match parts {
            Ok(parts) => Self { number, id: parts.id.map(Into::into), request: parts.request() },
            Err(problem) => Self { number, id: None, request: Err(problem) },
        })
    }

    pub fn length(&self, api: &Api) -> Length {
        match self.request.as_ref().map(|request| request.cost(api)) {
            Err(_) | Ok(Cost::Instant) => Length::Brief,
            Ok(Cost::Linear) => Length::Usual,
            Ok(Cost::Bulky(length) | Cost::Search(length)) => length,
        }
    }
}

#[derive(Default)]
struct Parts<'a> {
    id: Option<&'a str>,
    /// It holds only `op`.
    op: Fields<'a>,
    fields: Fields<'a>,
}

impl<'a> Parts<'a> {
    fn read(json: &'a str) -> Result<Self, Problem> {
        let mut parts = Self::default();
        for_each_member(json, |name, value| match &*name {
            "id" => parts.id = Some(value),
            "op" => parts.op.add(name, Given::Json(value)),
            _ => parts.fields.add(name, Given::Json(value)),
        })?;
        let id_bytes = parts.id.map_or(0, str::len);
        if id_bytes > MAX_ID_BYTES {
            let detail =
                format!("the id takes {id_bytes} bytes; use one of at most {MAX_ID_BYTES}, such as a number");
            return Err(Code::TooLarge.because(detail).in_field("id").past_limit("max_id_bytes"));
        }
        Ok(parts)
    }

    fn request(&self) -> Result<Request, Problem> {
        let place = self.op.get("op", place_in_list)?.ok_or_else(|| missing("op", &choices()))?;
        let entry = &OPERATIONS[place];
        let request = entry.read(&self.fields, None)?;
        if request.media_type != JSON {
            let detail = format!("output: a batch gives only json; send this to /v1/{}", entry.name);
            return Err(Code::InvalidRequest.because(detail).in_field("output"));
        }
        Ok(request)
    }
}

fn place_in_list(op: &Given<'_>) -> Result<usize, Problem> {
    let name = op.string().unwrap_or_default();
    let is_it = |entry: &Entry| entry.name == name && entry.route.media_types.contains(&JSON);
    OPERATIONS.iter().position(is_it).ok_or_else(|| op.unexpected(choices()).about("op"))
}

fn choices() -> String {
    let names = Vec::from_iter(batch_operations().map(|entry| entry.name));
    format!("one of {}", names.join(", "))
}
