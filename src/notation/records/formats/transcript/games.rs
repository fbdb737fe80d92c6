//! Groups lines into games.

use std::{collections::VecDeque, iter, mem};

use super::line::{self, Line, Moves, TEXT, TITLE};
use crate::{
    notation::{
        lexer::whole_move,
        records::{
            draft::{Draft, Drafts},
            error::Reason,
            judge::Reach,
            keys::may_quote_moves,
            limits::MOST_ASIDES,
        },
        text::{self, quote},
        watch::Watch,
    },
    rules::{Position, Status},
};

/// A line with a mistake is part of the game above if so many of its moves fit there first. Fewer may be chance.
const SURE_MOVES: usize = 4;

pub fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    Box::new(games(watch.lines(text)))
}

/// The game in a cell of a table or a string of JSON, which is on this `line` of its file.
pub fn one_game(text: &str, line: Option<usize>) -> Draft {
    let mut games = games(text::lines(text));
    let game = match (games.next(), games.next()) {
        (Some(only), None) => only,
        (None, _) => Draft::failed(Reason::NotAMove(quote(text)), line),
        _ => Draft::failed(Reason::SeveralGames(quote(text)), line),
    };
    game.on_line(line)
}

fn games<'a>(mut lines: impl Iterator<Item = text::Line<'a>>) -> impl Iterator<Item = Draft> {
    let mut reader = Reader::default();
    iter::from_fn(move || {
        while reader.ended == 0 {
            let Some(line) = lines.next() else {
                reader.hand_down_tags();
                break;
            };
            reader.read(line);
        }
        reader.ended = reader.ended.saturating_sub(1);
        reader.games.pop_front().map(Game::finish)
    })
}

#[derive(Default)]
struct Reader {
    /// Those that have ended, then the one that may go on, and then any bad lines since it began.
    games: VecDeque<Game>,
    ended: usize,
    /// The tags and text that no game has taken yet.
    loose: Draft,
    line_number: usize,
    /// The last line that followed a blank one, and the last that had words but no moves.
    last_blank: usize,
    last_words: usize,
}

#[derive(Default)]
struct Game {
    draft: Draft,
    /// Where its moves lead, unless one is wrong.
    position: Option<Position>,
    last_line: usize,
    ending: Ending,
    last_number: usize,
    /// Its tags stand above it, so those below are the next game's.
    has_heading: bool,
}

/// What the last line of a game is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Ending {
    #[default]
    Moves,
    /// A position, whose moves may follow.
    Start,
    /// A row of a score sheet.
    Row,
    /// A row like `Black: d3`.
    Side,
    /// A link, the end of the game, or moves with a result or a remark.
    Closed,
    /// The game is only a bad remark, and takes no tags.
    Remark,
}

impl Game {
    fn finish(self) -> Draft {
        if self.ending == Ending::Side && self.draft.squares().count() <= 2 {
            return Draft::failed(Reason::MoveOrName, self.last_line);
        }
        self.draft
    }
}

/// Where a line of moves goes.
enum Place {
    /// In the game at this index.
    In(usize),
    /// It may go on with the first game or start another.
    Either,
    Own,
}

impl Reader {
    fn read(&mut self, text::Line { number, text }: text::Line<'_>) {
        if number > mem::replace(&mut self.line_number, number) + 1 {
            if self.touched().is_some() {
                self.hand_down_tags();
            }
            self.last_blank = number;
        }
        let above =
            self.touched().map(|index| &self.games[index]).filter(|game| !self.is_parted_by_words(game));
        let follows_side = above.is_some_and(|game| game.ending == Ending::Side);
        match line::read(text) {
            Line::Comment => {
                self.loose.unread.insert("comments");
                return;
            }
            Line::Doubtful(reason) => return self.refuse_remark(Draft::failed(reason, None)),
            Line::Moves(moves) if moves.squares > 0 || moves.has_start || above.is_some() => {
                return self.add(moves, text, false);
            }
            Line::Side(.., moves) if follows_side || Reach::of(&moves.draft, Position::START).squares > 0 => {
                return self.add(moves, text, true);
            }
            Line::Tag(name, value) if above.is_some_and(|game| may_be_next_move(name, value, game)) => {
                let reason = Reason::left_over(name, value);
                return self.refuse_remark(Draft::failed(reason, None));
            }
            Line::Tag(name, value) | Line::Side(name, value, _) => {
                let owner = self.touched().filter(|&index| !self.games[index].has_heading);
                owner
                    .map_or(&mut self.loose, |index| &mut self.games[index].draft)
                    .extend_tag(name, value, number);
            }
            _ if text.contains(char::is_alphanumeric) => self.loose.add_prose(TEXT, text),
            _ => {}
        }
        self.last_words = number;
    }

    /// The index of the last game, good or bad.
    fn last(&self) -> Option<usize> {
        self.games.iter().rposition(|game| game.ending != Ending::Remark)
    }

    /// The same, if no blank line has come since.
    fn touched(&self) -> Option<usize> {
        self.last().filter(|&index| !self.is_parted_by_blank(&self.games[index]))
    }

    fn is_parted_by_blank(&self, game: &Game) -> bool {
        self.last_blank > game.last_line
    }

    fn is_parted_by_words(&self, game: &Game) -> bool {
        self.last_words > game.last_line || game.ending == Ending::Closed
    }

    fn hand_down_tags(&mut self) {
        if let Some(index) = self.last() {
            self.games[index].draft.append(mem::take(&mut self.loose), None);
        }
    }

    fn add(&mut self, mut line: Moves, text: &str, is_side: bool) {
        if self.is_echo(&line) {
            return;
        }
        let open = self.games.front().and_then(|game| game.position).filter(|_| !line.has_start);
        let mut as_more = open.map(|position| Reach::of(&line.draft, position)).unwrap_or_default();
        let mut as_new = Reach::of(&line.draft, line.draft.start);
        if as_new.end.is_none()
            && as_more.end.is_none()
            && !line.has_start
            && let Some(titled) = Moves::with_squares_in_title(text, as_new.squares.max(as_more.squares))
        {
            line = titled;
            as_more = Reach::default();
            as_new = Reach::of(&line.draft, Position::START);
        }
        if line.is_remark() {
            return self.refuse_remark(line.draft);
        }
        let (index, position) = match self.place(&line, as_new, as_more) {
            Place::In(0) => (0, as_more.end),
            Place::In(index) => (index, None),
            Place::Either => {
                self.games[0].draft.fail(Reason::AmbiguousLine, self.line_number);
                (0, None)
            }
            Place::Own => {
                let game = self.new_game(&line, as_new, as_more);
                self.begin(game);
                (self.games.len() - 1, as_new.end)
            }
        };
        let game = &mut self.games[index];
        // A sheet in two columns has move 16 before move 2.
        if let Some((first, last)) = line.numbers.filter(|_| line.is_numbered_row()) {
            if first < game.last_number {
                game.draft.fail(Reason::NumbersGoBack, self.line_number);
            }
            game.last_number = if last > first { last } else { 0 };
        }
        if line.squares > 0 || line.has_start {
            game.ending = ending(&line, position, is_side);
        }
        game.position = position;
        game.last_line = self.line_number;
        game.draft.append(mem::take(&mut self.loose), None);
        game.draft.append(line.draft, Some(self.line_number));
    }

    fn refuse_remark(&mut self, remark: Draft) {
        self.begin(Game {
            draft: remark.on_line(Some(self.line_number)),
            ending: Ending::Remark,
            ..Game::default()
        });
    }

    /// A shared game often comes with a link to itself.
    fn is_echo(&self, line: &Moves) -> bool {
        let is_same = |game: &Game| {
            game.draft.squares().eq(line.draft.squares()) && !(line.has_title && game.draft.has_tag(TITLE))
        };
        line.is_link
            && line.draft.fault.is_none()
            && !line.draft.has_tag(TEXT)
            && self.games.front().is_some_and(is_same)
    }

    /// The first rule that applies decides.
    fn place(&self, line: &Moves, as_new: Reach, as_more: Reach) -> Place {
        let Some(index) = self.last().filter(|_| !line.has_start) else { return Place::Own };
        let last = &self.games[index];
        let fits_above = as_more.end.is_some();
        let fits_alone = as_new.end.is_some() && line.squares > 0;
        let touches = |game| !self.is_parted_by_blank(game) && !self.is_parted_by_words(game);

        // A position takes the moves under it.
        if last.ending == Ending::Start && (!line.has_title || fits_above && index == 0) {
            return Place::In(index);
        } else if line.has_title || line.is_first {
            return Place::Own;
        }
        // The rows of a score sheet stay together, right or wrong.
        let is_row = line.is_numbered_row() || line.is_short_row() && touches(last);
        if is_row && matches!(last.ending, Ending::Row | Ending::Side) {
            return Place::In(index);
        }
        let is_parted = self.is_parted_by_words(&self.games[0]);
        match (fits_above, fits_alone) {
            (true, _) if is_row => Place::In(0),
            (true, true) if is_parted => Place::Own,
            (true, true) => Place::Either,
            (true, false) if is_parted && line.squares > 0 => Place::Either,
            (true, false) => Place::In(0),
            (false, true) => Place::Own,
            (false, false) if !is_parted && as_more.squares >= SURE_MOVES.max(as_new.squares + 1) => {
                Place::In(0)
            }
            // What cannot start a game may be more of one that has gone wrong.
            (false, false) if last.position.is_none() && as_new.squares == 0 && touches(last) => {
                Place::In(index)
            }
            (false, false) => Place::Own,
        }
    }

    /// A bad line is explained from where more of it can be played.
    fn new_game(&self, line: &Moves, as_new: Reach, as_more: Reach) -> Game {
        let mut draft = Draft::new(line.draft.start);
        let could_go_on = as_more.squares > as_new.squares || line.squares == 0 && !line.has_start;
        if let Some(above) = self.games.front().filter(|_| as_new.end.is_none() && could_go_on) {
            if as_more.end.is_some() {
                draft.fail(Reason::AmbiguousLine, self.line_number);
            } else if !line.has_title && !line.is_first {
                draft = Draft::new(above.draft.start);
                draft.entries.clone_from(&above.draft.entries);
            }
        }
        let has_heading = self.loose.tags.iter().any(|tag| tag.name != TEXT);
        Game { draft, position: as_new.end, has_heading, ..Game::default() }
    }

    /// A good game ends all before it. A bad one waits behind the game above, which may yet go on.
    fn begin(&mut self, game: Game) {
        let is_open = self.games.front().is_some_and(|game| game.position.is_some());
        let keeps_tags = game.ending == Ending::Remark;
        if game.position.is_some() || !is_open && !keeps_tags || self.games.len() > MOST_ASIDES {
            self.ended = self.games.len();
        }
        self.games.push_back(game);
    }
}

/// That of a game whose last line this is, and which has come to `position`.
fn ending(line: &Moves, position: Option<Position>, is_side: bool) -> Ending {
    let is_row = line.is_numbered_row() || line.is_short_row() && (position.is_some() || !line.has_title);
    let is_over = position.is_some_and(|position| position.status() == Status::GameOver);
    if line.has_start && line.squares == 0 {
        Ending::Start
    } else if is_over || line.is_link || line.has_result && position.is_some() {
        Ending::Closed
    } else if is_side {
        Ending::Side
    } else if is_row {
        Ending::Row
    } else if line.draft.has_tag(TEXT) && position.is_some() {
        Ending::Closed
    } else {
        Ending::Moves
    }
}

/// As in `Ann: c4` right under a game.
fn may_be_next_move(name: &str, value: &str, game: &Game) -> bool {
    let next = game.position.zip(whole_move(value).filter(|action| action.square().is_some()));
    next.is_some_and(|(mut position, action)| position.play_or_pass(action).is_ok()) && !may_quote_moves(name)
}
