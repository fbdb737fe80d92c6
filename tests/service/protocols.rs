//! `othello gtp` and `othello nboard`, as a GUI talks to them.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use othello::{Game, Status};

use crate::{fixtures::*, server::othello};

/// After these moves black must pass.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

struct Program {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Program {
    fn start(arguments: &str) -> Self {
        let mut process = othello()
            .args(arguments.split(' '))
            .arg("--no-book")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    /// Sends `commands`, and gives the lines up to the first that `is_last`.
    fn tell(&mut self, commands: &str, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        writeln!(self.process.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| is_last(line)) {
            lines.push((&mut self.output).lines().next().expect("the program goes on").unwrap());
        }
        lines
    }

    fn gtp(&mut self, command: &str) -> String {
        self.tell(command, str::is_empty).join("\n").trim_end().into()
    }

    fn nboard(&mut self, commands: &str, last: &str) -> Vec<String> {
        self.tell(commands, |line| line.starts_with(last))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn ggf(moves: &str) -> String {
    let record = othello::notation::Record::from(moves.parse::<Game>().unwrap());
    format!("set game {}", record.to_ggf().trim())
}

#[test]
fn gtp_plays_a_whole_game_on_a_clock() {
    let mut program = Program::start("gtp");
    let mut game = Game::default();
    for command in ["boardsize 8", "clear_board", "komi 0", "time_settings 2 0 0"] {
        assert_eq!(program.gtp(command), "=");
    }
    while game.position().status() != Status::GameOver {
        let reply = program.gtp(&format!("genmove {}", game.position().to_move));
        game.play(reply.strip_prefix("= ").unwrap().parse().unwrap()).unwrap();
    }
    let lead = game.position().score_for(othello::Color::Black);
    let result = [format!("= W+{}", -lead), "= 0".into(), format!("= B+{lead}")];
    assert_eq!(program.gtp("final_score"), result[(lead.signum() + 1) as usize]);
    assert_eq!(program.gtp("genmove b"), "= pass");
}

#[test]
fn gtp_takes_a_pass_written_or_left_out_and_undoes_either() {
    let mut program = Program::start("gtp");
    program.gtp(&format!("setboard {BEFORE_A_PASS}"));
    let before = program.gtp("showboard");
    assert_eq!(program.gtp("play white e3"), "=");
    let after = program.gtp("showboard");
    program.gtp("undo");
    assert_eq!(program.gtp("showboard"), before);
    assert_eq!([program.gtp("play B PASS"), program.gtp("play W E3")], ["=", "="]);
    assert_eq!(program.gtp("showboard"), after);
}

#[test]
fn gtp_hints_and_analyses_from_any_position() {
    let mut program = Program::start("gtp --time-limit-ms 60000");
    program.gtp(&format!("setboard {ENDGAME}"));
    assert!(program.gtp("hint 2").starts_with("= G7 +32.00 exact\n"));
    assert_eq!(program.gtp("reg_genmove black"), "= G7");
    program.gtp("play b b2");
    assert_eq!(program.gtp("analyze"), "= 0 +32 G7\n1 +28");
}

#[test]
fn gtp_refuses_a_bad_line_and_goes_on() {
    let mut program = Program::start("gtp");
    for (command, reply) in [
        ("7 castle", "?7 unknown command"),
        ("boardsize 19", "? unacceptable size"),
        ("play black a1", "? illegal move"),
        ("play white e3", "? illegal move: it is black's turn"),
        ("setboard f5f5", "? illegal move"),
        ("play green d3", "? syntax error"),
        ("time_left b 1e99 0", "? syntax error"),
        ("loadsgf /no/such/file", "? cannot load file"),
        ("undo", "? cannot undo"),
        ("\r\n# a comment\n8\tplay\tb d3 # another\r", "=8"),
        ("known_command genmove", "= true"),
        ("quit", "="),
    ] {
        let actual = program.gtp(command);
        assert!(actual.starts_with(reply), "{command}: {actual}");
    }
    assert!(program.process.wait().unwrap().success());
}

#[test]
fn nboard_plays_a_whole_game() {
    let mut program = Program::start("nboard");
    let mut game: Game = BEFORE_A_PASS.parse().unwrap();
    program.nboard(&format!("nboard 2\nset depth 3\n{}\nping 1", ggf(BEFORE_A_PASS)), "pong 1");
    while game.position().status() != Status::GameOver {
        let reply = program.nboard("go", "===").pop().unwrap();
        game.play(reply[4..6].replace("PA", "pass").parse().unwrap()).unwrap();
        assert_eq!(program.nboard(&format!("move {}\nping 2", &reply[4..]), "pong"), ["pong 2"]);
    }
}

#[test]
fn nboard_hints_and_analyses_from_any_position() {
    let mut program = Program::start("nboard --time-limit-ms 60000");
    let game = format!("set game (;GM[Othello]BO[8 {}];)", ENDGAME.replace('X', "*"));
    let hints = program.nboard(&format!("{game}\nhint 1"), "nodestats");
    let best = &hints[hints.len() - 2];
    assert!(best.starts_with("search G7") && best.ends_with(" 32.00 0 100%"), "{best}");
    program.nboard("", "status");
    let lines = program.tell("move b2\nanalyze", |line| line == "status");
    let last = |start| lines.iter().rfind(|line| line.starts_with(start)).unwrap();
    assert_eq!([last("analysis 1"), last("analysis 0")], ["analysis 1 28.00", "analysis 0 32.00"]);
}

#[test]
fn nboard_gives_a_batch_of_hints_one_depth() {
    let mut program = Program::start("nboard --time-limit-ms 300");
    let lines = program.nboard(&format!("{}\nhint 4", ggf("f5d6c3d3c4")), "nodestats");
    let depths: Vec<_> =
        lines.iter().filter(|line| line.starts_with("search")).map(|line| line.rsplit(' ').next()).collect();
    assert!(depths.len() >= 8 && depths.chunks(4).all(|batch| batch == [batch[0]; 4]), "{lines:?}");
}

#[test]
fn nboard_reports_an_analysis_of_a_day_as_it_goes() {
    let mut program = Program::start("nboard --time-limit-ms 86400000");
    let lines = program.nboard(&format!("{}\nanalyze", ggf("f5d6c3d3c4")), "analysis 0");
    assert_eq!(lines.iter().filter(|line| line.starts_with("analysis")).count(), 6);
}

/// With a millisecond for a move, the engine plays on sight, and that is often not the proven best.
#[test]
fn gtp_takes_a_period_for_no_stones_as_no_limit() {
    let mut program = Program::start("gtp --time-limit-ms 60000");
    let mut moves = |commands: &[&str]| {
        commands.iter().for_each(|command| drop(program.gtp(command)));
        let ask = |seed| {
            let (_, position) = random_game(seed, 10);
            program.gtp(&format!("setboard {position}"));
            commands[1..].iter().for_each(|command| drop(program.gtp(command)));
            program.gtp(&format!("reg_genmove {}", position.parse::<othello::Position>().unwrap().to_move))
        };
        (0..30).map(ask).collect::<Vec<_>>()
    };
    let unhurried = moves(&["time_settings 0 0 0"]);
    assert_eq!(moves(&["time_settings 0 0.001 0"]), unhurried);
    assert_eq!(moves(&["time_settings 0 0.001 0", "time_left b 0 0", "time_left w 0 0"]), unhurried);
    assert_ne!(moves(&["time_settings 0 0.001 1"]), unhurried);
}

#[test]
fn a_ping_ends_a_search_of_a_day() {
    let mut program = Program::start("nboard --time-limit-ms 86400000");
    program.nboard("hint 4", "search");
    assert_eq!(program.nboard("ping 5", "pong").pop().unwrap(), "pong 5");
    program.nboard("go\nping 6", "pong 6");
}

#[test]
fn nboard_reports_a_bad_line_and_goes_on() {
    let mut program = Program::start("nboard");
    for command in ["move a1", "move z9", "set depth deep", "hint", "set game (;B[", "go"] {
        let lines = program.nboard(&format!("{command}\nsing\nping 1"), "pong");
        assert!(lines.len() == 2 && lines[0].starts_with("status Error: "), "{command}: {lines:?}");
    }
}

#[test]
fn a_move_that_waited_behind_a_hint_still_gets_its_time() {
    let mut program = Program::start("nboard --time-limit-ms 300");
    let lines = program.nboard("move f5 -1.00 0.0\nd6\nhint 1\ngo", "===");
    let nodes: u64 = lines[lines.len() - 2].split(' ').nth(1).unwrap().parse().unwrap();
    assert!(nodes > 100 && lines.iter().all(|line| !line.contains("Error")), "{lines:?}");
}

#[test]
fn nboard_thinks_past_the_usual_second_for_a_depth() {
    let mut program = Program::start("nboard --threads 1");
    program.nboard(&format!("set depth 45\n{}\nping 1\nhint 1", ggf(&random_game(1, 54).0)), "search");
    std::thread::sleep(std::time::Duration::from_millis(1600));
    let lines = program.nboard("ping 2", "nodestats");
    let seconds: f64 = lines.last().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
    assert!(seconds > 1.5, "{lines:?}");
}
