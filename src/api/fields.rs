//! The fields of a request, from its JSON, its query or its flags, shared out between its input and its options.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, IgnoredAny, MapAccess, Visitor, value::MapDeserializer},
};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::{Map, Value, value::RawValue};

use super::{Code, Input, Operation, Problem, values::describe};
use crate::notation::{
    encoding::decode,
    text::{is_blank, quote},
};

/// Arrays and objects take many times the memory of their text, so longer JSON may have none inside it.
pub const MAX_JSON_BYTES: usize = 128 * 1024;
const MOST_FIELDS: usize = 64;
/// The parts of a State that follow from its board, so that one can be posted back.
const DERIVED: [&str; 5] = ["status", "winner", "discs", "legal_moves", "played"];

/// An object with one of these is a file of games, which may have options beside its tags.
const GAMES: [&str; 5] = ["moves", "transcript", "kifu", "games", "transcripts"];

/// What the body of a request may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Json,
    JsonOrText,
    /// A file of games, which may be JSON too, or else an object with `record` or `moves`.
    Records,
}

#[derive(Default)]
pub struct Fields {
    given: Vec<Field>,
    file: Option<Vec<u8>>,
    /// The members of a file that is one JSON object. The options stand among its tags.
    game: Option<Map<String, Value>>,
}

struct Field {
    name: String,
    value: Value,
    /// It is from a query or a flag, where a number is text too.
    is_text: bool,
}

impl Field {
    /// As options take it: a number, a flag, or a word in small letters.
    fn plain(&self) -> Value {
        match &self.value {
            Value::String(text) => {
                let word: String = text.trim().chars().take(200).flat_map(char::to_lowercase).collect();
                match (word.parse::<i64>(), word.parse::<bool>()) {
                    (Ok(number), _) if self.is_text => number.into(),
                    (_, Ok(flag)) if self.is_text => flag.into(),
                    _ => word.into(),
                }
            }
            Value::Number(number) => match number.as_f64() {
                Some(whole) if number.is_f64() && whole.fract() == 0.0 => (whole as i64).into(),
                _ => self.value.clone(),
            },
            other => other.clone(),
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let is_short = |field: &Self| field.value.as_str().is_none_or(|text| text.len() <= 200);
        self.value == other.value || is_short(self) && is_short(other) && self.plain() == other.plain()
    }
}

/// Whether a body is meant as JSON, whatever its content type says.
pub fn looks_like_json(body: &[u8]) -> bool {
    // Byte-order marks and the other halves of UTF-16 are skipped along with the spaces.
    matches!(body.iter().find(|byte| byte.is_ascii_graphic()), Some(b'{' | b'['))
}

impl Fields {
    /// Blank `json` has none.
    pub fn of_json(json: &str) -> Result<Self, Problem> {
        Self::of_members(Object::read(json, false)?.members)
    }

    /// Those of a batch's line, and its `id` as it was written.
    #[cfg(feature = "server")]
    pub fn of_line(json: &str) -> (Option<Box<RawValue>>, Result<Self, Problem>) {
        match Object::read(json, true) {
            Ok(Object { id, members, .. }) => (id, Self::of_members(members)),
            Err(problem) => (None, Err(problem)),
        }
    }

    pub fn of_body(body: Vec<u8>, kind: Body) -> Result<Self, Problem> {
        match kind {
            Body::Records if !body.is_empty() => Self::of_records(body),
            Body::JsonOrText if !looks_like_json(&body) => Ok(Self::default().with_file(body)),
            _ => Self::of_json(&decode(&body)?),
        }
    }

    fn of_records(body: Vec<u8>) -> Result<Self, Problem> {
        let opens_object = body.iter().filter(|byte| byte.is_ascii_graphic()).take(2).eq(b"{\"");
        let has = |members: &[(String, Value)], name: &str| members.iter().any(|member| member.0 == name);
        match opens_object.then(|| Object::read(&decode(&body)?, false)) {
            Some(Ok(Object { members, .. })) if has(&members, "record") => Self::of_members(members),
            Some(Ok(Object { members, .. })) if GAMES.iter().any(|name| has(&members, name)) => {
                let mut game = Map::new();
                for (name, value) in members {
                    if game.insert(name.clone(), value.clone()).is_some_and(|other| other != value) {
                        return Err(given_twice(&name));
                    }
                }
                Ok(Self { game: Some(game), ..Self::default() }.with_file(body))
            }
            Some(Err(problem))
                if body[..body.len().min(100)].windows(8).any(|name| name == b"\"record\"") =>
            {
                Err(problem)
            }
            _ => Ok(Self::default().with_file(body)),
        }
    }

    fn of_members(members: Vec<(String, Value)>) -> Result<Self, Problem> {
        let mut fields = Self::default();
        members
            .into_iter()
            .try_for_each(|(name, value)| fields.add(Field { name, value, is_text: false }))?;
        Ok(fields)
    }

    pub fn with_file(self, file: Vec<u8>) -> Self {
        Self { file: Some(file), ..self }
    }

    pub fn has_file(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_empty())
    }

    pub fn add_text(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        self.add(Field { name: name.into(), value: text.into(), is_text: true })
    }

    #[cfg(feature = "server")]
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.game.iter_mut().for_each(|game| drop(game.remove(name)));
        self.given.extract_if(.., |field| field.name == name).next().map(|field| field.value)
    }

    fn add(&mut self, field: Field) -> Result<(), Problem> {
        match self.given.iter().find(|known| known.name == field.name) {
            Some(known) if !known.agrees_with(&field) => return Err(given_twice(&field.name)),
            None if self.given.len() == MOST_FIELDS => {
                return Err(
                    Code::InvalidRequest.because(format!("the request has over {MOST_FIELDS} fields"))
                );
            }
            None if !field.value.is_null() => self.given.push(field),
            _ => {}
        }
        Ok(())
    }

    /// Refuses any field that is neither an option nor a part of the input.
    pub fn read<O: Operation>(mut self) -> Result<(O, O::Input), Problem> {
        let (parts, options) = (serde_introspect::<<O::Input as Input>::Fields>(), serde_introspect::<O>());
        self.take_options_of_game(options)?;
        let is_known = |name: &str| {
            parts.contains(&name)
                || options.contains(&name)
                || parts.contains(&"board") && DERIVED.contains(&name)
        };
        if let Some(Field { name, .. }) = self.given.iter().find(|field| !is_known(&field.name)) {
            let detail =
                format!("unknown field {}; expected {}", quote(name), [parts, options].concat().join(", "));
            return Err(Code::InvalidRequest.because(detail).in_field(name));
        }
        let options = self.options()?;
        let given = self.given.into_iter().filter(|field| parts.contains(&&*field.name));
        Ok((options, O::Input::new(from_members(given.map(|field| (field.name, field.value)))?, self.file)?))
    }

    /// Reads the fields that `O` has, and ignores the others.
    pub fn options<O: Operation>(&self) -> Result<O, Problem> {
        let own = self.given.iter().filter(|field| serde_introspect::<O>().contains(&&*field.name));
        if let Some(Field { name, value, .. }) =
            own.clone().find(|field| field.value.is_object() || field.value.is_array())
        {
            let detail = format!("{name}: expected a number or a word, not {}", describe(value));
            return Err(Code::InvalidRequest.because(detail).in_field(name));
        }
        from_members(own.map(|field| (field.name.clone(), field.plain())))
    }

    fn take_options_of_game(&mut self, options: &[&str]) -> Result<(), Problem> {
        let Some(mut game) = self.game.take() else { return Ok(()) };
        // Beside `games`, these two are part of a reply of ours that is being read again.
        let of_file = ["format", "encoding"].iter().filter(|_| !game.contains_key("games"));
        let names = Vec::from_iter(options.iter().chain(of_file));
        let given = Vec::from_iter(names.into_iter().filter_map(|&name| game.remove_entry(name)));
        if !given.is_empty() {
            self.file = Some(Value::Object(game).to_string().into());
        }
        given.into_iter().try_for_each(|(name, value)| self.add(Field { name, value, is_text: false }))
    }
}

fn given_twice(name: &str) -> Problem {
    Code::InvalidRequest
        .because(format!("{} is given twice with different values; give it once", quote(name)))
        .in_field(name)
}

fn from_members<T: DeserializeOwned>(members: impl Iterator<Item = (String, Value)>) -> Result<T, Problem> {
    serde_path_to_error::deserialize(MapDeserializer::<_, serde_json::Error>::new(members)).map_err(|error| {
        let (name, reason) =
            (error.path().to_string(), error.inner().to_string().replace(char::is_control, "\u{fffd}"));
        Code::InvalidRequest.because(format!("{name}: {reason}")).in_field(name)
    })
}

/// The members of a request's object. Unlike a map, it keeps a name that is given twice.
#[derive(Default)]
struct Object {
    members: Vec<(String, Value)>,
    id: Option<Box<RawValue>>,
    has_id: bool,
    is_long: bool,
}

impl Object {
    fn read(json: &str, has_id: bool) -> Result<Self, Problem> {
        let json = json.trim_end_matches(is_blank).trim_start_matches('\u{feff}');
        let mut object = Self { has_id, is_long: json.len() > MAX_JSON_BYTES, ..Self::default() };
        let mut reader = serde_json::Deserializer::from_str(json);
        match json.trim_start().chars().next() {
            None => {}
            Some('{') => {
                reader
                    .deserialize_map(&mut object)
                    .and_then(|()| reader.end())
                    .map_err(|error| refusal(json, &error))?;
            }
            // Not left to serde, whose error would hold the whole of a string.
            Some(_) => {
                serde_json::from_str::<IgnoredAny>(json).map_err(|error| refusal(json, &error))?;
                return Err(Code::InvalidRequest
                    .because("the request must be a JSON object, such as {\"board\": \"start\"}"));
            }
        }
        Ok(object)
    }
}

impl<'de> Visitor<'de> for &mut Object {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if self.has_id && name == "id" {
                self.id = map.next_value()?;
            } else if self.is_long && self.members.len() > MOST_FIELDS {
                return Err(de::Error::custom("too many fields"));
            } else {
                let value = if self.is_long { map.next_value::<Flat>()?.0 } else { map.next_value()? };
                self.members.extend((!value.is_null()).then_some((name, value)));
            }
        }
        Ok(())
    }
}

/// Any value but an array or an object.
struct Flat(Value);

impl<'de> Deserialize<'de> for Flat {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let flat =
            serde_untagged::UntaggedEnumVisitor::new().unit(|| Ok(Value::Null)).bool(|flag| Ok(flag.into()));
        flat.i64(|number| Ok(number.into()))
            .f64(|number| Ok(number.into()))
            .string(|text| Ok(text.into()))
            .deserialize(json)
            .map(Self)
    }
}

fn refusal(json: &str, error: &serde_json::Error) -> Problem {
    let advice = if error.is_data() {
        let detail = format!(
            "JSON of over {MAX_JSON_BYTES} bytes may hold only a few strings and numbers; send a long script or record as one string, or as the body"
        );
        return Code::TooLarge.because(detail).past_limit("max_json_bytes");
    } else if json.contains("}{") {
        "a batch needs one object a line, and curl -d strips line breaks, so send files with --data-binary @file"
    } else if json.contains(['\u{201c}', '\u{201d}', '\'']) {
        "JSON needs straight double quotes, as in {\"board\": \"start\"}"
    } else {
        "expected one object, such as {\"board\": \"start\"}"
    };
    Code::MalformedRequest.because(format!("the JSON is broken: {error}; {advice}"))
}
