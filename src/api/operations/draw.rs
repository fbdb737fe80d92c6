use std::{borrow::Cow, io, str::FromStr};

use arrayvec::ArrayVec;
use clap::Args;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use crate::{
    api::{Code, Context, Cost, Export, Operation, Problem, Whole, inputs::Line, values::parsed},
    notation::text::quote,
    picture::Picture,
    rules::SquareSet,
};

type Size = Whole<64, 2048>;

/// Draw a position
///
/// The picture has its coordinates, and needs no fonts.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema, Args)]
#[schema(as = PictureRequest)]
pub struct Svg {
    /// The width and the height in pixels, from 64 to 2048. The default is 512
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// legal, last, both with a comma between (the default), or none
    #[arg(long, value_name = "LIST")]
    marks: Option<Marks>,
}

#[derive(PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Png(pub Svg);

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue")]
struct Marks {
    legal: bool,
    last: bool,
}

impl Operation for Svg {
    const NAME: &str = "board.svg";
    const MEDIA_TYPES: &[&str] = &["image/svg+xml"];
    type Input = Line;
    type Reply = Vec<u8>;

    fn example() -> Value {
        json!({"moves": "f5d6c3"})
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn run(self, line: Line, _: &Context<'_>) -> Result<Vec<u8>, Problem> {
        Ok(self.picture(&line).to_string().into())
    }
}

impl Operation for Png {
    const NAME: &str = "board.png";
    const MEDIA_TYPES: &[&str] = &["image/png"];
    type Input = Line;
    type Reply = Vec<u8>;

    fn example() -> Value {
        Svg::example()
    }

    fn cost(&self) -> Cost {
        Cost::Bulky
    }

    fn run(self, line: Line, _: &Context<'_>) -> Result<Vec<u8>, Problem> {
        Ok(self.0.picture(&line).png())
    }
}

impl PartialSchema for Png {
    fn schema() -> RefOr<Schema> {
        Svg::schema()
    }
}

impl ToSchema for Png {
    fn name() -> Cow<'static, str> {
        Svg::name()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Svg::schemas(schemas);
    }
}

impl Svg {
    fn picture(self, Line { game, .. }: &Line) -> Picture {
        let (position, marks) = (game.position(), self.marks.unwrap_or(Marks { legal: true, last: true }));
        Picture {
            position,
            size: self.size.map_or(512, |size| size.0 as u32),
            legal: if marks.legal { position.legal_moves() } else { SquareSet::EMPTY },
            last: game.turns().iter().rev().find_map(|turn| turn.action.square()).filter(|_| marks.last),
        }
    }
}

impl Export for Vec<u8> {
    fn export(&self, output: &mut impl io::Write) -> io::Result<()> {
        output.write_all(self)
    }
}

impl PartialSchema for Marks {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl ToSchema for Marks {}

impl FromStr for Marks {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let lower = list.to_ascii_lowercase();
        let mut names = lower.split([',', ' ']).filter(|name| !name.is_empty() && lower.trim() != "none");
        names.try_fold(Self::default(), |marks, name| match name {
            "legal" => Ok(Self { legal: true, ..marks }),
            "last" => Ok(Self { last: true, ..marks }),
            _ => {
                Err(format!("expected legal, last, both with a comma between, or none, not {}", quote(list)))
            }
        })
    }
}

impl TryFrom<&RawValue> for Marks {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        match serde_json::from_str::<ArrayVec<String, 4>>(json.get()) {
            Ok(names) => names.join(",").parse().map_err(|error| Code::InvalidRequest.because(error)),
            Err(_) => parsed(json, "a list such as \"legal,last\""),
        }
    }
}
