//! Each input in `docs/formats.md` gives what the page says.

use crate::outcomes;

#[test]
fn the_inputs_of_the_manual_give_what_it_says() {
    let tables = include_str!("../../docs/formats.md").split("| Input | Gives |").skip(1);
    let rows = tables.flat_map(|table| table.lines().skip(2).take_while(|row| row.starts_with('|')));
    assert!(rows.clone().count() > 50);
    for row in rows {
        let (input, gives) = row.trim_matches(['|', ' ']).split_once(" | ").unwrap();
        let input = input.trim_matches('`').replace("` ⏎ `", "\n");
        let first_sentence = gives.split('.').next().unwrap();
        let games =
            first_sentence.split(", ").map(|game| game.trim_matches('`').replace("an error", "error"));
        assert_eq!(outcomes(&input), Vec::from_iter(games), "{input}");
    }
}
