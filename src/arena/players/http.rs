//! A server that is posted a State and answers with a move, as a contestant.

use std::{sync::mpsc, thread, time::Duration};

use serde::Deserialize;
use ureq::{Agent, http::Uri};

use super::{
    contestant::{Contestant, Occasion},
    forfeit::Offence,
};
use crate::{api::State, rules::Move};

const LONGEST_REPLY_BYTES: u64 = 1 << 20;
/// Servers close idle connections, some after two seconds, and a request that crosses with that would be lost.
const LONGEST_IDLE: Duration = Duration::from_secs(1);

pub struct Http {
    agent: Agent,
    address: Uri,
    last_body: Option<String>,
}

#[derive(Deserialize)]
struct Answer {
    r#move: Move,
}

struct Reply {
    status: u16,
    body: String,
}

impl Http {
    /// It calls that address and no other: neither a proxy nor a redirection is followed.
    pub fn new(address: Uri) -> Self {
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_age(LONGEST_IDLE);
        Self { agent: config.build().into(), address, last_body: None }
    }
}

impl Contestant for Http {
    fn choose(&mut self, occasion: &Occasion<'_>) -> Result<Move, Offence> {
        let state = serde_json::to_vec(&State::from(occasion.game.position())).expect("a State is JSON");
        let time = occasion.deadline.left().ok_or(Offence::Time)?;
        let request = self.agent.post(&self.address).config().timeout_global(Some(time)).build();
        let post = move || -> Result<Reply, ureq::Error> {
            let mut response = request.content_type("application/json").send(&state)?;
            let body = response.body_mut().with_config().limit(LONGEST_REPLY_BYTES).read_to_vec()?;
            Ok(Reply {
                status: response.status().as_u16(),
                body: String::from_utf8_lossy(&body).trim().into(),
            })
        };
        // On a thread of its own, so that a tournament that is stopped need not wait for it.
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || sender.send(post()).ok());
        let Reply { status, body } = match occasion.deadline.receive(&replies, || ()) {
            Ok(Ok(reply)) => reply,
            Ok(Err(ureq::Error::Timeout(_))) | Err(_) => return Err(Offence::Time),
            Ok(Err(error)) => return Err(Offence::Unreachable(error.to_string())),
        };
        let body = self.last_body.insert(body);
        if !(200..300).contains(&status) {
            return Err(Offence::Status(status));
        }
        let answer = serde_json::from_str::<Answer>(body);
        answer.map(|answer| answer.r#move).map_err(|_| Offence::nonsense(body, r#"{"move": "f5"}"#))
    }

    fn dismiss(self: Box<Self>) -> Option<String> {
        self.last_body.filter(|body| !body.is_empty())
    }
}
