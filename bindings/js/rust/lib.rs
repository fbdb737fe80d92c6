//! [`Api`] for the worker: text goes in, and text comes out.

use js_sys::Function;
use othello::{
    api::{Api, Problem, Request},
    search::{Engine, EngineOptions, StopSignal},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Service(Api);

#[wasm_bindgen]
impl Service {
    #[wasm_bindgen(constructor)]
    pub fn new(hash_mb: usize) -> Result<Self, JsError> {
        let mut options = EngineOptions::default();
        options.table_bytes = hash_mb.saturating_mul(1 << 20);
        Ok(Self(Api::new(Engine::new(options)?)))
    }

    /// The media type and the text of the reply. A refusal is a reply too, so only a crash throws.
    pub fn answer(
        &self,
        name: &str,
        json: &str,
        file: Option<Vec<u8>>,
        progress: Option<Function>,
    ) -> Vec<String> {
        let request = match file {
            Some(file) => Request::with_file(name, json, file),
            None => Request::new(name, json),
        };
        let report =
            progress.map(|listener| move |json: String| drop(listener.call1(&JsValue::NULL, &json.into())));
        let progress = report.as_ref().map(|report| report as _);
        match request.and_then(|request| self.0.answer(request, &StopSignal::default(), progress)) {
            Ok(reply) => vec![reply.media_type.into(), String::from_utf8_lossy(&reply.body).into()],
            Err(problem) => vec![Problem::MEDIA_TYPE.into(), problem.to_json()],
        }
    }
}
