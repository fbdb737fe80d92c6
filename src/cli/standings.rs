//! The table of `othello match`, for people.

use std::io::{self, Write};

use super::render::printable;
use crate::arena::{FaultRow, HeadToHead, Hypotheses, Row, Table, Test, Verdict};

pub fn write(output: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(
        output,
        " games    won  drawn   lost  forfeits  points %       discs    Elo        ms a move   slowest  player"
    )?;
    table.players.iter().try_for_each(|row| write_row(output, row))?;
    write_faults(output, &table.players)?;

    let repeated: u32 = table.pairs.iter().map(|pair| pair.repeated).sum();
    if repeated > 0 {
        let games: u32 = table.pairs.iter().map(|pair| pair.games).sum();
        writeln!(
            output,
            "\n{repeated} of the {games} games were in pairs with a repeat, and count in no Elo and no ±."
        )?;
    }
    if let [only] = &table.pairs[..] {
        let HeadToHead { players: [first, second], elo, elo_error, .. } = only;
        writeln!(
            output,
            "\n{} against {}: {elo:+.0} ± {elo_error:.0} Elo.",
            printable(first),
            printable(second)
        )?;
        table.sprt.iter().try_for_each(|test| write_verdict(output, first, test))?;
    }
    Ok(())
}

fn write_row(output: &mut impl Write, row: &Row) -> io::Result<()> {
    let Row { games, won, drawn, lost, forfeits, discs, mean_move_ms, slowest_move_ms, .. } = row;
    let results = format!("{games:6} {won:6} {drawn:6} {lost:6}  {forfeits:8}");
    let points = format!("{:5.1} ± {:<4.1}", 100.0 * row.share, 100.0 * row.share_error);
    let elo = format!("{:+5.0} ± {:<3.0}", row.elo, row.elo_error);
    let times = format!("{mean_move_ms:9.2}  {slowest_move_ms:8.1}");
    writeln!(output, "{results}  {points}  {discs:+6.1}  {elo}  {times}  {}", printable(&row.name))
}

fn write_faults(output: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    for row in rows.iter().filter(|row| !row.faults.is_empty()) {
        writeln!(output, "\n{}", printable(&row.name))?;
        for FaultRow { games, reason, last_words } in &row.faults {
            let unit = if *games == 1 { "game" } else { "games" };
            writeln!(output, "  {games} {unit}: {}", printable(reason))?;
            last_words
                .iter()
                .try_for_each(|words| writeln!(output, "    it last said: {}", printable(words)))?;
        }
    }
    Ok(())
}

fn write_verdict(output: &mut impl Write, name: &str, test: &Test) -> io::Result<()> {
    let name = printable(name);
    let Hypotheses { low, high } = test.hypotheses;
    match test.verdict {
        Verdict::Passed => writeln!(output, "Passed: {name} leads by more than {low} Elo."),
        Verdict::Failed => writeln!(output, "Failed: {name} leads by less than {high} Elo, if at all."),
        Verdict::Undecided => writeln!(output, "Undecided: the games ran out."),
        Verdict::NoNewGames => {
            writeln!(output, "Undecided: there were no new games. Give the players more starts.")
        }
    }
}
