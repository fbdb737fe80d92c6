//! The busiest route. serde writes its reply except for the moves, whose many tiny strings would otherwise take
//! a sixth of the request's time. A test holds the bytes to serde's.

use std::io::{self, Write};

use crate::{
    api::{reply::State, write_json},
    http::answer::Form,
};

pub struct QuickJson;

impl Form<State> for QuickJson {
    fn write(output: &mut impl Write, state: &State) -> io::Result<()> {
        let mut json = Vec::with_capacity(256 + 64 * state.legal_moves.len());
        write_json(&mut json, &State { legal_moves: Vec::new(), ..*state })?;
        json.truncate(json.len() - "]}\n".len());
        for legal in &state.legal_moves {
            let mut head = *br#"{"move":"cr","row":r,"col":c,"flips":["#;
            head[9..11].copy_from_slice(legal.r#move.as_bytes());
            (head[19], head[27]) = (b'0' + legal.row, b'0' + legal.col);
            json.extend(head);
            for name in legal.flips.iter().map(|flip| flip.name().as_bytes()) {
                json.extend([b'"', name[0], name[1], b'"', b',']);
            }
            json.pop();
            json.extend(b"]},");
        }
        json.pop_if(|last| *last == b',');
        json.extend(b"]}\n");
        output.write_all(&json)
    }
}
