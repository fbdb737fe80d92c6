//! Starting and stopping.

use crate::server::{Server, othello};

#[test]
fn a_taken_port_is_said_plainly() {
    let first = Server::start();
    let port = first.address.rsplit(':').next().unwrap();
    let second = othello().arg("serve").env("PORT", port).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains(&format!("port {port} is already in use")));
}

#[test]
fn variables_stand_in_for_flags() {
    let server =
        Server::launch(othello().env("PORT", "0").env("OTHELLO_THREADS", "3").env("OTHELLO_HASH_MB", "5"));
    let limits = &server.get("/v1/info").json()["limits"];
    assert!(limits["threads"] == 3 && limits["hash_mb"] == 5);
}

#[test]
fn the_healthcheck_follows_the_server() {
    let mut server = Server::start();
    let mut check = othello();
    check.args(["healthcheck", "--listen", &server.address]);
    assert!(check.output().unwrap().status.success());
    server.process.kill().unwrap();
    server.exit_status();
    assert!(!check.output().unwrap().status.success());
}

#[cfg(unix)]
mod signals {
    use std::io::Write;

    use crate::{
        fixtures::hopeless_solve,
        server::{Server, read_to_close, wait_until},
    };

    #[test]
    fn an_idle_server_stops_cleanly_on_either_signal() {
        for signal in ["INT", "TERM"] {
            let mut server = Server::with("--grace-ms 600000");
            assert_eq!(server.get("/readyz").status, 200);
            server.signal(signal);
            assert!(server.exit_status().success());
        }
    }

    #[test]
    fn it_turns_unready_but_keeps_serving_while_it_drains() {
        let mut server = Server::with("--drain-ms 600000");
        server.signal("TERM");
        wait_until("unreadiness", || server.get("/readyz").status == 503);
        assert_eq!(server.get("/v1/legal-moves?board=start").status, 200);
        server.signal("TERM");
        assert!(server.exit_status().success());
    }

    #[test]
    fn a_request_in_flight_is_answered() {
        let mut server = Server::with("--grace-ms 600000");
        let mut socket =
            server.raw(&format!("POST /v1/legal-moves HTTP/1.1\r\ncontent-length: 5018\r\n\r\n{:5000}", ""));
        server.await_metric("held_body_bytes", 5000 - 4096);
        server.signal("TERM");
        wait_until("the port to close", || std::net::TcpStream::connect(&server.address).is_err());
        socket.write_all(br#"{"board": "start"}"#).unwrap();
        assert!(read_to_close(socket).contains("playing"));
        assert!(server.exit_status().success());
    }

    #[test]
    fn a_search_that_outlasts_the_grace_period_is_told_to_try_again() {
        let mut server = Server::with("--grace-ms 50 --threads 1");
        let socket = server.begin("/v1/solve", &hopeless_solve());
        server.await_metric("searches_running", 1);
        server.signal("TERM");
        assert!(read_to_close(socket).contains("shutting down"));
        assert!(server.exit_status().success());
    }
}
