//! `othello analyze`. It shows its best move as that improves, and Ctrl-C prints the analysis as it stands.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    arguments::OnPosition,
    commands::answer_each,
    error::Error,
    interrupt,
    places::Places,
    progress,
    render::{self, Render},
};
use crate::api::{Analyze, AnalyzeReply, Problem};

#[derive(Serialize)]
#[serde(transparent)]
struct Ended {
    reply: AnalyzeReply,
    #[serde(skip)]
    was_interrupted: bool,
}

impl Render for Ended {
    fn render(&self, output: &mut impl Write) -> io::Result<()> {
        render::analysis(output, &self.reply, if self.was_interrupted { "Ctrl-C" } else { "the time limit" })
    }
}

pub fn run(plan: &OnPosition<Analyze>, output: &mut impl Write) -> Result<(), Error> {
    let files = Places::read(&plan.position, plan.encoding)?;
    let api = plan.engine.api()?;
    let stop = interrupt::catch()?;
    let outcome = answer_each(&files, plan.json, output, |game| {
        if stop.is_raised() {
            return Err(Problem::stopped());
        }
        let spinner = progress::spinner("analyze");
        let show = |so_far: &AnalyzeReply| spinner.set_message(render::analysis_in_a_line(so_far));
        let reply = api.run_with(plan.options.0, game.position(), &stop, show)?;
        Ok(Ended { reply, was_interrupted: stop.is_raised() })
    });
    if stop.is_raised() { Err(Error::Interrupted) } else { outcome }
}
