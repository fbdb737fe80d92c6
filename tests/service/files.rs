//! Files and folders as people have them: tables, old encodings, lists of positions, and clutter.

use std::fs;

use serde_json::{Value, json};

use crate::{
    command_line::{failure_of, output_of, warned},
    fixtures::*,
    server::Server,
};

const WITH_A_PASS: &str = "d3c3b3b2f5a3a1c1e3";
const POLISH: &[u8] = b"[Black \"\xa3ukasz\"]\n1. f5 *\n";

fn games_of(reply: &Value, part: &str) -> Vec<Value> {
    reply["games"].as_array().unwrap().iter().map(|game| game[part].clone()).collect()
}

#[test]
fn our_own_tables_are_read_back() {
    let server = Server::start();
    let games = format!("{WITH_A_PASS}\n1. f5\n{ENDGAME} g7\n{}", random_game(3, 0).0);
    let original = server.post("/v1/replay", &*games).json();
    let table =
        |query: &str, games: &str| server.post(&format!("/v1/positions?output=csv{query}"), games).text();
    let again = server.post("/v1/replay", table("", &games)).json();
    assert_eq!(again["format"], "csv");
    for part in ["start", "transcript"] {
        assert_eq!(games_of(&again, part), games_of(&original, part));
    }
    let canonical = table("&canonical=true", &games);
    assert_eq!(table("&canonical=true", &canonical), canonical);
    let with_a_gap: Vec<_> = canonical.lines().filter(|row| !row.starts_with("1,3,")).collect();
    server.post("/v1/replay?output=pgn", with_a_gap.join("\n")).problem(
        422,
        "invalid_game",
        "(line 4): this row's board",
    );
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_given() {
    let server = Server::start();
    for route in ["replay?", "review?depth=1&"] {
        let guessed = server.post(&format!("/v1/{route}"), POLISH).json();
        assert!(guessed["encoding"].as_str().unwrap().starts_with("windows-"), "{guessed}");
        let given = server.post(&format!("/v1/{route}encoding=latin2"), POLISH).text();
        assert!(given.contains("Łukasz") && given.contains("ISO-8859-2"), "{given}");
    }
    server.post("/v1/replay?encoding=polish", POLISH).problem(422, "invalid_request", "WHATWG");
    let in_json =
        server.ask("/v1/replay", json!({"record": "[Black \"Łukasz\"] f5", "encoding": "latin2"})).json();
    assert_eq!(in_json["games"][0]["tags"]["Black"], "Łukasz");

    warned(&["replay"], POLISH, "was read as windows-");
    assert!(output_of(&["replay", "--encoding", "latin2"], POLISH).contains("Łukasz"));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.pgn"), POLISH).unwrap();
    let explore = ["explorer", "f5", "--json", "--games", folder.path().to_str().unwrap()];
    warned(&explore, "", "club.pgn: it is not UTF-8");
    assert!(output_of(&[&explore[..], &["--encoding", "latin2"]].concat(), "").contains("Łukasz"));
}

#[test]
fn a_request_is_unicode_alone_and_in_a_batch() {
    let server = Server::start();
    let request = b"{\"record\": \"[Black \\\"Ren\xe9e\\\"] f5\"}";
    server.post("/v1/review", &request[..]).problem(400, "malformed_request", "byte 25 is not valid UTF-8");
    let line = server.post("/v1/batch", &request[..]).json();
    assert!(line["error"]["detail"].as_str().unwrap().contains("byte 25 is not valid UTF-8"), "{line}");
}

#[test]
fn a_game_may_be_given_as_moves_and_an_option_is_never_a_tag() {
    let server = Server::start();
    let review = server
        .ask("/v1/review", json!({"moves": "f5d6c3d3", "skip": 2, "depth": 2, "tags": {"Black": "Ann"}}))
        .json();
    assert_eq!((review["turns"].as_array().unwrap().len(), &review["tags"]), (2, &json!({"Black": "Ann"})));
    let moves = json!(["f5", {"row": 6, "col": 4}]);
    assert_eq!(server.ask("/v1/replay", json!({"moves": moves, "output": "transcript"})).text(), "f5d6\n");
    assert_eq!(server.post("/v1/replay?moves=f5d6&output=transcript", "").text(), "f5d6\n");
    let line =
        server.ask("/v1/batch", json!({"op": "review", "board": ENDGAME, "moves": "g7", "depth": 1})).json();
    assert_eq!(line["result"]["turns"][0]["move"], "g7");
    server.post("/v1/replay?moves=f5", "d3").problem(422, "invalid_request", "give one of");
}

#[test]
fn every_command_on_a_position_takes_a_file_or_folder_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let obf = format!("% two\n{ENDGAME}; g7:+32;\n{MUST_PASS}\n");
    fs::write(folder.path().join("a.obf"), &obf).unwrap();
    fs::write(folder.path().join("b.csv"), "name,moves\nAnn,f5d6\n").unwrap();
    for command in [&["analyze", "--depth", "1"][..], &["move", "--level", "1"], &["explorer"], &["solve"]] {
        let each: String = [ENDGAME, MUST_PASS, "f5d6"]
            .map(|one| output_of(&[command, &["--json", one]].concat(), ""))
            .concat();
        let all = output_of(&[command, &["--json", path]].concat(), "");
        assert_eq!(all.lines().count(), 3, "{command:?}");
        let essence = |text: &str| {
            text.lines()
                .map(|line| {
                    let reply: Value = serde_json::from_str(line).unwrap();
                    [
                        reply["position"].clone(),
                        reply["final"].clone(),
                        reply["opening"].clone(),
                        reply["after"]["to_move"].clone(),
                    ]
                })
                .collect::<Vec<_>>()
        };
        assert_eq!(essence(&all), essence(&each), "{command:?}");
    }
    let titled = output_of(&["outcome", "--json"], format!("Problem 1\n{ENDGAME}\nProblem 2: {MUST_PASS}"));
    assert_eq!(titled.lines().count(), 2);
    let outcomes = output_of(&["outcome"], &*obf);
    assert!(
        outcomes.starts_with("# line 2\n\nresult  black wins")
            && outcomes.contains("\n# line 3\n\nresult  white wins"),
        "{outcomes}"
    );

    failure_of(&["board"], &*obf, "holds 2 positions; add --into");
    let pictures = folder.path().join("pictures");
    output_of(&["board", "--into", pictures.to_str().unwrap()], &*obf);
    assert_eq!(fs::read_to_string(pictures.join("2.svg")).unwrap(), output_of(&["board", MUST_PASS], ""));
    failure_of(&["board", "--into", pictures.to_str().unwrap()], obf, "give a new folder");
}

#[test]
fn an_empty_file_is_called_empty() {
    for text in ["", "\n \n", "% no positions yet\n"] {
        failure_of(&["solve"], text, "it is empty");
    }
}

#[test]
fn replay_takes_a_folder_and_names_what_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    failure_of(&["replay", path], "", "the folder has no file");
    fs::write(folder.path().join("a.txt"), "d3c3").unwrap();
    fs::write(folder.path().join("b.pgn"), "[Black \"Ann\"]\n1. c4 {hm} e3 (1... c3) *").unwrap();
    assert!(output_of(&["replay", path], "").lines().nth(2).unwrap().ends_with("c4e3"));
    assert!(output_of(&["replay", path, "--output", "sgf"], "").contains("C[hm]"));
    warned(&["replay", path, "--output", "ggf"], "", "left out of the ggf: comments; variations\n");
    let transcripts = warned(&["replay", path, "--output", "transcript"], "", "comments; tags; variations");
    for file in [transcripts, output_of(&["replay", path, "--json"], "")] {
        let again = serde_json::from_str(&output_of(&["replay", "--json"], file)).unwrap();
        assert_eq!(games_of(&again, "transcript"), ["d3c3", "c4e3"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn clutter_in_a_folder_is_skipped_unread() {
    let folder = wthor_folder(&[(0, 1, WIPEOUT)]);
    let path = folder.path().to_str().unwrap();
    let inside = |name| folder.path().join(name);
    assert!(std::process::Command::new("mkfifo").arg(inside("pipe")).status().unwrap().success());
    std::os::unix::fs::symlink("nowhere", inside("dangling")).unwrap();
    std::os::unix::fs::symlink(".", inside("circle")).unwrap();
    fs::write(inside("video.mp4"), b"\0\0\0\x18ftypmp42").unwrap();
    fs::File::options().write(true).open(inside("video.mp4")).unwrap().set_len(1_200_000_000).unwrap();

    let server = Server::with(&format!("--games {path}"));
    assert_eq!(server.get("/v1/info").json()["archive"], json!({"games": 1, "bad_games": 0, "bad_files": 4}));
    assert!(server.memory_mib("VmHWM") < 300.0);
    for name in ["pipe", "dangling", "circle", "video.mp4"] {
        assert_eq!(warned(&["positions", path], "", &format!("{name}: skipped")).lines().count(), 9);
    }
}

/// The last file changes after the first review is out, which shows that it had not been read by then.
#[test]
fn a_review_of_many_games_holds_few_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), format!("{WIPEOUT}\n").repeat(400)).unwrap();
    fs::write(folder.path().join("b.txt"), "f5").unwrap();
    let mut child = crate::command_line::spawn(
        &["review", folder.path().to_str().unwrap(), "--json", "--depth", "1"],
        "",
    );
    // The pipe is full long before the first file is done.
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap()));
    lines.next();
    fs::write(folder.path().join("b.txt"), "d3").unwrap();
    let last: Value = serde_json::from_str(&lines.last().unwrap().unwrap()).unwrap();
    assert!(
        child.wait().unwrap().success() && last["game"] == 401 && last["turns"][0]["move"] == "d3",
        "{last}"
    );
}

#[test]
fn nothing_in_a_file_is_an_option() {
    let server = Server::start();
    for (query, file) in [
        ("", json!({"transcript": "f5d6", "output": "pgn"})),
        ("", json!([{"moves": "f5d6", "output": "pgn"}])),
        ("?format=auto", json!({"moves": "f5d6", "output": "pgn"})),
    ] {
        let served = server.ask(&format!("/v1/replay{query}"), file.clone()).json();
        assert_eq!(served["games"][0]["tags"], json!({"output": "pgn"}), "{file}");
        let printed: Value =
            serde_json::from_str(&output_of(&["replay", "--json"], file.to_string())).unwrap();
        assert_eq!(printed, served);
    }
    server.post("/v1/replay", r#"{"moves": "f5", "moves": "d3"}"#).problem(422, "invalid_request", "twice");
}

#[test]
fn a_list_of_positions_may_have_ids_numbers_and_notes() {
    let positions = |text: &str| -> Vec<Value> {
        let replies = output_of(&["analyze", "--json", "--depth", "1"], text);
        replies.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["position"].clone()).collect()
    };
    let expected = positions(&format!("{ENDGAME}\n{MUST_PASS}"));
    for (head, layout) in [
        ("# Endings\n", "ending-c8;CELLS;b;The last move was C8;"),
        ("", "CELLS Black 30 10"),
        ("", "CELLS X,18,G7,-2"),
        ("", "4) CELLS X (g7 wins)"),
        ("", "B CELLS"),
        ("", "No. 4: CELLS (Black to play)"),
        ("", "Room b2\nCELLS\nBlack"),
        ("", "Problem 1, Black to move\nROWS"),
        ("", "7\nROWS\nBlack\nSolution: g7"),
        ("id,board,to_move,best\n", "7,CELLS,black,g7"),
        ("", r#"{"board": "CELLS", "to_move": "black"}"#),
    ] {
        for black in ["X", "#", "@"] {
            let entry = |position: &str| {
                let cells = position[..64].replace(['X', 'B'], black);
                let rows: Vec<_> = (0..8).map(|row| &cells[8 * row..][..8]).collect();
                layout.replace("CELLS", &cells).replace("ROWS", &rows.join("\n")) + "\n"
            };
            let text = [head, &entry(ENDGAME), &entry(MUST_PASS)].concat();
            assert_eq!(positions(&text), expected, "{text}");
        }
    }
}

#[test]
fn a_study_is_given_as_a_tree_and_read_back() {
    let server = Server::start();
    let pgn =
        "[White \"Bo\"][Black \"Ann\"][Event \"XOT\"]\n{first} 1. f5 {+2} d6 $2 (1... f6 {calm}) 2. c3 *";
    let tree = server.post("/v1/replay?output=tree", pgn).text();
    let game = &serde_json::from_str::<Value>(&tree).unwrap()["games"][0];
    assert_eq!(game["line"][1]["variations"], json!([[{"move": "f6", "comment": "calm"}]]));
    assert_eq!([&game["comment"], &game["preset"]], [&json!("first"), &json!(3)]);
    let as_pgn = |text: &str| server.post("/v1/replay?output=pgn", text).text();
    assert_eq!(as_pgn(&tree), as_pgn(pgn));
    assert_eq!(output_of(&["replay", "--output", "tree"], pgn).trim(), tree.trim());
    assert!(server.post("/v1/review?depth=1&skip=0&output=pgn", pgn).text().contains("f5 {+2} {"));
    server.post("/v1/review?output=tree", pgn).problem(422, "invalid_request", "no room");
}

#[test]
fn a_review_of_one_game_names_the_bad_line_beside_it() {
    Server::start().post("/v1/review", "f5d6c3d3\nx4f4").problem(422, "invalid_game", "(line 2)");
}
