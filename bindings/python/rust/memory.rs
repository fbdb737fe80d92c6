//! Whatever grows with the input is reserved here, so that running out is a `MemoryError` and not the end of the process.

use std::io::{self, Write};

use bytemuck::Zeroable;
use pyo3::{exceptions::PyMemoryError, prelude::*};

pub fn zeros<T: Zeroable>(count: usize) -> PyResult<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| no_room())
}

pub fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> PyResult<()> {
    all.try_reserve(more.len()).map_err(|_| no_room())?;
    all.extend_from_slice(more);
    Ok(())
}

fn no_room() -> PyErr {
    PyMemoryError::new_err("there is not enough memory for the result; give fewer boards or games at a time")
}

/// The body of a reply.
#[derive(Default)]
pub struct Body {
    pub bytes: Vec<u8>,
    /// Why a write failed, if one did.
    pub failure: Option<PyErr>,
}

impl Write for Body {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        match append(&mut self.bytes, piece) {
            Ok(()) => Ok(piece.len()),
            Err(failure) => {
                self.failure = Some(failure);
                Err(io::ErrorKind::OutOfMemory.into())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
