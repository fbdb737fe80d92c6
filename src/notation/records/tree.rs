//! A study as JSON: each step is `{move, comment?, glyphs?, variations?}`, and a variation is a list of steps.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::commentary::{Annotation, Step};
use crate::notation::{lexer::whole_move, text::quote};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a move")]
struct Node<'a> {
    r#move: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    glyphs: Cow<'a, [u8]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    variations: Cow<'a, [Box<[Step]>]>,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Annotation { comment, glyphs, variations } = self.annotation();
        let node = Node {
            r#move: self.action.name().into(),
            comment: (!comment.is_empty()).then(|| comment.into()),
            glyphs: glyphs.into(),
            variations: variations.into(),
        };
        node.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Node { r#move, comment, glyphs, variations } = Node::deserialize(deserializer)?;
        let action =
            whole_move(&r#move).ok_or_else(|| D::Error::custom(quote(&r#move) + " is not a move"))?;
        let comment = comment.unwrap_or_default().into();
        Ok(Self::new(action, Annotation { comment, glyphs: glyphs.into(), variations: variations.into() }))
    }
}
