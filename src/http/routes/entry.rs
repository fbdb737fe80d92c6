//! The route of an operation, and its part of the OpenAPI document, which is made from its types.

use std::collections::BTreeMap;

use axum::{
    extract::{Request, State},
    routing::{MethodFilter, on},
};
use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        Content, ContentBuilder, Header, HeaderBuilder, HttpMethod, Object, ObjectBuilder, Paths, Ref, RefOr,
        Required, ResponseBuilder, Schema, Type,
        path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
        request_body::RequestBodyBuilder,
        schema::{KnownFormat, SchemaFormat, SchemaType},
    },
};

use utoipa_axum::router::UtoipaMethodRouter;

use super::live;
use crate::{
    api::{Input, JSON, Operation},
    http::{answer::answer, app::App, call::Call, respond},
};

const TEXT: &str = "text/plain";
const EVENTS: &str = "text/event-stream";

type Schemas = Vec<(String, RefOr<Schema>)>;

#[derive(Default)]
pub struct Entry {
    name: &'static str,
    /// The name of its function in generated clients, if that is not its own.
    id: Option<&'static str>,
    tag: &'static str,
    has_get: bool,
    /// An example of a body that is not JSON.
    file: Option<Value>,
    /// Such a body is a contest's text, and gets a text.
    gives_text: bool,
    media_types: Vec<&'static str>,
    example: Value,
    request_name: String,
    request: Object,
    reply_name: String,
    /// Those that the request and the reply refer to.
    schemas: Schemas,
}

impl Entry {
    /// One whose reply is JSON.
    pub fn of<O: Operation<Reply: ToSchema>>(tag: &'static str) -> Self {
        let mut entry = Self { reply_name: O::Reply::name().into(), ..Self::giving::<O>(tag, JSON) };
        O::Reply::schemas(&mut entry.schemas);
        entry.schemas.push((entry.reply_name.clone(), O::Reply::schema()));
        entry
    }

    pub fn giving<O: Operation>(tag: &'static str, media_type: &'static str) -> Self {
        type Fields<O> = <<O as Operation>::Input as Input>::Fields;
        let mut schemas = Schemas::new();
        Fields::<O>::schemas(&mut schemas);
        O::schemas(&mut schemas);
        let mut request = request_schema(Fields::<O>::schema(), O::schema(), &mut schemas);
        let (example, request_name) = (request.example.take().unwrap_or_default(), O::name().into());
        Self {
            name: O::NAME,
            tag,
            media_types: vec![media_type],
            example,
            request_name,
            request,
            schemas,
            ..Self::default()
        }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub fn called(self, id: &'static str) -> Self {
        Self { id: Some(id), ..self }
    }

    pub fn or_get(self) -> Self {
        Self { has_get: true, ..self }
    }

    /// The body may be the file that `record` would hold.
    pub fn or_file(self) -> Self {
        Self { file: Some(self.example["record"].clone()), ..self }
    }

    pub fn or_text(self, example: &str) -> Self {
        Self { file: Some(example.into()), gives_text: true, ..self }
    }

    pub fn or_events(self) -> Self {
        self.or_giving(EVENTS)
    }

    pub fn or_giving(mut self, media_type: &'static str) -> Self {
        self.media_types.push(media_type);
        self
    }

    pub fn route(self) -> UtoipaMethodRouter<&'static App> {
        let (name, is_live) = (self.name, self.media_types.contains(&EVENTS));
        let handler = move |State(app), request: Request| async move {
            let call = match Call::receive(app, name, request).await {
                Ok(call) => call,
                Err(problem) => return Ok(respond::and_close(problem)),
            };
            if is_live { Box::pin(live::analyze(call)).await } else { answer(call).await }
        };
        let methods =
            if self.has_get { MethodFilter::POST.or(MethodFilter::GET) } else { MethodFilter::POST };
        let (schemas, paths) = self.document();
        (schemas, paths, on(methods, handler))
    }

    fn document(mut self) -> (Schemas, Paths) {
        let about = self.request.description.take().unwrap_or_default();
        let (summary, description) = about.split_once("\n\n").unzip();
        let summary = summary.unwrap_or(&about);
        let operation = |id: &str, summary: &str| {
            OperationBuilder::new()
                .tag(self.tag)
                .operation_id(Some(id))
                .summary(Some(summary))
                .description(description)
        };
        let (mut paths, path) = (Paths::new(), format!("/v1/{}", self.name));
        let id = self.id.unwrap_or(self.name).replace(['-', '.'], "_");

        // With a file as the body, the options have to go in the query.
        let is_option =
            |name: &str| !["board", "to_move", "moves", "record", "script", "commands"].contains(&name);
        let options: Vec<_> =
            self.parameters().filter(|parameter| self.file.is_some() && is_option(&parameter.name)).collect();
        let by_post = operation(&id, summary)
            .request_body(Some(self.body().build()))
            .parameters(Some(options).filter(|all| !all.is_empty()))
            .response("200", self.reply(self.gives_text));
        paths.add_path_operation(&path, vec![HttpMethod::Post], by_post);

        if self.has_get {
            let by_get = operation(&format!("get_{id}"), &format!("{summary}, cacheably"))
                .parameters(Some(self.parameters()))
                .response(
                    "200",
                    self.reply(false)
                        .header("Cache-Control", Header::default())
                        .header("ETag", Header::default()),
                )
                .response(
                    "304",
                    ResponseBuilder::new().description("The copy named in If-None-Match is current"),
                );
            paths.add_path_operation(&path, vec![HttpMethod::Get], by_get);
        }
        self.schemas.push((self.request_name, self.request.into()));
        (self.schemas, paths)
    }

    fn body(&self) -> RequestBodyBuilder {
        let json = content(Ref::from_schema_name(&self.request_name).into(), Some(self.example.clone()));
        let mut body = RequestBodyBuilder::new().required(Some(Required::True)).content(JSON, json);
        if self.file.is_some() {
            body = body.content(TEXT, content(String::schema(), self.file.clone()));
            if !self.gives_text {
                body = body.content("application/octet-stream", content(bytes(), self.file.clone()));
            }
        }
        body
    }

    fn reply(&self, may_be_text: bool) -> ResponseBuilder {
        let mut reply = ResponseBuilder::new().description("The reply");
        for media_type in self.media_types.iter().copied().chain(may_be_text.then_some(TEXT)) {
            let schema = match media_type {
                JSON => Ref::from_schema_name(&self.reply_name).into(),
                "image/png" => bytes(),
                _ => String::schema(),
            };
            reply = reply.content(media_type, content(schema, None));
        }
        if self.media_types.contains(&EVENTS) {
            reply = reply.header("X-Accel-Buffering", Header::default());
        } else if self.request.properties.contains_key("encoding") {
            let about =
                Some("That of the file, unless that is Unicode. If `encoding` was not given, it is a guess");
            reply = reply.header(
                "X-Record-Encoding",
                HeaderBuilder::new().schema(Some(String::schema())).description(about).build(),
            );
        }
        reply
    }

    /// The fields of a request as they stand in a query, where a board and moves are strings.
    fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.request.properties.iter().map(|(name, schema)| {
            let description = match schema {
                RefOr::Ref(named) => Some(named.description.clone()),
                RefOr::T(Schema::Object(object)) => object.description.clone(),
                RefOr::T(_) => None,
            };
            let is_text = matches!(name.as_str(), "board" | "move" | "moves");
            ParameterBuilder::new()
                .name(name)
                .parameter_in(ParameterIn::Query)
                .description(description)
                .required(Required::False)
                .schema(Some(if is_text { String::schema() } else { schema.clone() }))
                .example(self.example.get(name).cloned())
                .build()
        })
    }
}

fn content(schema: RefOr<Schema>, example: Option<Value>) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(example).build()
}

fn bytes() -> RefOr<Schema> {
    let format = SchemaFormat::KnownFormat(KnownFormat::Binary);
    ObjectBuilder::new().schema_type(Type::String).format(Some(format)).into()
}

/// The fields of the input and then the options, as one object. Those of a simple type are spelled out in place.
fn request_schema(fields: RefOr<Schema>, options: RefOr<Schema>, schemas: &mut Schemas) -> Object {
    let object = |schema| if let RefOr::T(Schema::Object(object)) = schema { object } else { Object::new() };
    let (mut request, options) = (object(fields), object(options));
    request.properties.extend(options.properties);
    (request.description, request.example) = (options.description, options.example);

    let is_simple = |(_, schema): &mut (String, _)| matches!(schema, RefOr::T(Schema::Object(object)) if object.properties.is_empty() && object.enum_values.is_none());
    let simple: BTreeMap<_, _> = schemas
        .extract_if(.., is_simple)
        .map(|(name, schema)| (Ref::from_schema_name(name).ref_location, object(schema)))
        .collect();
    for property in request.properties.values_mut() {
        // That a null counts as no value is said once, for all.
        if let RefOr::T(Schema::Object(object)) = property
            && let SchemaType::Array(types) = &object.schema_type
        {
            object.schema_type = types[0].clone().into();
        }
        let RefOr::T(Schema::OneOf(nullable)) = property else { continue };
        let Some(RefOr::Ref(named)) =
            nullable.items.iter().find(|item| matches!(item, RefOr::Ref(_))).cloned()
        else {
            continue;
        };
        *property = match simple.get(&named.ref_location).cloned() {
            Some(simple) if named.description.is_empty() => simple.into(),
            Some(simple) => ObjectBuilder::from(simple).description(Some(named.description)).into(),
            None => named.into(),
        };
    }
    request
}
