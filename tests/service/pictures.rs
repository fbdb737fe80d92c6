use resvg::tiny_skia::Pixmap;
use serde_json::json;

use crate::{command_line::output_of, server::Server};

/// The colour in the middle of a square.
fn colour_at(picture: &Pixmap, square: &str) -> [u8; 3] {
    let square: othello::Square = square.parse().unwrap();
    let middle = |line: u8| (100 * u32::from(line) - 10) * picture.width() / 880;
    let pixel = picture.pixel(middle(square.col()), middle(square.row())).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn a_png_shows_the_discs_and_the_marks_that_were_asked_for() {
    let server = Server::start();
    let picture = |query: &str| {
        Pixmap::decode_png(&server.get(&format!("/v1/board.png?moves=f5d6{query}")).body).unwrap()
    };
    let marked = picture("");
    let plain = picture("&marks=none&size=256");
    let only_last = picture("&marks=last");
    assert_eq!([marked.width(), marked.height(), plain.width()], [512, 512, 256]);
    let felt = colour_at(&plain, "a1");
    assert!(matches!(
        [colour_at(&plain, "f5"), colour_at(&plain, "d6")],
        [[..70, ..70, ..70], [220..=255, 220..=255, 220..=255]]
    ));
    assert!(
        matches!(colour_at(&marked, "d6"), [220..=255, ..120, ..120]) && colour_at(&marked, "c3") != felt
    );
    assert!(colour_at(&only_last, "d6") == colour_at(&marked, "d6") && colour_at(&only_last, "c3") == felt);
}

#[test]
fn squares_are_outlined_however_they_are_listed() {
    let server = Server::start();
    let outlined = server.get("/v1/board.png?moves=f5&size=880&squares=a1,E5");
    let picture = Pixmap::decode_png(&outlined.body).unwrap();
    let is_outlined = |col: u32, row: u32| picture.pixel(100 * col - 56, 100 * row - 10).unwrap().red() > 240;
    assert_eq!(
        [is_outlined(1, 1), is_outlined(5, 5), is_outlined(4, 5), is_outlined(1, 2)],
        [true, true, false, false]
    );
    let listed = server.ask(
        "/v1/board.png",
        json!({"moves": "f5", "size": 880, "squares": ["e5", "a1"], "marks": ["last", "legal"]}),
    );
    assert!(listed.body == outlined.body);
}

#[test]
fn each_disc_shows_the_number_of_its_move() {
    let server = Server::start();
    // The strokes that are drawn on a square, which start at its middle or beside it.
    let digits_on = |moves: &str, col: u32, row: u32| {
        let svg = server.get(&format!("/v1/board.svg?moves={moves}&marks=numbers")).text();
        let middle = f64::from(100 * col - 10);
        let starts =
            [middle - 14.5, middle, middle + 14.5].map(|x| format!("translate({x} {})", 100 * row - 10));
        let drawn = svg.lines().filter(|line| starts.iter().any(|start| line.contains(start)));
        Vec::from_iter(drawn.map(|line| line.split_once(" d=").unwrap().1.to_owned()))
    };
    let game = "f5d6c3d3c4f4c5b3c2e6c6b4";
    let one = digits_on(game, 6, 5);
    let two = digits_on(game, 4, 6);
    assert!(one.len() == 1 && one != two);
    assert_eq!(digits_on(game, 2, 4), [one, two].concat(), "b4 is move 12");
    assert!(digits_on(game, 4, 4).is_empty(), "no move placed d4");
}

#[test]
fn an_svg_is_cached_and_is_what_the_command_line_draws() {
    let reply = Server::start().get("/v1/board.svg?moves=f5d6&marks=last,legal&size=300");
    assert!(
        reply.header("content-type") == "image/svg+xml" && reply.header("cache-control").contains("max-age")
    );
    assert_eq!(reply.text(), output_of(&["board", "f5d6", "--size", "300"], ""));
    assert!(reply.text().contains(r#"width="300""#) && !reply.text().contains("<text"));
}

#[test]
fn a_wrong_size_or_mark_is_refused() {
    let server = Server::start();
    for (query, mentions) in [
        ("size=63", "64 to 2048"),
        ("size=2049", "64 to 2048"),
        ("marks=none,last", "or none"),
        ("squares=a1,z9", "z9"),
        ("squares=pass", "square"),
    ] {
        server.get(&format!("/v1/board.png?board=start&{query}")).problem(422, "invalid_request", mentions);
    }
}
