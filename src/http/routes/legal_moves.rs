//! The busiest route. Its reply is dozens of tiny strings that need no escapes, and serde's search for those
//! takes a quarter of the request's time. A test holds these bytes to serde's.

use std::io::{self, Write};

use crate::{
    api::{
        reply::{Discs, State, Status},
        write_json,
    },
    http::answer::Form,
    rules::Color,
};

pub struct QuickJson;

impl Form<State> for QuickJson {
    fn write(output: &mut impl Write, state: &State) -> io::Result<()> {
        if state.status != Status::Playing {
            return write_json(output, state);
        }
        output.write_all(br#"{"board":["#)?;
        for (index, row) in state.board.letters().iter().enumerate() {
            write_item(output, index, row)?;
        }
        output.write_all(br#"],"to_move":""#)?;
        output.write_all(Color::from(state.to_move).name().as_bytes())?;
        output.write_all(br#"","status":"playing","winner":null,"discs":"#)?;
        let Discs { black, white, empty } = state.discs;
        for (name, count) in [(br#"{"black":"#, black), (br#","white":"#, white), (br#","empty":"#, empty)] {
            output.write_all(name)?;
            serde_json::to_writer(&mut *output, &count)?;
        }
        output.write_all(br#"},"legal_moves":["#)?;
        for (index, legal) in state.legal_moves.iter().enumerate() {
            let mut head = *br#",{"move":"cr","row":r,"col":c,"flips":["#;
            head[10..12].copy_from_slice(legal.r#move.as_bytes());
            (head[20], head[28]) = (b'0' + legal.row, b'0' + legal.col);
            if index == 0 { output.write_all(&head[1..]) } else { output.write_all(&head) }?;
            for (index, name) in legal.flips.iter().map(|flip| flip.name().as_bytes()).enumerate() {
                write_item(output, index, &[name[0], name[1]])?;
            }
            output.write_all(b"]}")?;
        }
        output.write_all(b"]}\n")
    }
}

/// A string of an array.
#[inline(always)]
fn write_item<const N: usize>(output: &mut impl Write, index: usize, text: &[u8; N]) -> io::Result<()> {
    if index == 0 { output.write_all(b"\"") } else { output.write_all(b",\"") }?;
    output.write_all(text)?;
    output.write_all(b"\"")
}
