//! What the model knows of a position and of each of its moves, as rows of weights.
//!
//! The board is turned so that the move lies in the triangle `a1`, `d1`, `d4`. So all eight images of a position
//! have the same rows. Any change here needs new weights.

use arrayvec::ArrayVec;

use super::{
    familiar::{Familiar, MOST_FAME},
    rows::{Kind, Rows, count, up_to, whether, within},
};
use crate::{
    eval::value::Value,
    rules::{
        Sides, Square, Symmetry,
        kernel::{Backend, Portable, rays::RAYS},
        terrain::{CORNERS, beside_empty_corners, frontier, neighbours, region},
    },
};

pub const SHARED_FEATURES: usize = 5;
pub const MOVE_FEATURES: usize = 42;
const SHARED_ROWS: usize = 139;
pub const ROWS: usize = 47_226;

/// The deepest of a [`Prospect`]'s values looks so many moves ahead.
pub const DEPTH: i32 = 3;
/// From so many empties it is the exact score instead.
pub const EXACT_FROM: i32 = 12;

/// A legal move, with its value one move ahead, two moves ahead, and at [`DEPTH`].
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub square: Square,
    pub values: [Value; 3],
}

/// How well somebody plays throughout a game, from 1 to [`Form::BEST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form(pub u8);

impl Form {
    /// As tournament players do, taken together.
    pub const UNKNOWN: Self = Self(0);
    pub const BEST: Self = Self(8);
}

/// The rows that count for every move. There is a prospect for each legal one, and at least one.
///
/// Styles of play change, so it is told how many years before the latest of its games this one is.
pub fn shared_rows(
    sides: Sides,
    prospects: &[Prospect],
    form: Form,
    years_ago: u32,
) -> [u16; SHARED_FEATURES] {
    let mut rows = Rows::starting_at(0);
    rows.cross([count(63, sides.empties())]);
    rows.cross([up_to(31, prospects.len() as u32)]);
    rows.cross([within(12, best_value(prospects, 2).round_to_discs() / 3)]);
    rows.cross([up_to(Form::BEST.0.into(), form.0.into())]);
    rows.cross([up_to(8, years_ago / 3)]);
    rows.ending_at(SHARED_ROWS)
}

/// The rows of each prospect.
pub fn move_rows(sides: Sides, prospects: &[Prospect], familiar: Familiar<'_>) -> Vec<[u16; MOVE_FEATURES]> {
    let choice = Choice::new(sides, prospects, familiar);
    let images = sides.images();
    let rows_of = |(place, prospect): (usize, &Prospect)| {
        let trial = Trial::new(&images, prospect.square);
        let mut rows = Rows::starting_at(SHARED_ROWS);
        trial.add_patterns(&mut rows);
        trial.add_mobility(&mut rows);
        trial.add_shape(&mut rows);
        choice.add_values(prospect, &mut rows);
        choice.add_fame(place, &mut rows);
        rows.ending_at(ROWS)
    };
    prospects.iter().enumerate().map(rows_of).collect()
}

fn best_value(prospects: &[Prospect], depth: usize) -> Value {
    prospects.iter().map(|prospect| prospect.values[depth]).fold(Value::MIN, Ord::max)
}

type MoveRows = Rows<MOVE_FEATURES>;

/// How far the game has come, at three degrees of fineness.
#[derive(Clone, Copy)]
struct Progress {
    empties: u32,
    /// Opening, middle game, or the end that can be counted out.
    stage: Kind,
    phase: Kind,
    step: Kind,
}

impl Progress {
    fn of(sides: Sides) -> Self {
        let empties = sides.empty_count() as u32;
        let stage = u32::from(empties > EXACT_FROM as u32) + u32::from(empties > 30);
        Self { empties, stage: up_to(2, stage), phase: up_to(5, empties / 10), step: up_to(14, empties / 4) }
    }
}

/// The moves side by side, so that each can be compared with the others.
struct Choice<'a> {
    prospects: &'a [Prospect],
    progress: Progress,
    best: [Value; 3],
    best_blend: Value,
    /// Of the position after each move.
    fames: ArrayVec<u32, 64>,
}

impl<'a> Choice<'a> {
    fn new(sides: Sides, prospects: &'a [Prospect], familiar: Familiar<'_>) -> Self {
        Self {
            prospects,
            progress: Progress::of(sides),
            best: [0, 1, 2].map(|depth| best_value(prospects, depth)),
            best_blend: prospects.iter().map(blend).fold(Value::MIN, Ord::max),
            fames: prospects.iter().map(|it| familiar.fame(Portable.play(sides, it.square))).collect(),
        }
    }

    /// How many moves are better.
    fn rank(&self, prospect: &Prospect, depth: usize) -> Kind {
        let better = self.prospects.iter().filter(|other| other.values[depth] > prospect.values[depth]);
        up_to(5, better.count() as u32)
    }

    fn add_values(&self, prospect: &Prospect, rows: &mut MoveRows) {
        let Progress { empties, stage, phase, .. } = self.progress;
        let [at_once, after_reply, deepest] =
            [0, 1, 2].map(|depth| grade(self.best[depth] - prospect.values[depth]));
        let fine = |grade: u32| up_to(26, grade);
        let coarse = |grade: u32| up_to(13, grade / 2);
        // Counting out gets harder with every empty square.
        let reach = if empties <= EXACT_FROM as u32 { empties / 2 } else { 7 + (empties - 13) / 12 };

        rows.cross([fine(at_once), phase]);
        rows.cross([fine(after_reply), phase]);
        rows.cross([fine(deepest), up_to(10, reach)]);
        rows.cross([fine(grade(self.best_blend - blend(prospect))), phase]);
        rows.cross([coarse(at_once), coarse(after_reply)]);
        rows.cross([coarse(after_reply), coarse(deepest), stage]);
        rows.cross([self.rank(prospect, 0), self.rank(prospect, 2), stage]);
        rows.cross([outlook(self.best[2]), outlook(prospect.values[2]), stage, whether(empties <= 6)]);
    }

    fn add_fame(&self, place: usize, rows: &mut MoveRows) {
        let fame = self.fames[place];
        let most = self.fames.iter().copied().fold(0, Ord::max);
        let more_famous = self.fames.iter().filter(|&&other| other > fame).count() as u32;
        let is_known = whether(fame > 0);

        rows.cross([is_known, up_to(12, most.div_ceil(4)), up_to(15, (8 * (most - fame)).isqrt())]);
        rows.cross([
            up_to(MOST_FAME / 2, fame.div_ceil(2)),
            up_to(5, self.progress.empties.saturating_sub(31) / 5),
        ]);
        rows.cross([is_known, up_to(3, more_famous), self.rank(&self.prospects[place], 2)]);
    }
}

/// The three values err in different ways, so this is often truer than any.
fn blend(prospect: &Prospect) -> Value {
    let [at_once, after_reply, deepest] = prospect.values;
    (at_once + after_reply * 2 + deepest * 3) / 6
}

/// A loss, on a scale that is finest near nothing. It reaches 26 at as many discs.
fn grade(loss: Value) -> u32 {
    u32::from(loss > Value::ZERO) + (loss.to_32nds().unsigned_abs() * 3 / 4).isqrt()
}

/// Lost, behind, level, ahead or won.
fn outlook(value: Value) -> Kind {
    let discs = value.round_to_discs();
    within(2, discs.signum() * if discs.abs() > 10 { 2 } else { 1 })
}

/// The legal moves of both sides, whoever's turn it is.
#[derive(Clone, Copy)]
struct Mobility {
    own: u64,
    theirs: u64,
}

impl Mobility {
    fn of(sides: Sides) -> Self {
        Self { own: Portable.moves(sides), theirs: Portable.moves(sides.passed()) }
    }
}

/// One move on the turned board. `player` is its mover, both before and after.
struct Trial {
    square: Square,
    flips: u64,
    before: Sides,
    after: Sides,
    moves_before: Mobility,
    moves_after: Mobility,
    progress: Progress,
}

/// Ten squares.
const TRIANGLE: u64 = 0x080c_0e0f;
const TOP_EDGE: u64 = 0xff;
const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;

/// For each square, a bit for each of the symmetries that take it into the [`TRIANGLE`]: two on a diagonal.
static TURNS: [u8; 64] = {
    let mut turns = [0; 64];
    let mut case = 0;
    while case < 64 * 8 {
        let image = Symmetry::ALL[case % 8].square(Square::from_low_bits(case as u32 / 8));
        turns[case / 8] |= ((image.bit() & TRIANGLE != 0) as u8) << (case % 8);
        case += 1;
    }
    turns
};

impl Trial {
    fn new(images: &[Sides; 8], square: Square) -> Self {
        let turns = (0..8).filter(|turn| TURNS[square.index()] >> turn & 1 == 1);
        let turn = turns.min_by_key(|&turn| (images[turn].player, images[turn].opponent));
        let turn = turn.expect("every square has an image in the triangle");
        let before = images[turn];
        let square = Symmetry::ALL[turn].square(square);
        let flips = Portable.flips(before, square);
        let after = before.after(square, flips).passed();
        Self {
            square,
            flips,
            before,
            after,
            moves_before: Mobility::of(before),
            moves_after: Mobility::of(after),
            progress: Progress::of(before),
        }
    }

    /// Which square of the triangle it is.
    fn spot(&self) -> Kind {
        count(9, TRIANGLE & (self.square.bit() - 1))
    }

    /// A corner, a C-square, an X-square, another square of the edge, or an inner one.
    fn class(&self) -> Kind {
        let class = match (self.square.row(), self.square.col()) {
            (1, 1) => 0,
            (1, 2) => 1,
            (2, 2) => 2,
            (1, _) => 3,
            _ => 4,
        };
        up_to(4, class)
    }

    /// Its row, its column and its two diagonals.
    fn lines(&self) -> [u64; 4] {
        let rays = &RAYS[self.square.index()];
        [0, 1, 2, 3].map(|axis| rays.up[axis] | rays.down[axis])
    }

    fn add_patterns(&self, rows: &mut MoveRows) {
        let spot = self.spot();
        let anywhere = up_to(10, 10);
        let around = neighbours(self.square.bit());
        let discs = |squares: u64| [self.before.player & squares, self.before.opponent & squares];
        let [row, column, diagonal, antidiagonal] = self.lines();
        let is_near_top = self.square.row() <= 2;
        let is_near_left = self.square.col() <= 2;

        rows.cross([spot, self.progress.step]);
        rows.hash(3000, spot, discs(around));
        rows.hash(2500, spot, [self.flips, 0]);
        rows.hash(2000, spot, discs(row));
        rows.hash(2000, spot, discs(column));
        rows.hash(1500, spot, discs(diagonal));
        rows.hash(1000, spot, discs(antidiagonal));
        rows.hash(2000, spot, discs(TOP_EDGE << 8));
        rows.hash(1500, spot, discs(0x7e << 16));
        rows.hash(1000, spot, discs(0x0002_0202_0202_0200));
        // The nearest corner, or the block in the middle of the edge.
        rows.hash(3500, spot, discs(if self.square.col() <= 3 { 0x07_0707 } else { 0x3c3c }));
        // The two nearest edges, with their X-squares if the move is close.
        match is_near_top {
            true => rows.hash(5000, spot, discs(TOP_EDGE | 0x4200)),
            false => rows.hash(5000, anywhere, discs(TOP_EDGE)),
        }
        match is_near_left {
            true => rows.hash(2500, spot, discs(LEFT_EDGE | 0x0002_0000_0000_0200)),
            false => rows.hash(2500, anywhere, discs(LEFT_EDGE)),
        }
        for (size, edge) in [(3500, TOP_EDGE), (2000, LEFT_EDGE)] {
            // The rotation takes each side's moves off the edge, clear of its discs.
            let held = |discs: u64, moves: u64| discs & edge | (moves & edge).rotate_left(36);
            let own = held(self.after.player, self.moves_after.own);
            let theirs = held(self.after.opponent, self.moves_after.theirs);
            rows.hash(size, whether(self.square.bit() & edge != 0), [own, theirs]);
        }
        let contested = self.moves_before.theirs & self.square.bit();
        rows.hash(2500, spot, [self.after.empties() & around, self.flips & around | contested]);
        rows.hash(3000, spot, [self.moves_after.own & around, self.moves_after.theirs & around]);
        rows.hash(2000, spot, [self.after.empties() & neighbours(around) & 0x0f0f_0f0f, 0]);
    }

    fn add_mobility(&self, rows: &mut MoveRows) {
        let Progress { empties, stage, step, .. } = self.progress;
        let Self { moves_before: before, moves_after: after, .. } = *self;
        let risky = beside_empty_corners(self.after.empties());

        for (before, after) in [(before.own, after.own), (before.theirs, after.theirs)] {
            rows.cross([count(16, after), step]);
            rows.cross([count(12, after & !risky), step]);
            rows.cross([count(7, after & !before), count(7, before & !after & !self.square.bit()), stage]);
        }
        let [a, b, c, d] =
            [before.own, after.own, before.theirs, after.theirs].map(|moves| count(2, moves & CORNERS));
        rows.cross([a, b, c, d, self.class(), whether(empties > 16)]);
    }

    /// Flips, frontiers and parity.
    fn add_shape(&self, rows: &mut MoveRows) {
        let Progress { empties, stage, phase, .. } = self.progress;
        let Self { before, after, flips, .. } = *self;
        let open = after.empties();
        let axes = self.lines().into_iter().filter(|line| line & flips != 0).count() as u32;
        let exposed = |discs: u64| frontier(discs, open).count_ones() as i32;
        let room = |sides: Sides| (neighbours(sides.player) & sides.empties()).count_ones() as i32;
        let region = region(self.square.bit(), before.empties());
        let size = region.count_ones();

        rows.cross([count(12, flips), up_to(3, axes - 1), phase]);
        rows.cross([count(32, after.player), phase]);
        rows.cross([count(7, frontier(flips, open)), count(8, neighbours(self.square.bit()) & open), stage]);
        rows.cross([within(15, exposed(after.player) - exposed(after.opponent)), phase]);
        rows.cross([within(12, room(after) - room(before) - 4), phase]);
        rows.cross([
            up_to(9, if size > 8 { 8 + size % 2 } else { size - 1 }),
            whether(empties % 2 == 1),
            whether(self.moves_before.theirs & self.square.bit() != 0),
            whether(self.moves_after.own & region != 0),
            whether(self.moves_after.theirs & region != 0),
            self.class(),
        ]);
    }
}
