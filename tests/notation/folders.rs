use std::fs;

use othello::{
    Color,
    notation::{Records, files_in},
};

use crate::{WIPEOUT, only, samples};

#[test]
fn wthors_lists_of_names_are_found_by_their_extension() {
    for [players, tournaments] in [["WTHOR.JOU", "WTHOR.TRN"], ["wth.jou", "Names.Trn"]] {
        let folder = tempfile::tempdir().unwrap();
        let list = |place: usize, width: usize, name: &str| {
            [vec![0; 16 + place * width], format!("{name:\0<width$}").into_bytes()].concat()
        };
        let games = folder.path().join("WTH_2021.wtb");
        let bytes = samples::wthor(&[only(WIPEOUT).unwrap().game]);
        fs::write(&games, &bytes).unwrap();
        fs::write(folder.path().join(players), list(3, 20, "Bo")).unwrap();
        fs::write(folder.path().join(tournaments), list(1, 26, "Open")).unwrap();
        fs::write(folder.path().join("notes.jou"), "The journal of another program.\n".repeat(9)).unwrap();

        let file = Records::open(bytes).unwrap().with_names_beside(&games).unwrap();
        let record = file.games().next().unwrap().unwrap();
        assert_eq!([record.player(Color::White), record.tag("Event")], [Some("Bo"), Some("Open")]);
        assert_eq!(files_in([folder.path()]).unwrap(), [games]);
    }
}
