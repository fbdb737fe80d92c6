//! Progress on standard error. It shows only on a terminal, and clears itself when dropped.

use std::{
    fmt,
    io::{self, IsTerminal},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::api::{Api, Operation, Problem};

pub fn run_with_spinner<O: Operation>(
    api: &Api,
    options: O,
    input: impl Into<O::Input>,
) -> Result<O::Reply, Problem> {
    let _spinner = spinner(O::NAME);
    api.run(options, input)
}

/// For work whose end cannot be foreseen.
pub fn spinner(doing: &'static str) -> ProgressBar {
    start(ProgressBar::no_length(), "{spinner} {msg} ({elapsed})").with_message(doing)
}

pub fn counter(total: usize) -> ProgressBar {
    start(ProgressBar::new(total as u64), "{bar:30} {pos}/{len} ({elapsed})")
}

/// With a text that `describe` gives anew each time it is drawn, and a count if there is a `total`.
pub fn describing(
    total: Option<usize>,
    describe: impl Fn() -> String + Clone + Send + Sync + 'static,
) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total as u64), "{bar:10} {pos}/{len} ({elapsed}) {text}"),
        None => (ProgressBar::no_length(), "{spinner} ({elapsed}) {text}"),
    };
    let text = move |_: &ProgressState, line: &mut dyn fmt::Write| _ = line.write_str(&describe());
    start_in(bar, style(template).with_key("text", text))
}

/// For an unknown number of them.
pub fn games() -> ProgressBar {
    start(ProgressBar::no_length(), "{spinner} {human_pos} games ({elapsed})")
}

/// The same.
pub fn positions() -> ProgressBar {
    start(ProgressBar::no_length(), "{spinner} {human_pos} positions ({elapsed})")
}

/// For input of unknown length.
pub fn bytes() -> ProgressBar {
    start(ProgressBar::no_length(), "{spinner} {binary_bytes} read ({elapsed})")
}

/// Rows that appear on the terminal are progress enough.
pub fn unless_seen(bar: impl FnOnce() -> ProgressBar) -> ProgressBar {
    if io::stdout().is_terminal() { ProgressBar::hidden() } else { bar() }
}

fn start(bar: ProgressBar, template: &str) -> ProgressBar {
    start_in(bar, style(template))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates above are valid")
}

fn start_in(bar: ProgressBar, style: ProgressStyle) -> ProgressBar {
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
