//! The flags of `othello serve`.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::{Path, PathBuf},
    time::Duration,
};

use axum::http::HeaderValue;
use clap::{Args, ValueEnum, value_parser};
use serde::Serialize;
use tracing::level_filters::LevelFilter;
use utoipa::ToSchema;

use crate::{
    explorer::{self, Archive, Loaded},
    notation::Encoding,
};

const DEFAULT_PORT: u16 = 8080;
/// The size of each of a connection's two buffers, and so of the longest head.
pub const MAX_HEADER_BYTES: usize = 64 * 1024;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Serving")]
pub struct Settings {
    #[command(flatten)]
    pub listen: Listen,
    /// Origins that browsers may call from, separated by commas, or * for any
    #[arg(long, env = "OTHELLO_CORS", value_name = "ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub cors: Vec<HeaderValue>,
    #[command(flatten)]
    pub games: GameFiles,
    /// off, error, warn, info, or debug for a line a request
    #[arg(long, env = "OTHELLO_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,
    /// How logs are written to standard error
    #[arg(long, env = "OTHELLO_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    /// After a signal to stop, how long to keep serving while /readyz says unready
    #[arg(long, env = "OTHELLO_DRAIN_MS", value_name = "N", default_value_t = 0)]
    pub drain_ms: u32,
    #[command(flatten)]
    pub limits: Caps,
}

#[derive(Args, Clone, Debug)]
pub struct Listen {
    /// The address to serve on. Without a port it takes the variable PORT, or 8080
    #[arg(long, env = "OTHELLO_LISTEN", value_name = "ADDR", default_value = "127.0.0.1")]
    listen: String,
}

#[derive(Args, Clone, Debug)]
pub struct GameFiles {
    /// A file or folder of game records for the explorer. It may be given several times
    #[arg(long, env = "OTHELLO_GAMES", value_name = "PATH")]
    games: Vec<PathBuf>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

#[derive(Args, Clone, Copy, Debug)]
pub struct EncodingFlag {
    /// That of the files of games, such as windows-1250 or shift_jis [default: told from their bytes]
    #[arg(id = "encoding", long, env = "OTHELLO_ENCODING", value_name = "LABEL")]
    pub label: Option<Encoding>,
}

impl GameFiles {
    pub fn load(&self, warn: impl FnMut(&Path, &str)) -> io::Result<(Archive, Loaded)> {
        explorer::load(&self.games, self.encoding.label, warn)
            .map_err(|error| io::Error::other(format!("--games: {error}")))
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The limits that flags set.
#[derive(Args, Clone, Copy, Debug, Serialize, ToSchema)]
#[command(next_help_heading = "Limits", about = None)]
pub struct Caps {
    /// The largest time_limit_ms that a request may ask for
    #[arg(long, env = "OTHELLO_MAX_TIME_MS", value_name = "N", default_value_t = 60_000, value_parser = positive())]
    pub max_time_ms: u32,
    /// The longest that a whole batch may run; without it, only each line has a limit
    #[arg(long, env = "OTHELLO_MAX_BATCH_MS", value_name = "N", value_parser = positive())]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub max_batch_ms: Option<u32>,
    /// The largest request body
    #[arg(long, env = "OTHELLO_MAX_BODY_BYTES", value_name = "N", default_value_t = 16 << 20, value_parser = positive())]
    pub max_body_bytes: u32,
    /// The most bytes of large bodies, their copies and replies held at once; never less than one whole body
    #[arg(long, env = "OTHELLO_MAX_HELD_BYTES", value_name = "N", default_value_t = 128 << 20)]
    pub max_held_bytes: usize,
    /// The most open connections
    #[arg(long, env = "OTHELLO_MAX_CONNECTIONS", value_name = "N", default_value_t = 2048, value_parser = positive())]
    pub max_connections: u32,
    /// The most searches in progress beyond one for each thread
    #[arg(long, env = "OTHELLO_MAX_QUEUE", value_name = "N", default_value_t = 256)]
    pub max_queue: u16,
    /// The most scripts, lists, records and other long bodies being worked on at once
    #[arg(long, env = "OTHELLO_MAX_JOBS", value_name = "N", default_value_t = 256, value_parser = positive())]
    pub max_jobs: u32,
    /// How long a connection may be idle, or take over a request's headers
    #[arg(long, env = "OTHELLO_HEADER_TIMEOUT_MS", value_name = "N", default_value_t = 20_000, value_parser = positive())]
    pub header_timeout_ms: u32,
    /// How long a body may pause, or lag behind 64 KiB a second
    #[arg(long, env = "OTHELLO_BODY_TIMEOUT_MS", value_name = "N", default_value_t = 20_000, value_parser = positive())]
    pub body_timeout_ms: u32,
    /// How long a client may leave its reply unread
    #[arg(long, env = "OTHELLO_WRITE_TIMEOUT_MS", value_name = "N", default_value_t = 20_000, value_parser = positive())]
    pub write_timeout_ms: u32,
    /// When stopping, how long requests in flight have to finish
    #[arg(long, env = "OTHELLO_GRACE_MS", value_name = "N", default_value_t = 8000)]
    pub grace_ms: u32,
}

pub fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = text.trim().trim_end_matches('/');
    let value = HeaderValue::from_str(origin).ok().filter(|_| origin == "*" || origin.contains("://"));
    value.ok_or("expected an origin such as https://example.org, or *")
}

impl Listen {
    pub fn address(&self) -> io::Result<SocketAddr> {
        let invalid = |detail: String| io::Error::new(io::ErrorKind::InvalidInput, detail);
        let default_port = || match std::env::var("PORT").ok().filter(|port| !port.trim().is_empty()) {
            Some(port) => {
                port.trim().parse().map_err(|_| invalid(format!("PORT is {port:?}, expected 0 to 65535")))
            }
            None => Ok(DEFAULT_PORT),
        };
        let text = self.listen.trim();
        let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => return Ok((ip, default_port()?).into()),
            Err(_) if text.contains(':') => text.to_socket_addrs(),
            // The resolver would take a bare number for an IP address.
            Err(_) if text.parse::<u32>().is_ok() => Err(io::ErrorKind::InvalidInput.into()),
            Err(_) => (text, default_port()?).to_socket_addrs(),
        };
        found.ok().and_then(|mut addresses| addresses.next()).ok_or_else(|| {
            invalid(format!("--listen is {text:?}, expected an address such as 127.0.0.1:8080 or 0.0.0.0"))
        })
    }
}
