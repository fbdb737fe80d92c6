//! The parts of the OpenAPI document that no single route owns.

use utoipa::{
    OpenApi as _,
    openapi::{Content, HeaderBuilder, Object, OpenApi, Ref, RefOr, Response, ResponseBuilder, Type},
};

use super::routes::BatchReply;
use crate::api::{Problem, operations::positions::PositionRow};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Othello",
        description = "Legal moves, an opponent, analysis, perfect endgames, game records and reviews. No state is kept \
            between requests.\n\nA score is the final disc difference, with the empty squares going to the winner, \
            for the player to move in the position asked about. JSON is recognised by its content, so no content \
            type is needed. A null counts as no value, unknown fields are refused, and every error is a `Problem`.",
        license(name = "MIT", identifier = "MIT"),
    ),
    servers((url = ".", description = "The service that serves this document")),
    tags(
        (name = "rules", description = "Moves, passes and scripts"),
        (name = "search", description = "Moves, endgames, analysis and batches"),
        (name = "games", description = "Game records, reviews and openings"),
        (name = "pictures", description = "Boards to link to"),
        (name = "operations", description = "Health, metrics and documentation"),
    ),
    components(schemas(Problem, BatchReply, PositionRow)),
)]
struct Base;

/// Each error status: its name among the components, its codes, and whether only the API proper has it.
const ERRORS: [(&str, &str, &str, bool); 8] = [
    ("400", "Malformed", "`malformed_request`: broken JSON or encoding", true),
    ("404", "NotFound", "`not_found`: no such route", false),
    ("405", "MethodNotAllowed", "`method_not_allowed`", false),
    ("408", "Timeout", "`request_timeout`: the headers or the body came too slowly", false),
    ("413", "TooLarge", "`too_large`: the body or the headers are over the limit", true),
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

const REQUEST_ID: (&str, &str) = ("X-Request-Id", "The request's own, or a new one. Log lines carry it too");

pub fn base() -> OpenApi {
    Base::openapi()
}

/// Adds what the routes have in common.
pub fn finish(mut document: OpenApi) -> OpenApi {
    let operations =
        document.paths.paths.values_mut().flat_map(|item| item.get.iter_mut().chain(&mut item.post));
    for operation in operations {
        let takes_input = operation.request_body.is_some() || operation.parameters.is_some();
        let responses = &mut operation.responses.responses;
        for response in responses.values_mut() {
            if let RefOr::T(response) = response {
                add_header(response, REQUEST_ID);
            }
        }
        for (status, name, ..) in
            ERRORS.into_iter().filter(|&(.., is_for_input)| takes_input || !is_for_input)
        {
            responses.insert(status.into(), Ref::from_response_name(name).into());
        }
    }

    let components = document.components.get_or_insert_default();
    for (status, name, description, _) in ERRORS {
        components.responses.insert(name.into(), error_response(status, description).into());
    }
    document
}

fn error_response(status: &str, description: &str) -> Response {
    let content = Content::new(Some(Ref::from_schema_name("Problem")));
    let mut response =
        ResponseBuilder::new().description(description).content(Problem::MEDIA_TYPE, content).build();
    add_header(&mut response, REQUEST_ID);
    match status {
        "405" => add_header(&mut response, ("Allow", "The methods that the route takes")),
        "503" => add_header(&mut response, ("Retry-After", "Seconds to wait")),
        _ => {}
    }
    response
}

fn add_header(response: &mut Response, (name, description): (&str, &str)) {
    let header =
        HeaderBuilder::new().schema(Some(Object::with_type(Type::String))).description(Some(description));
    response.headers.insert(name.into(), header.build().into());
}
