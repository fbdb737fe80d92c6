//! A notebook as bytes. All numbers are little-endian, scores are signed, and squares count from 0 at `a1`.
//!
//! | Part | Bytes |
//! |---|---|
//! | `OTHPROOF`, the version | 8, 1 |
//! | The number of finished proofs | 4 |
//! | For each: its goal, its score, the number of its squares, and those | 18, 1, 1, 1 each |
//! | The number of proofs under way | 4 |
//! | For each: its goal; the horizon, value and square of its stage; the number of its notes | 18, 1, 2, 1, 4 |
//! | and for each note: the position, the least and the most score, the hint, the confidence | 16, 1, 1, 1, 1 |
//! | The CRC-32 of all that follows the version | 4 |
//!
//! A position is the player's discs and then the opponent's. A goal is a position, and the least and the most score.

use std::io::Read;

use super::{Answer, Goal, Notebook, NotebookError, Page, Stage};
use crate::{
    eval::ShortValue,
    rules::{Color, Position, Sides, Square},
    search::{
        Playout,
        tables::Entry,
        vocabulary::{Best, Confidence, Horizon, MAX_SCORE, Range},
    },
};

const MAGIC: [u8; 8] = *b"OTHPROOF";
const VERSION: u8 = 1;
/// A horizon is its depth, or this plus its confidence.
const TO_THE_END: u8 = 64;
/// For what has a right checksum, and yet was never written here.
const IMPOSSIBLE: NotebookError = NotebookError::Damaged("they hold something that no proof can give");

impl Notebook {
    /// All that it holds at this moment. Proofs may go on meanwhile.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::default();
        let contents = self.contents();
        body.count(contents.answers.len());
        for (&goal, answer) in &contents.answers {
            body.goal(goal);
            body.answer(answer);
        }
        // A page with no stage has no notes either.
        let pages = Vec::from_iter(
            contents.pages.iter().filter_map(|(&goal, page)| Some((goal, page.stage()?, page))),
        );
        body.count(pages.len());
        for (goal, stage, page) in pages {
            body.goal(goal);
            body.stage(stage);
            body.notes(page);
        }
        [&MAGIC[..], &[VERSION], &body.0, &crc32fast::hash(&body.0).to_le_bytes()].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// If it is anything else, or is damaged.
    pub fn read(mut file: impl Read) -> Result<Self, NotebookError> {
        require_heading(&mut file)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let whole =
            bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
        let (body, _) = whole
            .ok_or(NotebookError::Damaged("the checksum is wrong, so they were changed or cut short"))?;
        Reader(body).notebook().ok_or(IMPOSSIBLE)
    }
}

/// Reads the name and the version of the format.
pub fn require_heading(file: &mut impl Read) -> Result<(), NotebookError> {
    let mut heading = Vec::new();
    file.take(MAGIC.len() as u64 + 1).read_to_end(&mut heading)?;
    match heading.strip_prefix(&MAGIC) {
        Some([VERSION]) => Ok(()),
        Some(&[found]) => Err(NotebookError::Version { found, known: VERSION }),
        _ => Err(NotebookError::Unknown),
    }
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    fn sides(&mut self, sides: Sides) {
        self.0.extend(sides.player.to_le_bytes());
        self.0.extend(sides.opponent.to_le_bytes());
    }

    fn range(&mut self, range: Range<i32>) {
        self.0.extend([range.least as u8, range.most as u8]);
    }

    fn square(&mut self, square: Square) {
        self.0.push(square.index() as u8);
    }

    fn goal(&mut self, goal: Goal) {
        self.sides(goal.sides);
        self.range(goal.range);
    }

    fn answer(&mut self, answer: &Answer) {
        self.0.extend([answer.score as u8, answer.squares.len() as u8]);
        answer.squares.iter().for_each(|&square| self.square(square));
    }

    fn stage(&mut self, stage: Stage) {
        self.0.push(match stage.horizon {
            Horizon::Depth(depth) => depth as u8,
            Horizon::End(confidence) => TO_THE_END + confidence as u8,
        });
        self.0.extend(ShortValue::from(stage.best.score).to_le_bytes());
        self.square(stage.best.square);
    }

    fn notes(&mut self, page: &Page) {
        let notes = &page.work().notes;
        self.count(notes.len());
        for (&sides, entry) in notes {
            self.sides(sides);
            self.range(entry.bounds);
            self.square(entry.hint);
            self.0.push(entry.confidence as u8);
        }
    }
}

/// Each method gives `None` for bytes that end too soon, or that [`Writer`] cannot have written.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn notebook(mut self) -> Option<Notebook> {
        let notebook = Notebook::default();
        for _ in 0..self.count()? {
            let goal = self.goal()?;
            notebook.finish(goal, self.answer(goal)?);
        }
        for _ in 0..self.count()? {
            let goal = self.goal()?;
            let page = self.page()?;
            notebook.contents().pages.insert(goal, page.into());
        }
        self.0.is_empty().then_some(notebook)
    }

    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(bytes)
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    fn count(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn sides(&mut self) -> Option<Sides> {
        let player = u64::from_le_bytes(self.bytes()?);
        let opponent = u64::from_le_bytes(self.bytes()?);
        (player & opponent == 0).then_some(Sides { player, opponent })
    }

    fn score(&mut self) -> Option<i32> {
        let score = i32::from(self.byte()? as i8);
        (score.abs() <= MAX_SCORE && score % 2 == 0).then_some(score)
    }

    fn range(&mut self) -> Option<Range<i32>> {
        let least = self.score()?;
        let most = self.score()?;
        (least <= most).then_some(Range { least, most })
    }

    fn square(&mut self) -> Option<Square> {
        let index = self.byte()?;
        (index < 64).then(|| Square::from_low_bits(index.into()))
    }

    fn goal(&mut self) -> Option<Goal> {
        Some(Goal { sides: self.sides()?, range: self.range()? })
    }

    fn answer(&mut self, goal: Goal) -> Option<Answer> {
        let score = self.score()?;
        let squares = (0..self.byte()?).map(|_| self.square()).collect::<Option<Vec<_>>>()?;
        let start = Position::from_sides(goal.sides, Color::Black);
        let line = Playout::along(start, &squares)?;
        let holds = !goal.wants_line() || line.ends_on(score, start.to_move);
        holds.then_some(Answer { score, squares })
    }

    fn page(&mut self) -> Option<Page> {
        let page = Page::new();
        let horizon = match self.byte()? {
            depth @ ..TO_THE_END => Horizon::Depth(depth.into()),
            end => Horizon::End(confidence(end - TO_THE_END)?),
        };
        let score = ShortValue::from_le_bytes(self.bytes()?)?.get();
        page.reach(Stage { horizon, best: Best { score, square: self.square()? } });
        for _ in 0..self.count()? {
            let sides = self.sides()?;
            let bounds = self.range()?;
            let hint = self.square()?;
            let confidence = confidence(self.byte()?)?;
            page.put(sides, Entry { bounds, hint, depth: sides.empty_count(), confidence });
        }
        Some(page)
    }
}

fn confidence(number: u8) -> Option<Confidence> {
    Confidence::ALL.get(usize::from(number)).copied()
}
