use std::{collections::HashMap, sync::LazyLock};

use super::name::words_of;
use crate::rules::{Game, Position, Symmetry};

/// No name is given to a position with fewer.
const FEWEST_EMPTIES: usize = 42;

/// Each name, with the moves that it is known by.
static OPENINGS: LazyLock<Vec<(&str, Game)>> = LazyLock::new(|| {
    let mut way = vec![Game::default()];
    let read = |line: &'static str| {
        let (moves, name) = line.trim().split_once(' ').expect("a line has moves and a name");
        way.truncate(1 + (line.len() - line.trim_start().len()) / 2);
        let game: Game =
            format!("{}{moves}", way[way.len() - 1].transcript()).parse().expect("an opening is legal");
        way.push(game.clone());
        (name.trim(), game)
    };
    include_str!("openings.txt").lines().filter(|line| !line.starts_with('#')).map(read).collect()
});

/// Every image of every named position.
static NAMES: LazyLock<HashMap<Position, &str>> = LazyLock::new(|| {
    let images = |(name, game): &(&'static str, Game)| {
        Symmetry::ALL.map(|symmetry| (symmetry.apply(game.position()), *name))
    };
    OPENINGS.iter().flat_map(images).collect()
});

/// The moves of the opening with this name, such as `Tiger` or `the perpendicular`. Case, punctuation and the words
/// "the" and "opening" make no difference.
pub fn opening_named(name: &str) -> Option<&'static Game> {
    let key = |name| {
        String::from_iter(words_of(name).into_iter().filter(|word| word != "the" && word != "opening"))
    };
    let wanted = key(name);
    OPENINGS.iter().find(|(known, _)| key(known) == wanted).map(|(_, game)| game)
}

/// The name of this very position, in any reflection and by any order of moves.
pub fn opening_at(position: Position) -> Option<&'static str> {
    NAMES.get(&position).copied()
}

/// The name of the last named position that `game` passed through.
///
/// ```
/// let game = "f5d6c3d3c4b5".parse()?;
/// assert_eq!(othello::explorer::opening_of(&game), Some("Tiger"));
/// # Ok::<(), othello::notation::NotOneGame>(())
/// ```
pub fn opening_of(game: &Game) -> Option<&'static str> {
    let early = game.positions().take_while(|position| position.board.empties().len() >= FEWEST_EMPTIES);
    early.filter_map(opening_at).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_names_its_own_position_and_is_within_reach() {
        let names: std::collections::HashSet<_> = NAMES.values().collect();
        assert_eq!(
            names.len(),
            include_str!("openings.txt").lines().filter(|line| !line.starts_with('#')).count()
        );
        assert_eq!(NAMES.keys().map(|position| position.board.empties().len()).min(), Some(FEWEST_EMPTIES));
    }
}
