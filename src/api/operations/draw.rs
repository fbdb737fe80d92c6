use std::{
    io::{self, Write},
    str::FromStr,
};

use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Operation, Output, Problem,
        values::{Parsed, Whole},
    },
    notation::text::quote,
    picture::Picture,
    rules::{Game, SquareSet},
};

type Size = Whole<64, 2048>;

/// Draw a position
///
/// The picture has its coordinates, and needs no fonts.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(as = PictureRequest, example = json!({"moves": "f5d6c3"}))]
pub struct Svg {
    /// The width and the height in pixels, from 64 to 2048. The default is 512
    size: Option<Size>,
    /// legal, last, both with a comma between (the default), or none
    #[schema(value_type = Option<String>)]
    marks: Option<Parsed<Marks>>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    legal: bool,
    last: bool,
}

impl Operation for Svg {
    const NAME: &str = "board.svg";
    type Input = Game;
    type Reply = Vec<u8>;

    fn media_type(&self, _: &Game) -> &'static str {
        "image/svg+xml"
    }

    fn run(self, game: Game, _: &Context<'_>) -> Result<Vec<u8>, Problem> {
        Ok(self.picture(&game).to_string().into())
    }

    fn export(picture: &Vec<u8>, output: &mut Output<'_>) -> io::Result<()> {
        output.write_all(picture)
    }
}

/// It has the options of [`Svg`], and stands in the OpenAPI document as that.
#[cfg(feature = "server")]
#[derive(Deserialize, ToSchema)]
#[serde(transparent)]
pub struct Png(pub Svg);

#[cfg(feature = "server")]
impl Operation for Png {
    const NAME: &str = "board.png";
    type Input = Game;
    type Reply = Vec<u8>;

    fn cost(&self, _: &Game) -> crate::api::Cost {
        crate::api::Cost::Bulky
    }

    fn media_type(&self, _: &Game) -> &'static str {
        "image/png"
    }

    fn run(self, game: Game, _: &Context<'_>) -> Result<Vec<u8>, Problem> {
        Ok(self.0.picture(&game).png())
    }

    fn export(picture: &Vec<u8>, output: &mut Output<'_>) -> io::Result<()> {
        output.write_all(picture)
    }
}

impl Svg {
    fn picture(self, game: &Game) -> Picture {
        let marks = self.marks.map_or(Marks { legal: true, last: true }, |marks| marks.0);
        Picture {
            position: game.position(),
            size: self.size.map_or(512, |size| size.0 as u32),
            legal: if marks.legal { game.position().legal_moves() } else { SquareSet::EMPTY },
            last: game.turns().iter().rev().find_map(|turn| turn.action.square()).filter(|_| marks.last),
        }
    }
}

impl FromStr for Marks {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut names = list.split([',', ' ']).filter(|name| !name.is_empty() && list != "none");
        names.try_fold(Self::default(), |marks, name| match name {
            "legal" => Ok(Self { legal: true, ..marks }),
            "last" => Ok(Self { last: true, ..marks }),
            _ => {
                Err(format!("expected legal, last, both with a comma between, or none, not {}", quote(list)))
            }
        })
    }
}
