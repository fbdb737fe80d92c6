use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Deserialize;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::svg::Svg;
use crate::{
    api::{
        context::Context,
        cost::{Cost, Length},
        operation::{Operation, Route},
        output::Output,
        problem::Problem,
    },
    rules::Game,
};

/// Draws the picture of [`Svg`] in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Png(pub Svg);

impl Operation for Png {
    const NAME: &str = "board.png";
    const ROUTE: Route = Route { media_types: &["image/png"], ..Route::PICTURES };
    type Input = Game;
    type Reply = Vec<u8>;

    fn cost(&self, _: &Game) -> Cost {
        Cost::Bulky(match self.0.pixels() {
            ..=256 => Length::Brief,
            257..=1024 => Length::Usual,
            _ => Length::Long,
        })
    }

    fn run(self, game: Game, _: Context<'_>) -> Result<Vec<u8>, Problem> {
        Ok(self.0.picture(&game).png())
    }

    fn export(&self, picture: &Vec<u8>, output: &mut Output<'_>) -> io::Result<()> {
        output.write_all(picture)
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
