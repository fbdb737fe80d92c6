//! `/v1/analyze`, which can also answer in server-sent events.

use std::{convert::Infallible, pin::Pin, time::Duration};

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{
        IntoResponse, Response,
        sse::{Event, KeepAlive, Sse},
    },
};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::{sync::watch, time::sleep};

use crate::{
    api::{
        Context, Problem, Request,
        operations::analyze::{Analyze, AnalyzeReply},
    },
    http::{
        answer::{Json, answer, read},
        call::Call,
        headers, respond,
    },
};

const BETWEEN_EVENTS: Duration = Duration::from_millis(50);
/// The id of the last event. A browser that reconnects sends it, and is told that there is no more.
const END: &str = "end";

pub async fn analyze(call: Call) -> Result<Response, Problem> {
    let mut response = if !headers::prefers_events(&call.headers) {
        answer::<Analyze, Json>(call).await?
    } else if call.headers.get("last-event-id").is_some_and(|id| id == END) {
        respond::with_caching(StatusCode::NO_CONTENT.into_response(), false)
    } else {
        Box::pin(events(call)).await?
    };
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept"));
    Ok(response)
}

/// A search under way. Dropping it stops the search.
struct Live {
    result: Pin<Box<dyn Future<Output = Result<AnalyzeReply, Problem>> + Send>>,
    /// Only the latest counts, so a slow client holds nothing up.
    progress: watch::Receiver<Option<AnalyzeReply>>,
}

impl Live {
    /// The next event, and the search unless that was its last. Progress waits for `pause`, but the result does not.
    async fn next(mut self, pause: Duration) -> Result<(Event, Option<Self>), Problem> {
        let progress = async {
            if !pause.is_zero() {
                sleep(pause).await;
            }
            self.progress.changed().await
        };
        tokio::select! {
            biased;
            Ok(()) = progress => {
                let progress = event("progress", &*self.progress.borrow_and_update());
                Ok((progress, Some(self)))
            }
            result = &mut self.result => Ok((event("result", &result?).id(END), None)),
        }
    }
}

fn event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(serde_json::to_string(data).expect("replies have string keys"))
}

async fn events(call: Call) -> Result<Response, Problem> {
    let (app, context) = (call.app, call.app.context());
    let (Request { input, options }, _) = read::<Analyze>(call).await?;
    let (sender, progress) = watch::channel(None);
    let work = move |context: &Context<'_>| {
        Analyze::run_live(options, input, context, |so_far| drop(sender.send_replace(Some(so_far))))
    };
    let search = app.admit_search()?.run(context, Box::new(work));
    // Until the first event, a refusal can still be an ordinary Problem.
    let (first, live) = Live { result: Box::pin(search), progress }.next(Duration::ZERO).await?;
    let rest = stream::unfold(live, async |live| {
        Some(
            live?
                .next(BETWEEN_EVENTS)
                .await
                .unwrap_or_else(|problem| (event("problem", &problem).id(END), None)),
        )
    });
    let events =
        Sse::new(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
    // This header is for proxies that would otherwise gather the events.
    Ok(respond::with_caching(([("x-accel-buffering", "no")], events).into_response(), false))
}
