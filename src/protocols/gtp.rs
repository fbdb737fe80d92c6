//! Version 2 of the Go Text Protocol, as Othello programs use it. `docs/protocols.md` lists the commands.

use std::{
    fs,
    io::{self, Read, Write},
    str::FromStr,
    time::{Duration, Instant},
};

use super::{
    clock::{Clock, Period},
    lines::lines,
    thinker::Thinker,
};
use crate::{
    notation::{Records, records::moves_in, text::quote},
    rules::{ByColor, Color, Game, Move, Position, Status},
    search::StopSignal,
};

type Reply = Result<String, String>;
type Handler = fn(&mut Session, &[&str]) -> Reply;

const COMMANDS: [(&str, Handler); 23] = [
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("Othello".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| Ok(COMMANDS.iter().any(|(name, _)| words == [*name]).to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("quit", |_, _| Ok(String::new())),
    ("list_games", |_, _| Ok("Othello".into())),
    ("set_game", |_, words| accept(words, &["othello", "reversi"], "unsupported game")),
    ("boardsize", |session, words| {
        accept(words, &["8"], "unacceptable size").map(|_| session.start(Game::default()))
    }),
    ("clear_board", |session, _| Ok(session.start(Game::default()))),
    ("komi", |_, words| argument::<f64>(words, 0, "a number").map(|_| String::new())),
    ("setboard", Session::set_board),
    ("loadsgf", Session::load),
    ("play", Session::play),
    ("genmove", Session::generate),
    ("reg_genmove", |session, words| Ok(vertex(session.choose(side(words)?)?))),
    ("undo", Session::undo),
    ("time_settings", Session::set_time),
    ("time_left", Session::set_time_left),
    ("showboard", |session, _| Ok(format!("\n{:#}", session.position()).replace("\n\n", "\n"))),
    ("final_score", Session::score),
    ("hint", Session::hint),
    ("analyze", Session::analyze),
];

struct Session {
    thinker: Thinker,
    /// How each clock starts a game.
    fresh_clock: Option<Clock>,
    /// Then `time_left` can only be speaking of one move.
    has_no_main_time: bool,
    /// How many turns the game had before each move that can be undone. A command may add none, or two.
    history: Vec<usize>,
}

pub fn run(thinker: Thinker, input: impl Read, mut output: impl Write) -> io::Result<()> {
    let mut session = Session { thinker, fresh_clock: None, has_no_main_time: false, history: Vec::new() };
    for line in lines(input) {
        let line = line?.replace(|character: char| character.is_control() && character != '\t', "");
        let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let (id, name, arguments) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.parse::<u64>().is_ok() => {
                (*id, rest.first().copied().unwrap_or_default(), rest.get(1..).unwrap_or_default())
            }
            [name, rest @ ..] => ("", *name, rest),
        };
        let handler = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        match handler.map_or(Err("unknown command".into()), |(_, handler)| handler(&mut session, arguments)) {
            Ok(reply) => write!(output, "={id} {reply}\n\n")?,
            Err(reason) => write!(output, "?{id} {reason}\n\n")?,
        }
        output.flush()?;
        if name.eq_ignore_ascii_case("quit") {
            break;
        }
    }
    Ok(())
}

fn accept(words: &[&str], choices: &[&str], refusal: &str) -> Reply {
    let is_known = words.len() == 1 && choices.iter().any(|choice| choice.eq_ignore_ascii_case(words[0]));
    if is_known { Ok(String::new()) } else { Err(refusal.into()) }
}

fn argument<T: FromStr>(words: &[&str], index: usize, expected: &str) -> Result<T, String> {
    let word = words.get(index).copied().unwrap_or_default();
    word.parse().map_err(|_| format!("syntax error: expected {expected}, not {}", quote(word)))
}

fn side(words: &[&str]) -> Result<Color, String> {
    argument(words, 0, "black or white")
}

fn seconds(words: &[&str], index: usize) -> Result<Duration, String> {
    let count: f64 = argument(words, index, "seconds")?;
    Duration::try_from_secs_f64(count.max(0.0)).map_err(|_| "syntax error: that is too many seconds".into())
}

fn vertex(action: Move) -> String {
    action.square().map_or("pass".into(), |square| square.name().to_uppercase())
}

impl Session {
    fn position(&self) -> Position {
        self.thinker.game.position()
    }

    /// The position in which `color` would move, after any forced pass of the other side.
    fn turn_of(&self, color: Color) -> Result<Position, String> {
        let turn = Position { to_move: color, ..self.position() };
        let is_out_of_turn = turn != self.position()
            && self.position().status() == Status::Playing
            && turn.status() == Status::Playing;
        if is_out_of_turn { Err(format!("illegal move: it is {}'s turn", !color)) } else { Ok(turn) }
    }

    fn start(&mut self, game: Game) -> String {
        self.history = (0..game.turns().len()).collect();
        self.thinker.game = game;
        self.thinker.clocks = ByColor::both(self.fresh_clock);
        String::new()
    }

    fn set_board(&mut self, words: &[&str]) -> Reply {
        let text = words.join(" ");
        let game = match moves_in(&text) {
            Ok(_) => text.parse().map_err(|error| format!("illegal move: {error}"))?,
            Err(_) => Game::new(text.parse().map_err(|error| format!("syntax error: {error}"))?),
        };
        Ok(self.start(game))
    }

    /// Any format is read. With a move number, the game stops before that move.
    fn load(&mut self, words: &[&str]) -> Reply {
        let read = || -> Result<Game, Box<dyn std::error::Error>> {
            let file = Records::open(fs::read(words.first().ok_or("name one, as in loadsgf game.sgf")?)?)?;
            Ok(file.games().next().ok_or("it holds no game")??.game)
        };
        let mut game = read().map_err(|error| format!("cannot load file: {error}"))?;
        let before = if words.len() > 1 { argument(words, 1, "a move number")? } else { usize::MAX };
        while game.turns().len() >= before && game.undo().is_some() {}
        self.start(game);
        Ok(self.position().to_move.to_string())
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        self.make(side(words)?, argument(words, 1, "a square or pass")?)
    }

    /// Some clients send every pass, some none, and some one from each side at the end.
    fn make(&mut self, color: Color, action: Move) -> Reply {
        let mut turn = self.turn_of(color)?;
        let turns_before = self.thinker.game.turns().len();
        let is_idle_pass = action == Move::Pass
            && (turn.status() == Status::GameOver
                || turn != self.position() && turn.status() == Status::MustPass);
        if !is_idle_pass {
            turn.play(action)
                .and_then(|_| self.thinker.game.play(action))
                .map_err(|refusal| format!("illegal move: {refusal}"))?;
        }
        self.history.push(turns_before);
        Ok(String::new())
    }

    fn choose(&self, color: Color) -> Result<Move, String> {
        let turn = self.turn_of(color)?;
        let chosen = (turn.status() == Status::Playing)
            .then(|| self.thinker.choose(turn, Instant::now(), &StopSignal::default()));
        Ok(chosen.flatten().map_or(Move::Pass, |chosen| chosen.action))
    }

    fn generate(&mut self, words: &[&str]) -> Reply {
        let color = side(words)?;
        let asked = Instant::now();
        let action = self.choose(color)?;
        self.thinker.charge(color, asked.elapsed());
        self.make(color, action).map(|_| vertex(action))
    }

    fn undo(&mut self, _: &[&str]) -> Reply {
        let turns = self.history.pop().ok_or("cannot undo")?;
        while self.thinker.game.turns().len() > turns {
            self.thinker.game.undo();
        }
        Ok(String::new())
    }

    /// By the standard, time for no stones means no limit. Beside a main time, match runners mean an increment by it,
    /// and keeping to that does no harm.
    fn set_time(&mut self, words: &[&str]) -> Reply {
        let main = seconds(words, 0)?;
        let time = seconds(words, 1)?;
        let moves = argument(words, 2, "a number of stones")?;
        let clock = Clock { main, ..Clock::default() };
        self.fresh_clock = match (main.is_zero(), time.is_zero(), moves) {
            (true, true, _) | (true, _, 0) => None,
            (_, true, _) => Some(clock),
            (false, _, 0) => Some(Clock { increment: time, ..clock }),
            _ => Some(Clock { overtime: Some(Period { time, moves }), ..clock }),
        };
        self.thinker.clocks = ByColor::both(self.fresh_clock);
        self.has_no_main_time = main.is_zero();
        Ok(String::new())
    }

    fn set_time_left(&mut self, words: &[&str]) -> Reply {
        let color = side(words)?;
        let time = seconds(words, 1)?;
        let moves = argument(words, 2, "a number of stones")?;
        if self.has_no_main_time && time.is_zero() && moves == 0 {
            self.thinker.clocks[color] = self.fresh_clock;
            return Ok(String::new());
        }
        let clock = self.thinker.clocks[color].get_or_insert_default();
        if moves > 0 || self.has_no_main_time {
            clock.main = Duration::ZERO;
            clock.period = Some(Period { time, moves: u32::max(moves, 1) });
        } else {
            clock.main = time;
            clock.period = None;
        }
        Ok(String::new())
    }

    /// The result of a finished game, and otherwise the estimate of it.
    fn score(&mut self, _: &[&str]) -> Reply {
        let score = self.thinker.hint(1, &StopSignal::default(), |_| ()).score;
        let mover = self.position().to_move;
        Ok(match if mover == Color::Black { score } else { -score } {
            0 => "0".into(),
            lead => format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        })
    }

    fn hint(&mut self, words: &[&str]) -> Reply {
        let top = if words.is_empty() { 1 } else { argument(words, 0, "a number of moves")? };
        let analysis = self.thinker.hint(top, &StopSignal::default(), |_| ());
        let rows = analysis.ranking.iter().map(|scored| {
            let depth = if scored.exact { "exact".into() } else { scored.depth.to_string() };
            format!("{} {:+.2} {depth}", vertex(scored.action), scored.estimate())
        });
        Ok(rows.collect::<Vec<_>>().join("\n"))
    }

    fn analyze(&mut self, _: &[&str]) -> Reply {
        let rows = self.thinker.review(&StopSignal::default(), |_| ()).into_iter().enumerate().map(
            |(moves_made, (score, best))| {
                format!("{moves_made} {score:+} {}", best.map(vertex).unwrap_or_default())
                    .trim_end()
                    .to_owned()
            },
        );
        Ok(rows.collect::<Vec<_>>().join("\n"))
    }
}
