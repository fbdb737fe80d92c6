//! An operation's part of the OpenAPI document, made from its types. Only the first step is generic, which keeps
//! the rest from being compiled once for each operation.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        Content, ContentBuilder, Header, HttpMethod, Object, ObjectBuilder, Paths, Ref, RefOr, Required,
        ResponseBuilder, Schema, Type,
        path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
        request_body::RequestBodyBuilder,
        schema::{KnownFormat, SchemaFormat},
    },
};

use crate::api::{Input, JSON, Operation};

const TEXT: &str = "text/plain";

type Schemas = Vec<(String, RefOr<Schema>)>;

pub struct Entry {
    /// The name of its function in generated clients.
    pub id: String,
    pub has_get: bool,
    /// An example of a body that is not JSON.
    pub file: Option<Value>,
    pub gives_text: bool,
    pub gives_events: bool,
    path: String,
    tag: &'static str,
    example: Value,
    media_types: &'static [&'static str],
    request_name: String,
    request: Object,
    reply_name: String,
    /// Those that the request and the reply refer to.
    schemas: Schemas,
}

impl Entry {
    pub fn of<O: Operation>(tag: &'static str) -> Self {
        type Fields<O> = <<O as Operation>::Input as Input>::Fields;
        let mut schemas = Schemas::new();
        Fields::<O>::schemas(&mut schemas);
        O::schemas(&mut schemas);
        let request = request_schema(Fields::<O>::schema(), O::schema(), &mut schemas);
        // Plain bytes need no name.
        if let reply @ RefOr::T(Schema::Object(_) | Schema::AllOf(_)) = O::Reply::schema() {
            O::Reply::schemas(&mut schemas);
            schemas.push((O::Reply::name().into(), reply));
        }
        Self {
            id: O::NAME.replace(['-', '.'], "_"),
            has_get: false,
            file: None,
            gives_text: false,
            gives_events: false,
            path: format!("/v1/{}", O::NAME),
            tag,
            example: O::example(),
            media_types: O::MEDIA_TYPES,
            request_name: O::name().into(),
            request,
            reply_name: O::Reply::name().into(),
            schemas,
        }
    }

    pub fn finish(mut self) -> (Schemas, Paths) {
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
        let mut paths = Paths::new();

        // With a file as the body, the options have to go in the query.
        let is_option =
            |name: &str| !["board", "to_move", "moves", "record", "script", "commands"].contains(&name);
        let options: Vec<_> =
            self.parameters().filter(|parameter| self.file.is_some() && is_option(&parameter.name)).collect();
        let by_post = operation(&self.id, summary)
            .request_body(Some(self.body().build()))
            .parameters(Some(options).filter(|all| !all.is_empty()))
            .response("200", self.reply(self.gives_text));
        paths.add_path_operation(&self.path, vec![HttpMethod::Post], by_post);

        if self.has_get {
            let by_get = operation(&format!("get_{}", self.id), &format!("{summary}, cacheably"))
                .parameters(Some(self.parameters()))
                .response("200", self.reply(false).header("Cache-Control", Header::default()));
            paths.add_path_operation(&self.path, vec![HttpMethod::Get], by_get);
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
        let types = self.media_types.iter().filter_map(|with_charset| with_charset.split(';').next());
        for media_type in types.chain(may_be_text.then_some(TEXT)) {
            let schema = match media_type {
                JSON => Ref::from_schema_name(&self.reply_name).into(),
                "image/png" => bytes(),
                _ => String::schema(),
            };
            reply = reply.content(media_type, content(schema, None));
        }
        if self.gives_events {
            reply = reply
                .content("text/event-stream", content(String::schema(), None))
                .header("X-Accel-Buffering", Header::default());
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
    request.description = options.description;

    let is_simple = |(_, schema): &mut (String, _)| matches!(schema, RefOr::T(Schema::Object(object)) if object.properties.is_empty() && object.enum_values.is_none());
    let simple: BTreeMap<_, _> = schemas
        .extract_if(.., is_simple)
        .map(|(name, schema)| (Ref::from_schema_name(name).ref_location, object(schema)))
        .collect();
    for property in request.properties.values_mut() {
        // That a null counts as no value is said once, for all.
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
