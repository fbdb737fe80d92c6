//! Proofs that may take hours: they show what is known, say it at Ctrl-C, and keep their work in a file.

use std::{
    io::{self, Write},
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::ProgressBar;

use super::{
    arguments::{OnPosition, ResumeFlag},
    error::{Error, warn},
    interrupt, progress,
    render::Render,
    unfinished::{self, Unfinished},
};
use crate::{
    api::{Api, Code, Operation, Problem, output::write_json},
    rules::{Color, Position},
    search::{Notebook, NotebookFile, StopSignal},
};

/// How often the file is asked whether a save is due.
const TICK: Duration = Duration::from_millis(50);

pub struct Prover {
    api: Api,
    notebook: Notebook,
    stop: StopSignal,
}

impl Prover {
    /// Does the `work` of a command whose input has been read. However that ends, all that was proven is saved.
    pub fn during<W: Write>(
        plan: &OnPosition<impl Operation>,
        resume: &ResumeFlag,
        output: &mut W,
        work: impl FnOnce(&Self, &mut W) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let engine = plan.engine.start()?;
        let kept = resume.path.as_deref().map(Kept::open).transpose()?;
        let notebook = kept.as_ref().map(|kept| kept.file.notebook().clone()).unwrap_or_default();
        let prover =
            Self { api: Api::new(engine.with_notebook(&notebook)), notebook, stop: interrupt::catch()? };

        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let saver = kept.map(|kept| scope.spawn(move || kept.save_until(&ended)));
            let mut outcome = work(&prover, output);
            drop(working);
            if outcome.is_err() && prover.stop.is_raised() {
                // Ctrl-C may have ended the reader too.
                prover.print_known(plan.json, output).ok();
                outcome = Err(Error::Interrupted);
            }
            saver.map(|saver| saver.join().expect("saving does not panic")).transpose()?;
            if let (Some(path), Err(Error::Refused { problem, .. })) = (&resume.path, &outcome)
                && problem.code == Code::NotSolvedInTime
            {
                warn(format!("{} keeps what is proven; the same command goes on from there", path.display()));
            }
            outcome
        })
    }

    pub fn run<O: Operation>(&self, options: O, input: impl Into<O::Input>) -> Result<O::Reply, Problem> {
        if self.stop.is_raised() {
            return Err(Problem::stopped());
        }
        self.api.run_with(options, input, &self.stop, |_| ())
    }

    /// The same, with a bar of its own.
    pub fn run_in_view<O: Operation>(
        &self,
        options: O,
        input: impl Into<O::Input>,
    ) -> Result<O::Reply, Problem> {
        let _bar = self.bar(None);
        self.run(options, input)
    }

    /// It shows what is known of the proof under way, and counts the positions if there is a `total`.
    pub fn bar(&self, total: Option<usize>) -> ProgressBar {
        let notebook = self.notebook.clone();
        progress::describing(total, move || {
            notebook.progress().as_ref().map(unfinished::in_a_line).unwrap_or_default()
        })
    }

    pub fn was_interrupted(&self) -> bool {
        self.stop.is_raised()
    }

    /// Who wins, if that has been proven already. `Some(None)` is a draw.
    pub fn proven_winner(&self, position: Position) -> Option<Option<Color>> {
        self.notebook.winner(position)
    }

    fn print_known(&self, as_json: bool, output: &mut impl Write) -> io::Result<()> {
        match self.notebook.progress() {
            Some(known) if as_json => write_json(output, &Unfinished::from(&known)),
            Some(known) => known.render(output),
            None => Ok(()),
        }
    }
}

/// The file of `--resume`.
struct Kept<'a> {
    path: &'a Path,
    file: NotebookFile,
}

impl<'a> Kept<'a> {
    fn open(path: &'a Path) -> io::Result<Self> {
        let file = NotebookFile::open(path)
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        Ok(Self { path, file })
    }

    /// Saves whenever that is due, and once more when the work has `ended`. A full disk is no reason to give up the proof.
    fn save_until(mut self, ended: &Receiver<()>) -> io::Result<()> {
        let cannot_save = |error| format!("{}: cannot save the proofs: {error}", self.path.display());
        let mut has_warned = false;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if let Err(error) = self.file.save_if_due()
                && !has_warned
            {
                warn(format!("{}; going on, and trying again", cannot_save(error)));
                has_warned = true;
            }
        }
        self.file.save().map_err(|error| io::Error::other(cannot_save(error)))
    }
}
