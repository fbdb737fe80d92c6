//! The route of an operation, and its part of the OpenAPI document, both made from the operation's types.

use std::{collections::BTreeMap, marker::PhantomData};

use axum::{
    handler::Handler,
    routing::{MethodRouter, get, post},
};
use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        ContentBuilder, Header, HttpMethod, Object, ObjectBuilder, Paths, Ref, RefOr, Required,
        ResponseBuilder, Schema, Type,
        path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
        request_body::RequestBodyBuilder,
        schema::{KnownFormat, SchemaFormat},
    },
};
use utoipa_axum::router::UtoipaMethodRouter;

use crate::{
    api::{Input, JSON, Operation},
    http::{
        answer::{Form, Json, answer},
        app::App,
    },
};

const TEXT: &str = "text/plain";

type Schemas = Vec<(String, RefOr<Schema>)>;

pub struct Route<O, F = Json> {
    types: PhantomData<(O, F)>,
    tag: &'static str,
    id: String,
    handlers: MethodRouter<&'static App>,
    has_get: bool,
    /// An example of a body that is not JSON.
    file: Option<Value>,
    gives_text: bool,
    gives_events: bool,
}

impl<O: Operation, F: Form<O::Reply> + 'static> Route<O, F> {
    /// It takes JSON by POST.
    pub fn new(tag: &'static str) -> Self {
        Self::handled_by(tag, answer::<O, F>)
    }

    pub fn handled_by<T: 'static>(tag: &'static str, handler: impl Handler<T, &'static App>) -> Self {
        let (id, handlers) = (O::NAME.replace(['-', '.'], "_"), post(handler));
        Self {
            types: PhantomData,
            tag,
            id,
            handlers,
            has_get: false,
            file: None,
            gives_text: false,
            gives_events: false,
        }
    }

    /// The name of its function in generated clients.
    pub fn called(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    pub fn or_get(self) -> Self {
        Self { handlers: self.handlers.merge(get(answer::<O, F>)), has_get: true, ..self }
    }

    /// `handler` answers GET and POST, with JSON or with server-sent events.
    pub fn with_events<T: 'static>(tag: &'static str, handler: impl Handler<T, &'static App>) -> Self {
        let route = Self::handled_by(tag, handler.clone());
        Self { handlers: route.handlers.merge(get(handler)), has_get: true, gives_events: true, ..route }
    }

    /// The body may be the file that `record` would hold.
    pub fn or_file(self) -> Self {
        Self { file: Some(O::example()["record"].take()), ..self }
    }

    /// The body may be a text such as `example`, and the reply is then text too.
    pub fn or_text(self, example: Value) -> Self {
        Self { file: Some(example), gives_text: true, ..self }
    }

    pub fn documented(self) -> UtoipaMethodRouter<&'static App> {
        let (mut schemas, mut paths, path) = (Schemas::new(), Paths::new(), format!("/v1/{}", O::NAME));
        let request = request_schema::<O>(&mut schemas);
        let about = request.description.clone().unwrap_or_default();
        let (summary, description) = about.split_once("\n\n").unzip();
        let operation = |id: &str| {
            OperationBuilder::new()
                .tag(self.tag)
                .operation_id(Some(id))
                .summary(summary.or(Some(&about)))
                .description(description)
        };
        let content = |schema: RefOr<Schema>, example| {
            ContentBuilder::new().schema(Some(schema)).example(example).build()
        };
        let bytes = || {
            let format = SchemaFormat::KnownFormat(KnownFormat::Binary);
            RefOr::from(ObjectBuilder::new().schema_type(Type::String).format(Some(format)))
        };
        let reply = || {
            let types = O::MEDIA_TYPES.iter().filter_map(|with_charset| with_charset.split(';').next());
            let reply = types.fold(ResponseBuilder::new().description("The reply"), |reply, media_type| {
                let schema = match media_type {
                    JSON => Ref::from_schema_name(O::Reply::name()).into(),
                    "image/png" => bytes(),
                    _ => String::schema(),
                };
                reply.content(media_type, content(schema, None))
            });
            match self.gives_events {
                true => reply
                    .content("text/event-stream", content(String::schema(), None))
                    .header("X-Accel-Buffering", Header::default()),
                false => reply,
            }
        };

        let json = content(Ref::from_schema_name(O::name()).into(), Some(O::example()));
        let (mut body, mut replies) =
            (RequestBodyBuilder::new().required(Some(Required::True)).content(JSON, json), reply());
        if self.file.is_some() {
            body = body.content(TEXT, content(String::schema(), self.file.clone()));
            if self.gives_text {
                replies = replies.content(TEXT, content(String::schema(), None));
            } else {
                body = body.content("application/octet-stream", content(bytes(), self.file.clone()));
            }
        }
        // With a file as the body, the options have to go in the query.
        let is_option =
            |name: &str| !["board", "to_move", "moves", "record", "script", "commands"].contains(&name);
        let options: Vec<_> = parameters::<O>(&request)
            .filter(|parameter| self.file.is_some() && is_option(&parameter.name))
            .collect();
        let by_post = operation(&self.id)
            .request_body(Some(body.build()))
            .parameters(Some(options).filter(|all| !all.is_empty()));
        paths.add_path_operation(&path, vec![HttpMethod::Post], by_post.response("200", replies));

        if self.has_get {
            let by_get = operation(&format!("get_{}", self.id)).parameters(Some(parameters::<O>(&request)));
            let by_get = by_get.summary(Some(format!("{}, cacheably", summary.unwrap_or(&about))));
            paths.add_path_operation(
                &path,
                vec![HttpMethod::Get],
                by_get.response("200", reply().header("Cache-Control", Header::default())),
            );
        }
        // Plain bytes need no name.
        if matches!(O::Reply::schema(), RefOr::T(Schema::Object(_) | Schema::AllOf(_))) {
            O::Reply::schemas(&mut schemas);
            schemas.push((O::Reply::name().into(), O::Reply::schema()));
        }
        schemas.push((O::name().into(), ObjectBuilder::from(request).description(None::<String>).into()));
        (schemas, paths, self.handlers)
    }
}

/// The fields of the input and then the options, as one object. Those of a simple type are spelled out in place.
fn request_schema<O: Operation>(schemas: &mut Schemas) -> Object {
    type Fields<O> = <<O as Operation>::Input as Input>::Fields;
    let object = |schema| if let RefOr::T(Schema::Object(object)) = schema { object } else { Object::new() };
    let (mut request, options) = (object(Fields::<O>::schema()), object(O::schema()));
    request.properties.extend(options.properties);
    request.description = options.description;

    Fields::<O>::schemas(schemas);
    O::schemas(schemas);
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

/// The fields of a request as they stand in a query, where a board and moves are strings.
fn parameters<O: Operation>(request: &Object) -> impl Iterator<Item = Parameter> {
    request.properties.iter().map(|(name, schema)| {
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
            .example(O::example().get(name).cloned())
            .build()
    })
}
