//! Answers a request for any operation, on the kind of thread that its cost calls for.

use std::{
    fmt::Display,
    io::{self, Write},
};

use axum::response::Response;
use serde::Serialize;

use super::{
    call::{Call, Held},
    respond,
};
use crate::api::{Context, Cost, Operation, Problem, Request, write_json};

/// A body this small is read in microseconds, which is less than a change of thread costs.
const INLINE_BYTES: usize = 8 * 1024;

/// A way of writing a reply.
pub trait Form<Reply> {
    const CONTENT_TYPE: &str;

    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()>;
}

pub struct Json;

impl<Reply: Serialize> Form<Reply> for Json {
    const CONTENT_TYPE: &str = respond::JSON;

    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()> {
        write_json(output, reply)
    }
}

pub struct Text;

impl<Reply: Display> Form<Reply> for Text {
    const CONTENT_TYPE: &str = respond::TEXT;

    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()> {
        write!(output, "{reply}")
    }
}

/// The body counts as [`Held`] for as long as what was read from it lives.
pub async fn read<O: Operation>(
    Call { app, body, uri, held, .. }: Call,
) -> Result<(Request<O>, Held), Problem> {
    let is_small = body.len() <= INLINE_BYTES;
    let read = move || Ok((Request::read(uri.query().unwrap_or_default(), body)?, held));
    if is_small { read() } else { Box::pin(app.admit_job()?.run(app.context(), |_| read())).await }
}

pub async fn answer<O: Operation, F: Form<O::Reply>>(call: Call) -> Result<Response, Problem> {
    let (app, is_get, context) = (call.app, call.is_get, call.app.context());
    let (request, held) = read::<O>(call).await?;
    match request.options.cost() {
        Cost::Instant => whole::<O, F>(request, &context, is_get),
        Cost::Search => {
            Box::pin(app.admit_search()?.run(context, move |context| {
                let _held = held;
                whole::<O, F>(request, context, is_get)
            }))
            .await
        }
        Cost::Linear => {
            Box::pin(app.admit_job()?.stream(context, F::CONTENT_TYPE, move |output, context| {
                let _held = held;
                Ok(F::write(output, &request.run(context)?)?)
            }))
            .await
        }
    }
}

fn whole<O: Operation, F: Form<O::Reply>>(
    request: Request<O>,
    context: &Context<'_>,
    is_get: bool,
) -> Result<Response, Problem> {
    let (reply, mut bytes) = (request.run(context)?, Vec::with_capacity(1000));
    F::write(&mut bytes, &reply).map_err(|_| Problem::internal())?;
    let response = respond::with_type(F::CONTENT_TYPE, bytes);
    Ok(if is_get { respond::with_caching(response, O::is_final(&reply)) } else { response })
}
