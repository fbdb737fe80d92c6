//! Ctrl-C, for the commands that have something to say before they end.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::consts::SIGINT;

use crate::search::StopSignal;

/// What a shell reports for a program that Ctrl-C has ended.
pub const EXIT_STATUS: u8 = 128 + SIGINT as u8;

/// From now on Ctrl-C only raises this signal, so call it when the input has been read.
pub fn catch() -> io::Result<StopSignal> {
    let flag = Arc::<AtomicBool>::default();
    signal_hook::flag::register(SIGINT, flag.clone())?;
    Ok(flag.into())
}
