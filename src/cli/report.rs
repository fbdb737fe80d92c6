//! What the reviews of many games say about their players.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    hash::BuildHasher,
    io::{self, Write},
};

use super::render::printable;
use crate::{
    api::{operations::review::ReviewReply, reply::Discs},
    explorer::opening_of,
    rules::{Color, Game, Move},
    search::{Judgement, ReviewedTurn},
};

/// The opening is the first twenty moves.
const OPENING_EMPTIES: usize = 41;
const MOST_HABITS: usize = 20;

#[derive(Default)]
pub struct Report {
    players: BTreeMap<String, Totals>,
    /// By a hash of the player and the canonical position after the move. Most mistakes are made only once, so
    /// of those only the game and the loss are kept.
    first_times: HashMap<u64, (u32, i32)>,
    habits: HashMap<u64, Habit>,
    has_heading: bool,
}

#[derive(Default)]
struct Totals {
    games: u32,
    /// The sum of the marks, and how many turns had any.
    marks: (f64, u32),
    loss: i32,
    judgements: BTreeMap<Judgement, u32>,
}

/// An opening move that was an inaccuracy or worse, as it was met the second time.
struct Habit {
    player: String,
    way: String,
    opening: Option<&'static str>,
    played: Move,
    better: Move,
    games: Vec<usize>,
    loss: i32,
}

impl Report {
    /// Prints a row for the game, and counts it for the players who are `wanted`.
    pub fn add(
        &mut self,
        output: &mut impl Write,
        number: usize,
        reply: &ReviewReply,
        is_wanted: impl Fn(&str) -> bool,
    ) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_heading, true) {
            writeln!(output, "  game  {:20}  {:20}  discs  accuracy     opening", "black", "white")?;
        }
        let name_of = |color| reply.record.player(color).map_or_else(|| format!("({color})"), printable);
        let (Discs { black, white, .. }, accuracy) = (reply.r#final.discs, &reply.accuracy);
        let players = format!("{:20.20}  {:20.20}", name_of(Color::Black), name_of(Color::White));
        let row = format!(
            "{number:6}  {players}  {black:2}-{white:<2}  {:5.1} {:5.1}  {}",
            accuracy.black,
            accuracy.white,
            reply.opening.unwrap_or_default()
        );
        writeln!(output, "{}", row.trim_end())?;

        for color in [Color::Black, Color::White]
            .into_iter()
            .filter(|&color| is_wanted(reply.record.player(color).unwrap_or_default()))
        {
            let totals = self.players.entry(name_of(color)).or_default();
            totals.games += 1;
            totals.loss += reply.review.loss(color);
            for turn in reply.review.turns_of(color) {
                *totals.judgements.entry(turn.judgement()).or_default() += 1;
                if let Some(marks) = turn.marks() {
                    totals.marks = (totals.marks.0 + marks, totals.marks.1 + 1);
                }
            }
            for turn in reply.review.turns_of(color) {
                if turn.before.board.empties().len() >= OPENING_EMPTIES
                    && turn.judgement() >= Judgement::Inaccuracy
                {
                    self.add_mistake(name_of(color), number, &reply.record.game, turn);
                }
            }
        }
        Ok(())
    }

    fn add_mistake(&mut self, player: String, number: usize, game: &Game, turn: &ReviewedTurn) {
        let mut after = turn.before;
        after.play(turn.turn.action).ok();
        let key = self.habits.hasher().hash_one((&player, after.canonical().0));
        let &mut (first, loss) = self.first_times.entry(key).or_insert((number as u32, turn.loss()));
        if first as usize != number {
            let habit = self.habits.entry(key).or_insert_with(|| Habit {
                games: vec![first as usize],
                loss,
                ..Habit::new(player, game, turn)
            });
            habit.games.push(number);
            habit.loss += turn.loss();
        }
    }

    /// Prints nothing if no game was added.
    pub fn conclude(self, output: &mut impl Write) -> io::Result<()> {
        if !self.has_heading {
            return Ok(());
        }
        writeln!(output, "\nThe counts are means for a game. All but the last moves are estimates.\n")?;
        writeln!(output, "{:20}  games  accuracy  discs lost  inaccuracies  mistakes  blunders", "player")?;
        let mut players: Vec<_> = self.players.into_iter().collect();
        players.sort_by_key(|(_, totals)| Reverse(totals.games));
        for (name, Totals { games, marks: (marks, marked), loss, judgements }) in players {
            let accuracy = if marked > 0 { format!("{:.1}", marks / f64::from(marked)) } else { "-".into() };
            let loss = f64::from(loss) / f64::from(games);
            let [inaccuracies, mistakes, blunders] =
                [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
                    .map(|kind| f64::from(judgements.get(&kind).copied().unwrap_or(0)) / f64::from(games));
            writeln!(
                output,
                "{name:20.20}  {games:5}  {accuracy:>8}  {loss:10.1}  {inaccuracies:12.1}  {mistakes:8.1}  {blunders:8.1}"
            )?;
        }

        let mut habits: Vec<_> = self.habits.into_values().collect();
        if habits.is_empty() {
            return writeln!(output, "\nNo opening mistake was made twice.");
        }
        habits.sort_by_key(|habit| (Reverse(habit.loss), habit.games[0], habit.way.len()));
        writeln!(output, "\nOpening mistakes that were repeated, the costliest first.\n")?;
        for Habit { player, way, opening, played, better, games, loss } in habits.iter().take(MOST_HABITS) {
            let opening = opening.map(|name| format!(" ({name})")).unwrap_or_default();
            let (mean, numbers) = (
                f64::from(*loss) / games.len() as f64,
                games.iter().map(usize::to_string).collect::<Vec<_>>(),
            );
            writeln!(
                output,
                "{player}: after {way}{opening}, {played} loses {mean:.0} discs to {better}; games {}",
                numbers.join(", ")
            )?;
        }
        match habits.len().saturating_sub(MOST_HABITS) {
            0 => Ok(()),
            more => writeln!(output, "and {more} more; --player shows those of one player"),
        }
    }
}

impl Habit {
    fn new(player: String, game: &Game, turn: &ReviewedTurn) -> Self {
        let mut way = game.clone();
        while way.position() != turn.before && way.undo().is_some() {}
        Self {
            player,
            way: way.to_string(),
            opening: opening_of(&way),
            played: turn.turn.action,
            better: turn.best_move,
            games: Vec::new(),
            loss: 0,
        }
    }
}
