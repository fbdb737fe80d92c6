//! Books, and what an engine makes of them.

use std::{collections::BTreeSet, time::Duration};

use othello::{
    Game, Position, Square, Symmetry,
    book::{Book, BookError, Origin},
    search::{Engine, EngineOptions, Level, Limits, Scope, Source},
};

fn bare() -> Engine {
    Engine::new(EngineOptions::default()).unwrap().without_books()
}

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    (0..moves.len()).step_by(2).for_each(|at| _ = game.play(moves[at..at + 2].parse().unwrap()).unwrap());
    game
}

fn after(moves: &str) -> Position {
    game(moves).position()
}

/// Every position on these `lines`.
fn book_of(lines: &[&str], depth: u32) -> Book {
    let engine = bare();
    let games = Vec::from_iter(lines.iter().map(|line| game(line)));
    let surveys = games
        .iter()
        .flat_map(Game::positions)
        .map(|at| engine.survey(at, depth, &Limits::default()).unwrap());
    Book::merged(&Vec::from_iter(surveys)).unwrap()
}

fn estimates(engine: &Engine, position: Position) -> Vec<(String, f64)> {
    engine.book_moves(position).iter().map(|scored| (scored.action.to_string(), scored.estimate())).collect()
}

/// The last line makes black pass.
const LINES: [&str; 3] = ["f5d6c3d3c4f4", "f5f6e6f4", "d3c3b3b2f5a3a1c1e3"];

#[test]
fn every_move_has_a_value_and_no_parent_contradicts_its_child() {
    for book in [Book::embedded(), book_of(&LINES, 4).into()] {
        let engine = bare().with_book(book.clone());
        let mut links = 0;
        for (position, symmetry) in book.positions().zip(Symmetry::ALL.into_iter().cycle()) {
            let position = symmetry.apply(position);
            let moves = engine.book_moves(position);
            assert_eq!(moves.len(), position.legal_moves().len());
            for scored in moves {
                let mut child = position;
                let mut sign = -1.0;
                child.play(scored.action).unwrap();
                if child.play(othello::Move::Pass).is_ok() {
                    sign = 1.0;
                }
                if let Some(reply) = engine.book_moves(child).first() {
                    assert_eq!(scored.estimate(), sign * reply.estimate(), "{position} {}", scored.action);
                    links += 1;
                }
            }
        }
        assert!(links >= book.positions().len() - 1 && links > 10);
    }
}

#[test]
fn the_book_is_asked_unless_there_is_a_depth_or_a_lower_level() {
    let engine = bare().with_book(book_of(&LINES, 4));
    let position = after("c4e3f6");
    let limits = Limits::default();
    let analysis = engine.analyze(position, None, &limits);
    assert_eq!(
        (analysis.source, analysis.is_finished, analysis.exact, analysis.nodes),
        (Source::Book, true, false, 0)
    );
    assert_eq!(
        engine.analyze_with(position, Scope::default().top(2), &limits, |_| ()).ranking,
        analysis.ranking[..2]
    );
    assert_eq!(engine.best_move(position, &limits), Some(analysis.ranking[0]));
    assert_eq!(engine.analyze(position, Some(2), &limits).source, Source::Search);
    assert_eq!(engine.move_at(Level::new(9).unwrap(), 0, position, &limits).unwrap().source, Source::Search);
}

#[test]
fn level_10_varies_among_the_moves_within_half_a_disc() {
    let engine = bare().with_book(Book::embedded());
    let mut varied = 0;
    for position in Book::embedded().positions().take(200) {
        let moves = engine.book_moves(position);
        let good = moves.iter().filter(|scored| scored.estimate() >= moves[0].estimate() - 0.5);
        let choose = |seed| {
            engine.move_at(Level::STRONGEST, seed, position, &Limits::default()).unwrap().action.name()
        };
        let chosen = BTreeSet::from_iter((0..60).map(choose));
        assert_eq!(chosen, good.map(|scored| scored.action.name()).collect());
        varied += usize::from(chosen.len() > 1);
    }
    assert!(varied > 5);
}

#[test]
fn a_review_that_uses_the_book_still_adds_up() {
    let engine = bare().with_book(book_of(&LINES, 6));
    let game = game("f5d6c3d3c4b3b4");
    let review = engine.review(&game, &Limits::within(Duration::from_millis(200)));
    let sources = Vec::from_iter(review.turns.iter().map(|turn| turn.source == Source::Book));
    assert_eq!(sources, [true, true, true, true, true, true, false]);
    assert!(review.turns.windows(2).all(|pair| pair[0].score == -pair[1].best_score && pair[0].loss() >= 0));
    let other = engine
        .book_moves(after("f5d6c3d3c4"))
        .into_iter()
        .find(|scored| scored.action.name() != "b3")
        .unwrap();
    assert_eq!(review.turns[5].best_score, other.score.max(review.turns[5].score));
    assert!(
        engine
            .review_to_depth(&game, 2, &Limits::default())
            .turns
            .iter()
            .all(|turn| turn.source == Source::Search)
    );
}

#[test]
fn merging_keeps_the_deeper_value_in_either_order() {
    let shallow = book_of(&["f5d6", "f5f6e6"], 2);
    let deep = book_of(&["f5d6"], 8);
    let merged = Book::merged([&shallow, &deep]).unwrap();
    assert_eq!((merged.positions().len(), &merged), (5, &Book::merged([&deep, &shallow]).unwrap()));
    let at_end = |book: &Book| estimates(&bare().with_book(book.clone()), after("f5d6"));
    assert!(at_end(&merged) == at_end(&deep) && at_end(&merged) != at_end(&shallow));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name() {
    let book = book_of(&["f5d6"], 2);
    let own = book.to_bytes().unwrap();
    let mut edax = Vec::new();
    book.write_for_edax(&mut edax).unwrap();
    assert_eq!(Book::read(&own[..]).unwrap(), book);
    let refusal = |bytes: &[u8]| Book::read(bytes).unwrap_err().to_string();
    for at in 9..own.len() {
        let mut changed = own.clone();
        changed[at] ^= 1;
        assert!(refusal(&changed).contains("checksum") && refusal(&own[..at]).contains("damaged"));
    }
    assert!((8..edax.len()).all(|at| refusal(&edax[..at]).contains("cut short")));
    assert!(refusal(&[&edax[..], b"\n"].concat()).contains("after its last position"));
    assert!(
        refusal(b"OTHBOOK\0\x02").contains("version 2")
            && refusal(b"DICUORAGE\x02").contains("Egaroucid has format version 2")
    );
    assert!(
        refusal(b"f5d6c3d3c4").contains("not an opening book")
            && refusal(b"").contains("not an opening book")
    );
    assert!(matches!(Book::merged([&Book::read(&edax[..]).unwrap()]), Err(BookError::Foreign(Origin::Edax))));
}

#[test]
fn a_book_for_edax_reads_back_in_whole_discs_and_its_gaps_are_filled() {
    let book = book_of(&LINES[..2], 6);
    let mut file = Vec::new();
    book.write_for_edax(&mut file).unwrap();
    let ours = bare().with_book(book.clone());
    let theirs = bare().with_book(Book::read(&file[..]).unwrap());
    for position in book.positions() {
        let all = ours.book_moves(position);
        let kept = theirs.book_moves(position);
        assert!(
            kept.iter()
                .all(|kept| all.iter().any(|own| (own.action, own.score) == (kept.action, kept.score)))
        );
        let analysis = theirs.look_up(position, Scope::default()).unwrap();
        assert_eq!(
            (analysis.score, analysis.source, analysis.ranking.len()),
            (all[0].score, Source::Book, all.len())
        );
    }
}

/// A position by its moves, its score, and some of its own moves with theirs.
type Stored<'a> = (&'a str, i8, &'a [(&'a str, i8)]);

fn index_of(name: &str) -> u8 {
    name.parse::<Square>().unwrap().index() as u8
}

/// A position has at most one move here: the best that leaves the book.
fn egaroucid_book(positions: &[Stored]) -> Book {
    let mut file = [&b"DICUORAGE\x03"[..], &(positions.len() as u32).to_le_bytes()].concat();
    for &(moves, score, leaf) in positions {
        let position = after(moves);
        for color in [position.to_move, !position.to_move] {
            file.extend(position.board.discs(color).bits().reverse_bits().to_le_bytes());
        }
        file.extend([score as u8, 21, 0, 0, 0, 0]);
        file.extend(leaf.first().map_or([130, 65], |&(name, score)| [score as u8, 63 - index_of(name)]));
        file.push(21);
    }
    Book::read(&file[..]).unwrap()
}

/// A position's last move is its leaf, and the others are its links.
fn edax_book(positions: &[Stored]) -> Book {
    let mut file = [&b"XADEKOOB\x04"[..], &[0; 29], &(positions.len() as u32).to_le_bytes()].concat();
    for &(moves, score, stored) in positions {
        let position = after(moves);
        for color in [position.to_move, !position.to_move] {
            file.extend(position.board.discs(color).bits().to_le_bytes());
        }
        file.extend([0; 16]);
        file.extend(i16::from(score).to_le_bytes().repeat(3));
        file.extend([stored.len() as u8 - 1, 21]);
        file.extend(stored.iter().flat_map(|&(name, score)| [score as u8, index_of(name)]));
    }
    Book::read(&file[..]).unwrap()
}

#[test]
fn egaroucid_counts_its_squares_from_h8() {
    let book = egaroucid_book(&[("f5", -1, &[("f6", -20)]), ("f5d6", 1, &[]), ("f5d6c3", 99, &[])]);
    let engine = bare().with_book(Book::embedded()).with_book(book);
    assert_eq!(estimates(&engine, after("f5")), [("d6".into(), -1.0)]);
    assert_eq!(estimates(&engine, after("c4")), [("e3".into(), -1.0)]);
    assert_eq!(engine.look_up(after("f5"), Scope::default()).unwrap().ranking[1].score, -20);
    assert_eq!(engine.book_moves(after("f5d6")).len(), 5, "with no move there, the next book is asked");
}

#[test]
fn a_foreign_position_that_has_lost_its_best_move_is_searched() {
    for (loss, source) in [(4, Source::Book), (5, Source::Search), (12, Source::Search)] {
        let egaroucid = egaroucid_book(&[("f5d6c3d3c4", 0, &[]), ("f5d6c3d3c4g6", loss, &[])]);
        let edax = edax_book(&[("f5d6c3d3c4", 0, &[("g6", -loss)])]);
        for book in [egaroucid, edax] {
            let limits = Limits::within(Duration::from_millis(5));
            let chosen = bare().with_book(book).best_move(after("f5d6c3d3c4"), &limits).unwrap();
            assert_eq!(chosen.source, source, "with a loss of {loss}");
        }
    }
}

#[test]
fn the_leaves_of_edax_are_played_and_those_of_egaroucid_are_not() {
    let position = after("f5d6c3d3c4");
    let egaroucid = egaroucid_book(&[("f5d6c3d3c4", 0, &[("g6", 2)]), ("f5d6c3d3c4f4", 0, &[])]);
    let edax = edax_book(&[("f5d6c3d3c4", 2, &[("f4", 0), ("g6", 2)]), ("f5d6c3d3c4f4", 0, &[("f6", 0)])]);
    for (book, best) in [(egaroucid, "f4"), (edax, "g6")] {
        let engine = bare().with_book(book);
        assert_eq!(engine.look_up(position, Scope::default()).unwrap().line[0].name(), best);
        for seed in 0..20 {
            let chosen = engine.move_at(Level::STRONGEST, seed, position, &Limits::default()).unwrap();
            assert_eq!(chosen.action.name(), best);
        }
    }
}

#[test]
fn a_link_of_edax_keeps_its_score_when_its_position_is_gone() {
    let position = after("f5d6c3d3c4");
    let engine = bare().with_book(edax_book(&[("f5d6c3d3c4", 0, &[("b3", -1), ("f4", 0), ("g6", -30)])]));
    assert_eq!(estimates(&engine, position), [("f4".into(), 0.0), ("b3".into(), -1.0), ("g6".into(), -30.0)]);
    assert!(
        engine.look_up(position, Scope::default()).unwrap().ranking[2..]
            .iter()
            .all(|other| other.score <= -30)
    );
}
