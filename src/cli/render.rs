//! Replies as drawn boards and aligned tables.

use std::io::{self, Write};

use crate::{
    formats::records::{Game, Records},
    operations::{
        games::ReviewReply,
        reply::{Discs, Winner},
        task::{AnalyzeReply, Policy, SolveReply},
    },
    rules::{Color, Position, SquareSet, Status},
};

/// Text from a file, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|character| if is_command(character) { '\u{fffd}' } else { character }).collect()
}

/// A diagram that the board reader takes back, and a line on how things stand.
fn board(output: &mut impl Write, position: Position) -> io::Result<()> {
    writeln!(output, "  a b c d e f g h")?;
    for square in SquareSet::ALL {
        if square.col() == 1 {
            write!(output, "{}", square.row())?;
        }
        let cell = match position.board.get(square) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        };
        write!(output, " {cell}{}", if square.col() == 8 { "\n" } else { "" })?;
    }
    let Discs { black, white, .. } = position.board.into();
    writeln!(output, "\nblack (X) {black}, white (O) {white}: {}\n", standing(position))
}

fn standing(position: Position) -> String {
    match position.status() {
        Status::Playing => format!("{} to move", position.to_move),
        Status::MustPass => format!("{} must pass", position.to_move),
        Status::GameOver => outcome(position.leader().into()).into(),
    }
}

fn outcome(winner: Winner) -> &'static str {
    match winner {
        Winner::Black => "black wins",
        Winner::White => "white wins",
        Winner::Draw => "a draw",
    }
}

/// An estimate is marked with a tilde.
fn score(score: i32, exact: bool) -> String {
    format!("{}{score:+}", if exact { "" } else { "~" })
}

fn line(reply: &SolveReply) -> String {
    reply.played.iter().map(|turn| turn.r#move).collect::<Vec<_>>().join(" ")
}

fn how(policy: Policy) -> &'static str {
    match policy {
        Policy::Perfect => "perfect play",
        Policy::Greedy | Policy::GreedyNoPass => {
            "greedy play (a heuristic; --policy perfect gives the true result)"
        }
    }
}

pub fn solution(output: &mut impl Write, start: Position, reply: &SolveReply) -> io::Result<()> {
    board(output, start)?;
    let Discs { black, white, .. } = reply.r#final.discs;
    writeln!(output, "policy  {}", how(reply.policy))?;
    writeln!(output, "result  {}, {black}-{white}", outcome(reply.winner))?;
    writeln!(output, "score   {:+} for {}", reply.score, start.to_move)?;
    writeln!(output, "line    {}", line(reply))?;
    match reply.nodes.zip(reply.elapsed_ms) {
        Some((nodes, elapsed_ms)) => writeln!(output, "search  {nodes} nodes in {elapsed_ms:.1} ms"),
        None => Ok(()),
    }
}

pub fn solutions_heading(output: &mut impl Write, policy: Policy) -> io::Result<()> {
    writeln!(output, "Scores are for the side to move, with {}.\n", how(policy))?;
    writeln!(output, " line  empties  side   score         nodes         ms  moves")
}

pub fn solution_row(
    output: &mut impl Write,
    line_number: usize,
    start: Position,
    reply: &SolveReply,
) -> io::Result<()> {
    let (empties, side) = (start.board.empties().len(), start.to_move);
    let (nodes, elapsed_ms) = (reply.nodes.unwrap_or(0), reply.elapsed_ms.unwrap_or(0.0));
    let (score, moves) = (reply.score, line(reply));
    writeln!(
        output,
        "{line_number:5}  {empties:7}  {side}  {score:+5}  {nodes:12}  {elapsed_ms:9.1}  {moves}"
    )
}

pub fn analysis(output: &mut impl Write, position: Position, reply: &AnalyzeReply) -> io::Result<()> {
    board(output, position)?;
    if reply.ranking.is_empty() {
        return writeln!(output, "score  {:+} for {}", reply.score, position.to_move);
    }
    writeln!(output, "move  score for {} (~ marks an estimate)", position.to_move)?;
    for ranked in &reply.ranking {
        writeln!(output, "{:4}  {:>5}", ranked.r#move, score(ranked.score, ranked.exact))?;
    }
    writeln!(output, "\nline    {}", reply.line.join(" "))?;
    writeln!(output, "search  depth {}, {} nodes in {:.1} ms", reply.depth, reply.nodes, reply.elapsed_ms)
}

/// One game is drawn with its tags. Several make a table, in which a bad game keeps its row.
pub fn games(output: &mut impl Write, records: &Records<'_>) -> io::Result<()> {
    let mut games = records.games();
    if let (Some(Ok(only)), None) = (games.next(), games.next()) {
        return game(output, &only);
    }
    writeln!(output, "  game  black  white  {:15}  transcript", "standing")?;
    for (game, number) in records.games().zip(1..) {
        let Ok(game) = game else {
            writeln!(output, "{number:6}      -      -  error")?;
            continue;
        };
        let Discs { black, white, .. } = game.end.board.into();
        writeln!(
            output,
            "{number:6}  {black:5}  {white:5}  {:15}  {}",
            standing(game.end),
            game.transcript()
        )?;
    }
    Ok(())
}

fn game(output: &mut impl Write, game: &Game) -> io::Result<()> {
    board(output, game.end)?;
    let width =
        game.tags.iter().map(|(name, _)| name.chars().count()).fold("moves".len(), usize::max).min(24);
    for (name, value) in &game.tags {
        writeln!(output, "{:width$}  {}", printable(name), printable(value))?;
    }
    writeln!(output, "{:width$}  {}", "moves", game.transcript())
}

pub fn review(output: &mut impl Write, reply: &ReviewReply) -> io::Result<()> {
    writeln!(output, "Scores are for the player of each turn; ~ marks an estimate.\n")?;
    writeln!(output, "turn  player  move  score  best  score  loss")?;
    for (turn, number) in reply.turns.iter().zip(1..) {
        let player = Color::from(turn.player);
        write!(output, "{number:4}  {player:6}  {:4}  {:>5}", turn.r#move, score(turn.score, turn.exact))?;
        if turn.loss > 0 {
            write!(
                output,
                "  {:4}  {:>5}  {:4}",
                turn.best_move,
                score(turn.best_score, turn.exact),
                turn.loss
            )?;
        }
        writeln!(output)?;
    }
    writeln!(output, "\ndiscs lost: black {}, white {}", reply.loss.black, reply.loss.white)
}
