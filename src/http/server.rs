//! The life of the server: listen, accept, and stop cleanly.

use std::{
    io::{self, Write},
    net::SocketAddr,
    sync::atomic::Ordering::Relaxed,
    time::Duration,
};

use axum::Router;
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::Semaphore,
    time::{sleep, timeout},
};
use tokio_util::task::TaskTracker;

use super::{
    Settings,
    app::App,
    connection, logging,
    middleware::{self, Stack},
    routes,
    settings::{Caps, millis},
};
use crate::{api::Api, explorer::Loaded, search::Engine};

/// The most connections over the limit that are being told so. Any more are just closed.
const MOST_REFUSALS: usize = 512;
const BACKLOG: u32 = 4096;
/// After the grace period, how long stopped searches have to send their replies.
const LAST_REPLIES: Duration = Duration::from_millis(500);

/// Serves until Ctrl-C or SIGTERM.
pub fn serve(engine: Engine, settings: &Settings) -> io::Result<()> {
    logging::start(settings);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::allocator::return_large_buffers();
    let (archive, loaded) = settings.games.load(|file, fault| tracing::warn!(?file, fault, "bad games"))?;
    if let Loaded { games: games @ 1.., bad_games, bad_files } = loaded {
        tracing::info!(games, bad_games, bad_files, "read the games");
    }
    let caps = within_address_space(settings.limits);
    let app = App::new(Api::new(engine).with_games(archive), loaded, caps, settings.cors.clone());
    std::thread::Builder::new().spawn(|| app.api.engine().warm_up())?;
    let files = u64::from(app.caps.max_connections) + MOST_REFUSALS as u64 + 64;
    if let Ok(allowed) = rlimit::increase_nofile_limit(files)
        && allowed < files
    {
        tracing::warn!(allowed, "the limit on open files is too low for --max-connections");
    }
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(app.searches.room + app.jobs.room)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(run(app, settings));
    runtime.shutdown_background();
    outcome
}

/// Rust aborts when memory is refused, so under `ulimit -v` the places are held to what fits.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn within_address_space(mut caps: Caps) -> Caps {
    /// Two pools each have a thread for a place, with a stack and small tables, and together get half.
    const BYTES_A_PLACE: u64 = 16 << 20;
    if let Some(bytes) = rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY) {
        super::allocator::use_few_heaps();
        let places = (bytes / BYTES_A_PLACE).clamp(1, u16::MAX.into()) as u16;
        caps.max_queue = caps.max_queue.min(places);
        caps.max_jobs = caps.max_jobs.min(places.into());
        caps.max_held_bytes = caps.max_held_bytes.min((bytes / 16) as usize);
    }
    caps
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn within_address_space(caps: Caps) -> Caps {
    caps
}

async fn run(app: &'static App, settings: &Settings) -> io::Result<()> {
    let mut signals = Signals::new()?;
    let listener = listen(settings.listen.address()?)?;
    let address = listener.local_addr()?;
    let connections = TaskTracker::new();
    let stack = middleware::stack(app, routes::router());
    let accepting = tokio::spawn(accept(app, listener, stack, connections.clone()));
    // Nobody may be reading standard output, and that is no reason to stop.
    writeln!(io::stdout(), "listening on http://{address}").ok();
    let options = app.api.engine().options();
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        %address,
        threads = options.threads,
        hash_mb = options.table_bytes >> 20,
        kernel = options.kernel.name(),
        "started",
    );

    signals.next().await;
    tracing::info!(connections = connections.len(), "stopping");
    app.is_ready.store(false, Relaxed);
    let drain = async {
        sleep(millis(settings.drain_ms)).await;
        accepting.abort();
        app.closing.cancel();
        connections.close();
        timeout(millis(app.caps.grace_ms), connections.wait()).await.ok();
    };
    // A second signal skips the wait.
    tokio::select! {
        () = drain => {}
        () = signals.next() => {}
    }
    app.closing.cancel();
    app.halting.cancel();
    connections.close();
    timeout(LAST_REPLIES, connections.wait()).await.ok();
    tracing::info!(unanswered = connections.len(), "stopped");
    Ok(())
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        // On Windows this option would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| {
        let reason = match error.kind() {
            io::ErrorKind::AddrInUse => {
                format!("port {} is already in use; choose another with --listen", address.port())
            }
            _ => error.to_string(),
        };
        io::Error::new(error.kind(), format!("cannot listen on {address}: {reason}"))
    })
}

async fn accept(app: &'static App, listener: TcpListener, stack: impl Stack, connections: TaskTracker) {
    static REFUSALS: Semaphore = Semaphore::const_new(MOST_REFUSALS);
    let refusing =
        middleware::stack(app, Router::new().fallback(move || async move { connection::too_many(app) }));
    loop {
        let socket = match listener.accept().await {
            Ok((socket, _)) => socket,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                // Usually out of file descriptors, which only time can mend.
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        if let Ok(permit) = app.connections.try_acquire() {
            let stack = stack.clone();
            connections.spawn(async move {
                connection::serve(app, stack, socket).await;
                drop(permit);
            });
        } else if let Ok(permit) = REFUSALS.try_acquire() {
            let refusing = refusing.clone();
            tokio::spawn(async move {
                connection::turn_away(app, refusing, socket).await;
                drop(permit);
            });
        }
    }
}

/// Registered before the port opens: as PID 1, a process ignores a signal that it does not handle.
#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(not(unix))]
struct Signals;

#[cfg(not(unix))]
impl Signals {
    fn new() -> io::Result<Self> {
        Ok(Self)
    }

    async fn next(&mut self) {
        tokio::signal::ctrl_c().await.ok();
    }
}
