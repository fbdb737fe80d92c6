//! [`Api`] for the worker: text goes in, and text comes out.

mod limits;

use js_sys::Function;
use othello::{
    api::{Api, Positions, Problem, Request, read_request},
    search::{Engine, EngineOptions, StopSignal},
};
use wasm_bindgen::prelude::*;

use crate::limits::{Body, check_file};

const JSON_LINES: &str = "application/x-ndjson";
/// Rows go to the caller about this many bytes at a time.
const PIECE_BYTES: usize = 256 << 10;

/// A media type and a text. A refusal is a reply too, so only a crash throws.
type Reply = Vec<String>;

#[wasm_bindgen]
pub struct Service {
    api: Api,
    /// The lines of each game that is left of the open table.
    table: Box<dyn Iterator<Item = Vec<u8>>>,
}

#[wasm_bindgen]
impl Service {
    #[wasm_bindgen(constructor)]
    pub fn new(hash_mb: usize) -> Result<Self, JsError> {
        let mut options = EngineOptions::default();
        options.table_bytes = hash_mb.saturating_mul(1 << 20);
        Ok(Self { api: Api::new(Engine::new(options)?), table: Box::new(std::iter::empty()) })
    }

    /// The refusal of a file of so many bytes, if it is too large to be passed in.
    pub fn refusal_of_file(bytes: f64) -> Option<Reply> {
        check_file(bytes).err().map(refusal)
    }

    pub fn answer(&self, name: &str, json: &str, file: Option<Vec<u8>>, progress: Option<Function>) -> Reply {
        let request = match file {
            Some(file) => Request::with_file(name, json, file),
            None => Request::new(name, json),
        };
        request.and_then(|request| self.reply_to(request, progress)).unwrap_or_else(refusal)
    }

    /// Starts on a request for `positions`, and gives its first rows. The worker is good for nothing else afterwards.
    pub fn open_table(&mut self, json: &str, file: Option<Vec<u8>>) -> Reply {
        match read_request::<Positions>(json, file).and_then(|(options, games)| self.api.run(options, games))
        {
            // Its rows borrow from it, and it goes when the worker does.
            Ok(table) => self.table = Box::new(Box::leak(Box::new(table)).lines()),
            Err(problem) => return refusal(problem),
        }
        self.more_rows()
    }

    /// There are none at the end of the table.
    pub fn more_rows(&mut self) -> Reply {
        let mut piece = Vec::new();
        while piece.len() < PIECE_BYTES
            && let Some(lines) = self.table.next()
        {
            piece.extend(lines);
        }
        reply(JSON_LINES, piece)
    }
}

impl Service {
    fn reply_to(&self, request: Request, progress: Option<Function>) -> Result<Reply, Problem> {
        let report =
            progress.map(|listener| move |json: String| drop(listener.call1(&JsValue::NULL, &json.into())));
        let progress = report.as_ref().map(|report| report as _);
        let media_type = request.media_type;
        let mut body = Body::default();
        let outcome = self.api.answer_into(request, &StopSignal::default(), progress, &mut body);
        let bytes = body.into_bytes()?;
        outcome.map(|_| reply(media_type, bytes))
    }
}

fn reply(media_type: &str, body: Vec<u8>) -> Reply {
    vec![media_type.into(), String::from_utf8(body).expect("no picture is made of pixels here")]
}

fn refusal(problem: Problem) -> Reply {
    vec![Problem::MEDIA_TYPE.into(), problem.to_json()]
}
