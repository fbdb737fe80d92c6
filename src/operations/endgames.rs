//! A list of endgames in, one winner a line out.

use std::time::{Duration, Instant};

use super::{Code, Problem, Runner, TimeLimits, fields::Fields, task::Policy};
use crate::formats::{
    endgame_list::{self, Case},
    obf,
    watch::Watch,
};

#[derive(Clone, Copy, Debug)]
pub struct ListOptions {
    pub policy: Policy,
    /// For the whole list.
    pub time: Duration,
}

impl ListOptions {
    pub fn read(fields: &Fields<'_>, times: TimeLimits) -> Result<Self, Problem> {
        fields.refuse_unknown(&["policy", "time_limit_ms"])?;
        Ok(Self { policy: Policy::read(fields)?, time: times.read(fields, TimeLimits::DEFAULT_MS)? })
    }
}

pub fn read_list(text: &str, watch: &Watch) -> Result<Vec<Case>, Problem> {
    endgame_list::read(text, watch).map_err(|error| match obf::read(text) {
        Ok(positions) if !positions.is_empty() => Code::InvalidRequest.because(
            "this is OBF, but a text body is a list of 8-row endgames; send an OBF line as {\"board\": \"...\"}, \
             and many through /v1/batch",
        ),
        _ => Problem::from_line(error, Code::InvalidRequest),
    })
}

/// The judge's output. Only the winner is asked for, so only the winner is proven.
pub fn winners(
    cases: impl IntoIterator<Item = Case>,
    ListOptions { policy, time }: ListOptions,
    runner: &mut Runner,
) -> Result<String, Problem> {
    let limits = runner.limits(time);
    let judge = |Case { position, line_number }| {
        let winner = match policy.play_greedily(position) {
            Some(playout) => limits.check(Instant::now()).map(|()| playout.end.leader()),
            None => runner.searcher.winner(position, &limits),
        };
        winner
            .map(endgame_list::verdict)
            .map_err(|_| runner.unsolved(position.board.empties().len(), time).on_line(line_number))
    };
    cases.into_iter().map(judge).collect()
}
