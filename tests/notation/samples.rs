//! Random games, and writers of the styles in which other programs save them.

use fastrand::Rng;

use othello::{Board, Color, Game, Move, Position, Square, SquareSet, Turn, notation::Format};

pub const FORMATS: [Format; 6] =
    [Format::Transcript, Format::Pgn, Format::Ggf, Format::Sgf, Format::Wthor, Format::OthelloQuest];

/// At most `squares` random moves from `start`. The last turn is never a pass.
pub fn play(rng: &mut Rng, start: Position, squares: usize) -> Game {
    let mut game = Game::new(start);
    for _ in 0..squares {
        let mut mover = game.position();
        mover.play(Move::Pass).ok();
        let Some(square) = rng.choice(mover.legal_moves()) else { break };
        game.play(square.into()).unwrap();
    }
    game
}

/// A finished or unfinished game, now and then from a board that no game reaches.
pub fn game(rng: &mut Rng, format: Format) -> Game {
    let start = if format != Format::Wthor && rng.u8(..3) == 0 { odd_start(rng) } else { Position::START };
    let squares = if rng.bool() { 64 } else { rng.usize(12..60) };
    play(rng, start, squares)
}

pub fn odd_start(rng: &mut Rng) -> Position {
    let filled = rng.u64(..);
    let black = rng.u64(..);
    let board = Board::new(SquareSet::from_bits(filled & black), SquareSet::from_bits(filled & !black));
    Position { board: board.unwrap(), to_move: if rng.bool() { Color::Black } else { Color::White } }
}

/// A file of `games`, in a random one of the format's styles.
pub fn write(rng: &mut Rng, format: Format, games: &[Game]) -> Vec<u8> {
    let writer = match format {
        Format::Wthor => return wthor(games),
        Format::Transcript => transcript,
        Format::Pgn => pgn,
        Format::Ggf => ggf,
        Format::Sgf => sgf,
        _ => othello_quest,
    };
    let style = rng.u64(..);
    games.iter().flat_map(|game| (writer(&mut Rng::with_seed(style), game) + "\n").into_bytes()).collect()
}

fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}

pub fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

fn cells(position: Position) -> String {
    let cells = format!("{:?} {}", position.board, letter(position.to_move));
    cells.replace('B', "*").replace('W', "O")
}

/// The turns with their spelling. Without a spelling for it, a pass is left out.
fn spelled(game: &Game, pass: Option<&'static str>) -> Vec<(Turn, &'static str)> {
    let spell = |turn: &Turn| Some((*turn, turn.action.square().map(Square::name).or(pass)?));
    game.turns().iter().filter_map(spell).collect()
}

fn movetext(rng: &mut Rng, game: &Game, separator: &str, is_numbered: bool) -> String {
    let pass = pick(rng, [None, Some("pass"), Some("PA"), Some("ps"), Some("--")]);
    // Short lines of joined squares could as well be games of their own.
    let per_line =
        if separator.is_empty() { pick(rng, [20, 200]) } else { pick(rng, [1, 2, 7, 20, 200, 200]) };
    let mut text = String::new();
    for (index, (_, name)) in spelled(game, pass).into_iter().enumerate() {
        if index > 0 {
            text += if index % per_line == 0 { "\n" } else { separator };
        }
        if is_numbered && index % 2 == 0 {
            text += &format!("{}. ", index / 2 + 1);
        }
        text += name;
    }
    if rng.bool() { text.to_uppercase() } else { text }
}

fn transcript(rng: &mut Rng, game: &Game) -> String {
    let (separator, is_numbered) =
        pick(rng, [("", false), (" ", false), (", ", false), (" - ", false), ("\t", true), (" ", true)]);
    let before_moves = pick(rng, [" ", "\n"]);
    let start =
        if game.start() == Position::START { String::new() } else { cells(game.start()) + before_moves };
    start + &movetext(rng, game, separator, is_numbered) + "\n====="
}

fn pgn(rng: &mut Rng, game: &Game) -> String {
    let separator = pick(rng, [" ", " {not a1} ", " $2 (3... h8 (a1)) "]);
    let moves = movetext(rng, game, separator, true);
    let result = pick(rng, ["", "*", "1-0", "1/2-1/2", "33-31"]);
    format!("[Event \"Room b2\"]\n[FEN \"{}\"]\n{moves} {result}", cells(game.start()))
}

fn ggf(rng: &mut Rng, game: &Game) -> String {
    let details = pick(rng, ["", "//0.01", "/-2.50/7"]);
    let turns = spelled(game, pick(rng, [None, Some("PA"), Some("pass")]));
    let moves: String =
        turns.iter().map(|(turn, name)| format!("{}[{name}{details}]", letter(turn.player))).collect();
    format!("1 (;GM[Othello]PB[a1]TY[8]BO[8 {}]{moves};)", cells(game.start()))
}

fn sgf(rng: &mut Rng, game: &Game) -> String {
    let is_standard = rng.bool();
    let value = |square: Square| match is_standard {
        true => format!("[{}{}]", char::from(b'a' - 1 + square.col()), char::from(b'a' - 1 + square.row())),
        false => format!("[{square}]"),
    };
    let [black, white]: [String; 2] =
        [Color::Black, Color::White].map(|color| game.start().board.discs(color).iter().map(value).collect());
    let mut text = format!("(;GM[2]SZ[8]AB{black}AW{white}PL[{}]", letter(game.start().to_move));
    for (turn, pass) in spelled(game, pick(rng, [None, Some(""), Some("tt"), Some("PA")])) {
        let value = turn.action.square().map_or(format!("[{pass}]"), value);
        text += &format!(";{}{value}", letter(turn.player));
    }
    text + ")"
}

pub fn othello_quest(rng: &mut Rng, game: &Game) -> String {
    let turns = spelled(game, pick(rng, [None, Some("-")]));
    let events: String = turns.iter().map(|(_, name)| format!(r#"{{"t":9,"m":"{name}"}},"#)).collect();
    let start = if game.start() == Position::START { String::new() } else { cells(game.start()) };
    let json = format!(r#"{{"position":{{"startPos":"{start}","moves":[{events}{{"s":"LOSE:TIMEUP"}}]}}}}"#);
    if rng.bool() { json } else { format!(r#"{{"name":"game","args":[{json}]}}"#) }
}

/// Tournament 1, players 258 and 3, scores 40 and 36, in 2021.
pub fn wthor(games: &[Game]) -> Vec<u8> {
    let mut bytes = vec![20, 22, 1, 31];
    bytes.extend((games.len() as u32).to_le_bytes());
    bytes.extend([0, 0, 0xe5, 7, 8, 0, 24, 0]);
    for game in games {
        let end = bytes.len() + 68;
        bytes.extend([1, 0, 2, 1, 3, 0, 40, 36]);
        let squares = game.turns().iter().map(|turn| turn.action).filter_map(Move::square);
        bytes.extend(squares.map(|square| 10 * square.row() + square.col()));
        bytes.resize(end, 0);
    }
    bytes
}

/// A game as Egaroucid saves it, which has no node for a position where the player must pass.
pub fn egaroucid(game: &Game) -> String {
    let nodes =
        game.positions().filter(|position| position.status() != othello::Status::MustPass).map(|position| {
            let [player, opponent] = [position.to_move, !position.to_move]
                .map(|color| position.board.discs(color).bits().reverse_bits());
            let discs = 64 - position.board.empties().len();
            let side = u8::from(position.to_move == Color::White);
            format!(
                r#""{discs}": {{"board_player": {player}, "board_opponent": {opponent}, "player": {side}}}"#
            )
        });
    format!(r#"{{"black_player": "Ann", {}}}"#, nodes.collect::<Vec<_>>().join(", "))
}
