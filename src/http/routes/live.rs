//! The routes that can also answer in server-sent events, such as `/v1/analyze`.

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
    api::{Cost, Problem, Reply, context::Context, entry::Entry},
    http::{
        admission::Size,
        answer::{answer, read},
        call::Call,
        headers, respond,
        work::spawn,
    },
};

const BETWEEN_EVENTS: Duration = Duration::from_millis(50);
/// The id of the last event. A browser that reconnects sends it, and is told that there is no more.
const END: &str = "end";

pub async fn answer_or_stream(entry: &'static Entry, call: Call) -> Result<Response, Problem> {
    let mut response = if !headers::prefers_events(&call.headers) {
        answer(entry, call).await?
    } else if call.headers.get("last-event-id").is_some_and(|id| id == END) {
        (StatusCode::NO_CONTENT, [(header::CACHE_CONTROL, "no-store")]).into_response()
    } else {
        events(entry, call).await?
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

async fn events(entry: &'static Entry, mut call: Call) -> Result<Response, Problem> {
    let began = Instant::now();
    let request = read(entry, &mut call).await?;
    let Call { app, held, .. } = call;
    let size = if let Cost::Search(length) = request.cost(&app.api) { length.into() } else { Size::Small };
    let place = app.searches.place(size)?;
    let (sender, progress) = watch::channel(String::new());
    let search = spawn(app, began, move |context: Context<'_>| {
        let _claims = (held, place);
        request.answer(context, Some(&|json| drop(sender.send_replace(json))))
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
