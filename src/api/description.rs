//! An operation as its types describe it, for the OpenAPI document and for the flags of its command.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, Object, OneOfBuilder, Ref, RefOr, Schema, Type, schema::SchemaType},
};

use super::{
    inputs::{Input, InputField},
    operation::Operation,
    output::JSON,
    request::STATES,
};

/// By their names.
pub type Schemas = BTreeMap<String, RefOr<Schema>>;

pub struct Description {
    /// The first line of its doc comment, and the rest.
    pub summary: String,
    pub details: Option<String>,
    /// What the schemas of its request and of its reply are called. A reply that is never JSON has none.
    pub request_name: String,
    pub reply_name: Option<String>,
    /// Of a request.
    pub example: Value,
    pub inputs: &'static [InputField],
    pub options: Vec<OptionField>,
    /// That of the reply, and those that it and the options refer to.
    pub schemas: Schemas,
}

/// One of an operation's options. That a null counts as no value is said once, for all, and not in its schema.
pub struct OptionField {
    pub name: String,
    pub about: String,
    pub schema: RefOr<Schema>,
}

impl Description {
    pub fn of<O: Operation>() -> Self {
        let request = struct_of::<O>();
        let about = request.description.unwrap_or_default();
        let (summary, details) = about.split_once("\n\n").unzip();

        let mut schemas = referred_to_by::<O>();
        schemas.retain(|_, schema| !is_spelled_in_place(schema));

        let reply_name = O::ROUTE.media_types.contains(&JSON).then(|| O::Reply::name().into_owned());
        schemas.extend(referred_to_by::<O::Reply>());
        if let Some(name) = &reply_name {
            schemas.insert(name.clone(), O::Reply::schema());
        }
        Self {
            summary: summary.unwrap_or(&about).into(),
            details: details.map(Into::into),
            request_name: O::name().into(),
            reply_name,
            example: request.example.unwrap_or_default(),
            inputs: O::Input::FIELDS,
            options: options_of::<O>(),
            schemas,
        }
    }
}

pub fn options_of<O: Operation>() -> Vec<OptionField> {
    let schemas = referred_to_by::<O>();
    let properties = struct_of::<O>().properties;
    properties.into_iter().map(|(name, schema)| OptionField::new(name, schema, &schemas)).collect()
}

fn struct_of<O: Operation>() -> Object {
    let RefOr::T(Schema::Object(object)) = O::schema() else { unreachable!("options are a struct") };
    object
}

impl OptionField {
    fn new(name: String, optional: RefOr<Schema>, schemas: &Schemas) -> Self {
        let schema = without_null(optional, schemas);
        let about = match &schema {
            RefOr::Ref(named) => named.description.clone(),
            RefOr::T(Schema::Object(object)) => object.description.clone().unwrap_or_default(),
            RefOr::T(_) => String::new(),
        };
        Self { name, about, schema }
    }

    /// As it stands in JSON, where a reply may be posted back with its own `states`.
    pub fn json_schema(&self) -> RefOr<Schema> {
        if self.name != STATES {
            return self.schema.clone();
        }
        let ignored = ArrayBuilder::new().items(Ref::from_schema_name("State"));
        let about = format!("{}. A list is ignored, so that a reply can be posted back", self.about);
        OneOfBuilder::new().item(bool::schema()).item(ignored).description(Some(about)).into()
    }

    pub fn has_type(&self, wanted: Type) -> bool {
        matches!(&self.schema, RefOr::T(Schema::Object(object)) if object.schema_type == wanted.into())
    }
}

fn referred_to_by<T: ToSchema>() -> Schemas {
    let mut schemas = Vec::new();
    T::schemas(&mut schemas);
    schemas.into_iter().collect()
}

/// utoipa describes an `Option` by a list of two types, or else as one of null and a reference.
fn without_null(optional: RefOr<Schema>, schemas: &Schemas) -> RefOr<Schema> {
    match optional {
        RefOr::T(Schema::Object(mut object)) => {
            if let SchemaType::Array(types) = &object.schema_type {
                object.schema_type = types[0].clone().into();
            }
            object.into()
        }
        RefOr::T(Schema::OneOf(either)) => {
            let named = either.items.into_iter().find_map(|item| match item {
                RefOr::Ref(named) => Some(named),
                RefOr::T(_) => None,
            });
            in_place_if_simple(named.expect("an option has a type"), schemas)
        }
        other => other,
    }
}

fn in_place_if_simple(named: Ref, schemas: &Schemas) -> RefOr<Schema> {
    let name = named.ref_location.rsplit('/').next().unwrap_or_default();
    match &schemas[name] {
        schema @ RefOr::T(Schema::Object(object)) if is_spelled_in_place(schema) => {
            let mut object: Object = object.clone();
            object.description = Some(named.description);
            object.into()
        }
        _ => named.into(),
    }
}

/// A number with a range needs no name of its own.
fn is_spelled_in_place(schema: &RefOr<Schema>) -> bool {
    matches!(schema, RefOr::T(Schema::Object(object)) if object.properties.is_empty() && object.enum_values.is_none())
}
