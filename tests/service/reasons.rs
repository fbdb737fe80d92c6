//! Reads each reason as a learner would, and counts for itself.

use std::collections::{BTreeMap, HashMap};

use othello::{
    Color, Game, Move, Position, Square, SquareSet, Status,
    search::{Engine, EngineOptions, Level, Limits},
    study::{Reason, ReasonCode, reasons_for},
};

const AXES: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

fn step(square: Square, (down, across): (i32, i32)) -> Option<Square> {
    let row = (i32::from(square.row()) + down).try_into().ok()?;
    Square::new(row, (i32::from(square.col()) + across).try_into().ok()?)
}

fn both_ways((down, across): (i32, i32)) -> [(i32, i32); 2] {
    [(down, across), (-down, -across)]
}

fn touches(square: Square, others: SquareSet) -> bool {
    AXES.into_iter().flat_map(both_ways).filter_map(|way| step(square, way)).any(|next| others.contains(next))
}

fn edge(side: &str) -> SquareSet {
    let is_on = |square: &Square| match side {
        "top" => square.row() == 1,
        "bottom" => square.row() == 8,
        "left" => square.col() == 1,
        "right" => square.col() == 8,
        _ => panic!("{side} is no edge"),
    };
    SquareSet::ALL.iter().filter(is_on).collect()
}

fn corners() -> SquareSet {
    (edge("top") | edge("bottom")) & (edge("left") | edge("right"))
}

type Row = [Option<Color>; 8];

/// The places whose discs keep their colour, whoever fills the row and in whatever order.
fn safe_in_row(row: Row, known: &mut HashMap<Row, [bool; 8]>) -> [bool; 8] {
    if let Some(&safe) = known.get(&row) {
        return safe;
    }
    let mut safe = row.map(|disc| disc.is_some());
    for (place, color) in
        (0..8).filter(|&place| row[place].is_none()).flat_map(|place| Color::BOTH.map(|color| (place, color)))
    {
        let mut next = row;
        next[place] = Some(color);
        for way in [Vec::from_iter(place + 1..8), Vec::from_iter((0..place).rev())] {
            let run = way.iter().take_while(|&&other| row[other] == Some(!color)).count();
            if way.get(run).is_some_and(|&end| row[end] == Some(color)) {
                way[..run].iter().for_each(|&flipped| next[flipped] = Some(color));
            }
        }
        let later = safe_in_row(next, known);
        safe = std::array::from_fn(|other| safe[other] && later[other] && next[other] == row[other]);
    }
    known.insert(row, safe);
    safe
}

fn stable(position: Position, owner: Color) -> SquareSet {
    let own = position.board.discs(owner);
    let mut stable = SquareSet::EMPTY;
    let mut inside = own;
    for side in ["top", "bottom", "left", "right"] {
        let squares = Vec::from_iter(edge(side));
        let safe =
            safe_in_row(std::array::from_fn(|place| position.board.get(squares[place])), &mut HashMap::new());
        stable |= own & (0..8).filter(|&place| safe[place]).map(|place| squares[place]).collect();
        inside -= edge(side);
    }
    let is_full = |square, way| {
        std::iter::successors(Some(square), |&square| step(square, way))
            .all(|square| position.board.get(square).is_some())
    };
    let is_held = |square, axis, stable: SquareSet| {
        let ways = both_ways(axis);
        ways.iter().all(|&way| is_full(square, way))
            || ways.iter().any(|&way| stable.contains(step(square, way).unwrap()))
    };
    while let Some(square) =
        (inside - stable).iter().find(|&square| AXES.iter().all(|&axis| is_held(square, axis, stable)))
    {
        stable |= square.into();
    }
    stable
}

fn safe_moves(position: Position) -> SquareSet {
    let is_safe = |&square: &Square| (after(position, &[square.into()]).legal_moves() & corners()).is_empty();
    position.legal_moves().iter().filter(is_safe).collect()
}

fn after(mut position: Position, line: &[Move]) -> Position {
    for &action in line {
        position.play(action).unwrap();
    }
    position
}

fn name(color: Color) -> &'static str {
    if color == Color::Black { "Black" } else { "White" }
}

fn amount(count: usize, thing: &str) -> String {
    let (head, tail) = thing.split_once('*').unwrap();
    match count {
        0 => format!("no {head}{tail}"),
        1 => format!("1 {head}{tail}"),
        _ => format!("{count} {head}s{tail}"),
    }
}

/// Who places the last disc of a region that the line fills.
fn last_in(region: SquareSet, start: Position, line: &[Move]) -> Color {
    assert!((after(start, line).board.empties() & region).is_empty());
    let place = line
        .iter()
        .rposition(|action| action.square().is_some_and(|square| region.contains(square)))
        .unwrap();
    after(start, &line[..place]).to_move
}

fn check_wipeout(reason: &Reason, start: Position, [worse, better]: [&[Move]; 2]) {
    let player = start.to_move;
    let (line, winner, opening) = match reason.text.starts_with("After") {
        true => (worse, !player, format!("After {}, {} can", worse[0], name(!player))),
        false => (better, player, format!("With {} instead, {} could", better[0], name(player))),
    };
    let end = after(start, line).board;
    assert!(end.discs(!winner).is_empty());
    assert_eq!(reason.text, format!("{opening} take every disc, and win {}-0.", end.discs(winner).len()));
}

fn check(reason: &Reason, start: Position, lines: [&[Move]; 2]) {
    if reason.code == ReasonCode::Wipeout {
        return check_wipeout(reason, start, lines);
    }
    let sentence = reason.text.strip_prefix("After ").unwrap().strip_suffix('.').unwrap();
    let (first, second) = sentence.split_once("; after ").unwrap();
    let [(way, claim), (other_way, other_claim)] = [first, second].map(|half| half.split_once(", ").unwrap());
    let (named, rest) = way.split_once(" and ").unwrap_or((way, ""));
    let named_turns = named.split(' ').count();
    let spelled =
        lines.map(|line| Vec::from_iter(line[..named_turns].iter().map(|action| action.name())).join(" "));
    assert_eq!([named, other_way], spelled);

    let positions = lines.map(|line| match rest {
        "" => after(start, &line[..named_turns]),
        "best play to the end" => {
            Some(after(start, line)).filter(|end| end.status() == Status::GameOver).unwrap()
        }
        _ => after(start, &line[..=rest.strip_suffix(" turns of best play").unwrap().parse().unwrap()]),
    });
    let [worse, better] = positions;
    assert_eq!(after(start, &lines[0][..reason.turns]), worse);
    let player = start.to_move;
    let owner =
        Color::BOTH.into_iter().min_by_key(|&color| claim.find(name(color)).unwrap_or(usize::MAX)).unwrap();
    let who = name(owner);

    let compare = |thing: &str, more_is_bad_for: Color, count: &dyn Fn(Position) -> SquareSet| {
        let [here, there] = positions.map(count);
        assert_eq!(here.len() > there.len(), owner == more_is_bad_for, "it is the worse of the two");
        let (only, other, squares) = match (here.len(), there.len()) {
            (0, more) => ("", format!("{who} has {more}"), there),
            (_, 0) => ("", "none".into(), here),
            (fewer, more) if fewer < more => ("only ", format!("{who} has {more}"), here),
            (_, fewer) => ("", format!("only {fewer}"), here),
        };
        assert_ne!(here.len(), there.len());
        (format!("{who} has {only}{}", amount(here.len(), thing)), other, squares)
    };
    let own = |position: Position| position.board.discs(owner);
    let (expected, other_expected, squares) = match reason.code {
        ReasonCode::Mobility => {
            assert_eq!(worse.to_move, owner);
            compare("move*", !player, &Position::legal_moves)
        }
        ReasonCode::Frontier => compare("disc* beside empty squares", player, &|position| {
            own(position).iter().filter(|&square| touches(square, position.board.empties())).collect()
        }),
        ReasonCode::Corner => compare("corner*", !player, &|position| own(position) & corners()),
        ReasonCode::StableDiscs => {
            compare("plainly stable disc*", !player, &|position| stable(position, owner))
        }
        ReasonCode::Edge => {
            let side = claim.rsplit(' ').nth(1).unwrap();
            compare(&format!("disc* on the {side} edge"), !player, &|position| own(position) & edge(side))
        }
        ReasonCode::SafeMoves => {
            assert!(worse.to_move == player && safe_moves(worse).is_empty());
            let moves = match worse.legal_moves().len() {
                1 => format!("{}'s only move", name(player)),
                count => format!("each of {}'s {count} moves", name(player)),
            };
            let safe = amount(safe_moves(better).len(), "safe move*");
            (
                format!("{moves} lets {} take a corner", name(!player)),
                format!("{who} has {safe}"),
                worse.legal_moves(),
            )
        }
        ReasonCode::ForcedPass => {
            let [stuck, free] = if owner == player { [worse, better] } else { [better, worse] };
            assert_eq!(
                (stuck.to_move, stuck.status(), free.status()),
                (owner, Status::MustPass, Status::Playing)
            );
            let [here, there] = positions.map(|position| match position.legal_moves().len() {
                0 => format!("{who} must pass"),
                count if owner == player => format!("{who} has {}", amount(count, "move*")),
                count => format!("{who} still has {}", amount(count, "move*")),
            });
            (here, there, free.legal_moves())
        }
        ReasonCode::Parity => {
            let region = reason.squares;
            let empties = start.board.empties();
            assert!(
                (region - empties).is_empty()
                    && !(empties - region).iter().any(|square| touches(square, region))
            );
            let square = (region & corners()).iter().chain(region).next().unwrap();
            let [last, other_last] = lines.map(|line| last_in(region, start, line));
            assert_eq!((last, other_last), (!player, player));
            let prize = match region.len() {
                1 => format!("the lone empty square {square}"),
                size => format!("the last move in the region of {size} squares at {square}"),
            };
            (format!("{} gets {prize}", name(last)), format!("{} does", name(other_last)), region)
        }
        code => panic!("{code} has no check"),
    };
    assert_eq!((claim, other_claim, reason.squares), (&*expected, &*other_expected, squares));
}

#[test]
fn every_number_and_square_of_a_reason_is_what_the_rules_give() {
    let engine = Engine::new(EngineOptions::default()).unwrap();
    let mut checked = BTreeMap::<_, u32>::new();
    for seed in 0..40 {
        let mut game = Game::default();
        let levels = [1, 1 + seed as u8 % 4].map(|number| Level::new(number).unwrap());
        while let Some(chosen) =
            engine.move_at(levels[game.turns().len() % 2], seed, game.position(), &Limits::default())
        {
            game.play(chosen.action).unwrap();
        }
        for turn in engine.review_to_depth(&game, [1, 3, 6, 7][seed as usize / 10], &Limits::default()).turns
        {
            let played = [&[turn.turn.action], &turn.refutation[..]].concat();
            for reason in reasons_for(&turn) {
                println!("{} {played:?} {:?} {reason:?}", turn.before, turn.line);
                assert!(turn.loss() >= 2 && !reason.squares.is_empty());
                check(&reason, turn.before, [&played, &turn.line]);
                *checked.entry(reason.code).or_default() += 1;
            }
        }
    }
    assert_eq!(Vec::from_iter(checked.keys().copied()), ReasonCode::ALL, "{checked:?}");
}
