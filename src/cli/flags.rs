//! An operation's options as flags, which are read as the fields of a query are.

use std::marker::PhantomData;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use serde_json::Value;

use crate::api::{Fields, Operation, Problem};

/// The names and the texts of those that were given.
pub struct Flags<O>(Vec<(String, String)>, PhantomData<O>);

impl<O: Operation> Flags<O> {
    /// They take the place of any such fields of a saved request.
    pub fn add_to(&self, fields: &mut Fields) -> Result<(), Problem> {
        self.0.iter().try_for_each(|(name, text)| {
            fields.remove(name);
            fields.add_text(name, text)
        })
    }

    pub fn options(&self) -> O {
        self.read().expect("each flag was checked as it was parsed")
    }

    fn read(&self) -> Result<O, Problem> {
        let mut fields = Fields::default();
        self.add_to(&mut fields).and_then(|()| fields.options())
    }
}

/// The name and the schema of each option.
fn properties<O: Operation>() -> impl Iterator<Item = (String, Value)> {
    let schema = serde_json::to_value(O::schema()).unwrap_or_default();
    // `--book` names a file, and `--no-book` does what this option does.
    schema["properties"]
        .as_object()
        .cloned()
        .unwrap_or_default()
        .into_iter()
        .filter(|(name, _)| name != "book")
}

impl<O: Operation> Args for Flags<O> {
    fn augment_args(command: Command) -> Command {
        command.args(properties::<O>().map(|(name, schema)| {
            let own = schema["oneOf"]
                .as_array()
                .into_iter()
                .flatten()
                .chain([&schema])
                .find(|form| form["description"].is_string());
            let own = own.unwrap_or(&schema);
            let is_number = own["$ref"].as_str().is_some_and(|kind| kind.contains("/From"));
            let flag = Arg::new(name.clone())
                .long(name.replace('_', "-"))
                .value_name(if is_number { "N".into() } else { name.to_uppercase() })
                .help(own["description"].as_str().unwrap_or_default().to_owned())
                .allow_negative_numbers(true)
                .value_parser(move |text: &str| {
                    Self(vec![(name.clone(), text.into())], PhantomData).read().map(|_| text.to_owned())
                });
            if own["type"][0] == "boolean" {
                flag.num_args(0..=1).require_equals(true).default_missing_value("true").value_name("BOOL")
            } else {
                flag
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<O: Operation> FromArgMatches for Flags<O> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = properties::<O>()
            .filter_map(|(name, _)| Some((name.clone(), matches.get_one::<String>(&name)?.clone())));
        Ok(Self(given.collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
