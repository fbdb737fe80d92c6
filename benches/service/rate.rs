//! Requests a second beside a bare axum handler or another build, with the server on one core and wrk on another.

use std::{ffi::OsStr, io::Write, process::Command};

use axum::{Router, http::header::CONTENT_TYPE, routing::any, serve::ListenerExt};

use crate::{fixtures::random_game, server::Server};

/// The argument that makes this benchmark be the bare server.
pub const BARE: &str = "bare-server";
/// Many short turns, so that a noisy machine slows both alike.
const ROUNDS: usize = 10;

pub fn serve_bare() {
    let reply: &str = std::env::var("REPLY").expect("the reply to serve").leak();
    let router = Router::new()
        .route("/v1/legal-moves", any(move || async move { ([(CONTENT_TYPE, "application/json")], reply) }));
    let serve = async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        println!("listening on http://{}", listener.local_addr()?);
        axum::serve(listener.tap_io(|socket| socket.set_nodelay(true).expect("a TCP socket")), router).await
    };
    tokio::runtime::Runtime::new().expect("a runtime").block_on(serve).expect("a free port");
}

fn on_core(core: &str, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", core]).arg(program);
    command
}

/// A GET if there is no body.
fn requests_a_second(server: &Server, path: &str, body: Option<&str>) -> f64 {
    let mut script = tempfile::NamedTempFile::new().expect("a scratch file");
    write!(
        script,
        "{}",
        body.map_or(String::new(), |body| format!("wrk.method = 'POST'\nwrk.body = '{body}'\n"))
    )
    .expect("room");
    let mut wrk = on_core("1", "wrk");
    wrk.args(["-t1", "-c64", "-d1s", "-s"]).arg(script.path()).arg(server.url(path));
    let report = String::from_utf8(wrk.output().expect("taskset is installed").stdout).expect("text");
    assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:")).expect("wrk is installed");
    rate.trim().parse().expect("a number")
}

pub fn compare() {
    let launch = |program: &OsStr| Server::launch(on_core("0", program).args(["--listen", "127.0.0.1:0"]));
    let ours = launch(env!("CARGO_BIN_EXE_othello").as_ref());
    println!("{:16} {:>6} {:>9} {:>9} {:>6}", "legal-moves", "bytes", "ours/s", "other/s", "ratio");
    for (name, board) in [("start", "start".to_owned()), ("midgame", random_game(1, 30).1)] {
        let query = format!("/v1/legal-moves?board={}", board.replace(' ', "+"));
        let json = format!(r#"{{"board":"{board}"}}"#);
        let reply = ours.get(&query).text();
        let other = match std::env::var_os("RIVAL") {
            Some(program) => launch(&program),
            None => Server::launch(
                on_core("0", std::env::current_exe().expect("a path")).arg(BARE).env("REPLY", &reply),
            ),
        };
        for (method, path, body) in
            [("GET", query.as_str(), None), ("POST", "/v1/legal-moves", Some(json.as_str()))]
        {
            let mut totals = [0.0; 2];
            for _ in 0..ROUNDS {
                totals[0] += requests_a_second(&ours, path, body);
                totals[1] += requests_a_second(&other, path, body);
            }
            let [ours, other] = totals.map(|total| total / ROUNDS as f64);
            println!("{method:4} {name:11} {:6} {ours:9.0} {other:9.0} {:6.2}", reply.len(), ours / other);
        }
    }
}
