//! Answers a request for any operation, on the kind of thread that its cost calls for.

use std::{
    fmt::Display,
    io::{self, Write},
};

use axum::response::Response;
use serde::Serialize;

use super::{
    call::{Call, Held},
    jobs::Pipe,
    respond,
};
use crate::api::{Context, Cost, Export, Operation, Problem, Request, write_json};

/// A body this small is read in microseconds, which is less than a change of thread costs.
const INLINE_BYTES: usize = 8 * 1024;

/// A way of writing a reply.
pub trait Form<Reply> {
    /// In place of the operation's own.
    const MEDIA_TYPE: Option<&str> = None;

    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()>;
}

pub struct Json;

impl<Reply: Serialize> Form<Reply> for Json {
    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()> {
        write_json(output, reply)
    }
}

pub struct Text;

impl<Reply: Display> Form<Reply> for Text {
    const MEDIA_TYPE: Option<&str> = Some(respond::TEXT);

    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()> {
        write!(output, "{reply}")
    }
}

pub struct AsAsked;

impl<Reply: Export> Form<Reply> for AsAsked {
    fn write(output: &mut impl Write, reply: &Reply) -> io::Result<()> {
        reply.export(output)
    }
}

/// The body counts as [`Held`] for as long as what was read from it lives.
pub async fn read<O: Operation>(
    Call { app, body, uri, held, .. }: Call,
) -> Result<(Request<O>, Held), Problem> {
    let is_small = body.len() <= INLINE_BYTES;
    let read = move || Ok((Request::read(uri.query().unwrap_or_default(), body)?, held));
    if is_small { read() } else { Box::pin(app.admit_job()?.run(app.context(), Box::new(|_| read()))).await }
}

pub async fn answer<O: Operation, F: Form<O::Reply>>(call: Call) -> Result<Response, Problem> {
    let (app, is_get, context) = (call.app, call.is_get, call.app.context());
    let (request, held) = read::<O>(call).await?;
    let (cost, media_type) = (request.options.cost(), F::MEDIA_TYPE.unwrap_or(request.options.media_type()));
    if cost == Cost::Linear {
        let write = move |output: &mut Pipe, context: &Context<'_>| {
            let _held = held;
            Ok(F::write(output, &request.run(context)?)?)
        };
        return Box::pin(app.admit_job()?.stream(context, media_type, Box::new(write))).await;
    }
    let whole = move |context: &Context<'_>| {
        let (_held, reply, mut bytes) = (held, request.run(context)?, Vec::with_capacity(1000));
        F::write(&mut bytes, &reply).map_err(|_| Problem::internal())?;
        let response = respond::with_type(media_type, bytes);
        Ok(if is_get { respond::with_caching(response, O::is_final(&reply)) } else { response })
    };
    match cost {
        Cost::Search => Box::pin(app.admit_search()?.run(context, Box::new(whole))).await,
        Cost::Bulky => Box::pin(app.admit_job()?.run_bulky(context, Box::new(whole))).await,
        _ => whole(&context),
    }
}
