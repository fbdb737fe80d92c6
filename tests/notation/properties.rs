//! What holds for every text format: a comment changes nothing, a bad line spoils no other, and moves are played or
//! refused wherever they stand.

use fastrand::Rng;
use othello::{Game, Position, SquareSet, Status, notation::Records};

use crate::{
    layouts::{self, pick, squares},
    outcomes, read, samples,
};

/// `G` is a game.
const COMMENTS: &[&str] = &[
    "# Club night, 4 March",
    "```json",
    "```",
    "# Columns: name, moves",
    "#id;black;moves",
    "// game\tply\tmove",
    "# Elm, G",
    "  // G",
    "%\tG",
    "#G",
    "# \"open, {open (open [open",
    "# [Event \"Cup\"]",
    "% (;GM[Othello]CA[GBK]B[f5];)",
    "// {\"position\": {\"moves\": []}, \"board_player\": 1}",
    "# play black f5",
    "########################################################################",
    "# ---------------------------OX------XO--------------------------- X",
];

#[test]
fn a_comment_changes_nothing() {
    let mut rng = Rng::with_seed(10);
    let whole = |text: &str| {
        let file = Records::open(text.as_bytes()).unwrap();
        let games = file.games().map(|record| record.map(|record| (record.game, record.tags)));
        (file.format(), file.encoding(), games.collect::<Vec<_>>())
    };
    for _ in 0..3000 {
        let file = layouts::file(&mut rng);
        let mut lines = file.lines();
        let line_end = pick(&mut rng, &["\n", "\r\n", "\r"]);
        let clean = lines.join(line_end);
        assert_eq!(outcomes(&clean), file.transcripts, "{clean}");
        assert_eq!(whole(&clean).0, file.format, "{clean}");
        for _ in 0..rng.usize(1..4) {
            let comment = pick(&mut rng, COMMENTS);
            let place = if rng.bool() { 0 } else { rng.usize(..=lines.len()) };
            let game = layouts::game(&mut rng).transcript();
            lines.insert(
                place,
                comment.strip_suffix('G').map_or(comment.into(), |start| start.to_owned() + &game),
            );
        }
        let text = lines.join(line_end);
        assert_eq!(whole(&text), whole(&clean), "{text}");
    }
}

/// A game with one square that cannot be played, or that is mistyped.
fn bad_game(rng: &mut Rng) -> String {
    let game = layouts::game(rng);
    let mut squares = squares(&game);
    let place = rng.usize(..squares.len());
    squares[place] = pick(rng, &["d4", "e5", "x3", "c9"]);
    squares.concat()
}

#[test]
fn a_bad_line_spoils_no_other() {
    const BAD_LINES: &[&str] =
        &["G", "Elm: G", "Q line = G", "Variant Q | G", "Corners like Q matter; see G", "\"G"];
    let mut rng = Rng::with_seed(11);
    for _ in 0..6000 {
        let file = layouts::file(&mut rng);
        let square = rng.choice(SquareSet::ALL).unwrap();
        let line = pick(&mut rng, BAD_LINES).replace('G', &bad_game(&mut rng)).replace('Q', square.name());
        let place = rng.usize(..=3);
        let text = file.with(&line, place);
        let mut expected = file.transcripts.clone();
        expected.insert(place, "error".into());
        assert_eq!(outcomes(&text), expected, "{text:?}");
    }
}

#[test]
fn a_bad_line_does_not_part_the_lines_of_a_game() {
    for text in [
        "f5d6\nElm: a1a2\nc3d3",
        "1. f5 d6\nCorners like a1 matter\n2. c3 d3",
        "f5 d6\nElm: d3 a1\nc3 d3",
        "game,move\n1,f5\n1,d6\nElm: a1a2\n1,c3\n1,d3",
        "play b f5\nplay w d6\nElm: a1a2\nplay b c3\nplay w d3",
    ] {
        assert_eq!(outcomes(text), ["f5d6c3d3", "error"], "{text}");
    }
}

/// Each has a game `A`, and beside it `B`: another game, or more of that one. In small letters they are JSON lists.
const HIDING_PLACES: &[&str] = &[
    "pair,moves,rematch\nAnn,@A,@B",
    "pair,Game 1,Game 2\nAnn,@A,@B",
    "moves,,\n@A,x,@B",
    "game,move,more\n@R",
    "@A Ann @B",
    "Ann @A: @B",
    "@A\nAnn: @B",
    "@A\nsee www.example.org/?moves=@B",
    "[Other \"@B\"]\n@A *",
    "[A \"1\"][A \"@B\"]\n@A *",
    "[Site \"www.example.org/?moves=@B\"]\n@A *",
    "[A \"1\"]\n@A *\nAlso @B",
    "Before @B\n[A \"1\"]\n@A *",
    "(;GM[Othello]PC[@B]@P;)",
    "(;GM[Othello]CO[More: @B]@P;)",
    "(;GM[Othello]@P;) then @B",
    "(;GM[2]GN[@B];@P)",
    "(;GM[2];@P;N[@B])",
    r#"{"games": ["@A"], "archived": ["@B"]}"#,
    r#"{"games": ["@A"], "more": {"old": [{"moves": @b}]}}"#,
    r#"[{"moves": "@A", "transcript": "@B"}]"#,
    r#"[{"moves": @a, "moves": @b}]"#,
    r#"{"moves": "@A", "rematch": {"kifu": "@B"}}"#,
    r#"{"moves": "@A", "tags": {"Other": "@B"}}"#,
    r#"{"train": ["@A"], "validation": ["@B"]}"#,
    "moves,rapid\n@A,@B",
    r#"{"one": @a, "two": @b}"#,
    r#"{"position": {"startPos": "@A", "moves": []}, "old": ["@B"]}"#,
    "@T\n@B",
];

#[test]
fn moves_are_played_or_refused_wherever_they_stand() {
    let mut rng = Rng::with_seed(12);
    for template in HIDING_PLACES.repeat(60) {
        let whole = layouts::game(&mut rng);
        let other = layouts::game(&mut rng);
        let half = squares(&whole).len() / 2;
        let goes_on = rng.bool();
        let first = &squares(&whole)[..half];
        let second = if goes_on { &squares(&whole)[half..2 * half] } else { &squares(&other)[..half.min(8)] };
        let game: Game = first.concat().parse().unwrap();
        let turns = || game.turns().iter();
        let rows = first
            .iter()
            .enumerate()
            .map(|(at, square)| format!("1,{square},{}\n", second.get(at).unwrap_or(&"")));
        let text = template
            .replace("@A", &first.concat())
            .replace("@B", &second.concat())
            .replace("@a", &format!("{first:?}"))
            .replace("@b", &format!("{second:?}"))
            .replace("@R", &rows.collect::<String>())
            .replace(
                "@P",
                &turns()
                    .map(|turn| format!("{}[{}]", samples::letter(turn.player), turn.action))
                    .collect::<String>(),
            )
            .replace(
                "@T",
                &turns().map(|turn| format!("play {} {}\n", turn.player, turn.action)).collect::<String>(),
            );
        let found = outcomes(&text);
        let is_played = [first, second].iter().all(|part| found.concat().contains(&part.concat()));
        assert!(is_played || found.contains(&"error".into()), "{text}\ngave {found:?}");
    }
}

#[test]
fn moves_that_stand_one_to_a_place_are_not_lost() {
    assert_eq!(outcomes("game,Black,Moves,,,\n1,Ann,f5,d6,c3,d3\n2,Bo,d3,c5,33-31,"), ["f5d6c3d3", "d3c5"]);
    assert_eq!(outcomes("f5d6c3d3\nAnn: c4"), ["f5d6c3d3", "error"]);
    for (text, message) in [
        ("No,Move,No,Move\n1,f5,3,c3\n2,d6,4,d3", "(line 2): \"Move\" holds moves"),
        ("f5d6c3d3\n\nAnn: c4\nBo: f4", "(line 3): \"Ann\" holds moves"),
        ("f5d6c3\nBlack: f4\nWhite: f3", "(line 2): \"Black\" holds moves"),
        ("moves,5,6\nf5d6c3d3,c4,f4", "(line 2): \"5\" holds moves"),
        ("1. f5 d6  3. c4 f4\n2. c3 d3  4. c5 b3", "(line 2): this row's number is lower"),
        (&format!("{} X,18,F5,-2", crate::HANDICAP), "may be moves or a remark"),
    ] {
        crate::assert_refused(text, message);
    }
}

#[test]
fn what_only_quotes_moves_stays_a_tag() {
    crate::assert_all(
        &[
            "opening,moves\nf5d6,f5d6c3d3",
            "opening,moves,first,last\nd3c5,f5d6c3d3,f5,d3",
            "id,moves,my notes,best_line\nd3c3c4e3,f5d6c3d3,or f5f6e6,c4f4c5",
            "moves,legal_moves,table\nf5d6c3d3,c2 c4 c5 c6 c7,c4",
            "ply,move,engine\n1,f5,f5\n2,d6,f6\n3,c3,c5\n4,d3,f4",
            "[Comment \"f5f6e6\"][Site \"www.example.org/?moves=f5d6c3d3\"][Room \"a1 b2\"] f5 d6 c3 d3",
            r#"{"moves": "f5d6c3d3", "uuid": "c4f4c5b3", "after": {"legal_moves": ["c4", "f4"]}}"#,
        ],
        &["f5d6c3d3"],
    );
}

/// What people put beside a game, with no square in it.
const CHATTER: &[&str] = &[
    "#N/A",
    "87,5 %",
    "75%",
    "Round 2",
    "Board #3",
    "定石その一",
    "Ann vs Bo",
    "33-31",
    "2024-03-09",
    "17",
    "-1",
    "(close)",
    "1)",
    "Renée",
    "[final]",
    "R2",
    "Notes",
    "Comment",
    "n/a",
    "18:30",
    "www.example.org",
    "PS",
    "#4",
    "=",
];
const GLUE: &[&str] = &[" ", ": ", "=", ",", ";", "\t", " - ", " | ", "; "];
const BETWEEN: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\nNotes: close game\n",
    "\n# a1\n",
    "\n-----\n",
    "\nRound 3\n",
    "\n\nYear: 2024\n",
];

/// Short games are the ones that can pass for more of another.
fn games(rng: &mut Rng) -> Vec<Game> {
    let game = |_| {
        let squares = [64, rng.usize(3..6), rng.usize(3..60)][rng.usize(..3)];
        samples::play(rng, Position::START, squares)
    };
    (0..3).map(game).collect()
}

fn spelled(game: &Game, separator: &str) -> String {
    squares(game).join(separator)
}

/// Whether the file was read without any message. It then has all of `games`, but for an unfinished one that a note quotes.
#[track_caller]
fn is_read(text: &str, games: &[Game]) -> bool {
    let Ok(records) = read(text).into_iter().collect::<Result<Vec<_>, _>>() else { return false };
    let is_quoted = |game: &Game| {
        let notes = records.iter().flat_map(|record| [record.tag("Notes"), record.tag("Comment")]).flatten();
        game.position().status() != Status::GameOver
            && notes.into_iter().any(|note| note.replace([' ', '-'], "").contains(&game.transcript()))
    };
    let mut found = records.iter().map(|record| record.game.transcript()).peekable();
    let is_all = games.iter().all(|game| found.next_if_eq(&game.transcript()).is_some() || is_quoted(game));
    // A file with no game at all is refused by whoever reads it.
    assert!(
        records.is_empty() || is_all && found.next().is_none(),
        "{text}\ngave {:?}",
        crate::outcomes(text)
    );
    !records.is_empty()
}

#[test]
fn transcripts_are_read_whole_or_refused() {
    let mut rng = Rng::with_seed(8);
    let mut whole = 0;
    for _ in 0..1500 {
        let games = games(&mut rng);
        let separator = pick(&mut rng, &["", "", " ", "-"]);
        let between = pick(&mut rng, BETWEEN);
        let mut line = |game| {
            let mut line = spelled(game, separator);
            for _ in 0..rng.usize(..3) {
                line = [pick(&mut rng, CHATTER), pick(&mut rng, GLUE), &line].concat();
            }
            if rng.bool() {
                line.extend([pick(&mut rng, GLUE), pick(&mut rng, CHATTER)]);
            }
            line + between
        };
        whole += usize::from(is_read(&games.iter().map(&mut line).collect::<String>(), &games));
    }
    assert!(whole > 900, "refusing is no way to keep the promise: {whole} were read");
}

#[test]
fn tables_are_always_read() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..300 {
        let games = games(&mut rng);
        let delimiter = pick(&mut rng, &[",", ";", "\t"]);
        let columns = rng.usize(2..6);
        let separator = pick(&mut rng, &["", " ", ","]);
        let moves = rng.usize(..columns);
        let name = pick(&mut rng, &["Moves", "game_moves", "Spielverlauf"]);
        let row = |cells: Vec<String>| {
            let quoted = |cell: String| if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell };
            cells.into_iter().map(quoted).collect::<Vec<_>>().join(delimiter) + "\n"
        };
        let mut text = String::from(pick(&mut rng, &["", "Club games, 2024\n", "\n"]));
        text += &row((0..columns)
            .map(|at| if at == moves { name.into() } else { format!("Info {at}") })
            .collect());
        for game in &games {
            let mut other =
                || [pick(&mut rng, CHATTER), pick(&mut rng, &["", "D3", "or // a1"])][rng.usize(..2)].into();
            text += &row((0..columns)
                .map(|at| if at == moves { spelled(game, separator) } else { other() })
                .collect());
        }
        assert!(is_read(&text, &games), "{text}");
    }
}
