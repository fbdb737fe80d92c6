//! One client's connection: its deadlines, and a close that does not lose the last reply.

use std::{io, pin::Pin, time::Duration};

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_io_timeout::TimeoutWriter;

use super::{app::App, middleware::Stack, respond, settings::MAX_HEADER_BYTES};
use crate::api::{Code, Problem};

/// How long a closing connection waits for the client to finish sending.
const LINGER: Duration = Duration::from_secs(2);
/// How long a connection over the limit has to send its headers.
const UNWELCOME_HEADER_TIME: Duration = Duration::from_secs(1);

type Socket = Pin<Box<TimeoutWriter<TcpStream>>>;

fn open<S: Stack>(
    app: &App,
    stack: S,
    socket: TcpStream,
    header_time: Duration,
    keep_alive: bool,
) -> http1::Connection<TokioIo<Socket>, S> {
    socket.set_nodelay(true).ok();
    let mut socket = Box::pin(TimeoutWriter::new(socket));
    socket.as_mut().set_timeout_pinned(Some(app.patience(app.caps.write_timeout_ms)));
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(header_time)
        .keep_alive(keep_alive)
        // Most replies are small, and joining head and body costs less than a vectored write.
        .writev(false)
        .max_buf_size(MAX_HEADER_BYTES)
        .max_header_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(socket), stack)
}

pub async fn serve(app: &'static App, stack: impl Stack, socket: TcpStream) {
    let header_time = app.patience(app.caps.header_timeout_ms);
    let mut connection = open(app, stack, socket, header_time, true);

    // Polling a token takes its lock, so each connection has its own.
    let closing = app.closing.child_token();
    let outcome = tokio::select! {
        biased;
        outcome = &mut connection => outcome,
        () = closing.cancelled() => {
            Pin::new(&mut connection).graceful_shutdown();
            // Lingering would hold up the exit for every idle client.
            return connection.await.unwrap_or_default();
        }
    };
    let http1::Parts { io, read_buf: partial_head, .. } = connection.into_parts();
    let socket = io.into_inner();
    match outcome {
        Ok(()) => linger(socket).await,
        Err(error) if error.is_timeout() && !partial_head.trim_ascii().is_empty() => {
            let detail = format!("the headers did not arrive within {} ms", header_time.as_millis());
            refuse(app, socket, Code::RequestTimeout.because(detail).past_limit("header_timeout_ms")).await;
        }
        // hyper has answered these itself.
        Err(error) if error.is_parse() => {
            if error.is_parse_too_large() {
                app.metrics.count_refusal("max_header_bytes");
            }
            linger(socket).await;
        }
        Err(error) if is_write_timeout(&error) => app.metrics.count_refusal("write_timeout_ms"),
        Err(error) => tracing::debug!(%error, "a connection ended"),
    }
}

pub fn too_many(app: &App) -> Problem {
    let detail = format!("{} connections are already open; try again shortly", app.caps.max_connections);
    Code::Overloaded.because(detail).past_limit("max_connections")
}

/// Tells a connection that there are [`too_many`], which is all that `refusing` answers.
///
/// With CORS on, the request is read first: a browser shows the refusal only if it names the page's origin,
/// and only after a preflight that succeeded.
pub async fn turn_away(app: &'static App, refusing: impl Stack, socket: TcpStream) {
    if app.origins.is_empty() {
        return refuse(app, socket, too_many(app)).await;
    }
    let mut connection = open(app, refusing, socket, UNWELCOME_HEADER_TIME, false);
    let outcome = (&mut connection).await;
    let socket = connection.into_parts().io.into_inner();
    match outcome {
        Ok(()) => linger(socket).await,
        Err(_) => refuse(app, socket, too_many(app)).await,
    }
}

fn is_write_timeout(error: &hyper::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut)
}

/// Sends `problem` where there is no request to answer, and closes.
async fn refuse(app: &App, mut socket: impl AsyncRead + AsyncWrite + Unpin, problem: Problem) {
    problem.context.limit.into_iter().for_each(|limit| app.metrics.count_refusal(limit));
    let body = respond::to_bytes(&problem);
    let retry = if problem.code == Code::Overloaded { "retry-after: 1\r\n" } else { "" };
    // The origin is unknown, and these problems hold nothing private.
    let cors = if app.origins.is_empty() { "" } else { "access-control-allow-origin: *\r\n" };
    let head = format!(
        "HTTP/1.1 {} {}\r\ncontent-type: {}\r\ncontent-length: {}\r\n{retry}{cors}connection: close\r\n\r\n",
        problem.status,
        problem.title,
        Problem::MEDIA_TYPE,
        body.len(),
    );
    if socket.write_all(&[head.as_bytes(), &body].concat()).await.is_ok() {
        linger(socket).await;
    }
}

/// Closing with unread input resets the connection, and a client that is still sending would see the
/// reset instead of the reply that says why.
async fn linger(mut socket: impl AsyncRead + AsyncWrite + Unpin) {
    socket.shutdown().await.ok();
    timeout(LINGER, tokio::io::copy(&mut socket, &mut tokio::io::sink())).await.ok();
}
