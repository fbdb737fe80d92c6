//! Another engine, through the NBoard protocol.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use othello::{Move, Position};

pub struct NBoard {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl NBoard {
    /// Starts the program in its own folder, where engines look for their weights.
    pub fn start(command_line: &str, depth: u32) -> Self {
        let words = shlex::split(command_line).unwrap_or_default();
        let (program, arguments) = words.split_first().expect("--nboard is a program and its arguments");
        let program = Path::new(program).canonicalize().unwrap_or_else(|error| panic!("{program}: {error}"));
        let mut command = Command::new(&program);
        command.args(arguments).current_dir(program.with_file_name(""));
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the engine starts");
        let (input, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let mut engine = Self { process, input, output: BufReader::new(output).lines() };
        engine.ask(&format!("nboard 2\nset depth {depth}\nping 1"), "pong 1");
        engine
    }

    /// For a position in which a disc can be placed.
    pub fn choose(&mut self, position: Position) -> Move {
        let board = position.to_string().replace('X', "*");
        let answer = self.ask(&format!("set game (;GM[Othello]TY[8]BO[8 {board}];)\ngo"), "=== ");
        let square = answer.get(..2).and_then(|name| name.parse().ok());
        Move::Place(square.unwrap_or_else(|| panic!("the engine answered {answer:?} for {board}")))
    }

    /// Returns the rest of the next line that starts with `prefix`.
    fn ask(&mut self, commands: &str, prefix: &str) -> String {
        writeln!(self.input, "{commands}").expect("the engine listens");
        let mut lines = self.output.by_ref().map_while(Result::ok);
        lines.find_map(|line| Some(line.strip_prefix(prefix)?.into())).expect("the engine answers")
    }
}

impl Drop for NBoard {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
