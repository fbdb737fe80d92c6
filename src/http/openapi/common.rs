//! The parts of the OpenAPI document that no single route owns.

use utoipa::{
    OpenApi as _,
    openapi::{Content, HeaderBuilder, Object, OpenApi, Ref, RefOr, Response, ResponseBuilder, Type},
};

use super::batch::BatchReply;
use crate::api::{PositionRow, Problem};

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

struct ErrorStatus {
    status: &'static str,
    /// Among the components.
    name: &'static str,
    codes: &'static str,
    /// Whether only a route that takes input can give it.
    is_for_input: bool,
}

const ERRORS: [ErrorStatus; 8] = [
    ErrorStatus {
        status: "400",
        name: "Malformed",
        codes: "`malformed_request`: broken JSON or encoding",
        is_for_input: true,
    },
    ErrorStatus { status: "404", name: "NotFound", codes: "`not_found`: no such route", is_for_input: false },
    ErrorStatus {
        status: "405",
        name: "MethodNotAllowed",
        codes: "`method_not_allowed`",
        is_for_input: false,
    },
    ErrorStatus {
        status: "408",
        name: "Timeout",
        codes: "`request_timeout`: the headers or the body came too slowly",
        is_for_input: false,
    },
    ErrorStatus {
        status: "413",
        name: "TooLarge",
        codes: "`too_large`: the body or the headers are over the limit",
        is_for_input: true,
    },
    ErrorStatus {
        status: "422",
        name: "Refused",
        codes: "`invalid_request`, `invalid_board`, `invalid_move`, `illegal_move`, `invalid_script`, `invalid_game` or \
         `not_solved_in_time`",
        is_for_input: true,
    },
    ErrorStatus { status: "500", name: "Internal", codes: "`internal`: a bug", is_for_input: false },
    ErrorStatus {
        status: "503",
        name: "Overloaded",
        codes: "`overloaded`: a limit on load is reached, or the service is stopping",
        is_for_input: false,
    },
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
        for error in ERRORS.iter().filter(|error| takes_input || !error.is_for_input) {
            responses.insert(error.status.into(), Ref::from_response_name(error.name).into());
        }
    }

    let components = document.components.get_or_insert_default();
    for error in ERRORS {
        components.responses.insert(error.name.into(), error_response(error.status, error.codes).into());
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
