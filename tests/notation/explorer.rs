//! Opening names, and the archive against a search through every game.

use othello::{
    Color, Game, Move, Position, Status, Symmetry,
    explorer::{Archive, ArchiveBuilder, Filter, Name, Selection, Tally, opening_at, opening_of},
    notation::{Record, Records},
};

fn game(moves: &str) -> Game {
    moves.parse().unwrap()
}

fn archive_of(records: impl IntoIterator<Item = Record>) -> Archive {
    let mut builder = ArchiveBuilder::default();
    records.into_iter().for_each(|record| builder.add(record).unwrap());
    builder.finish()
}

/// Few choices at first, so that games meet. One in five is unfinished.
fn narrow_game(seed: u64) -> Game {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut game = Game::default();
    while game.position().status() != Status::GameOver && (!seed.is_multiple_of(5) || game.turns().len() < 4)
    {
        let choices: Vec<_> =
            game.position().legal_moves().iter().take(if game.turns().len() < 8 { 4 } else { 64 }).collect();
        game.play(dice.choice(choices).map_or(Move::Pass, Move::Place)).unwrap();
    }
    game
}

fn counts(tally: Tally) -> [usize; 4] {
    [tally.games, tally.black, tally.draws, tally.white]
}

fn counts_of<'a>(games: impl Iterator<Item = &'a Game> + Clone) -> [usize; 4] {
    let ends = games.clone().map(Game::position).filter(|end| end.status() == Status::GameOver);
    let won_by = |winner| ends.clone().filter(|end| end.leader() == winner).count();
    [games.count(), won_by(Some(Color::Black)), won_by(None), won_by(Some(Color::White))]
}

#[test]
fn counts_and_examples_are_those_of_a_plain_search() {
    let games: Vec<_> = (0..400).map(narrow_game).collect();
    let archive = archive_of(games.iter().cloned().map(Record::from));
    let visits: Vec<Vec<_>> =
        games.iter().map(|game| game.positions().map(|position| position.canonical().0).collect()).collect();
    for (asked, symmetry) in games[..8].iter().zip(Symmetry::ALL) {
        for position in asked.positions().map(|position| symmetry.apply(position)) {
            let passing = |way: Vec<Position>| {
                let way: Vec<_> = way.into_iter().map(|position| position.canonical().0).collect();
                games
                    .iter()
                    .zip(&visits)
                    .filter(move |(_, own)| own.windows(way.len()).any(|part| part == way))
                    .map(|(game, _)| game)
            };
            let findings = archive.explore(position);
            assert_eq!(counts(findings.tally), counts_of(passing(vec![position])));
            assert_eq!(findings.moves.len(), position.legal_moves().len());
            assert!(findings.moves.is_sorted_by(|a, b| a.tally.games >= b.tally.games));
            for continuation in &findings.moves {
                let mut after = position;
                after.play(continuation.square.into()).unwrap();
                assert_eq!(counts(continuation.tally), counts_of(passing(vec![position, after])));
            }
            assert_eq!(findings.examples.len(), findings.tally.games.min(10));
            for (example, newest) in findings.examples.iter().zip(passing(vec![position]).rev()) {
                let turned = game(&format!("{} {}", example.start, example.transcript));
                assert!(turned.positions().any(|visited| visited == position));
                assert_eq!(turned.position().canonical().0, newest.position().canonical().0);
            }
        }
    }
}

#[test]
fn examples_go_by_their_dates_in_any_spelling() {
    let dates =
        ["2003.12.15_13:24", "??", "1071523443000x", "2021-03-04", "04/05/2020", "1500000000", "2021.11.??"];
    let file: String = dates.iter().map(|date| format!("[Date \"{date}\"]\n1. c4 *\n")).collect();
    let archive = archive_of(Records::open(file.as_bytes()).unwrap().games().map(Result::unwrap));
    let examples = archive.explore(game("f5").position()).examples;
    assert!(examples.iter().all(|example| example.start == Position::START && example.transcript == "f5"));
    assert!(
        examples.iter().map(|example| &example.tags[0].1).eq([6, 3, 4, 5, 0, 2, 1].map(|place| dates[place]))
    );
}

#[test]
fn an_opening_is_named_in_any_reflection_and_by_any_order_of_moves() {
    for symmetry in Symmetry::ALL {
        assert_eq!(opening_of(&symmetry.apply(game("f5d6c3d3c4f4f6f3e6"))), Some("COMP'OTH"));
    }
    assert_eq!(opening_of(&game("f5d6c4d3c3")), Some("Tiger"));
    assert_eq!(opening_at(game("f5d6c3").position()), None);
    assert_eq!([opening_of(&game("f5")), opening_of(&game("f5d6c3"))], [None, Some("Perpendicular Opening")]);
}

#[test]
fn a_filter_gives_what_an_archive_of_those_games_would() {
    const NAMES: [&str; 3] = ["Ann Lee", "Lee, Bo", "Ann Roe"];
    let mut dice = fastrand::Rng::with_seed(1);
    // Enough for a crowd in the first positions.
    let records = Vec::from_iter((0..1500).map(|seed| {
        let mut record = Record::from(narrow_game(seed));
        let date = dice.u16(2000..2010).to_string();
        let tags = [("Black", NAMES[dice.usize(..3)]), ("White", NAMES[dice.usize(..3)]), ("Date", &date)];
        record.tags.extend(tags.map(|(name, value)| (name.into(), value.into())));
        record
    }));
    let archive = archive_of(records.clone());
    for (player, names, color, since) in [
        ("lee", &NAMES[..2], None, 2000),
        ("LEE ann", &NAMES[..1], Some(Color::White), 2005),
        ("roe", &NAMES[2..], Some(Color::Black), 2000),
        ("bo ann", &[], None, 2000),
    ] {
        let is_chosen = |record: &&Record| {
            let sides = color.map_or(vec![Color::Black, Color::White], |color| vec![color]);
            let year: u16 = record.tag("Date").unwrap().parse().unwrap();
            year >= since && sides.into_iter().any(|side| names.contains(&record.player(side).unwrap()))
        };
        let chosen = Vec::from_iter(records.iter().filter(is_chosen));
        let mut filter = Filter::default();
        filter.player = Some(player);
        filter.color = color;
        filter.since = Some(since);

        let mut selection = Selection::new(filter);
        assert!(records.iter().filter(|record| selection.admit(record)).eq(chosen.iter().copied()));
        assert_eq!(selection.players(), archive.explore_among(Position::START, filter).players);
        assert_eq!(selection.suggestions(), archive.explore_among(Position::START, filter).suggestions);

        let only = archive_of(chosen.into_iter().cloned());
        for position in records[..8].iter().flat_map(|record| record.game.positions()) {
            let mut got = archive.explore_among(position, filter);
            let players = std::mem::take(&mut got.players);
            got.suggestions.clear();
            assert_eq!(format!("{got:?}"), format!("{:?}", only.explore(position)), "{player} at {position}");
            assert_eq!(players.len(), names.len());
            for found in players {
                let mut alone = filter;
                alone.player = Some(found.name);
                assert_eq!(found.games, archive.explore_among(position, alone).tally.games);
            }
        }
    }
}

#[test]
fn a_name_finds_a_player_in_any_order_case_and_accents_and_in_full() {
    for (typed, player, is_found) in [
        ("Stéphane Nicolet", "Nicolet Stephane", true),
        ("Ste\u{301}phane", "STÉPHANE", true),
        ("soren weiss", "Søren Weiß", true),
        ("Michał", "Michal", true),
        ("ilker", "İlker", true),
        ("Σάββας", "ΣΑΒΒΑΣ", true),
        ("ＡＮＮ", "Lee, Ann", true),
        ("李明", "李明", true),
        ("黎明", "李明", false),
        ("かか", "かが", false),
        ("Nico", "Nicolet Stephane", false),
        ("Stephane Tastet", "Nicolet Stephane", false),
        ("Marcel Tastet", "Tastet Marc", false),
        ("", "Tastet Marc", false),
        ("?", "?", false),
        // These are cut at 19 characters.
        ("Bruno de la Boisserie", "de la Boisserie Bru", true),
        ("de la Boisserie Bru", "de la Boisserie Bru", true),
        ("Vincent de la Boisserie", "de la Boisserie Bru", false),
        ("Jean-Christophe Weill", "Weill Jean-Christop", true),
        ("Christophe Weill", "Weill Jean-Christop", true),
        ("Christophe", "Weill Jean-Christop", false),
        ("Christophe Weill Lee", "Weill Jean-Christop", false),
        ("João Victor Silva Santos Lima", "Silva Joao Victor S", true),
        ("João Victor Silva Xavier", "Silva Joao Victor S", false),
        ("Sergio Silva", "Silva Joao Victor S", false),
        ("Ann Featherstonhaw Lee", "Featherstonhaw Ann", true),
        ("Anna Featherstonhaw", "Featherstonhaw Ann", false),
    ] {
        assert_eq!(Name::new(typed).finds(&Name::new(player)), is_found, "{typed} and {player}");

        let mut record = Record::from(game("f5"));
        record.tags.push(("White".into(), player.into()));
        let mut filter = Filter::default();
        filter.player = Some(typed);
        let games = archive_of([record]).explore_among(Position::START, filter).tally.games;
        assert_eq!(games, usize::from(is_found), "{typed} and {player} in an archive");
    }
}

#[test]
fn the_beginnings_of_words_suggest_a_player() {
    let suggests = |typed, player| Name::new(typed).suggests(&Name::new(player));
    assert!(suggests("STÉ nico", "Nicolet Stephane"));
    assert!(suggests("Bruno de la Boisserie", "de la Boisserie Bru"));
    assert!(!suggests("colet", "Nicolet Stephane"));
    assert!(!suggests("nico marc", "Nicolet Stephane"));
    assert!(!suggests(" - ", "Nicolet Stephane"));
}
