//! A [`State`] as JSON, written directly. It is the whole reply of the busiest route, where serde's escaping
//! of its many short strings took longer than all the rest. A test holds the two to the same bytes.

use super::reply::{Discs, Player, State, Status, Winner};

impl State {
    /// The line that [`write_json`](super::write_json) would write.
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::with_capacity(256 + 64 * self.legal_moves.len());
        json.extend(br#"{"board":["#);
        for row in self.board.letters() {
            json.push(b'"');
            json.extend(row);
            json.extend(b"\",");
        }
        close_list(&mut json);
        json.extend(match self.to_move {
            Player::Black => br#","to_move":"black","status":"#,
            Player::White => br#","to_move":"white","status":"#,
        });
        json.extend_from_slice(match self.status {
            Status::Playing => br#""playing","winner":"#,
            Status::MustPass => br#""must_pass","winner":"#,
            Status::GameOver => br#""game_over","winner":"#,
        });
        json.extend_from_slice(match self.winner {
            None => b"null",
            Some(Winner::Black) => br#""black""#,
            Some(Winner::White) => br#""white""#,
            Some(Winner::Draw) => br#""draw""#,
        });
        let Discs { black, white, empty } = self.discs;
        for (key, count) in
            [(r#","discs":{"black":"#, black), (r#","white":"#, white), (r#","empty":"#, empty)]
        {
            json.extend(key.as_bytes());
            json.extend((count >= 10).then_some(b'0' + count as u8 / 10));
            json.push(b'0' + count as u8 % 10);
        }
        json.extend(br#"},"legal_moves":["#);
        for legal in &self.legal_moves {
            let mut head = *br#"{"move":"cr","row":r,"col":c,"flips":["#;
            head[9..11].copy_from_slice(legal.r#move.as_bytes());
            (head[19], head[27]) = (b'0' + legal.row, b'0' + legal.col);
            json.extend(head);
            for flip in legal.flips {
                let name = flip.name().as_bytes();
                json.extend([b'"', name[0], name[1], b'"', b',']);
            }
            close_list(&mut json);
            json.extend(b"},");
        }
        close_list(&mut json);
        json.extend(b"}\n");
        json
    }
}

fn close_list(json: &mut Vec<u8>) {
    json.pop_if(|last| *last == b',');
    json.push(b']');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Color, Position, SquareSet, operations::write_json};

    #[test]
    fn it_is_what_serde_writes() {
        let mut dice = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let density = dice.usize(..7);
            let discs = (0..density).fold(0, |discs, _| discs | dice.u64(..));
            let black = discs & dice.u64(..);
            let board = Board::new(SquareSet::from_bits(black), SquareSet::from_bits(discs ^ black)).unwrap();
            let to_move = if dice.bool() { Color::Black } else { Color::White };
            let (state, mut expected) = (State::from(Position { board, to_move }), Vec::new());
            write_json(&mut expected, &state).unwrap();
            assert_eq!(str::from_utf8(&state.to_json()), str::from_utf8(&expected));
        }
    }
}
