//! With default settings, the heaviest requests fit in the 512 MiB that `deploy/` gives a replica.

use crate::{fixtures::*, server::Server};

/// Sends the largest body of this shape in three waves, since an allocator may keep what the first ones freed.
#[track_caller]
fn assert_fits(clients: usize, path: &str, (start, filling, end): (&str, u8, &str)) {
    let server = Server::start();
    let body = largest_body(start, filling, end);
    for _ in 0..3 {
        drop(server.crowd(clients, path, &body));
        server.await_metric("held_body_bytes", 0);
    }
    let peak = server.memory_mib("VmHWM");
    assert!(peak < 450.0, "{peak} MiB");
}

#[test]
fn a_tag_that_grows_when_it_is_decoded() {
    assert_fits(8, "/v1/replay", ("[Event \"", 0x80, "\"]\n1. f5 d6"));
}

#[test]
fn a_record_that_is_decoded_and_then_unescaped() {
    assert_fits(8, "/v1/replay", ("{\"record\": \"f5d6\\n; ", 0x80, "\"}"));
}

#[test]
fn strings_that_an_error_could_quote() {
    assert_fits(8, "/v1/replay", ("{\"position\": \"", 0x7f, "\"}"));
    assert_fits(8, "/v1/play", ("\"", 0x7f, "\""));
}

#[test]
fn batches_with_long_ids() {
    assert_fits(40, "/v1/batch", ("{\"op\": \"legal-moves\", \"board\": \"start\", \"id\": \"", b'x', "\"}"));
}

#[test]
fn reviews_of_a_study_count_what_it_becomes() {
    let server = Server::start();
    let study = format!("[Event \"Study\"]\n1. f5 {} d6 2. c3 *", "(d3{a}c3{b})".repeat(15_000));
    let reviews = server.crowd(190, "/v1/review?time_limit_ms=3000&book=false&output=pgn", study.as_bytes());
    let is_answered = |socket: &&std::net::TcpStream| {
        let mut start = [0; 12];
        socket.peek(&mut start).is_ok() && start.ends_with(b"200")
    };
    assert!(reviews.iter().filter(is_answered).count() >= 5);
    let peak = server.memory_mib("VmHWM");
    assert!(peak < 450.0, "{peak} MiB");
}

#[test]
fn announcing_a_body_takes_no_address_space() {
    let server = Server::start();
    let announce = |bytes: usize| {
        let head =
            format!("POST /v1/script HTTP/1.1\r\nexpect: 100-continue\r\ncontent-length: {bytes}\r\n\r\n");
        let sockets: Vec<_> = (0..100).map(|_| server.raw(&head)).collect();
        // The server says to continue once it is waiting for the body.
        sockets.iter().for_each(|socket| assert_eq!(socket.peek(&mut [0]).unwrap(), 1));
        (server.memory_mib("VmSize"), sockets)
    };
    // The allocator maps 64 MiB for each thread that it meets, so the first round introduces them.
    let (before, _small) = announce(1);
    let (after, _large) = announce(LARGEST_BODY);
    assert!(after - before < 800.0, "1600 MiB announced, and {} MiB more mapped", after - before);
}
