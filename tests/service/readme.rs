//! Runs the curl examples of the README and of the API's page. It reads them as curl would, so that the tests need no curl.

use crate::server::Server;

/// Whether `actual` is `expected`, where `...` stands for anything and white space does not count.
pub fn fits(actual: &str, expected: &str) -> bool {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let actual = squeeze(actual);
    let expected = squeeze(expected);
    let mut parts = expected.split("...").collect::<Vec<_>>().into_iter();
    let rest = actual.strip_prefix(parts.next().unwrap());
    let Some(last) = parts.next_back() else { return rest == Some("") };
    let rest = parts.fold(rest, |rest, part| rest?.split_once(part).map(|(_, after)| after));
    rest.is_some_and(|rest| rest.ends_with(last))
}

#[test]
fn every_curl_example_gives_the_reply_that_is_shown() {
    let server = Server::start();
    let readme =
        concat!(include_str!("../../README.md"), include_str!("../../docs/api.md")).replace("\r\n", "\n");
    let blocks: Vec<_> =
        readme.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1).collect();
    let mut run = 0;
    for pair in blocks.windows(2).filter(|pair| pair[0].starts_with("curl ")) {
        let (command, input) = pair[0].split_once(" <<'EOF'\n").unwrap_or((pair[0], ""));
        let words = shlex::split(command).unwrap();
        let path = words[1].strip_prefix("localhost:8080").unwrap();
        let reply = match words[2..].iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => server.get(path),
            ["-d", body] => server.post(path, body),
            ["--data-binary", "@-"] => server.post(path, input.strip_suffix("EOF\n").unwrap()),
            _ => panic!("this test cannot read {command}"),
        };
        let actual = String::from_utf8(reply.body).unwrap();
        assert!(fits(&actual, pair[1]), "{command}\ngave {actual}");
        run += 1;
    }
    assert_eq!(run, readme.matches("curl ").count() - readme.matches("`curl ").count());
    assert!(run >= 8);
}
