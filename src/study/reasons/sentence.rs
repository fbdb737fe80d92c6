//! The words that reasons share.

use super::{
    contrast::{Contrast, Line, Moment, NAMED_TURNS},
    reason::Finding,
    scene::Holding,
};
use crate::rules::{Color, Move};

/// The name of one thing that is counted, and of several.
pub type Noun<'a> = [&'a str; 2];

pub const MOVES: Noun = ["move", "moves"];

pub fn name(player: Color) -> &'static str {
    match player {
        Color::Black => "Black",
        Color::White => "White",
    }
}

/// As in "no move", "1 move" and "2 moves".
pub fn counted(count: usize, [one, several]: Noun<'_>) -> String {
    match count {
        0 => format!("no {one}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {several}"),
    }
}

pub fn first_move(line: &Line) -> Move {
    line.game().turns()[0].action
}

impl Contrast {
    /// "After f3 e2, `in_worse`; after c4 d2, `in_better`."
    pub fn sentence(&self, moment: Moment, in_worse: &str, in_better: &str) -> String {
        let named = |line: &Line, turns: usize| {
            Vec::from_iter(line.game().turns()[..turns].iter().map(|turn| turn.action.name())).join(" ")
        };
        let (named_turns, rest) = match moment {
            Moment::After(turns @ ..=NAMED_TURNS) => (turns, String::new()),
            Moment::After(turns) => (1, format!(" and {} turns of best play", turns - 1)),
            Moment::End => (1, " and best play to the end".into()),
        };
        let worse = named(&self.worse, named_turns);
        let better = named(&self.better, named_turns);
        format!("After {worse}{rest}, {in_worse}; after {better}, {in_better}.")
    }

    /// "After f3, Black has 9 moves; after c4, only 4."
    pub fn compare(
        &self,
        holding: Holding,
        noun: Noun<'_>,
        owner: Color,
        moment: Moment,
        weight: f64,
    ) -> Finding {
        let [in_worse, in_better] = self.both(holding, owner, moment);
        let count = counted(in_worse.len(), noun);
        let is_more = in_worse.len() > in_better.len();
        let only = if is_more || in_worse.is_empty() { "" } else { "only " };
        let other_count = match in_better.len() {
            0 => "none".into(),
            fewer if is_more => format!("only {fewer}"),
            more => format!("{} has {more}", name(owner)),
        };
        Finding {
            text: self.sentence(moment, &format!("{} has {only}{count}", name(owner)), &other_count),
            squares: if in_worse.is_empty() { in_better } else { in_worse },
            moment,
            weight,
        }
    }
}
