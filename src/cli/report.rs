//! The tables of `othello review` for many games.

use std::io::{self, Write};

use super::render::printable;
use crate::{
    api::{operations::review::ReviewReply, reply::Discs},
    explorer::opening_of,
    rules::Color,
    search::Judgement,
    study::{Departure, Departures, Habit, Report, Totals},
};

const MOST_HABITS: usize = 20;
const MOST_DEPARTURES: usize = 5;

pub fn game_row(
    output: &mut impl Write,
    number: usize,
    reply: &ReviewReply,
    is_first: bool,
) -> io::Result<()> {
    if is_first {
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
    writeln!(output, "{}", row.trim_end())
}

/// Prints nothing if no game was added.
pub fn conclude(output: &mut impl Write, report: &Report, departures: &Departures) -> io::Result<()> {
    if report.games() == 0 {
        return Ok(());
    }
    writeln!(output, "\nDiscs and mistakes are means for a game. All but the last moves are estimates.\n")?;
    writeln!(
        output,
        "{:20}  games  accuracy  discs lost  inaccuracies  mistakes  blunders  wins  points",
        "player"
    )?;
    for (name, totals @ Totals { games, wins, points, loss, judgements, .. }) in report.players() {
        let (name, accuracy) =
            (printable(name), totals.accuracy().map_or("-".into(), |accuracy| format!("{accuracy:.1}")));
        let loss = f64::from(*loss) / f64::from(*games);
        let [inaccuracies, mistakes, blunders] =
            [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
                .map(|kind| f64::from(judgements.get(&kind).copied().unwrap_or(0)) / f64::from(*games));
        let means = format!("{loss:10.1}  {inaccuracies:12.1}  {mistakes:8.1}  {blunders:8.1}");
        writeln!(output, "{name:20.20}  {games:5}  {accuracy:>8}  {means}  {wins:4}  {points:6.1}")?;
    }

    for color in [Color::Black, Color::White] {
        let own = departures.with(color);
        if !own.is_empty() {
            writeln!(output, "\nWith {color}, the commonest first moves off the best line.\n")?;
        }
        for Departure { way, played, better, loss, games } in own.into_iter().take(MOST_DEPARTURES) {
            let opening = opening_of(way).map(|name| format!(" ({name})")).unwrap_or_default();
            let (count, first) = (games.len(), games[0]);
            let times = if count == 1 { "time" } else { "times" };
            writeln!(
                output,
                "{count:4} {times:5} after {way}{opening}: {played} loses {loss:.1} discs to {better}; first in game {first}"
            )?;
        }
    }

    let habits = report.habits();
    if habits.is_empty() {
        return writeln!(output, "\nNo opening mistake was made twice.");
    }
    writeln!(output, "\nOpening mistakes that were repeated, the costliest first.\n")?;
    for Habit { player, way, opening, played, better, games, loss } in habits.iter().take(MOST_HABITS) {
        let (player, opening) =
            (printable(player), opening.map(|name| format!(" ({name})")).unwrap_or_default());
        let (mean, games) = (
            f64::from(*loss) / games.len() as f64,
            Vec::from_iter(games.iter().map(usize::to_string)).join(", "),
        );
        writeln!(
            output,
            "{player}: after {way}{opening}, {played} loses {mean:.0} discs to {better}; games {games}"
        )?;
    }
    match habits.len().saturating_sub(MOST_HABITS) {
        0 => Ok(()),
        more => writeln!(output, "and {more} more; --player shows those of one player"),
    }
}
