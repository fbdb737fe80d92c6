//! Reasons about how the game ends: a wipeout, the edges, and the last move of a region.

use std::iter;

use super::{
    contrast::{Contrast, Line, Moment},
    reason::Finding,
    scene::{self, Holding},
    sentence::{first_move, name},
};
use crate::rules::{Color, Position, Square, SquareSet, Turn, terrain};

/// Over all four edges, and on the one that is named.
const LEAST_EDGE_SHIFT: i32 = 8;
const LEAST_GAIN_ON_AN_EDGE: i32 = 3;
/// Nobody counts a larger one out.
const LARGEST_REGION: usize = 8;

const EDGES: [(&str, Holding); 4] = [
    ("top", on::<0xff>),
    ("bottom", on::<{ 0xff << 56 }>),
    ("left", on::<0x0101_0101_0101_0101>),
    ("right", on::<0x8080_8080_8080_8080>),
];

fn on<const EDGE: u64>(position: Position, player: Color) -> SquareSet {
    position.board.discs(player) & SquareSet::from_bits(EDGE)
}

pub fn wipeout(contrast: &Contrast) -> Option<Finding> {
    let Contrast { player, worse, better, .. } = contrast;
    let wipes_out = |line: &Line, victim| line.at(Moment::End).board.discs(victim).is_empty();
    let (line, victim, text) = if wipes_out(worse, *player) && !wipes_out(better, *player) {
        (worse, *player, format!("After {}, {} can", first_move(worse), name(!*player)))
    } else if wipes_out(better, !*player) && !wipes_out(worse, !*player) {
        (better, !*player, format!("With {} instead, {} could", first_move(better), name(*player)))
    } else {
        return None;
    };
    let winning_turns = line.game().turns().iter().filter(|turn| turn.player != victim);
    let squares: SquareSet = winning_turns.filter_map(|turn| turn.action.square()).collect();
    let discs = line.at(Moment::End).board.discs(!victim).len();
    let text = format!("{text} take every disc, and win {discs}-0.");
    Some(Finding { text, squares, moment: Moment::End, weight: f64::INFINITY })
}

pub fn edge(contrast: &Contrast) -> Option<Finding> {
    let shift = contrast.shift(scene::edge_discs, Moment::End);
    let gain_on = |edge: Holding| contrast.surplus(edge, !contrast.player, Moment::End);
    let (side, edge) = EDGES.into_iter().max_by_key(|&(_, edge)| gain_on(edge))?;
    if !contrast.is_played_out() || shift < LEAST_EDGE_SHIFT || gain_on(edge) < LEAST_GAIN_ON_AN_EDGE {
        return None;
    }
    let one = format!("disc on the {side} edge");
    let several = format!("discs on the {side} edge");
    Some(contrast.compare(edge, [&one, &several], !contrast.player, Moment::End, 0.3 * f64::from(shift)))
}

pub fn parity(contrast: &Contrast) -> Option<Finding> {
    // The last move is often given up for an edge.
    if !contrast.is_played_out() || contrast.shift(scene::edge_discs, Moment::End) < 0 {
        return None;
    }
    let goes_to = |winner: Color, region| {
        let last_player = |line| last_player_in(region, line);
        last_player(&contrast.worse) == Some(winner) && last_player(&contrast.better) == Some(!winner)
    };
    let regions_for = |winner| regions(contrast.start).filter(move |&region| goes_to(winner, region));
    let lost = regions_for(!contrast.player).count().checked_sub(regions_for(contrast.player).count());
    let lost = lost.filter(|&lost| lost > 0)?;
    let small_regions = regions_for(!contrast.player).filter(|region| region.len() <= LARGEST_REGION);
    let region = small_regions.max_by_key(|region| region.len())?;

    let corner = (region & SquareSet::from_bits(terrain::CORNERS)).iter().next();
    let square = corner.or(region.iter().next())?;
    let prize = match region.len() {
        1 => format!("the lone empty square {square}"),
        size => format!("the last move in the region of {size} squares at {square}"),
    };
    let in_worse = format!("{} gets {prize}", name(!contrast.player));
    let text = contrast.sentence(Moment::End, &in_worse, &format!("{} does", name(contrast.player)));
    Some(Finding { text, squares: region, moment: Moment::End, weight: 3.5 * lost as f64 })
}

/// The groups of empty squares that touch each other.
fn regions(position: Position) -> impl Iterator<Item = SquareSet> {
    let mut left = position.board.empties();
    iter::from_fn(move || {
        let seed = left.iter().next().map(Square::bit)?;
        let region = SquareSet::from_bits(terrain::region(seed, left.bits()));
        left -= region;
        Some(region)
    })
}

/// `None` unless the line fills the region.
fn last_player_in(region: SquareSet, line: &Line) -> Option<Color> {
    let is_inside = |turn: &&Turn| turn.action.square().is_some_and(|square| region.contains(square));
    let is_filled = (line.at(Moment::End).board.empties() & region).is_empty();
    line.game().turns().iter().rfind(is_inside).map(|turn| turn.player).filter(|_| is_filled)
}
