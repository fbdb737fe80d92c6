use crate::{assert_all, assert_refused, outcomes};

#[test]
fn commands_and_logs_give_the_game() {
    assert_all(
        &[
            "boardsize 8\nclear_board\nkomi 0\nplay black f5\nplay white d6\nplay black c3\nquit",
            "1 play b F5\n=1\n\n2 genmove w\n=2 D6\n\n3 play B C3 # the tiger\n=3\n",
            "Ann>> genmove b\nAnn<< = f5\nAnn>> play w d6\nAnn<< =\nAnn>> genmove b\nAnn<< = c3",
            "12:00:01 INFO >play b f5\n=\nwhite d6\n=\ngenmove b\nthinking...\n= c3\nreg_genmove w\n= d3",
            "A>> genmove b\nA<< = f5\nB>> play b f5\nB<< =\nplay w d6\nplay b c3\nundo\nno\n? cannot undo",
            "play b f5\nplay w f6\nundo\nplay w a1\n? illegal move\nplay w d6\nplay b c3\ngenmove w\n= resign",
        ],
        &["f5d6c3"],
    );
    assert_eq!(outcomes("play b f5\nclear_board\nboardsize 8\nplay b d3\nclear_board"), ["f5", "d3"]);
}

#[test]
fn a_move_that_the_file_does_not_show_is_not_skipped() {
    assert_refused("play b f5\ngenmove w\nplay b c3", "(line 2): \"genmove w\" changes the board");
    assert_refused("play b f5\nplay w d6\nundo 2", "(line 3)");
    assert_refused("play b f5\n=\ngo\n= d6", "(line 4)");
    assert_refused("loadsgf game.sgf\nplay b f5", "(line 1)");
    assert_refused("play b f5\nplay w d9", "\"d9\" is not a move");
    assert_refused("play b f5\nplay b d6", "it is white's turn");
    assert_refused("boardsize 10\nclear_board\nplay b f5", "only 8x8");
}
