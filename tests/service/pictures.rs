use resvg::tiny_skia::Pixmap;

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
    for (query, mentions) in
        [("size=63", "64 to 2048"), ("size=2049", "64 to 2048"), ("marks=none,last", "or none")]
    {
        server.get(&format!("/v1/board.png?board=start&{query}")).problem(422, "invalid_request", mentions);
    }
}
