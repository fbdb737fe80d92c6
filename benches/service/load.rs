//! Memory and time on the largest inputs, and latency under overload.

use std::{io, thread, time::Instant};

use crate::{
    fixtures::{START_ROWS, hopeless_solve, listing_script, random_game},
    server::{Server, read_to_close},
};

const LARGEST_BODY: usize = 16 << 20;

/// The most memory that the server has had resident, in MiB.
fn peak_mib(server: &Server) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).expect("Linux");
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    kib.expect("a line for the peak") / 1024.0
}

/// Sends `body` to a fresh server, discards the reply, and prints a row.
fn measure(name: &str, path: &str, body: String, status: u16) {
    let server = Server::with("--hash-mb 16");
    let sent = body.len() as f64 / 1e6;
    let began = Instant::now();
    let mut reply = server.request(path, body).send().expect("a reply");
    assert_eq!(reply.status(), status, "{name}");
    let received = io::copy(&mut reply, &mut io::sink()).expect("the whole reply") as f64 / 1e6;
    let seconds = began.elapsed().as_secs_f64();
    println!(
        "{name:28} {sent:7.2} MB in {received:8.2} MB out {seconds:7.3} s {:6.1} MiB at peak",
        peak_mib(&server)
    );
}

pub fn memory() {
    let fill = |line: &str| line.repeat(LARGEST_BODY / line.len());
    let solves = (0..).map(|seed| {
        format!("{{\"op\":\"solve\",\"policy\":\"perfect\",\"board\":\"{}\"}}\n", random_game(seed, 8).1)
    });
    measure("14 MB of L commands", "/v1/script", listing_script(7_000_000), 200);
    measure(
        "15 MB array as board",
        "/v1/legal-moves",
        format!("{{\"board\":[{}0]}}", "0,".repeat(7_500_000)),
        413,
    );
    measure(
        "largest batch, greedy games",
        "/v1/batch",
        fill("{\"op\":\"solve\",\"board\":\"start\"}\n"),
        200,
    );
    measure("largest batch, 8 empties", "/v1/batch", solves.take(LARGEST_BODY / 113).collect(), 200);
    let games: String = (0..1000).map(|seed| random_game(seed, 0).0 + "\n").collect();
    measure("100,000 games", "/v1/replay", games.repeat(100), 200);
}

pub fn scaling() {
    let game = format!("{START_ROWS}B\nL\nM34\nL\nQ\n");
    let case = random_game(1, 10).1.replace('X', "b").replace('O', "w");
    let case = crate::fixtures::rows(&case) + &case[65..] + "\n";
    // 190,000 is about as many as the body limit allows.
    for count in [10_000, 100_000, 190_000] {
        measure(
            &format!("script of {count} games"),
            "/v1/script",
            format!("{count}\n{}", game.repeat(count)),
            200,
        );
    }
    for count in [10_000, 100_000, 190_000] {
        measure(&format!("greedy list of {count}"), "/v1/solve", case.repeat(count), 200);
    }
}

pub fn overload() {
    const LIMIT_MS: &str = "5000";
    let server = Server::start();
    let body = hopeless_solve().replace("60000", LIMIT_MS);
    let solve = || {
        let socket = server.begin("/v1/solve", &body);
        let began = Instant::now();
        let reply = read_to_close(socket);
        assert!(reply.contains("not_solved_in_time") || reply.contains("overloaded"), "{reply}");
        (reply.contains("overloaded"), began.elapsed().as_secs_f64() * 1000.0)
    };
    let (outcomes, mut latencies) = thread::scope(|scope| {
        let clients: Vec<_> = (0..300).map(|_| scope.spawn(solve)).collect();
        let mut latencies = Vec::new();
        while !clients.iter().all(|client| client.is_finished()) {
            let began = Instant::now();
            server.get("/v1/legal-moves?board=start").text();
            latencies.push(began.elapsed().as_secs_f64() * 1000.0);
            thread::sleep(std::time::Duration::from_millis(2));
        }
        (
            clients.into_iter().map(|client| client.join().expect("a proper answer")).collect::<Vec<_>>(),
            latencies,
        )
    });
    latencies.sort_by(f64::total_cmp);
    let refused = outcomes.iter().filter(|outcome| outcome.0).count();
    let slowest = outcomes.iter().map(|outcome| outcome.1).fold(0.0, f64::max);
    println!(
        "300 solves with a limit of {LIMIT_MS} ms: {refused} overloaded, the last answer after {slowest:.0} ms"
    );
    let percentile = |percent: usize| latencies[(latencies.len() - 1) * percent / 100];
    println!(
        "legal-moves meanwhile, {} requests: median {:.2} ms, p99 {:.2} ms",
        latencies.len(),
        percentile(50),
        percentile(99)
    );
    println!("{:.1} MiB at peak, with 64 MiB of tables", peak_mib(&server));
}
