//! The route of an operation: its handlers, and its entry in the OpenAPI document.

use std::marker::PhantomData;

use axum::{
    handler::Handler,
    routing::{MethodRouter, get, post},
};
use serde_json::Value;
use utoipa_axum::router::UtoipaMethodRouter;

use super::entry::Entry;
use crate::{
    api::Operation,
    http::{
        answer::{Form, Json, answer},
        app::App,
    },
};

pub struct Route<O, F = Json> {
    types: PhantomData<(O, F)>,
    handlers: MethodRouter<&'static App>,
    entry: Entry,
}

impl<O: Operation, F: Form<O::Reply> + 'static> Route<O, F> {
    /// It takes JSON by POST.
    pub fn new(tag: &'static str) -> Self {
        Self::handled_by(tag, answer::<O, F>)
    }

    pub fn handled_by<T: 'static>(tag: &'static str, handler: impl Handler<T, &'static App>) -> Self {
        Self { types: PhantomData, handlers: post(handler), entry: Entry::of::<O>(tag) }
    }

    /// `handler` answers GET and POST, with JSON or with server-sent events.
    pub fn with_events<T: 'static>(tag: &'static str, handler: impl Handler<T, &'static App>) -> Self {
        let mut route = Self::handled_by(tag, handler.clone());
        (route.entry.has_get, route.entry.gives_events) = (true, true);
        Self { handlers: route.handlers.merge(get(handler)), ..route }
    }

    /// The name of its function in generated clients.
    pub fn called(mut self, id: &str) -> Self {
        self.entry.id = id.into();
        self
    }

    pub fn or_get(mut self) -> Self {
        self.entry.has_get = true;
        Self { handlers: self.handlers.merge(get(answer::<O, F>)), ..self }
    }

    /// The body may be the file that `record` would hold.
    pub fn or_file(mut self) -> Self {
        self.entry.file = Some(O::example()["record"].take());
        self
    }

    /// The body may be a text such as `example`, and the reply is then text too.
    pub fn or_text(mut self, example: Value) -> Self {
        (self.entry.file, self.entry.gives_text) = (Some(example), true);
        self
    }

    pub fn documented(self) -> UtoipaMethodRouter<&'static App> {
        let (schemas, paths) = self.entry.finish();
        (schemas, paths, self.handlers)
    }
}
