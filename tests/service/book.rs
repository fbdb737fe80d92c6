//! `othello book`, `--book`, and the book in replies.

use std::{fs, process::Stdio, thread};

use serde_json::json;

use crate::{
    command_line::{failure_of, json_of, output_of},
    server::{Server, othello, wait_until},
};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn grow(&self, name: &str, flags: &str) -> String {
        let path = self.path(name);
        let arguments = ["book", "grow", &path].into_iter().chain(flags.split(' '));
        assert!(othello().args(arguments).output().unwrap().status.success());
        path
    }
}

fn count_in(book: &str) -> usize {
    let info = output_of(&["book", "info", book], "");
    info.lines().find_map(|line| line.strip_prefix("positions")).unwrap().trim().parse().unwrap()
}

fn holds(book: &str, moves: &str) -> bool {
    othello::book::Book::read(fs::File::open(book).unwrap())
        .unwrap()
        .contains(moves.parse::<othello::Game>().unwrap().position())
}

#[test]
fn a_run_that_is_killed_and_resumed_gives_the_same_book() {
    let folder = Folder::new();
    let flags = "--positions 150 --depth 12 --seed 3";
    let straight = folder.grow("straight", &format!("{flags} --threads 1"));
    let resumed = folder.path("resumed");
    let size = || fs::metadata(&resumed).map_or(0, |file| file.len());
    let mut sizes = Vec::new();
    for _ in 0..4 {
        let before = size();
        let mut run = othello()
            .args(["book", "grow", &resumed])
            .args(flags.split(' '))
            .stderr(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("a save", || size() > before || run.try_wait().unwrap().is_some());
        run.kill().unwrap();
        run.wait().unwrap();
        sizes.push(count_in(&resumed));
    }
    assert!(sizes[0] < 150, "it was never cut short: {sizes:?}");
    folder.grow("resumed", &format!("{flags} --threads 3"));
    assert_eq!(count_in(&straight), 150);
    assert_eq!(fs::read(straight).unwrap(), fs::read(resumed).unwrap());
}

#[test]
fn growth_follows_the_best_lines_and_what_people_play_within_its_bounds() {
    let folder = Folder::new();
    let odd = "f5f6f7g7h7";
    fs::write(folder.path("games"), format!("{odd}\n").repeat(100)).unwrap();
    let games = format!("--games {} --depth 6", folder.path("games"));
    let plain = folder.grow("plain", "--positions 12 --depth 6");
    let popular = folder.grow("popular", &format!("{games} --positions 12"));
    assert!(holds(&plain, "f5d6") && !holds(&plain, odd) && holds(&popular, odd));
    assert!(!holds(&folder.grow("close", &format!("{games} --positions 12 --within 4")), "f5f6f7"));
    // The start, one first move, three second moves.
    assert_eq!(count_in(&folder.grow("short", "--to-move-number 3 --depth 2")), 5);
    assert!(
        output_of(&["book", "grow", &plain, "--positions", "5"], "")
            .starts_with("nothing was added: --positions")
    );
    assert!(count_in(&folder.grow("timed", "--seconds 1 --depth 8")) > 0);
    failure_of(
        &["book", "grow", &folder.path("none"), "--from", "Tiger", "--to-move-number", "2"],
        "",
        "nothing to grow",
    );
}

#[test]
fn books_of_two_openings_merge_and_are_asked_before_the_embedded_one() {
    let folder = Folder::new();
    let tiger = folder.grow("tiger", "--from tiger --positions 9 --depth 2");
    let other = folder.grow("other", "--from f5f4 --positions 7 --depth 2");
    let both = folder.path("both");
    assert!(output_of(&["book", "merge", &both, &tiger], "").ends_with("has 9 positions\n"));
    assert!(output_of(&["book", "merge", &both, &other], "").ends_with("has 16 positions\n"));

    let plain = Server::start();
    let server = Server::with(&format!("--book {both}"));
    let positions = |server: &Server| server.get("/v1/info").json()["book"]["positions"].as_u64().unwrap();
    assert_eq!(positions(&server), positions(&plain) + 16);
    let depth = |server: &Server, moves: &str| {
        server.get(&format!("/v1/analyze?moves={moves}")).json()["depth"].as_u64().unwrap()
    };
    assert!(
        depth(&server, "f5d6c3d3c4") < 12
            && depth(&plain, "f5d6c3d3c4") > 20
            && depth(&server, "f5") == depth(&plain, "f5")
    );
}

#[test]
fn a_file_that_is_not_our_book_is_named_and_left_alone() {
    let folder = Folder::new();
    let notes = folder.path("notes");
    let edax = folder.path("book.dat");
    fs::write(&notes, "my notes on the Tiger").unwrap();
    fs::write(&edax, othello().args(["book", "export", "--output", "edax"]).output().unwrap().stdout)
        .unwrap();
    failure_of(&["book", "grow", &notes], "", "notes: this is not an opening book");
    failure_of(&["analyze", "f5", "--book", &notes], "", "not an opening book");
    failure_of(
        &["book", "merge", &edax, &folder.grow("own", "--positions 1 --depth 1")],
        "",
        "book.dat: this book is from Edax",
    );
    assert_eq!(fs::read_to_string(notes).unwrap(), "my notes on the Tiger");
    assert!(output_of(&["book", "info", &edax], "").starts_with("written by  Edax"));
    assert_eq!(folder.names(), [".own.lock", "book.dat", "notes", "own"]);
}

#[test]
fn a_repertoire_has_one_move_for_its_colour_and_every_reply_as_a_variation() {
    let book = Folder::new();
    let path = book.grow("tiger", "--from Tiger --positions 60 --depth 4");
    let pgn = output_of(&["book", "export", &path, "--from", "Tiger", "--color", "black"], "");
    assert!(
        pgn.starts_with("[Event \"Repertoire for black: Tiger\"]") && pgn.matches('(').count() > 5,
        "{pgn}"
    );
    // A variation replaces a move of White's, and so starts with dots.
    assert!(pgn.split('(').skip(1).all(|line| line.split(' ').next().unwrap().ends_with("...")), "{pgn}");
    let again = output_of(&["replay", "--output", "pgn"], &*pgn);
    assert_eq!(again.matches('(').count(), pgn.matches('(').count());
    let main = json_of(&["replay", "--json"], &pgn)["games"][0]["transcript"].as_str().unwrap().to_owned();
    for end in (12..main.len()).step_by(4) {
        assert_eq!(
            json_of(&["analyze", &main[..end], "--book", &path, "--json"], "")["best_move"],
            main[end..end + 2]
        );
    }
    assert!(main.len() > 12 && main.len() % 4 == 2, "{main}");
    failure_of(&["book", "export", &path, "--color", "white"], "", "give --from");
    failure_of(&["book", "export", &path], "", "give --color");
}

#[test]
fn replies_say_whether_they_are_from_the_book() {
    let server = Server::start();
    let source = |path: &str| {
        server.get(&format!("/v1/{path}&moves=f5d6c3&time_limit_ms=20")).json()["source"].clone()
    };
    let asked = [
        "analyze?top=1",
        "move?level=10",
        "analyze?book=false",
        "analyze?depth=3",
        "move?book=false",
        "move?level=9",
    ];
    assert_eq!(asked.map(source), ["book", "book", "search", "search", "search", "search"]);
    assert_eq!(server.get("/v1/analyze?board=start").header("cache-control"), "no-cache");
    for (book, source) in [(true, "book"), (false, "search")] {
        let review =
            server.ask("/v1/review", json!({"moves": "f5d6c3", "time_limit_ms": 50, "book": book})).json();
        assert_eq!(review["turns"][2]["source"], source);
        let lines =
            format!("{}\n", json!({"op": "move", "moves": "f5", "time_limit_ms": 5, "book": book})).repeat(3);
        assert_eq!(
            Server::with("--threads 1").post("/v1/batch", lines).json_lines()[2]["result"]["source"],
            source
        );
    }
    assert_eq!(
        json_of(&["analyze", "f5", "--no-book", "--time-limit-ms", "5", "--json"], "")["source"],
        "search"
    );
    assert!(output_of(&["nboard"], "set depth 4\nmove f5\nhint 2\n").contains("\nbook D6"));
}

#[test]
fn a_review_that_the_book_answers_whole_is_finished() {
    let server = Server::start();
    let finished = |book| {
        let request = json!({"moves": "f5d6c3d3c4", "time_limit_ms": 50, "book": book});
        server.ask("/v1/review", request).json()["finished"].clone()
    };
    assert_eq!([finished(true), finished(false)], [true, false]);
}

#[test]
fn the_book_answers_when_every_place_is_taken() {
    let server = Server::with("--threads 1 --max-queue 0");
    let _solve = server.begin("/v1/solve", &crate::fixtures::hopeless_solve());
    server.await_metric("search_places", 1);
    assert_eq!(
        ["", "&book=false"].map(|option| server.get(&format!("/v1/move?moves=f5{option}")).status),
        [200, 503]
    );
}

#[cfg(unix)]
#[test]
fn a_book_behind_a_link_grows_where_it_is() {
    let folder = Folder::new();
    let real = folder.grow("real", "--positions 2 --depth 1");
    std::os::unix::fs::symlink(&real, folder.path("link")).unwrap();
    folder.grow("link", "--positions 4 --depth 1");
    assert_eq!(count_in(&real), 4);

    std::os::unix::fs::symlink("future", folder.path("early")).unwrap();
    folder.grow("early", "--positions 3 --depth 1");
    assert_eq!(count_in(&folder.path("future")), 3);
}

#[test]
fn eight_merges_at_once_lose_nothing() {
    let folder = Folder::new();
    let openings = ["f5", "f5d6", "f5f6", "f5f4", "f5d6c3", "f5d6c4", "f5d6c5", "f5f6e6"];
    let parts = openings.map(|moves| folder.grow(moves, &format!("--from {moves} --positions 1 --depth 1")));
    let merge = |all: &str, part: &str| {
        loop {
            let output = othello().args(["book", "merge", all, part]).output().unwrap();
            if output.status.success() {
                break;
            }
            assert!(
                String::from_utf8_lossy(&output.stderr).contains("another command is writing"),
                "{output:?}"
            );
        }
    };
    for round in 0..20 {
        let all = folder.path(&format!("all-{round}"));
        thread::scope(|scope| {
            for part in &parts {
                scope.spawn(|| merge(&all, part));
            }
        });
        assert_eq!(count_in(&all), parts.len(), "round {round}");
    }
}

/// A process that opened the lock's file just before its holder left must still shut out the next.
#[test]
fn the_lock_is_one_file_for_good() {
    let folder = Folder::new();
    let book = folder.grow("book", "--positions 1 --depth 1");
    let lock = fs::File::options().append(true).open(folder.path(".book.lock")).unwrap();
    folder.grow("book", "--positions 2 --depth 1");
    lock.lock().unwrap();
    failure_of(&["book", "merge", &book, &book], "", "another command is writing");
}

#[cfg(unix)]
#[test]
fn saving_keeps_the_mode_and_the_files_beside_it() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let book = folder.grow("book", "--positions 1 --depth 1");
    let other = folder.grow("other", "--from Tiger --positions 1 --depth 1");
    fs::set_permissions(&book, fs::Permissions::from_mode(0o600)).unwrap();
    let neighbours = ["book.partial", "book.lock"].map(|name| folder.path(name));
    neighbours.iter().for_each(|path| fs::write(path, "mine").unwrap());

    folder.grow("book", "--positions 2 --depth 1");
    output_of(&["book", "merge", &book, &other], "");
    assert_eq!(count_in(&book), 3);
    assert_eq!(fs::metadata(&book).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(neighbours.map(|path| fs::read_to_string(path).unwrap()), ["mine", "mine"]);
    assert_eq!(folder.names(), [".book.lock", ".other.lock", "book", "book.lock", "book.partial", "other"]);
}
