use std::io::{IsTerminal, stderr};

use super::settings::{LogFormat, Settings};

/// Sends logs, and the messages of panics, to standard error.
pub fn start(settings: &Settings) {
    let logs =
        tracing_subscriber::fmt().with_max_level(settings.log_level).with_target(false).with_writer(stderr);
    // Otherwise a failure to log is reported on the same broken stream, which panics.
    let logs = logs.log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => logs.with_ansi(stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = ?panic.to_string(), "a thread panicked")));
}
