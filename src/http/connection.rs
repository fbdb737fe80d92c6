//! One client's connection: its deadlines, and a close that does not lose the last reply.

use std::{io, time::Duration};

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_io_timeout::TimeoutWriter;

use super::{app::App, middleware::Stack, respond, settings::millis, wire::Wire};
use crate::operations::{Code, Problem};

/// The size of each of a connection's two buffers, and so of the longest head.
pub const MAX_HEADER_BYTES: usize = 64 * 1024;
/// How long a closing connection waits for the client to finish sending.
const LINGER: Duration = Duration::from_secs(2);

pub async fn serve(app: &'static App, stack: impl Stack, socket: TcpStream) {
    socket.set_nodelay(true).ok();
    let mut socket = Box::pin(TimeoutWriter::new(socket));
    socket.as_mut().set_timeout_pinned(Some(millis(app.caps.write_timeout_ms)));
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(millis(app.caps.header_timeout_ms))
        .max_buf_size(MAX_HEADER_BYTES)
        .max_header_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(Wire(socket)), stack);

    // Polling a token takes its lock, so each connection has its own.
    let closing = app.closing.child_token();
    let outcome = tokio::select! {
        biased;
        outcome = &mut connection => outcome,
        () = closing.cancelled() => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            // Lingering would hold up the exit for every idle client.
            return connection.await.unwrap_or_default();
        }
    };
    let http1::Parts { io, read_buf: partial_head, .. } = connection.into_parts();
    let Wire(socket) = io.into_inner();
    match outcome {
        Ok(()) => linger(socket).await,
        Err(error) if error.is_timeout() && !partial_head.trim_ascii().is_empty() => {
            let detail = format!("the headers did not arrive within {} ms", app.caps.header_timeout_ms);
            refuse(app, socket, Code::RequestTimeout.because(detail).past_limit("header_timeout_ms")).await;
        }
        Err(error) if error.is_parse_too_large() => {
            let detail = format!(
                "the address and headers are over {MAX_HEADER_BYTES} bytes or 100 lines; send long input as the body"
            );
            refuse(app, socket, Code::TooLarge.because(detail).past_limit("max_header_bytes")).await;
        }
        Err(error) if error.is_parse() => {
            let detail =
                format!("{error}; expected plain HTTP/1.1, with spaces in the address written as %20");
            refuse(app, socket, Code::MalformedRequest.because(detail)).await;
        }
        Err(error) if is_write_timeout(&error) => app.metrics.count_refusal("write_timeout_ms"),
        Err(error) => tracing::debug!(%error, "a connection ended"),
    }
}

fn is_write_timeout(error: &hyper::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut)
}

/// Sends `problem` where there is no request to answer, and closes.
pub async fn refuse(app: &App, mut socket: impl AsyncRead + AsyncWrite + Unpin, problem: Problem) {
    problem.context.limit.into_iter().for_each(|limit| app.metrics.count_refusal(limit));
    let body = respond::to_bytes(&problem);
    let retry = if problem.code == Code::Overloaded { "retry-after: 1\r\n" } else { "" };
    let head = format!(
        "HTTP/1.1 {} {}\r\ncontent-type: {}\r\ncontent-length: {}\r\n{retry}connection: close\r\n\r\n",
        problem.status,
        problem.title,
        respond::PROBLEM,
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
