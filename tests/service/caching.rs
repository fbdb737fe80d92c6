//! What depends on the games or the version must be asked for again.

use crate::server::{Server, send};

#[test]
fn the_explorer_the_book_and_seeded_moves_are_revalidated() {
    let games = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&games, "f5d6c3").unwrap();
    let before = Server::start();
    let after = Server::with(&format!("--games {}", games.path().display()));
    for (path, status_after) in [
        ("/v1/explorer?moves=f5", 200),
        ("/v1/analyze?moves=f5d6", 304),
        ("/v1/move?moves=f5&seed=1", 304),
        ("/v1/move?moves=f5&level=3&seed=1", 304),
        ("/v1/opening?seed=1", 304),
    ] {
        let first = before.get(path);
        assert_eq!(first.header("cache-control"), "no-cache");
        let again = |server: &Server| {
            send(server.client.get(server.url(path)).header("if-none-match", first.header("etag")))
        };
        let statuses = [again(&before).status, again(&after).status];
        assert_eq!(statuses, [304, status_after], "{path}");
        assert!(again(&before).body.is_empty());
    }
}
