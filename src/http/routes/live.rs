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
use tokio::{sync::watch, time::sleep};
use web_time::Instant;

use crate::{
    api::{Context, Problem, Reply},
    http::{
        answer::{answer, read, spawn},
        call::Call,
        headers, respond,
    },
};

const BETWEEN_EVENTS: Duration = Duration::from_millis(50);
/// The id of the last event. A browser that reconnects sends it, and is told that there is no more.
const END: &str = "end";

pub async fn analyze(call: Call) -> Result<Response, Problem> {
    let mut response = if !headers::prefers_events(&call.headers) {
        answer(call).await?
    } else if call.headers.get("last-event-id").is_some_and(|id| id == END) {
        (StatusCode::NO_CONTENT, [(header::CACHE_CONTROL, "no-store")]).into_response()
    } else {
        events(call).await?
    };
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept"));
    Ok(response)
}

/// A search under way. Dropping it stops the search.
struct Live {
    result: Pin<Box<dyn Future<Output = Result<Reply, Problem>> + Send>>,
    /// Only the latest counts, so a slow client holds nothing up.
    progress: watch::Receiver<String>,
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
                let progress = event("progress", self.progress.borrow_and_update().as_bytes());
                Ok((progress, Some(self)))
            }
            result = &mut self.result => Ok((event("result", &result?.body).id(END), None)),
        }
    }
}

fn event(name: &str, json: &[u8]) -> Event {
    Event::default().event(name).data(String::from_utf8_lossy(json.trim_ascii_end()))
}

async fn events(mut call: Call) -> Result<Response, Problem> {
    let (began, request) = (Instant::now(), read(&mut call).await?);
    let (place, (sender, progress)) = (call.app.searches.take(call.kind, 1)?, watch::channel(String::new()));
    let search = spawn(call.app, began, move |context| {
        let (_place, report) = (place, |json| drop(sender.send_replace(json)));
        request.answer(&Context { progress: Some(&report), stop: context.stop.clone(), ..*context })
    });
    // Until the first event, a refusal can still be an ordinary Problem.
    let (first, live) = Live { result: Box::pin(search), progress }.next(Duration::ZERO).await?;
    let rest = stream::unfold(live, async |live| {
        let next = live?.next(BETWEEN_EVENTS).await;
        Some(next.unwrap_or_else(|problem| (event("problem", &respond::to_bytes(&problem)).id(END), None)))
    });
    let events =
        Sse::new(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
    // The first header is for proxies that would otherwise gather the events.
    Ok(([("x-accel-buffering", "no"), ("cache-control", "no-store")], events).into_response())
}
