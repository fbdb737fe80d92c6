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
    /// legal, last, both with a comma between (the default), or none
    #[schema(value_type = Option<String>)]
    pub marks: Option<Marks>,
}

/// What a picture points out. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Marks {
    /// The moves of the player to move.
    pub legal: bool,
    /// The disc that was placed last.
    pub last: bool,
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
        let marks = self.marks.unwrap_or(Marks { legal: true, last: true });
        let last = game.turns().iter().rev().find_map(|turn| turn.action.square());
        Picture {
            position: game.position(),
            size: self.pixels(),
            legal: if marks.legal { game.position().legal_moves() } else { SquareSet::EMPTY },
            last: last.filter(|_| marks.last),
        }
    }
}

impl TryFrom<String> for Marks {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        let mut marks = Self::default();
        if list.trim().eq_ignore_ascii_case("none") {
            return Ok(marks);
        }
        for name in list.to_ascii_lowercase().split([',', ' ']) {
            match name {
                "" => {}
                "legal" => marks.legal = true,
                "last" => marks.last = true,
                _ => {
                    return Err(format!(
                        "expected legal, last, both with a comma between, or none, not {}",
                        quote(&list)
                    ));
                }
            }
        }
        Ok(marks)
    }
}
