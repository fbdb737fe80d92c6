//! How each level from 1 to 9 makes up its mind. `docs/play.md` tells whom they resemble.

use super::{level::Level, sight::Sight};
use crate::{
    eval::{
        Value,
        people::{Appeal, Form, People, Prospect},
    },
    rules::{
        Sides, Square,
        kernel::{Backend, Portable},
        mix,
        terrain::{CORNERS, EDGES, beside_empty_corners},
    },
};

#[derive(Clone, Copy)]
pub struct Mind {
    /// What the model is told of the player.
    form: Form,
    /// In percent: how much further it goes in what sets players in that form apart from the rest.
    exaggeration: i32,
    /// In percent of the model's appeals. The model speaks for a crowd, and one player is steadier than that.
    steadiness: i32,
    /// For so many first moves it is freer than later, so that its games open in many ways.
    free_moves: i32,
    habits: Habits,
    pub sight: Sight,
    /// Within this many moves it misses no wipeout, for either side.
    pub foresight: i32,
    pub thought: Option<Thought>,
}

/// What a beginner likes, in hundredths of a bit of appeal. Tournaments have no beginners, so these are designed.
#[derive(Clone, Copy)]
struct Habits {
    each_flip: i32,
    corner: i32,
    /// Heading for a corner is the usual way to lose it.
    beside_corner: i32,
    edge: i32,
}

/// The search of the top levels, after which the model only decides between moves that are nearly as good.
#[derive(Clone, Copy)]
pub struct Thought {
    /// The most moves that it looks ahead.
    pub depth: i32,
    /// From this many empties it sees to the end.
    pub counts_from: i32,
    /// What it will give up for a bit of appeal.
    leeway: Value,
}

/// At the first move, the leeway is so many times as wide.
const OPENING_LEEWAY: i32 = 4;

const NO_HABITS: Habits = Habits { each_flip: 0, corner: 0, beside_corner: 0, edge: 0 };

const NOVICE: Mind = Mind {
    form: Form(1),
    exaggeration: 0,
    steadiness: 100,
    free_moves: 8,
    habits: NO_HABITS,
    sight: Sight { depth: 1, counts_from: 0 },
    foresight: 1,
    thought: None,
};

const THINKER: Mind = Mind {
    form: Form::BEST,
    free_moves: 12,
    sight: Sight { depth: 2, counts_from: 0 },
    foresight: 8,
    ..NOVICE
};

/// Each scores about nine points in ten against the one before. `cargo bench --bench people` shows that.
const MINDS: [Mind; 9] = [
    Mind {
        steadiness: 15,
        habits: Habits { each_flip: 130, corner: 1130, beside_corner: 380, edge: 100 },
        ..NOVICE
    },
    Mind {
        exaggeration: 10,
        habits: Habits { each_flip: 105, corner: 800, beside_corner: 140, edge: 70 },
        ..NOVICE
    },
    Mind {
        exaggeration: 15,
        steadiness: 400,
        habits: Habits { each_flip: 65, corner: 500, ..NO_HABITS },
        sight: Sight { depth: 1, counts_from: 2 },
        ..NOVICE
    },
    Mind {
        form: Form(2),
        exaggeration: 17,
        steadiness: 550,
        habits: Habits { each_flip: 20, corner: 150, ..NO_HABITS },
        sight: Sight { depth: 1, counts_from: 3 },
        ..NOVICE
    },
    Mind {
        form: Form(3),
        steadiness: 500,
        free_moves: 16,
        sight: Sight { depth: 2, counts_from: 4 },
        ..NOVICE
    },
    Mind {
        form: Form(6),
        steadiness: 350,
        free_moves: 24,
        sight: Sight { depth: 3, counts_from: 8 },
        foresight: 4,
        ..NOVICE
    },
    Mind {
        foresight: 6,
        thought: Some(Thought { depth: 4, counts_from: 10, leeway: Value::from_32nds(14) }),
        ..THINKER
    },
    Mind { thought: Some(Thought { depth: 8, counts_from: 12, leeway: Value::from_32nds(8) }), ..THINKER },
    Mind { thought: Some(Thought { depth: 20, counts_from: 14, leeway: Value::from_32nds(2) }), ..THINKER },
];

/// What chance decides in a position. The same seed falls afresh in each.
#[derive(Clone, Copy)]
pub struct Luck(u64);

impl Luck {
    pub fn new(seed: u64, sides: Sides) -> Self {
        Self(mix(mix(mix(seed) ^ sides.player) ^ sides.opponent))
    }
}

impl Mind {
    /// For one move of a level below 10. Level 3.2 makes two moves in ten as level 4, and the others as level 3.
    pub fn of(level: Level, sides: Sides, luck: Luck) -> Self {
        let number = (u64::from(level.tenths()) + luck.0 % 10) / 10;
        MINDS[number as usize - 1].after(60 - sides.empty_count())
    }

    /// As it is after so many `moves` of a game. It starts no steadier than the model.
    fn after(mut self, moves: i32) -> Self {
        let free_moves = self.free_moves;
        let settle =
            |first: i32, later: i32| first + (later - first) * moves.clamp(0, free_moves) / free_moves;
        self.steadiness = settle(self.steadiness.min(100), self.steadiness);
        if let Some(thought) = &mut self.thought {
            thought.leeway = thought.leeway * settle(100 * OPENING_LEEWAY, 100) / 100;
        }
        self
    }

    /// How much it wants to make each of the legal moves. Taking the greatest urge draws a move by its share.
    pub fn urges(self, sides: Sides, prospects: &[Prospect], luck: Luck) -> impl Iterator<Item = Appeal> {
        let appeals = People::embedded().appeals(sides, prospects, [self.form, Form::UNKNOWN]);
        prospects.iter().zip(appeals).map(move |(&Prospect { square, .. }, [own, usual])| {
            let appeal = own + (own - usual).percent(self.exaggeration);
            let whim = Appeal::whim(mix(luck.0 ^ square.bit()));
            appeal.percent(self.steadiness) + self.habits.liking(sides, square) + whim
        })
    }
}

impl Habits {
    fn liking(self, sides: Sides, square: Square) -> Appeal {
        let place = match square.bit() {
            bit if bit & CORNERS != 0 => self.corner,
            bit if bit & beside_empty_corners(sides.empties()) != 0 => self.beside_corner,
            bit if bit & EDGES != 0 => self.edge,
            _ => 0,
        };
        Appeal::BIT.percent(place + self.each_flip * Portable.flips(sides, square).count_ones() as i32)
    }
}

impl Thought {
    /// What an urge is worth beside the values of the search.
    pub fn worth(self, urge: Appeal) -> Value {
        self.leeway * urge.to_256ths() / Appeal::BIT.to_256ths()
    }
}
