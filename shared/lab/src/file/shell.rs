//! The words of a command line, as the system's shell wants them quoted.

use std::borrow::Cow;

/// What PowerShell acts on within double quotes. It takes typographic ones for quotes too.
const LIVE_IN_POWERSHELL: [char; 5] = ['$', '`', '“', '”', '„'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shell {
    Posix,
    /// PowerShell, and the Command Prompt too unless a word holds `%` or what PowerShell needs escaped.
    Windows,
}

impl Shell {
    pub const OWN: Shell = if cfg!(windows) { Shell::Windows } else { Shell::Posix };

    pub fn quoted(self, word: &str) -> Cow<'_, str> {
        let is_plain = |it: char| it.is_alphanumeric() || "-_./=:".contains(it);
        if !word.is_empty() && word.chars().all(is_plain) {
            return word.into();
        }
        let escaped = |letter: char| match letter {
            '"' => "\"\"".to_owned(),
            _ if LIVE_IN_POWERSHELL.contains(&letter) => format!("`{letter}"),
            _ => letter.to_string(),
        };
        match self {
            Shell::Posix => format!("'{}'", word.replace('\'', r"'\''")).into(),
            Shell::Windows => format!("\"{}\"", word.chars().map(escaped).collect::<String>()).into(),
        }
    }
}

/// The words of a command quoted for either shell. Its first quote tells which. None if a quote is left open.
pub fn split(command: &str) -> Option<Vec<String>> {
    if command.chars().find(|letter| ['"', '\''].contains(letter)) != Some('"') {
        return shlex::split(command);
    }
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            ' ' if !is_quoted => words.extend(word.take()),
            '"' if !(is_quoted && letters.next_if_eq(&'"').is_some()) => {
                is_quoted = !is_quoted;
                word.get_or_insert_default();
            }
            '`' => word.get_or_insert_default().push(letters.next()?),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    (!is_quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_come_back_as_they_were_from_either_shell() {
        let words =
            ["plain=1", r"C:\My Games\бой.xml", "", "a b&c", "it's", "\"quoted\" “so”", "$(rm) `x`", "1,5"];
        for shell in [Shell::Posix, Shell::Windows] {
            assert_eq!(split(&words.map(|word| shell.quoted(word)).join(" ")).unwrap(), words, "{shell:?}");
        }
        assert_eq!(Shell::Windows.quoted(r"C:\My Games\a.xml"), r#""C:\My Games\a.xml""#);
        assert_eq!(Shell::Windows.quoted("$home"), "\"`$home\"");
    }
}
