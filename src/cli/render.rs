//! Replies as drawn boards and aligned tables.

use std::io::{self, Write};

use crate::{
    api::{
        AnalyzeReply, Counts, Discs, ExplorerReply, MoveReply, OpeningReply, OutcomeReply, Policy, Proven,
        PuzzleReply, ReviewReply, ScriptReply, SolveReply, TurnReview, Winner,
    },
    explorer::opening_of,
    notation::Record,
    rules::{Game, Move, Position, Status},
    search::{Judgement, Source},
};

/// A reply as people read it.
pub trait Render {
    fn render(&self, output: &mut impl Write) -> io::Result<()>;
}

/// Text from a file, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|character| if is_command(character) { '\u{fffd}' } else { character }).collect()
}

/// A diagram that is read back as the same position.
pub fn board(output: &mut impl Write, position: Position) -> io::Result<()> {
    match position.status() {
        Status::Playing => writeln!(output, "{position:#}\n"),
        _ => writeln!(output, "{position:#} ({})\n", standing(position)),
    }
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
    spaced(reply.played.iter().map(|turn| turn.r#move))
}

fn spaced(moves: impl Iterator<Item = Move>) -> String {
    Vec::from_iter(moves.map(Move::name)).join(" ")
}

fn how(policy: Policy) -> &'static str {
    match policy {
        Policy::Perfect => "perfect play",
        Policy::Greedy | Policy::GreedyNoPass => {
            "greedy play (a heuristic; --policy perfect finds the best line)"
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
    if let Some(Proven { winner, score }) = reply.perfect.flatten() {
        writeln!(output, "perfect {}, {score:+} for {}", outcome(winner), start.to_move)?;
    }
    match reply.nodes.zip(reply.elapsed_ms) {
        Some((nodes, elapsed_ms)) => writeln!(output, "search  {nodes} nodes in {elapsed_ms:.1} ms"),
        None => Ok(()),
    }
}

pub fn solutions_heading(output: &mut impl Write, unit: &str, policy: Policy) -> io::Result<()> {
    writeln!(output, "Scores are for the side to move, with {}.\n", how(policy))?;
    let beside = if policy == Policy::Perfect { "       nodes         ms" } else { "perfect" };
    writeln!(output, "{unit:>5}  empties  side   score  {beside}  moves")
}

pub fn solution_row(
    output: &mut impl Write,
    number: usize,
    start: Position,
    reply: &SolveReply,
) -> io::Result<()> {
    let empties = start.board.empties().len();
    let side = start.to_move;
    let beside = match (reply.nodes.zip(reply.elapsed_ms), reply.perfect.flatten()) {
        (Some((nodes, elapsed_ms)), _) => format!("{nodes:12}  {elapsed_ms:9.1}"),
        (None, Some(perfect)) => format!("{:+7}", perfect.score),
        (None, None) => format!("{:>7}", "-"),
    };
    writeln!(output, "{number:5}  {empties:7}  {side}  {:+5}  {beside}  {}", reply.score, line(reply))
}

/// The `stopper` is named if it has not finished.
pub fn analysis(output: &mut impl Write, reply: &AnalyzeReply, stopper: &str) -> io::Result<()> {
    let position = Position::from(&reply.position);
    board(output, position)?;
    if reply.ranking.is_empty() {
        return writeln!(output, "score  {:+} for {}", reply.score, position.to_move);
    }
    writeln!(output, "move  score  people  (for {}; ~ marks an estimate)", position.to_move)?;
    for ranked in &reply.ranking {
        let score = score(ranked.score, ranked.exact);
        writeln!(output, "{:4}  {score:>5}  {:5.0}%", ranked.r#move.name(), 100.0 * ranked.share)?;
    }
    writeln!(output, "\nline    {}", spaced(reply.line.iter().copied()))?;
    let AnalyzeReply { depth, nodes, elapsed_ms, .. } = reply;
    if reply.source == Source::Book {
        return writeln!(output, "book    depth {depth}; --no-book searches instead");
    }
    let ending = if reply.finished { String::new() } else { format!(", stopped by {stopper}") };
    writeln!(output, "search  depth {depth}, {nodes} nodes in {elapsed_ms:.1} ms{ending}")
}

/// For the progress bar.
pub fn analysis_in_a_line(so_far: &AnalyzeReply) -> String {
    let best = so_far.best_move.map_or("", Move::name);
    let proven = so_far.ranking.iter().filter(|ranked| ranked.exact).count();
    let moves = so_far.ranking.len();
    format!(
        "{best} {} at depth {}, {proven} of {moves} moves proven",
        score(so_far.score, so_far.exact),
        so_far.depth
    )
}

impl Render for MoveReply {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        let after = Position::from(&self.after);
        if !self.finished {
            writeln!(output, "The time limit cut this level short, so it might have played otherwise.")?;
        }
        writeln!(
            output,
            "{} plays {}, for {}\n",
            !after.to_move,
            self.r#move,
            score(self.score, self.exact)
        )?;
        board(output, after)
    }
}

impl Render for OpeningReply {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "{}", self.transcript)
    }
}

impl Render for PuzzleReply {
    /// The answer is a comment, so that the whole can be read back as the position.
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        let Self { position, solution, score, share, .. } = self;
        board(output, position.into())?;
        writeln!(
            output,
            "# Only one move wins, and {:.0}% of tournament players would find it.",
            100.0 * share
        )?;
        writeln!(output, "# It is {solution}, by {score}: {}", spaced(self.line.iter().copied()))
    }
}

impl Render for ScriptReply {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        write!(output, "{}", self.output())
    }
}

impl Render for OutcomeReply {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        let komi = self.komi.map(|komi| format!(" and a komi of {komi}")).unwrap_or_default();
        writeln!(output, "result  {} with perfect play{komi}", outcome(self.winner))?;
        self.best_move.iter().try_for_each(|action| writeln!(output, "move    {action}"))?;
        writeln!(output, "search  {} nodes in {:.1} ms", self.nodes, self.elapsed_ms)
    }
}

pub fn games_heading(output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "  game  black  white  {:15}  transcript", "standing")
}

/// With no `game`, the row says that it is bad.
pub fn game_row(output: &mut impl Write, number: usize, game: Option<&Game>) -> io::Result<()> {
    let Some(game) = game else { return writeln!(output, "{number:6}      -      -  error") };
    let Discs { black, white, .. } = game.position().board.into();
    writeln!(
        output,
        "{number:6}  {black:5}  {white:5}  {:15}  {}",
        standing(game.position()),
        game.transcript()
    )
}

/// Where it ends, with its tags.
pub fn game(output: &mut impl Write, Record { game, tags, .. }: &Record) -> io::Result<()> {
    board(output, game.position())?;
    let width = tags.iter().map(|(name, _)| name.chars().count()).fold("opening".len(), usize::max).min(24);
    for (name, value) in tags {
        writeln!(output, "{:width$}  {}", printable(name), printable(&value.replace('\n', " / ")))?;
    }
    opening_of(game).iter().try_for_each(|name| writeln!(output, "{:width$}  {name}", "opening"))?;
    writeln!(output, "{:width$}  {}", "moves", game.transcript())
}

impl Render for ReviewReply {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        let ending = if self.finished { "" } else { " The time limit ended the search." };
        writeln!(output, "Scores are for the player of each turn; ~ marks an estimate.{ending}\n")?;
        writeln!(output, "turn  player  move  score  best  score  loss  judgement")?;
        for (turn, number) in self.turns.iter().zip(1..) {
            let player = turn.player;
            write!(
                output,
                "{number:4}  {player:6}  {:4}  {:>5}",
                turn.r#move.name(),
                score(turn.score, turn.exact)
            )?;
            if turn.loss > 0 {
                write!(
                    output,
                    "  {:4}  {:>5}  {:4}  {}",
                    turn.best_move.name(),
                    score(turn.best_score, turn.exact),
                    turn.loss,
                    turn.judgement
                )?;
            }
            if let Some(reason) = turn.reasons.first().filter(|_| turn.judgement > Judgement::Good) {
                write!(output, ": {}", reason.text)?;
            }
            writeln!(output)?;
        }
        let about = if self.exact { "" } else { "~" };
        writeln!(output, "\ndiscs lost: black {about}{}, white {about}{}", self.loss.black, self.loss.white)?;
        writeln!(
            output,
            "accuracy:   black {about}{:.1}, white {about}{:.1}",
            self.accuracy.black, self.accuracy.white
        )?;
        self.opening.iter().try_for_each(|name| writeln!(output, "opening:    {name}"))
    }
}

impl Render for TurnReview {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        let row = |action: Move, points: i32, share: f64, line: &[Move]| {
            let line = spaced(line.iter().copied());
            format!("{:4}  {:>5}  {:5.0}%  {line}", action.name(), score(points, self.exact), 100.0 * share)
        };
        writeln!(output, "move  score  people  then  (for {}; ~ marks an estimate)", self.player)?;
        writeln!(output, "{}", row(self.r#move, self.score, self.share, &self.refutation).trim_end())?;
        if self.loss == 0 {
            return writeln!(output, "\nIt loses nothing.");
        }
        writeln!(
            output,
            "{}",
            row(self.best_move, self.best_score, self.best_share, &self.line[1..]).trim_end()
        )?;
        match self.judgement {
            Judgement::Good => {
                writeln!(output, "\na loss of {}, which hardly changes the chances", self.loss)
            }
            judgement => writeln!(output, "\n{judgement}, with a loss of {}", self.loss),
        }?;
        self.reasons.iter().try_for_each(|reason| writeln!(output, "- {}", reason.text))
    }
}

impl Render for ExplorerReply {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "move    games    black    draws    white  score  opening")?;
        let moves = self
            .moves
            .iter()
            .map(|explored| (explored.r#move.name(), explored.counts, explored.score, explored.opening));
        for (name, Counts { games, black, draws, white }, known, opening) in
            [("all", self.counts, None, self.opening)].into_iter().chain(moves)
        {
            let known = known.map(|known| score(known, false)).unwrap_or_default();
            let row = format!(
                "{name:4} {games:8} {black:8} {draws:8} {white:8}  {known:>5}  {}",
                opening.unwrap_or_default()
            );
            writeln!(output, "{}", row.trim_end())?;
        }
        if let Some(players @ [_, ..]) = self.players.as_deref() {
            writeln!(output, "\n        games  player")?;
            for player in players {
                writeln!(output, "{:13}  {}", player.games, printable(&player.name))?;
            }
        }
        if let (Some([]), Some(names @ [_, ..])) = (self.players.as_deref(), self.suggestions.as_deref()) {
            writeln!(output, "\nDid you mean {}?", printable(&names.join(", ")))?;
        }
        if self.counts.games == 0 {
            writeln!(
                output,
                "\nNo game of --games reached this position, or none that fits --player, --color and --since."
            )?;
        }
        for example in &self.examples {
            let tags: Vec<_> = example.tags.iter().map(|(name, value)| format!("{name}: {value}")).collect();
            writeln!(
                output,
                "\n{}",
                [&*printable(&tags.join(", ")), &example.transcript].join("\n").trim_start()
            )?;
        }
        Ok(())
    }
}
