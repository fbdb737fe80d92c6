//! The feature `serde`. Squares, moves, colours, boards and positions are the strings that they print as, a
//! set is a list of squares, and a game is `{start, moves}`. Reading checks what parsing and playing check.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::text::quote;
use crate::rules::{Board, Color, Game, Move, Position, Square, SquareSet};

macro_rules! as_text {
    ($($Type:ty => $text:expr),*) => {$(
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&$text(*self))
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text! {
    Square => Square::name,
    Move => Move::name,
    Color => Color::name,
    Board => |board| format!("{board:?}"),
    Position => |position| format!("{position}")
}

impl Serialize for SquareSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Square::name))
    }
}

impl<'de> Deserialize<'de> for SquareSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let square = |name: &String| {
            name.parse::<Square>()
                .map_err(|error| D::Error::custom(format!("{} is no square: {error}", quote(name))))
        };
        Vec::<String>::deserialize(deserializer)?.iter().map(square).collect()
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenGame {
    start: Position,
    moves: Vec<Move>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.turns().iter().map(|turn| turn.action).collect();
        WrittenGame { start: self.start(), moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let WrittenGame { start, moves } = WrittenGame::deserialize(deserializer)?;
        let mut game = Self::new(start);
        moves.into_iter().try_for_each(|action| game.play(action).map(drop)).map_err(D::Error::custom)?;
        Ok(game)
    }
}
