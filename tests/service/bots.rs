//! Other programs in `othello match`, sound and broken. Each is a few lines of shell, some around our own engine.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use othello::notation::Records;
use serde_json::Value;

use crate::{
    fixtures::ENDGAME,
    matches::{OURS, assert_refused, play, row, table},
    server::{Server, othello, wait_until},
};

/// Answers each line with level 3's move.
const LINE_BOT: &str = r#"
    while read cells side; do echo "setboard $cells $side"; echo "genmove $side"; done |
        "$othello" gtp --level 3 --seed 1 --threads 1 |
        while read sign square; do [ -z "$square" ] || echo "$square"; done"#;

/// A folder of scripts. All their processes hold one pipe open, so it ends when the last of them does.
struct Class {
    folder: tempfile::TempDir,
    own_end: File,
    all_gone: Receiver<()>,
}

impl Class {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let (sender, all_gone) = mpsc::channel();
        let to_read = pipe.clone();
        thread::spawn(move || fs::read(to_read).map(|_| sender.send(())));
        Self { own_end: File::options().write(true).open(pipe).unwrap(), folder, all_gone }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// The player that runs a `script`. The `kind` may have options.
    fn bot(&self, kind: &str, name: &str, script: &str) -> String {
        fs::write(self.path(name), format!("exec 3>pipe\nothello='{OURS}'\n{script}\n")).unwrap();
        format!("{kind},name={name},dir={}:sh {name}", self.path(""))
    }

    /// A GTP program that agrees to everything but this `command`.
    fn gtp_bot(&self, name: &str, command: &str, reaction: &str) -> String {
        let script = format!("while read a b; do case $a in {command}) {reaction};; *) echo =;; esac; done");
        self.bot("gtp", name, &script)
    }

    fn assert_no_process_is_left(self) {
        drop(self.own_end);
        self.all_gone.recv_timeout(Duration::from_secs(30)).expect("every process has ended");
    }
}

/// A server that gives every request this status and body.
fn mock_server(status: u16, body: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let mut request = BufReader::new(&socket);
            let head = Vec::from_iter(
                request.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
            );
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            request.read_exact(&mut vec![0; length.unwrap_or(0)]).ok();
            let length = body.len();
            write!(
                socket,
                "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
            )
            .ok();
        }
    });
    format!("http://{address}/move")
}

#[track_caller]
fn assert_no_forfeits(table: &Value) {
    assert!(table["players"].as_array().unwrap().iter().all(|row| row["forfeits"] == 0), "{table}");
}

#[test]
fn programs_of_every_kind_play_whole_games_on_a_clock() {
    let class = Class::new();
    let server = Server::start();
    // After the first, black must pass.
    fs::write(class.path("starts"), format!("d3c3b3b2f5a3a1c1\n\nf5d6c3\n{ENDGAME}\n")).unwrap();
    let players = [
        format!("gtp:'{OURS}' gtp --level 5"),
        format!("nboard,depth=2:'{OURS}' nboard"),
        class.bot("line", "line", LINE_BOT),
        server.url("/v1/move?level=2"),
    ];
    let table = table(&players, &format!("--games 6 --clock 60+1 --starts {}", class.path("starts")));
    assert_no_forfeits(&table);
    assert_eq!(row(&table, &players[3])["games"], 18);
    class.assert_no_process_is_left();
}

#[test]
fn a_line_has_the_cells_and_the_side_and_a_bot_may_leave_after_each_answer() {
    let class = Class::new();
    let script = format!("read line; echo \"$line\" >> heard; echo \"$line\" | {{ {LINE_BOT}; }}; exit 0");
    let players = [class.bot("line", "once", &script), "1".into()];
    fs::write(class.path("starts"), ENDGAME).unwrap();
    assert_no_forfeits(&table(&players, &format!("--games 2 --starts {}", class.path("starts"))));
    let heard = fs::read_to_string(class.path("heard")).unwrap();
    assert_eq!(heard.lines().next().unwrap(), ENDGAME.replace('X', "B").replace('O', "W"));
    assert!(heard.lines().count() > 8 && heard.lines().last().unwrap().ends_with(" W"), "{heard}");
}

#[test]
fn thirty_bots_end_with_the_right_table_and_leave_no_process() {
    let class = Class::new();
    let server = Server::start();
    let mut sound = Vec::from(["1", "2", "3", "4", "5", "random", "greedy", "child"].map(String::from));
    sound.push(class.bot("line", "line", LINE_BOT));
    sound.push(class.bot("line", "chatty", &format!("yes debugging | head -n 100000 >&2; {LINE_BOT}")));
    sound.push(class.bot("line", "parent", &format!("sleep 100 & {LINE_BOT}")));
    sound.push(class.bot("gtp", "gtp", "exec \"$othello\" gtp --level 2 --seed 5 --threads 1"));
    sound.push(format!("http,name=served:{}", server.url("/v1/move?level=2&seed=3")));

    fs::write(class.path("text"), "echo f5").unwrap();
    let http = |name: &str, address: String| format!("http,name={name}:{address}");
    let broken = [
        ("line,name=missing:./no-such-bot".into(), "could not be started", None),
        (format!("line,name=text:{}", class.path("text")), "make it executable", None),
        (class.bot("line", "silent", "exit 0"), "exit status: 0", None),
        (
            class.bot("line", "raises", "echo Traceback >&2; echo NameError >&2; exit 3"),
            "exit status: 3",
            Some("NameError"),
        ),
        (class.bot("line", "killed", "read line; kill -KILL $$"), "signal: 9", None),
        (class.bot("line", "orphans", "sleep 100 & exit 4"), "exit status: 4", None),
        (
            class.bot("line", "hangs", "echo thinking >&2; sleep 100 & sleep 100"),
            "ran out of time",
            Some("thinking"),
        ),
        (
            class.bot("line", "greets", "echo 'Your move?'; sleep 100"),
            "in place of a square",
            Some("Your move?"),
        ),
        (
            class.bot("line", "floods", "yes \"$(printf '\\033[2J\\377')\""),
            "in place of a square",
            Some("\x1b[2J\u{fffd}"),
        ),
        (class.bot("line", "illegal", "while read line; do echo d4; done"), "illegal move: d4", Some("d4")),
        (class.bot("line", "passes", "while read line; do echo pass; done"), "illegal move", Some("pass")),
        (class.gtp_bot("resigns", "genmove", "echo = resign"), "resigned", Some("= resign")),
        (class.gtp_bot("refuses", "clear_board", "echo '? no'"), "to \"clear_board\"", Some("? no")),
        (
            class.bot("nboard", "usage", "echo usage: bot FILE; exit 2"),
            "exit status: 2",
            Some("usage: bot FILE"),
        ),
        (http("fails", mock_server(500, "oops")), "HTTP status 500", Some("oops")),
        (http("html", mock_server(200, "<p>f5")), "in place of {\"move\"", Some("<p>f5")),
        (http("empty", mock_server(200, "{}")), "in place of {\"move\"", Some("{}")),
    ];
    // The broken ones stand between the others, whose order stays the same.
    let mut players = sound.clone();
    players.splice(5..5, broken.iter().map(|(player, ..)| player.clone()));
    assert_eq!(players.len(), 30);

    let flags = "--games 2 --jobs 4 --timeout-ms 5000 --start-ms 1000";
    let all = table(&players, flags);
    for alone in table(&sound, flags)["players"].as_array().unwrap() {
        let among_all = row(&all, alone["name"].as_str().unwrap());
        assert_eq!(among_all["won"], alone["won"].as_u64().unwrap() + 2 * broken.len() as u64, "{among_all}");
        assert!(among_all["lost"] == alone["lost"] && among_all["forfeits"] == 0, "{among_all}");
    }
    for (player, reason, last_words) in broken {
        let row = row(&all, player.split(['=', ',', ':']).nth(2).unwrap());
        assert!(row["lost"] == 58 && row["forfeits"] == 58, "{row}");
        let is_expected = |fault: &Value| {
            fault["reason"].as_str().unwrap().contains(reason) && fault["last_words"].as_str() == last_words
        };
        assert!(row["faults"].as_array().unwrap().iter().any(is_expected), "{row}");
    }
    assert!(row(&all, "hangs")["faults"].to_string().contains("never answered"));
    class.assert_no_process_is_left();
}

#[test]
fn a_review_of_a_match_counts_forfeits_and_leaves_out_the_starts() {
    let class = Class::new();
    let players = [class.bot("line", "ann", "exit 1"), "random".into()];
    play(&players, &format!("--games 2 --pgn {}", class.path("pgn")));
    let report = crate::command_line::output_of(&["review", &class.path("pgn"), "--depth", "2"], "");
    let row =
        |name| Vec::from_iter(report.lines().find(|line| line.starts_with(name)).unwrap().split_whitespace());
    assert_eq!(row("ann")[1..4], ["2", "-", "0.0"], "{report}");
    assert_eq!(row("random")[7..], ["2", "2.0"], "{report}");
}

#[test]
fn a_script_that_cannot_start_is_told_why() {
    use std::os::unix::fs::PermissionsExt;

    let class = Class::new();
    for (start, advice) in
        [("\u{feff}#!/bin/sh\n", "byte-order mark"), ("#!/bin/sh\r\n", "ends as on Windows")]
    {
        fs::write(class.path("bot"), start).unwrap();
        fs::set_permissions(class.path("bot"), fs::Permissions::from_mode(0o755)).unwrap();
        let bot = format!("line:{}", class.path("bot"));
        crate::command_line::warned(&["match", &bot, "random", "--games", "2"], "", advice);
    }
}

#[test]
fn a_forfeit_is_told_at_once_in_the_table_and_in_the_game() {
    let class = Class::new();
    let script = "read line; echo f5; read line; printf 'lost \\033[2J\\n' >&2; sleep 100";
    for limit in ["--timeout-ms 1000", "--clock 1"] {
        let players = [class.bot("line", "ann", script), "1".into()];
        let played =
            play(&players, &format!("--games 2 --random-moves 0 --pgn {} {limit}", class.path("pgn")));
        assert!(
            played.succeeded
                && played.stderr.starts_with("othello: ann ran out of time; it last said \"lost")
        );
        let faults = "\nann\n  1 game: ran out of time\n    it last said: lost \u{fffd}[2J\n  1 game: made an illegal move";
        assert!(played.stdout.contains(faults), "{}", played.stdout);
    }
    let file = Records::open(fs::read(class.path("pgn")).unwrap()).unwrap();
    let first = file.games().next().unwrap().unwrap();
    assert_eq!(
        [first.tag("Result"), first.tag("Termination")],
        [Some("0-64"), Some("black ran out of time")]
    );
    class.assert_no_process_is_left();
}

#[test]
fn a_server_that_does_not_answer_loses() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let reason = || {
        let table = table(&[&address, "1"], "--games 2 --timeout-ms 500");
        row(&table, &address)["faults"][0]["reason"].as_str().unwrap().to_owned()
    };
    assert_eq!(reason(), "ran out of time");
    thread::spawn(move || listener.incoming().for_each(drop));
    assert!(reason().starts_with("could not be asked"));
}

#[test]
fn a_signal_ends_the_players_and_prints_the_games_so_far() {
    for signal in ["INT", "TERM"] {
        let class = Class::new();
        let bot = class.bot("line", "hangs", "read line; sleep 100 & touch asked; sleep 100");
        let arguments = ["match", "1", "2", &bot, "--timeout-ms", "600000"];
        let run = othello().args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("a question", || fs::exists(class.path("asked")).unwrap());
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", run.id())).status().unwrap();
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        let table = String::from_utf8(output.stdout).unwrap();
        assert!(table.contains("level 2\n") && !table.contains("hangs"), "{table}");
        class.assert_no_process_is_left();
    }
}

#[test]
fn an_engine_that_drops_a_last_pass_as_edax_does_is_sent_it_as_a_move() {
    let class = Class::new();
    let script = r#"
        while read -r line; do
            case $line in *'[PA];)') echo "${line%?????;)};)";; *) echo "$line";; esac
        done | "$othello" nboard --threads 1"#;
    let players = [class.bot("nboard,depth=1", "edax", script), "1".into()];
    assert_no_forfeits(&table(&players, "--games 2 --starts e6f6c4e7e8d8g6f8"));
}

#[test]
fn an_engine_that_waits_for_a_depth_as_ntest_does_is_sent_one() {
    let class = Class::new();
    let script = r#"
        while read -r line; do
            case $line in 'set depth '*) ready=yes; echo 'set depth 1';; go) echo ${ready:+go};; *) echo "$line";; esac
        done | "$othello" nboard --threads 1"#;
    let players = [class.bot("nboard", "ntest", script), "1".into()];
    for limit in ["--timeout-ms 10000", "--clock 20"] {
        assert_no_forfeits(&table(&players, &format!("--games 2 {limit}")));
    }
}

#[test]
fn an_engine_with_no_setboard_is_refused_a_board_before_the_match() {
    let class = Class::new();
    let edax = class.gtp_bot("edax", "setboard", "echo '? unknown command'");
    fs::write(class.path("starts"), format!("f5d6\n{ENDGAME}\n")).unwrap();
    assert_refused(
        &["1", &edax],
        &format!("--starts {}", class.path("starts")),
        "edax does not take setboard",
    );
    class.assert_no_process_is_left();
}

#[test]
fn starting_has_a_limit_of_its_own() {
    let class = Class::new();
    // Like NTest, it is slow to answer at all, and again before its first move.
    let script = r#"
        sleep 1
        while read -r line; do
            [ "$line" = go ] && [ -z "$ready" ] && ready=yes && sleep 3
            echo "$line"
        done | "$othello" nboard --threads 1"#;
    let players = [
        class.bot("nboard,depth=1", "ntest", script),
        class.bot("line", "java", &format!("sleep 7; {LINE_BOT}")),
    ];
    assert_no_forfeits(&table(&players, "--games 2 --timeout-ms 2000 --start-ms 60000"));
    let hurried = table(&players, "--games 2 --timeout-ms 200 --start-ms 200");
    assert!(["ntest", "java"].iter().all(|name| row(&hurried, name)["forfeits"] == 2), "{hurried}");
}
