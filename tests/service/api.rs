//! The library's API, with no transport, beside the server.

use std::cell::RefCell;

use othello::{
    Color, Game, Move, Position,
    api::{
        Analyze, Api, Code, Depth, Play, Policy, Positions, Replay, Request, Review, RunScript, Script,
        Solve, Whole, Winner, Winners,
    },
    notation::Records,
    search::{Engine, EngineOptions, StopSignal},
};
use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

fn api() -> Api {
    Api::new(Engine::new(EngineOptions::default()).unwrap())
}

#[test]
fn it_answers_and_refuses_as_the_routes_do() {
    let api = api();
    let server = Server::start();
    for (name, json) in [
        ("legal-moves", json!({"moves": "f5d6"})),
        ("play", json!({"board": "start", "move": "a1"})),
        ("script", json!({"board": "start", "commands": ["L", "M34", "Q"]})),
        ("solve", json!({"board": ENDGAME})),
        ("move", json!({"moves": "f5", "level": 3, "seed": 1})),
        ("move", json!({"moves": "f5", "level": 11})),
        ("review", json!({"record": WIPEOUT, "depth": 2, "output": "pgn"})),
        ("positions", json!({"record": WIPEOUT, "output": "csv"})),
        ("explorer", json!({"moves": "f5d6c3", "mvoes": 1})),
        ("board.svg", json!({"moves": "f5"})),
    ] {
        let served = server.ask(&format!("/v1/{name}"), json.clone());
        match api.call(name, &json.to_string()) {
            Ok(reply) => {
                assert_eq!((reply.media_type, &reply.body), (served.header("content-type"), &served.body))
            }
            Err(problem) => {
                assert_eq!(json!(problem), serde_json::from_slice::<Value>(&served.body).unwrap())
            }
        }
    }
    assert_eq!(api.call("dance", "{}").unwrap_err().code, Code::NotFound);
}

#[test]
fn a_typed_call_gives_what_the_route_sends() {
    let api = api();
    let server = Server::start();
    let game: Game = WIPEOUT.parse().unwrap();

    let review = api.run(Review { depth: Whole::new(2).ok(), ..Review::default() }, game.clone()).unwrap();
    assert_eq!(json!(review), server.ask("/v1/review", json!({"moves": WIPEOUT, "depth": 2})).json());
    assert_eq!(review.r#final.winner, Some(Winner::Black));

    let before_last = game.positions().nth(8).unwrap();
    let analysis = api.run(Analyze { depth: Depth::new(2).ok(), ..Analyze::default() }, before_last).unwrap();
    assert_eq!(analysis.best_move, "f4".parse().ok());

    let refusal = api.run(Play::default(), (Position::START, Move::Pass)).unwrap_err();
    assert_eq!(
        json!(refusal),
        server.get("/v1/play?board=start&move=pass").problem(422, "illegal_move", "pass")
    );
    assert_eq!(refusal.context.player, Some(Color::Black));
}

#[test]
fn long_replies_are_gone_through_with_no_json() {
    let api = api();
    let file = || Records::open(b"f5d6\n\nf5a1".to_vec()).unwrap();

    let replayed = api.run(Replay::default(), file()).unwrap();
    let transcripts =
        replayed.games().map(|game| game.map(|game| game.transcript).map_err(|problem| problem.code));
    assert_eq!(Vec::from_iter(transcripts), [Ok("f5d6".into()), Err(Code::InvalidGame)]);

    let rows = api.run(Positions::default(), file()).unwrap().games().next().unwrap().unwrap();
    assert_eq!((rows[1].to_move, rows[1].r#move.name()), (Color::White, "d6"));

    let script = api.run(RunScript::default(), Script::new(Position::START, ["M34"])).unwrap();
    assert_eq!(script.output().to_string(), "Black -  4 White -  1\n");
    assert_eq!(script.games().next().unwrap().results().next().unwrap().discs.unwrap().black, 4);

    let perfect = Winners(Solve { policy: Some(Policy::Perfect), ..Solve::default() });
    let list = format!("{}black\nendofinput\n", self::rows(MUST_PASS));
    assert_eq!(api.run(perfect, &*list).unwrap(), [Winner::White]);
}

#[test]
fn a_file_goes_beside_the_options() {
    let request = Request::with_file("replay", r#"{"output": "transcript"}"#, b"1. F5 D6".into()).unwrap();
    assert_eq!(api().answer(request, &StopSignal::default(), None).unwrap().body, b"f5d6\n");
    assert!(Request::with_file("play", "", b"f5".into()).is_err());
}

#[test]
fn progress_is_reported_and_can_cancel_the_work() {
    for (name, is_better) in [("analyze", "/ranking/0/depth"), ("review", "/turns/0/depth")] {
        let stop = StopSignal::default();
        let depths = RefCell::new(Vec::new());
        let request =
            Request::new(name, r#"{"moves": "f5d6c3", "book": false, "time_limit_ms": 3600000}"#).unwrap();
        let watch = |json: String| {
            let depth = serde_json::from_str::<Value>(&json).unwrap().pointer(is_better).unwrap().as_u64();
            depths.borrow_mut().push(depth);
            stop.raise();
        };
        let reply: Value =
            serde_json::from_slice(&api().answer(request, &stop, Some(&watch)).unwrap().body).unwrap();
        assert!(reply["finished"] == false && !depths.borrow().is_empty(), "{name}");
    }
    let stop = StopSignal::default();
    stop.raise();
    for (name, json) in
        [("solve", hopeless_solve()), ("replay", json!({"record": "f5\n\n".repeat(99_999)}).to_string())]
    {
        let refusal = api().answer(Request::new(name, &json).unwrap(), &stop, None).unwrap_err();
        assert_eq!(refusal.code, Code::Overloaded);
    }
}
