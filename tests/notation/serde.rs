use othello::{Board, Color, Game, Move, Position, SquareSet};
use serde_json::json;

#[test]
fn values_are_the_strings_that_they_print_as() {
    let values = (Move::Pass, Color::White, Position::START, Board::EMPTY, Position::START.legal_moves());
    let json =
        json!(["pass", "white", Position::START.to_string(), "-".repeat(64), ["d3", "c4", "f5", "e6"]]);
    assert_eq!(json!(values), json);
    assert_eq!(serde_json::from_value::<(Move, Color, Position, Board, SquareSet)>(json).unwrap(), values);
}

#[test]
fn a_game_is_checked_as_it_is_read() {
    let game: Game = "d3c3b3b2f5a3a1c1e3".parse().unwrap();
    assert_eq!(serde_json::from_value::<Game>(json!(game)).unwrap(), game);
    let refusal = serde_json::from_value::<Game>(json!({"start": "start", "moves": ["a1"]})).unwrap_err();
    assert!(refusal.to_string().contains("a1 flips nothing"));
}
