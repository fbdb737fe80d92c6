//! An operation's part of the document.

use serde_json::Value;
use utoipa::{
    PartialSchema,
    openapi::{
        Content, ContentBuilder, Header, HeaderBuilder, HttpMethod, ObjectBuilder, Paths, Ref, RefOr,
        Required, ResponseBuilder, Schema, Type,
        extensions::Extensions,
        path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
        request_body::{RequestBody, RequestBodyBuilder},
        schema::{KnownFormat, SchemaFormat},
    },
};

use crate::api::{
    description::Description,
    entry::Entry,
    inputs::{Body, InputField, shared_schemas},
    output::{EVENTS, JSON},
};

const TEXT: &str = "text/plain";

/// The schemas that the route of an operation refers to, and its path.
pub fn describe_route(entry: &'static Entry) -> (Vec<(String, RefOr<Schema>)>, Paths) {
    let route = Described { entry, description: (entry.describe)() };
    let path = format!("/v1/{}", entry.name);
    let mut paths = Paths::new();
    paths.add_path_operation(&path, vec![HttpMethod::Post], route.by_post());
    if entry.fits_in_query {
        paths.add_path_operation(&path, vec![HttpMethod::Get], route.by_get());
    }
    let request = (route.description.request_name.clone(), route.request_schema());
    let schemas = route.description.schemas.into_iter().chain(shared_schemas()).chain([request]);
    (schemas.collect(), paths)
}

struct Described {
    entry: &'static Entry,
    description: Description,
}

impl Described {
    fn id(&self) -> String {
        self.entry.route.id.unwrap_or(self.entry.name).replace(['-', '.'], "_")
    }

    fn operation(&self, id: String, summary: String) -> OperationBuilder {
        OperationBuilder::new()
            .tag(self.entry.route.tag)
            .operation_id(Some(id))
            .summary(Some(summary))
            .description(self.description.details.clone())
    }

    fn by_post(&self) -> OperationBuilder {
        // With a file as the body, the options have to go in the query.
        let is_option = |field: &InputField| {
            self.entry.body == Body::JsonOrGames && ["to_move", "format", "encoding"].contains(&field.name)
        };
        let in_query = if self.entry.body == Body::Json { Vec::new() } else { self.parameters(is_option) };
        let mut reply = self.reply();
        if self.entry.route.text_example.is_some() {
            reply = reply.content(TEXT, content(String::schema(), None));
        }
        self.operation(self.id(), self.description.summary.clone())
            .request_body(Some(self.body()))
            .parameters(Some(in_query).filter(|parameters| !parameters.is_empty()))
            .response("200", reply)
            .extensions(self.entry.route.searches.then(|| Extensions::from_iter([("x-searches", true)])))
    }

    fn by_get(&self) -> OperationBuilder {
        let reply = self.reply().header("Cache-Control", Header::default()).header("ETag", Header::default());
        let current = ResponseBuilder::new().description("The copy named in If-None-Match is current");
        self.operation(format!("get_{}", self.id()), format!("{}, cacheably", self.description.summary))
            .parameters(Some(self.parameters(|_| true)))
            .response("200", reply)
            .response("304", current)
    }

    /// The fields of the input and then the options, as one object.
    fn request_schema(&self) -> RefOr<Schema> {
        let inputs = self.description.inputs.iter().map(|field| (field.name, field.schema()));
        let options = self.description.options.iter().map(|option| (&*option.name, option.json_schema()));
        inputs
            .chain(options)
            .fold(ObjectBuilder::new(), |object, (name, schema)| object.property(name, schema))
            .into()
    }

    fn body(&self) -> RequestBody {
        let request = Ref::from_schema_name(&self.description.request_name).into();
        let json = content(request, Some(self.description.example.clone()));
        let body = RequestBodyBuilder::new().required(Some(Required::True)).content(JSON, json);
        let body = match self.entry.body {
            Body::Json => body,
            Body::JsonOrText => {
                body.content(TEXT, content(String::schema(), self.entry.route.text_example.map(Value::from)))
            }
            Body::JsonOrGames => {
                let example = self.description.example.get("record");
                body.content(TEXT, content(String::schema(), example.cloned()))
                    .content("application/octet-stream", content(bytes(), example.cloned()))
            }
        };
        body.build()
    }

    fn reply(&self) -> ResponseBuilder {
        let mut reply = ResponseBuilder::new().description("The reply");
        for media_type in self.entry.route.media_types {
            let schema = match (*media_type, &self.description.reply_name) {
                (JSON, Some(name)) => Ref::from_schema_name(name).into(),
                ("image/png", _) => bytes(),
                _ => String::schema(),
            };
            let without_charset = media_type.split(';').next().unwrap_or_default();
            reply = reply.content(without_charset, content(schema, None));
        }
        if self.entry.route.media_types.contains(&EVENTS) {
            reply = reply.header("X-Accel-Buffering", Header::default());
        }
        if self.entry.body == Body::JsonOrGames {
            let about =
                "That of the file, unless that is Unicode. If `encoding` was not given, it is a guess";
            let header = HeaderBuilder::new().schema(Some(String::schema())).description(Some(about));
            reply = reply.header("X-Record-Encoding", header.build());
        }
        reply
    }

    /// The options as they stand in a query, after those fields of the input that are `wanted`.
    fn parameters(&self, wanted: impl Fn(&InputField) -> bool) -> Vec<Parameter> {
        let inputs = self.description.inputs.iter().filter(|field| wanted(field));
        let inputs =
            inputs.filter_map(|field| Some(self.parameter(field.name, field.about, field.query_schema()?)));
        let options = self.description.options.iter();
        let options =
            options.map(|option| self.parameter(&option.name, &option.about, option.schema.clone()));
        inputs.chain(options).collect()
    }

    fn parameter(&self, name: &str, about: &str, schema: RefOr<Schema>) -> Parameter {
        ParameterBuilder::new()
            .name(name)
            .parameter_in(ParameterIn::Query)
            .description(Some(about))
            .required(Required::False)
            .schema(Some(schema))
            .example(self.description.example.get(name).cloned())
            .build()
    }
}

fn content(schema: RefOr<Schema>, example: Option<Value>) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(example).build()
}

fn bytes() -> RefOr<Schema> {
    let format = SchemaFormat::KnownFormat(KnownFormat::Binary);
    ObjectBuilder::new().schema_type(Type::String).format(Some(format)).into()
}
