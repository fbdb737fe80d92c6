//! What depends on the games or the version must be asked for again.

use crate::server::{Server, send};

#[test]
fn the_explorer_and_seeded_moves_are_revalidated() {
    let games = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&games, "f5d6c3").unwrap();
    let (before, after) = (Server::start(), Server::with(&format!("--games {}", games.path().display())));
    for (path, status_after) in [("/v1/explorer?moves=f5", 200), ("/v1/move?moves=f5&level=3&seed=1", 304)] {
        let first = before.get(path);
        assert_eq!(first.header("cache-control"), "no-cache");
        let again = |server: &Server| {
            send(server.client.get(server.url(path)).header("if-none-match", first.header("etag")))
        };
        assert_eq!(
            (again(&before).status, again(&before).body.len(), again(&after).status),
            (304, 0, status_after)
        );
    }
}
