//! An operation's options as flags, which are read as the fields of a query are.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};
use utoipa::openapi::Type;

use crate::api::{
    Operation, Problem,
    description::{OptionField, options_of},
    fields::{Fields, Given},
};

pub struct Flags<O>(pub O);

/// `--book` names a file, and `--no-book` does what the option `book` does.
pub fn has_flag(option: &OptionField) -> bool {
    option.name != "book"
}

/// The flag for a field whose value is text.
pub fn flag(name: &str, about: &str) -> Arg {
    Arg::new(name.to_owned())
        .long(name.replace('_', "-"))
        .value_name(name.to_uppercase())
        .help(about.to_owned())
}

pub fn flag_for(option: &OptionField) -> Arg {
    let flag = flag(&option.name, &option.about);
    if option.has_type(Type::Boolean) {
        flag.value_name("BOOL").num_args(0..=1).require_equals(true).default_missing_value("true")
    } else if option.has_type(Type::Integer) || option.has_type(Type::Number) {
        flag.value_name("N").allow_negative_numbers(true)
    } else {
        flag
    }
}

/// Those of the flags with these `names` that were given.
pub fn fields_in(matches: &ArgMatches, names: impl Iterator<Item = String>) -> Fields<'static> {
    let mut fields = Fields::default();
    for name in names {
        if let Some(text) = matches.get_one::<String>(&name) {
            fields.add(name, Given::Text(text.clone().into()));
        }
    }
    fields
}

/// Gives the `text` back if it fits the option with this `name`.
fn checked<O: Operation>(name: &str, text: &str) -> Result<String, Problem> {
    let mut fields = Fields::default();
    fields.add(name, Given::Text(text.into()));
    fields.options::<O>().map(|_| text.to_owned())
}

impl<O: Operation> Args for Flags<O> {
    fn augment_args(command: Command) -> Command {
        let options = options_of::<O>().into_iter().filter(has_flag);
        command.args(
            options.map(|option| {
                flag_for(&option).value_parser(move |text: &str| checked::<O>(&option.name, text))
            }),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<O: Operation> FromArgMatches for Flags<O> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let names = options_of::<O>().into_iter().filter(has_flag).map(|option| option.name);
        let options = fields_in(matches, names).options();
        options.map(Self).map_err(|problem| clap::Error::raw(ErrorKind::ValueValidation, problem))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
