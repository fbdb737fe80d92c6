//! The parts of the OpenAPI document that no single route owns.

pub mod examples;
pub mod requests;

use utoipa::{
    OpenApi as _,
    openapi::{Content, HeaderBuilder, Object, OpenApi, Ref, ResponseBuilder, Type},
};

use super::respond;
use crate::{
    formats::records::Format,
    operations::{Problem, batch::BatchReply, task::Policy},
};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Othello",
        description = "Legal moves, play, scripts, game records, analysis and perfect endgames. No state is kept \
            between requests.\n\nA score is the final disc difference, with the empty squares going to the winner, \
            for the player to move in the position asked about. JSON is recognised by its content, so no content \
            type is needed. Unknown fields are refused, and every error is a `Problem`.",
        license(name = "MIT", identifier = "MIT"),
    ),
    servers((url = ".", description = "The service that serves this document")),
    tags(
        (name = "rules", description = "Moves, passes and scripts"),
        (name = "search", description = "Endgames, analysis and batches"),
        (name = "games", description = "Game records"),
        (name = "operations", description = "Health, metrics and documentation"),
    ),
    components(schemas(Problem, BatchReply, Policy, Format)),
)]
struct Base;

/// Each error status: its name among the components, its codes, and whether only the API proper has it.
const ERRORS: [(&str, &str, &str, bool); 8] = [
    ("400", "Malformed", "`malformed_request`: broken JSON or encoding", true),
    ("404", "NotFound", "`not_found`: no such route", false),
    ("405", "MethodNotAllowed", "`method_not_allowed`", false),
    ("408", "Timeout", "`request_timeout`: the headers or the body came too slowly", false),
    ("413", "TooLarge", "`too_large`: the body is over the limit", true),
    (
        "422",
        "Refused",
        "`invalid_request`, `invalid_board`, `invalid_move`, `illegal_move`, `invalid_script`, `invalid_game` or \
         `not_solved_in_time`",
        true,
    ),
    ("500", "Internal", "`internal`: a bug", false),
    ("503", "Overloaded", "`overloaded`: a limit on load is reached, or the service is stopping", false),
];

pub fn base() -> OpenApi {
    Base::openapi()
}

/// Adds the errors that the routes have in common.
pub fn finish(mut document: OpenApi) -> OpenApi {
    for (status, name, description, is_for_input) in ERRORS {
        let content = Content::new(Some(Ref::from_schema_name("Problem")));
        let mut response = ResponseBuilder::new().description(description).content(respond::PROBLEM, content);
        if status == "503" {
            let seconds = HeaderBuilder::new().schema(Some(Object::with_type(Type::Integer)));
            response = response.header("Retry-After", seconds.description(Some("Seconds to wait")).build());
        }
        document.components.get_or_insert_default().responses.insert(name.into(), response.into());

        let operations =
            document.paths.paths.values_mut().flat_map(|item| item.get.iter_mut().chain(&mut item.post));
        for operation in operations {
            if !is_for_input || operation.request_body.is_some() || operation.parameters.is_some() {
                operation.responses.responses.insert(status.into(), Ref::from_response_name(name).into());
            }
        }
    }
    document
}
