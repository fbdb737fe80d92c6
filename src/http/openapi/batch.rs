//! The schema of a batch's lines.

use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{Ref, RefOr, Schema, schema::AnyOfBuilder},
};

use crate::api::{Problem, batch::batch_operations};

/// The reply to one line: `result` or `error`, never both.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes what `api::batch` writes")]
pub struct BatchReply {
    /// The request's `id`; null if it had none or could not be read.
    id: Value,
    #[schema(nullable = false)]
    result: Option<Reply>,
    #[schema(nullable = false)]
    error: Option<Problem>,
}

enum Reply {}

impl PartialSchema for Reply {
    fn schema() -> RefOr<Schema> {
        let names = Vec::from_iter(batch_operations().filter_map(|entry| (entry.describe)().reply_name));
        // A generated client takes the first that fits. A reply to `play` is also a State, so the simplest go last.
        names
            .into_iter()
            .rev()
            .map(Ref::from_schema_name)
            .fold(AnyOfBuilder::new(), AnyOfBuilder::item)
            .into()
    }
}

impl ToSchema for Reply {}
