//! The one rule by which a name that somebody types finds a player.

use unicode_normalization::UnicodeNormalization;

/// WTHOR keeps no more of a name, and nor does any file that was made from it.
const WTHOR_CHARACTERS: usize = 19;

/// A player's name, or what is typed to find one. The order of its words, their case and their accents do not count.
///
/// ```
/// use othello::explorer::Name;
///
/// let finds = |typed, player| Name::new(typed).finds(&Name::new(player));
/// assert!(finds("stéphane NICOLET", "Nicolet Stephane"));
/// assert!(finds("Nicolet", "Nicolet Stephane"));
/// assert!(!finds("Nico", "Nicolet Stephane"));
/// // WTHOR cuts a name at 19 characters.
/// assert!(finds("Bruno de la Boisserie", "de la Boisserie Bru"));
/// assert!(Name::new("Nico").suggests(&Name::new("Nicolet Stephane")));
/// ```
#[derive(Clone, Debug)]
pub struct Name {
    words: Vec<String>,
    cut: Option<Cut>,
}

/// Where a name may have been cut, to judge by its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cut {
    InLastWord,
    AfterLastWord,
}

impl Name {
    /// Anything but letters and digits only parts words.
    pub fn new(text: &str) -> Self {
        let cut = match WTHOR_CHARACTERS.checked_sub(text.chars().count()) {
            Some(0) => Some(Cut::InLastWord),
            // The last character that was kept may have been a space.
            Some(1) => Some(Cut::AfterLastWord),
            _ => None,
        };
        Self { words: words_of(text), cut }
    }

    /// Whether all these words are that `player`'s. A name with no word finds nobody.
    pub fn finds(&self, player: &Self) -> bool {
        let missing = Vec::from_iter(self.words.iter().filter(|word| !player.words.contains(word)));
        if missing.len() == self.words.len() {
            return false;
        }
        missing.is_empty() || self.goes_on_from(player, &missing)
    }

    /// Whether someone who has typed this much may mean that `player`: it finds them, or each of these words
    /// begins one of theirs.
    pub fn suggests(&self, player: &Self) -> bool {
        let begins_one = |typed: &String| player.words.iter().any(|word| word.starts_with(typed));
        !self.words.is_empty() && self.words.iter().all(begins_one) || self.finds(player)
    }

    /// Whether the words that are `missing` from a `player`'s name can be those that were cut off it.
    fn goes_on_from(&self, player: &Self, missing: &[&String]) -> bool {
        let Some((cut, (last, before))) = player.cut.zip(player.words.split_last()) else { return false };
        let completes = cut == Cut::InLastWord && missing.iter().any(|word| word.starts_with(last.as_str()));
        let has_all_before = before.iter().all(|word| self.words.contains(word));
        if has_all_before && (completes || self.words.contains(last)) {
            return true;
        }
        // With part of the name left out, one letter is too little to go by.
        completes && missing.len() == 1 && last.chars().count() > 1
    }

    pub(super) fn words(&self) -> &[String] {
        &self.words
    }

    /// Whether it can be found by words that it lacks.
    pub(super) fn may_be_cut(&self) -> bool {
        self.cut.is_some()
    }
}

/// In small letters, with no accents.
pub fn words_of(text: &str) -> Vec<String> {
    let is_accent = |character: &char| matches!(character, '\u{300}'..='\u{36f}');
    let mut plain = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase).filter(|character| !is_accent(character)).nfc() {
        match plain_spelling(letter) {
            Some(letters) => plain.push_str(letters),
            None => plain.push(letter),
        }
    }
    let words = plain.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// For the letters that Unicode does not take apart.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'þ' => "th",
        'ς' => "σ",
        _ => return None,
    })
}
