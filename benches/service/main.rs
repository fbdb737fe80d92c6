//! The figures of `docs/operations.md`, from the real binary over loopback. Needs Linux; `rate` also
//! needs wrk and taskset. Run `cargo bench --bench service -- [rate] [memory] [scaling] [overload]`. With `RIVAL`
//! set to the path of another `othello` program, `rate` compares with that instead of with bare axum.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/service/fixtures.rs"]
mod fixtures;
mod load;
mod rate;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/service/server.rs"]
mod server;

fn main() {
    let mut wanted: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if wanted.is_empty() {
        wanted = ["rate", "memory", "scaling", "overload"].map(String::from).into();
    }
    for name in wanted {
        match name.as_str() {
            "rate" => rate::compare(),
            rate::BARE => rate::serve_bare(),
            "memory" => load::memory(),
            "scaling" => load::scaling(),
            "overload" => load::overload(),
            _ => panic!("expected rate, memory, scaling or overload, not {name:?}"),
        }
    }
}
