//! The fields of inputs in the OpenAPI document.

use std::collections::BTreeMap;

use utoipa::{
    PartialSchema,
    openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema, Type, schema::RefBuilder},
};

use super::input::{InputField, Shape};
use crate::notation::Format;

impl InputField {
    pub fn schema(&self) -> RefOr<Schema> {
        let about = Some(self.about);
        let shared =
            |name| RefBuilder::new().ref_location_from_schema_name(name).description(about).build().into();
        match self.shape {
            Shape::Board => shared("Board"),
            Shape::Move => shared("Move"),
            Shape::Moves => shared("Moves"),
            Shape::Format => shared("Format"),
            Shape::Word | Shape::File => string().description(about).into(),
            Shape::Strings => strings().description(about).into(),
            Shape::Tags => {
                ObjectBuilder::new().additional_properties(Some(String::schema())).description(about).into()
            }
        }
    }

    /// As it stands in a query, where a board and moves are strings. `None` if it cannot stand there.
    pub fn query_schema(&self) -> Option<RefOr<Schema>> {
        match self.shape {
            Shape::Board | Shape::Move | Shape::Moves => Some(String::schema()),
            Shape::Format | Shape::Word | Shape::File => Some(self.schema()),
            Shape::Strings | Shape::Tags => None,
        }
    }
}

/// Those that the fields refer to, by name.
pub fn shared_schemas() -> BTreeMap<String, RefOr<Schema>> {
    let schemas = [
        ("Board", board()),
        ("Format", Format::schema()),
        ("Move", one_move()),
        ("Moves", moves()),
        ("RowAndCol", row_and_col()),
    ];
    schemas.into_iter().map(|(name, schema)| (name.into(), schema)).collect()
}

fn string() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

fn strings() -> ArrayBuilder {
    ArrayBuilder::new().items(String::schema())
}

fn board() -> RefOr<Schema> {
    let about = "Any arrangement of discs, top row first: one string, 8 rows, or 8 arrays of 8 cells. Black is `B`, \
        `X` or `*`; white is `W` or `O`; empty is `-`, `.`, `E` or `_`.";
    let cells = ArrayBuilder::new().items(strings());
    OneOfBuilder::new().item(string()).item(strings()).item(cells).description(Some(about)).into()
}

fn one_move() -> RefOr<Schema> {
    let about = "A square such as `d3`, `pass`, or a row and a column.";
    OneOfBuilder::new()
        .item(string())
        .item(Ref::from_schema_name("RowAndCol"))
        .description(Some(about))
        .into()
}

fn moves() -> RefOr<Schema> {
    let array = ArrayBuilder::new().items(Ref::from_schema_name("Move"));
    OneOfBuilder::new().item(string()).item(array).description(Some("One string, or an array.")).into()
}

fn row_and_col() -> RefOr<Schema> {
    let line = |about| {
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(1))
            .maximum(Some(8))
            .description(Some(about))
    };
    ObjectBuilder::new()
        .description(Some("A LegalMove or a Turn from a reply is accepted too."))
        .property("row", line("From the top."))
        .required("row")
        .property("col", line("From the left."))
        .required("col")
        .into()
}
