use othello::{
    Color,
    notation::{Encoding, EncodingError, FileError, Record, Records},
};

/// The name of black in the first game, and that of the encoding.
fn read(name: &[u8], encoding: Option<&str>) -> (String, &'static str) {
    let bytes = [b"(;GM[2]PB[", name, b"];B[f5])"].concat();
    let file = Records::open_with(bytes, None, encoding.map(|label| label.parse().unwrap())).unwrap();
    let record = file.games().next().unwrap().unwrap();
    (record.player(Color::Black).unwrap().into(), file.encoding().unwrap().name())
}

#[test]
fn an_old_encoding_is_told_from_the_text_and_named() {
    let cases: [(&[u8], _, _); 4] = [
        ("Renée".as_bytes(), "Renée", "UTF-8"),
        (b"Ren\xe9e M\xfcller", "Renée Müller", "windows-1252"),
        (
            b"\x83\x49\x83\x5a\x83\x8d\x82\xcc\x91\xe5\x89\xef\x81\x40\x97\x5c\x91\x49",
            "オセロの大会　予選",
            "Shift_JIS",
        ),
        (
            b"\xcf\xe5\xf0\xe2\xe5\xed\xf1\xf2\xe2\xee \xe3\xee\xf0\xee\xe4\xe0",
            "Первенство города",
            "windows-1251",
        ),
    ];
    for (bytes, name, encoding) in cases {
        assert_eq!(read(bytes, None), (name.into(), encoding));
    }
}

#[test]
fn a_label_settles_it() {
    assert_eq!(read(b"\xa3ukasz", Some("latin2")), ("Łukasz".into(), "ISO-8859-2"));
    let with_stray_byte = ["Renée ".as_bytes(), b"\xe9"].concat();
    assert_ne!(read(&with_stray_byte, None).1, "UTF-8");
    assert_eq!(read(&with_stray_byte, Some("utf-8")), ("Renée \u{fffd}".into(), "UTF-8"));
    assert!("klingon".parse::<Encoding>().unwrap_err().to_string().contains("windows-1250"));
}

#[test]
fn utf16_needs_its_mark_or_its_label() {
    let bytes: Vec<_> = "f5d6".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Records::open(&bytes).unwrap_err(), FileError::Encoding(EncodingError::Binary));
    let file = Records::open_with(&bytes, None, "utf-16le".parse().ok()).unwrap();
    assert_eq!(file.games().next().unwrap().unwrap().game.transcript(), "f5d6");
}

#[test]
fn an_encoding_that_sgf_declares_is_believed() {
    let sgf = b"(;GM[2]CA[GBK]PB[\xc0\xee\xc3\xf7];B[f5])";
    let name_in = |file: Records<'_>| file.games().next().unwrap().unwrap().tag("PB").unwrap().to_owned();
    assert_eq!(name_in(Records::open(sgf).unwrap()), "李明");
    assert_eq!(name_in(Records::open_with(sgf, None, "latin1".parse().ok()).unwrap()), "ÀîÃ÷");
    let decoded: Record = "(;GM[2]CA[GBK]PB[李明];B[f5])".parse().unwrap();
    assert_eq!(decoded.tag("PB"), Some("李明"));
}
