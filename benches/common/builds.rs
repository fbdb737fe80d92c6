//! This build of the engine or any other, asked for its opinion of a position.

use std::{num::NonZeroUsize, path::Path, process::Command, time::Duration};

use othello::{
    Move, Position,
    search::{Engine, EngineOptions, Limits},
};
use serde_json::json;

use super::server::Server;

pub enum Build {
    /// This one, through [`Engine::best_move`].
    Library(Engine),
    /// An `othello` program, through `/v1/analyze`, which every release has.
    Program(Server),
}

pub struct Opinion {
    pub action: Move,
    pub score: i32,
    pub exact: bool,
    pub depth: u32,
}

impl Build {
    pub fn new(program: Option<&Path>, threads: NonZeroUsize) -> Self {
        let Some(program) = program else {
            let mut options = EngineOptions::default();
            options.threads = threads;
            return Self::Library(Engine::new(options).expect("the tables fit in memory"));
        };
        let flags = ["--listen", "127.0.0.1:0", "--threads", &threads.to_string()];
        Self::Program(Server::launch(Command::new(program).args(flags)))
    }

    /// For a game that is not over.
    pub fn opinion(&self, position: Position, time: Duration) -> Opinion {
        match self {
            Self::Library(engine) => {
                let best = engine.best_move(position, &Limits::within(time)).expect("the game is not over");
                Opinion { action: best.action, score: best.score, exact: best.exact, depth: best.depth }
            }
            Self::Program(server) => {
                let request = json!({"board": position, "time_limit_ms": time.as_millis().max(1)});
                let reply = server.ask("/v1/analyze", request).json();
                let read = || {
                    Some(Opinion {
                        action: reply["best_move"].as_str()?.parse().ok()?,
                        score: reply["score"].as_i64()? as i32,
                        exact: reply["exact"].as_bool()?,
                        depth: reply["depth"].as_u64()? as u32,
                    })
                };
                read().unwrap_or_else(|| panic!("this is no analysis: {reply}"))
            }
        }
    }
}
