//! An operation in the list of them all, where it is known by its name.

#[cfg(feature = "server")]
use super::{description::Description, operation::Route};
use super::{
    fields::Fields,
    inputs::{Body, Input},
    operation::Operation,
    problem::Problem,
    request::Request,
};

type Read = fn(&Fields<'_>, Option<Vec<u8>>) -> Result<Request, Problem>;

pub struct Entry {
    pub name: &'static str,
    pub body: Body,
    #[cfg(feature = "server")]
    pub route: Route,
    /// Whether a query can hold all of a request, so that its route takes GET too.
    #[cfg(feature = "server")]
    pub fits_in_query: bool,
    read_fields: Read,
    read_file: Read,
    #[cfg(feature = "server")]
    pub describe: fn() -> Description,
}

impl Entry {
    pub const fn of<O: Operation>() -> Self {
        Self {
            name: O::NAME,
            body: O::Input::BODY,
            #[cfg(feature = "server")]
            route: O::ROUTE,
            #[cfg(feature = "server")]
            fits_in_query: matches!(O::Input::BODY, Body::Json),
            read_fields: Request::read::<O>,
            read_file: Request::read::<O>,
            #[cfg(feature = "server")]
            describe: Description::of::<O>,
        }
    }

    /// Leaves a request that comes with a file to the operation `F`.
    pub const fn with_files_for<F: Operation>(self) -> Self {
        Self { body: F::Input::BODY, read_file: Request::read::<F>, ..self }
    }

    pub fn read(&self, fields: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Request, Problem> {
        let read = if file.is_some() { self.read_file } else { self.read_fields };
        read(fields, file)
    }
}
