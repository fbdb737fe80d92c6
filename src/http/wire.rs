//! The socket as hyper sees it, which corrects two things that hyper has no setting for.
//!
//! hyper answers a head that it cannot parse with an empty reply. That is dropped here, so that the
//! connection can send a Problem in its place. And a small reply is sent as one piece.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// Up to here, joining a head and its body costs less than the system's vectored write.
const SMALL_REPLY_BYTES: usize = 2048;

pub struct Wire<S>(pub S);

/// No reply of ours matches, since each begins with its content type.
fn is_bare_refusal(bytes: &[u8]) -> bool {
    let headers =
        bytes.strip_prefix(b"HTTP/1.1 4").and_then(|rest| rest.splitn(2, |&byte| byte == b'\n').nth(1));
    headers.is_some_and(|headers| headers.starts_with(b"connection: close\r\ncontent-length: 0\r\n"))
}

impl<S: AsyncRead + Unpin> AsyncRead for Wire<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Wire<S> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        match slices {
            [only] if is_bare_refusal(only) => Poll::Ready(Ok(only.len())),
            [head, body] if head.len() + body.len() <= SMALL_REPLY_BYTES => {
                let mut whole = arrayvec::ArrayVec::<u8, SMALL_REPLY_BYTES>::new();
                io::Write::write_all(&mut whole, head)?;
                io::Write::write_all(&mut whole, body)?;
                Pin::new(&mut self.0).poll_write(cx, &whole)
            }
            _ => Pin::new(&mut self.0).poll_write_vectored(cx, slices),
        }
    }

    fn is_write_vectored(&self) -> bool {
        self.0.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    /// The socket stays open for the Problem. Its owner closes it.
    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
    }
}
