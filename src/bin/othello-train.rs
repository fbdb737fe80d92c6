//! Trains the evaluation. See `docs/evaluation.md`.

fn main() -> anyhow::Result<()> {
    othello::train::main()
}
