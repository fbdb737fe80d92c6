use std::io::{self, Write};

use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        operation::{Operation, Route},
        output::Output,
        problem::Problem,
        whole::Whole,
    },
    notation::text::quote,
    picture::Picture,
    rules::{Game, SquareSet},
};

const DEFAULT_SIZE: u32 = 512;

/// In pixels.
pub type PictureSize = Whole<u32, 64, 2048>;

/// Draw a position
///
/// The picture has its coordinates, and needs no fonts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = PictureRequest, example = json!({"moves": "f5d6c3"}))]
pub struct Svg {
    /// The width and the height in pixels, from 64 to 2048. The default is 512
    pub size: Option<PictureSize>,
    /// Any of legal, last and numbers, with commas between, or none. The default is legal,last
    #[schema(value_type = Option<Words>)]
    pub marks: Option<Marks>,
    /// Squares to outline, as in a1,b2
    #[schema(value_type = Option<Words>)]
    pub squares: Option<SquareSet>,
}

/// What a picture points out. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Marks {
    /// The moves of the player to move.
    pub legal: bool,
    /// The disc that was placed last.
    pub last: bool,
    /// On each disc, the number of the move that placed it. Passes do not count.
    pub numbers: bool,
}

/// One string with commas between, or an array.
#[derive(ToSchema, Deserialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it describes how a list may be written")]
enum Words {
    String(String),
    Array(Vec<String>),
}

impl Operation for Svg {
    const NAME: &str = "board.svg";
    const ROUTE: Route = Route { media_types: &["image/svg+xml"], ..Route::PICTURES };
    type Input = Game;
    type Reply = String;

    fn run(self, game: Game, _: Context<'_>) -> Result<String, Problem> {
        Ok(self.picture(&game).to_string())
    }

    fn export(&self, picture: &String, output: &mut Output<'_>) -> io::Result<()> {
        output.write_all(picture.as_bytes())
    }
}

impl Svg {
    pub(super) fn pixels(self) -> u32 {
        self.size.map_or(DEFAULT_SIZE, PictureSize::get)
    }

    pub(super) fn picture(self, game: &Game) -> Picture {
        let marks = self.marks.unwrap_or(Marks { legal: true, last: true, numbers: false });
        let placed = Vec::from_iter(game.turns().iter().filter_map(|turn| turn.action.square()));
        Picture {
            position: game.position(),
            size: self.pixels(),
            legal: if marks.legal { game.position().legal_moves() } else { SquareSet::EMPTY },
            last: placed.last().copied().filter(|_| marks.last),
            outlined: self.squares.unwrap_or_default(),
            numbered: if marks.numbers { placed } else { Vec::new() },
        }
    }
}

impl TryFrom<Vec<String>> for Marks {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        let mut marks = Self::default();
        for name in &names {
            match &*name.to_ascii_lowercase() {
                "none" if names.len() == 1 => {}
                "legal" => marks.legal = true,
                "last" => marks.last = true,
                "numbers" => marks.numbers = true,
                _ => {
                    let expected = "any of legal, last and numbers, with commas between, or none";
                    return Err(format!("expected {expected}, not {}", quote(name)));
                }
            }
        }
        Ok(marks)
    }
}
