//! The tables of `othello review` for many games.

use std::io::{self, Write};

use super::render::printable;
use crate::{
    api::{Discs, ReviewReply},
    explorer::opening_of,
    rules::Color,
    search::Judgement,
    study::{Habit, Phase, Report, Totals},
};

/// For each colour.
const MOST_HABITS: usize = 10;
const MOST_GAMES_NAMED: usize = 8;
/// Those with the most games have their losses explained.
const MOST_PLAYERS_EXPLAINED: usize = 10;
/// For each phase.
const MOST_REASONS: usize = 3;

pub fn game_row(
    output: &mut impl Write,
    number: usize,
    reply: &ReviewReply,
    is_first: bool,
) -> io::Result<()> {
    if is_first {
        writeln!(output, "  game  {:20}  {:20}  discs  accuracy     opening", "black", "white")?;
    }
    let about = reply.record().about();
    let name_of = |color| about.player(color).map_or_else(|| format!("({color})"), printable);
    let Discs { black, white, .. } = reply.r#final.discs;
    let accuracy = &reply.accuracy;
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
pub fn conclude(output: &mut impl Write, report: &Report) -> io::Result<()> {
    if report.games() == 0 {
        return Ok(());
    }
    writeln!(output, "\nDiscs and mistakes are means for a game. All but the last moves are estimates.\n")?;
    writeln!(
        output,
        "{:20}  games  accuracy  discs lost  inaccuracies  mistakes  blunders  wins  points",
        "player"
    )?;
    let players = report.players();
    players.iter().try_for_each(|(name, totals)| player_row(output, name, totals))?;

    writeln!(output, "\n{:20}  {:11}  discs lost  mostly for", "player", "phase")?;
    for (name, totals) in players.iter().take(MOST_PLAYERS_EXPLAINED) {
        Phase::ALL.into_iter().try_for_each(|phase| phase_row(output, name, totals, phase))?;
    }
    if players.len() > MOST_PLAYERS_EXPLAINED {
        writeln!(output, "and {} more; --player chooses one", players.len() - MOST_PLAYERS_EXPLAINED)?;
    }
    habits(output, &report.habits())
}

fn habits(output: &mut impl Write, habits: &[&Habit]) -> io::Result<()> {
    if habits.is_empty() {
        return writeln!(output, "\nNo opening mistake was made twice.");
    }
    for color in Color::BOTH {
        let own = Vec::from_iter(habits.iter().filter(|habit| habit.way.position().to_move == color));
        if !own.is_empty() {
            writeln!(
                output,
                "\nWith {color}, the opening mistakes that were repeated, the costliest first.\n"
            )?;
        }
        own.iter().take(MOST_HABITS).try_for_each(|habit| habit_row(output, habit))?;
        if own.len() > MOST_HABITS {
            writeln!(output, "and {} more", own.len() - MOST_HABITS)?;
        }
    }
    Ok(())
}

fn player_row(output: &mut impl Write, name: &str, totals: &Totals) -> io::Result<()> {
    let Totals { games, wins, points, loss, judgements, .. } = totals;
    let name = printable(name);
    let accuracy = totals.accuracy().map_or("-".into(), |accuracy| format!("{accuracy:.1}"));
    let loss = f64::from(*loss) / f64::from(*games);
    let [inaccuracies, mistakes, blunders] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
        .map(|kind| f64::from(judgements.get(&kind).copied().unwrap_or(0)) / f64::from(*games));
    let means = format!("{loss:10.1}  {inaccuracies:12.1}  {mistakes:8.1}  {blunders:8.1}");
    writeln!(output, "{name:20.20}  {games:5}  {accuracy:>8}  {means}  {wins:4}  {points:6.1}")
}

fn phase_row(output: &mut impl Write, name: &str, totals: &Totals, phase: Phase) -> io::Result<()> {
    let mean = |loss: i32| f64::from(loss) / f64::from(totals.games);
    let (name, when) = match phase {
        Phase::Opening => (printable(name), "opening"),
        Phase::MiddleGame => (String::new(), "middle game"),
        Phase::Endgame => (String::new(), "endgame"),
    };
    let costliest = totals.reasons_in(phase).into_iter().take(MOST_REASONS);
    let reasons =
        Vec::from_iter(costliest.map(|(code, loss)| format!("{code} {:.1}", mean(loss)))).join(", ");
    let row = format!("{name:20.20}  {when:11}  {:10.1}  {reasons}", mean(totals.loss_in(phase)));
    writeln!(output, "{}", row.trim_end())
}

fn habit_row(output: &mut impl Write, habit: &Habit) -> io::Result<()> {
    let Habit { player, way, played, better, games, loss, .. } = habit;
    let player = printable(player);
    let times = games.len();
    let opening = opening_of(way).map(|name| format!(" ({name})")).unwrap_or_default();
    let mean = loss / times as f64;
    let named = Vec::from_iter(games.iter().take(MOST_GAMES_NAMED).map(usize::to_string)).join(", ");
    let more = if times > MOST_GAMES_NAMED { ", ..." } else { "" };
    writeln!(
        output,
        "{player}: {times} times after {way}{opening}, {played} loses {mean:.1} discs to {better}; games {named}{more}"
    )
}
