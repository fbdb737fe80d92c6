//! Proofs that are stopped, saved and taken up again.

use std::{thread, time::Duration};

use othello::{
    Color, Kernel, Move, Position, Status,
    search::{Engine, Limits, Notebook, NotebookError, Progress, StopSignal, Stopped},
};

use crate::{
    engines::{checked_score, engine},
    reference::{played, position},
};

/// One that knows nothing but the notebook, as after a restart.
fn restarted(threads: usize, notebook: &Notebook) -> Engine {
    engine(threads, 1 << 20, Kernel::fastest()).with_notebook(notebook)
}

fn reloaded(notebook: &Notebook) -> Notebook {
    Notebook::read(&notebook.to_bytes()[..]).unwrap()
}

/// Stops the `proof` when it has searched a little more than so many `nodes`.
fn stopped_after<T: Send>(engine: &Engine, nodes: u64, proof: impl FnOnce(&Limits) -> T + Send) -> T {
    let signal = StopSignal::default();
    thread::scope(|scope| {
        let search = scope.spawn(|| proof(&Limits::default().stopped_by(&signal)));
        while !search.is_finished() && engine.nodes() < nodes {
            thread::sleep(Duration::from_micros(200));
        }
        signal.raise();
        search.join().unwrap()
    })
}

/// Restarts the `proof` after so many `nodes`, and ever more, until it ends. Also gives what was known at each stop.
fn in_pieces<T: Send>(
    threads: usize,
    nodes: u64,
    proof: impl Fn(&Engine, &Limits) -> Result<T, Stopped> + Sync,
) -> (T, Vec<Progress>) {
    let mut notebook = Notebook::default();
    let mut known = Vec::new();
    for piece in 1.. {
        let engine = restarted(threads, &notebook);
        if let Ok(proven) = stopped_after(&engine, piece * nodes, |limits| proof(&engine, limits)) {
            assert_eq!(notebook.progress(), None);
            return (proven, known);
        }
        known.extend(notebook.progress());
        notebook = reloaded(&notebook);
    }
    unreachable!()
}

/// Generated endgames. In the last one the player has to pass.
fn endgames() -> impl Iterator<Item = Position> {
    let passes = (0..).map(|seed| played(18, seed)).filter(|position| position.status() == Status::MustPass);
    (0..8).map(|seed| played(18, seed)).chain(passes.take(1))
}

fn score_after(mut position: Position, action: Move) -> i32 {
    position.play(action).unwrap();
    -checked_score(&engine(1, 4 << 20, Kernel::fastest()), position)
}

#[test]
fn a_resumed_score_is_the_fresh_one_and_all_that_was_called_proven_is_true() {
    let mut all_known = Vec::new();
    for (position, threads) in endgames().zip([1, 2].into_iter().cycle()) {
        let score = checked_score(&engine(1, 4 << 20, Kernel::fastest()), position);
        let (solution, known) = in_pieces(threads, 15_000, |engine, limits| engine.solve(position, limits));
        assert_eq!(solution.score, score, "{position}");
        assert_eq!(solution.line.end.status(), Status::GameOver);
        assert_eq!(solution.line.end.score_for(position.to_move), score);
        for progress in &known {
            assert_eq!(progress.position, position);
            assert!(progress.bounds.contains(&score), "{progress:?}");
            assert!(progress.bounds.contains(&progress.likely_score), "{progress:?}");
            assert!({ position }.play(progress.best_move).is_ok(), "{progress:?}");
        }
        all_known.extend(known);
    }
    assert!(all_known.iter().any(|progress| progress.bounds != (-64..=64)));
    assert!(all_known.iter().any(|progress| (1..progress.moves).contains(&progress.moves_done)));
}

#[test]
fn a_resumed_outcome_is_the_fresh_one() {
    for (position, lead) in endgames().zip([-2, 0, 1].into_iter().cycle()) {
        let score = checked_score(&engine(1, 4 << 20, Kernel::fastest()), position);
        let komi = score - lead;
        let (outcome, _) =
            in_pieces(1, 15_000, |engine, limits| engine.outcome_with_komi(position, komi, limits));
        let winner = [Some(!position.to_move), None, Some(position.to_move)][(lead.signum() + 1) as usize];
        assert_eq!(outcome.winner, winner, "{position}");
        assert_eq!((score_after(position, outcome.best_move.unwrap()) - komi).signum(), lead.signum());
    }
}

#[test]
fn a_resumed_proof_does_not_begin_again() {
    let start = position("--X--O----OOOO--XOXXXXXXOOOOOXX-OOOXXXXXOOOOXXXO---XXX-----XX---", Color::Black);
    let whole = restarted(1, &Notebook::default()).solve(start, &Limits::default()).unwrap().nodes;
    let notebook = Notebook::default();
    let first = restarted(1, &notebook);
    stopped_after(&first, whole * 2 / 3, |limits| first.solve(start, limits)).ok();
    let rest = restarted(1, &reloaded(&notebook)).solve(start, &Limits::default()).unwrap().nodes;
    assert!(rest < whole * 2 / 3, "{rest} of {whole}");
}

#[test]
fn finished_proofs_are_answered_with_no_search() {
    let notebook = Notebook::default();
    let limits = Limits::default();
    let positions = Vec::from_iter((0..30).map(|seed| played(seed as usize % 15, seed)));
    let prove_all = |engine: &Engine| {
        let prove = |&position| {
            let outcome = engine.outcome(position, &limits).unwrap();
            (engine.solve(position, &limits).unwrap().line, outcome.winner, outcome.best_move)
        };
        Vec::from_iter(positions.iter().map(prove))
    };
    let expected = prove_all(&restarted(1, &notebook));
    let second = restarted(1, &reloaded(&notebook));
    assert_eq!(prove_all(&second), expected);
    assert_eq!(second.nodes(), 0);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name() {
    let notebook = Notebook::default();
    let engine = restarted(1, &notebook);
    engine.solve(played(8, 1), &Limits::default()).unwrap();
    let saved = notebook.to_bytes();
    let refusal = |bytes: &[u8]| Notebook::read(bytes).unwrap_err();
    for at in 9..saved.len() {
        let mut changed = saved.clone();
        changed[at] ^= 2;
        assert!(refusal(&changed).to_string().contains("checksum"));
        assert!(matches!(refusal(&saved[..at]), NotebookError::Damaged(_)));
    }
    assert!(matches!(refusal(b"OTHPROOF\x02"), NotebookError::Version { found: 2, known: 1 }));
    for other in [&b""[..], b"OTHPROOF", b"OTHBOOK\0\x01", b"f5d6c3d3c4"] {
        assert!(matches!(refusal(other), NotebookError::Unknown));
    }
}

#[test]
fn a_line_that_does_not_reach_its_score_is_refused_whatever_the_checksum() {
    let notebook = Notebook::default();
    restarted(1, &notebook).solve(played(8, 1), &Limits::default()).unwrap();
    let mut saved = notebook.to_bytes();
    let score_at = 9 + 4 + 18;
    saved[score_at] ^= 2;
    let (body, checksum) = saved[9..].split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    assert!(Notebook::read(&saved[..]).unwrap_err().to_string().contains("no proof can give"));
}
