//! The commands that go through many games.

use serde_json::{Value, json};

use crate::{
    command_line::{failure_of, json_of, output_of, warned},
    fixtures::*,
    server::Server,
};

fn json_lines(arguments: &[&str], input: &str) -> Vec<Value> {
    output_of(arguments, input).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn random_games(count: u64) -> String {
    (0..count).map(|seed| random_game(seed, 0).0 + "\n").collect()
}

#[test]
fn a_report_gives_each_players_accuracy_and_repeated_mistakes() {
    // The second game is the first, turned. The third is unfinished, and its record says 32 discs.
    let folder = wthor_folder(&[(0, 1, WIPEOUT), (2, 1, "e6f6g6e7d8e3e2d6c5"), (0, 2, "f5d6c3")]);
    let path = folder.path().to_str().unwrap();
    let all = output_of(&["review", path, "--depth", "4"], "");
    assert!(
        all.contains("     3  Smith Ann ")
            && all.contains("\nSmith Ann                 2  ")
            && !all.contains('\x1b'),
        "{all}"
    );

    let wins_and_points = |name| {
        let row = all.lines().find(|line| line.starts_with(name)).unwrap();
        row.split_whitespace().rev().take(2).collect::<Vec<_>>()
    };
    assert_eq!([wins_and_points("Smith Ann"), wins_and_points("Renée Bo")], [["1.5", "1"], ["0.0", "0"]]);

    let hers = output_of(&["review", path, "--depth", "4", "--player", "BO renée"], "");
    assert!(
        !hers.contains("     3  Smith")
            && !hers.contains("\nSmith")
            && hers.contains("\nRenée Bo: 2 times after e6f6"),
        "{hers}"
    );
    assert!(hers.trim_end().ends_with("; games 1, 2"), "{hers}");
    failure_of(&["review", path, "--player", "Smit"], "", "give whole words");
    assert_eq!(
        json_of(&["review", path, "--game", "3", "--depth", "1", "--json"], "")["tags"]["Black"],
        "Smith Ann"
    );
}

#[test]
fn a_bad_game_among_many_is_reported_and_stops_no_other() {
    let input = format!("{WIPEOUT}\nf5a1\nf5d6\n");
    let reviews = failure_of(&["review", "--json", "--depth", "1"], &*input, "game 2, move 2");
    assert!(reviews.lines().map(|line| &line[..10]).eq([r#"{"game":1,"#, r#"{"game":3,"#]), "{reviews}");
    let table = failure_of(&["positions", "--output", "csv"], input, "game 2, move 2");
    assert!(table.lines().count() == 1 + 9 + 2 && table.lines().last().unwrap().starts_with("3,2,"));
    let folder = wthor_folder(&[(0, 1, WIPEOUT)]);
    let path = folder.path().to_str().unwrap();
    assert_eq!(output_of(&["positions", path, path], "").lines().count(), 9);
    assert_eq!(output_of(&["positions", "f5", "d6"], "").lines().count(), 2);
    failure_of(&["positions", path, "mistyped"], "", "cannot read mistyped");
    failure_of(&["puzzles", "mistyped"], "", "neither a file nor a game");
    std::fs::write(folder.path().join("empty.pgn"), "").unwrap();
    failure_of(&["review", path, "--depth", "1"], "", "empty.pgn: no game");
    failure_of(&["positions"], "no games", "no game was found");
}

#[test]
fn a_table_is_the_routes_and_a_depth_adds_scores() {
    let server = Server::start();
    let games = random_games(30);
    let routes = server.post("/v1/positions?output=csv&canonical=true", &*games).text();
    assert_eq!(output_of(&["positions", "--output", "csv", "--canonical", "--threads", "3"], games), routes);

    for row in json_lines(&["positions", "--depth", "4"], &random_game(1, 0).0) {
        let depth = if row["exact"] == true { 60 } else { 4 };
        let request = json!({"board": row["board"], "to_move": row["to_move"], "depth": depth, "time_limit_ms": 60_000});
        let analysis = server.ask("/v1/analyze", request).json();
        assert!(
            row["score"] == analysis["score"]
                && row["exact"] == analysis["exact"]
                && row["best_move"].is_string(),
            "{row}"
        );
    }
    let table = output_of(&["positions", "--output", "csv", "--depth", "1"], "f5");
    assert!(
        table.lines().all(|line| line.split(',').count() == 10) && table.contains(",score,best_move,exact\n")
    );
}

#[test]
fn replay_converts_a_wthor_file_with_its_names() {
    let folder = wthor_folder(&[(0, 1, WIPEOUT)]);
    let pgn =
        output_of(&["replay", folder.path().join("WTH_2026.wtb").to_str().unwrap(), "--output", "pgn"], "");
    assert!(
        pgn.starts_with("[Event \"Open\"]\n[Black \"Smith Ann\"]\n[White \"Renée Bo\"]\n")
            && pgn.contains("[Date \"2026.??.??\"]"),
        "{pgn}"
    );
}

#[test]
fn a_player_and_a_year_choose_the_same_games_in_every_command() {
    let games = [
        ("Lee Ann", "Roe Bo", 2020),
        ("Roe Bo", "Renée Lee", 2010),
        ("Ann Roe", "Lee Cy", 2021),
        ("Lee Renee", "Roe Bo", 2022),
    ];
    let pgn = |((black, white, year), seed)| {
        let (moves, _) = random_game(seed, 0);
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{year}.01.02\"]\n{moves} *\n")
    };
    let file = String::from_iter(games.into_iter().zip(1..).map(pgn));
    let numbers_in = |text: &str| {
        let mut numbers = Vec::from_iter(
            text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["game"].take()),
        );
        numbers.dedup();
        numbers
    };
    let mut puzzles_left_out = 0;
    for (flags, numbers) in [
        (&["--player", "ann LEE"][..], &[1][..]),
        (&["--since", "2021"], &[3, 4]),
        (&["--player", "Bo", "--since", "2020"], &[1, 4]),
        (&["--player", "Renée", "--since", "2011"], &[4]),
    ] {
        let output = |command: &[&str]| output_of(&[command, flags].concat(), &*file);
        assert_eq!(numbers_in(&output(&["positions"])), numbers);
        assert_eq!(numbers_in(&output(&["review", "--json", "--depth", "1"])), numbers);

        let mut puzzles = json_lines(&["puzzles", "--json", "--min-empties", "2"], &file);
        let all = puzzles.len();
        puzzles.retain(|puzzle| numbers.iter().any(|&number| puzzle["game"] == number));
        puzzles_left_out += all - puzzles.len();
        assert_eq!(
            json_lines(&[&["puzzles", "--json", "--min-empties", "2"], flags].concat(), &file),
            puzzles
        );

        let transcripts = Vec::from_iter(numbers.iter().map(|&number| random_game(number, 0).0));
        let reply: Value = serde_json::from_str(&output(&["replay", "--json"])).unwrap();
        assert!(
            reply["games"]
                .as_array()
                .unwrap()
                .iter()
                .map(|game| game["transcript"].as_str().unwrap())
                .eq(&transcripts)
        );
        assert_eq!(output(&["replay", "--output", "pgn"]).matches("[Black").count(), numbers.len());
        assert_eq!(output(&["replay"]).lines().count(), 1 + numbers.len());
    }
    assert!(puzzles_left_out > 0);

    warned(&["replay", "--player", "ann"], &*file, "the games of 2 players: Ann Roe (1), Lee Ann (1)");
    failure_of(&["positions", "--player", "Ann Cy"], &*file, "no player's name has the words");
    failure_of(&["puzzles", "--player", "Cy", "--since", "2022"], &*file, "no game of \"Cy\" is dated 2022");
    failure_of(&["replay", "--since", "2023"], &*file, "no game is dated 2023");
}

#[test]
fn a_draw_that_was_agreed_is_half_a_point() {
    let games = "[Black \"Ann\"] [White \"Bo\"] [Result \"1/2-1/2\"]\n1. f5 d6 1/2-1/2\n\n".repeat(3);
    let report = output_of(&["review", "--depth", "1"], games);
    assert!(report.lines().any(|line| line.starts_with("Ann") && line.ends_with(" 1.5")), "{report}");
}
