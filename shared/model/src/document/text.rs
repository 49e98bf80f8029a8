//! Turns a file's bytes into text, piece by piece, for the text alone may fill much of the memory.

use std::io::{self, Read};

use encoding_rs::Encoding;

const PIECE_BYTES: u64 = 1 << 16;

pub(super) struct Text {
    /// Every line ends in a line feed alone, as XML reads it.
    pub text: String,
    /// The encoding that the bytes declare, if they are not valid in it.
    pub damaged: Option<&'static Encoding>,
}

impl Text {
    pub fn read(mut input: impl Read, expected_bytes: usize) -> io::Result<Text> {
        let mut read_piece = |bytes: &mut Vec<u8>| {
            bytes.clear();
            input.by_ref().take(PIECE_BYTES).read_to_end(bytes)
        };
        let (mut bytes, mut piece) = (Vec::new(), String::new());
        read_piece(&mut bytes)?;
        // Some known names stand for a decoder that gives no text at all.
        let declared = xmldecl::parse(&bytes).filter(|&encoding| encoding != encoding_rs::REPLACEMENT);
        let mut decoder = declared.unwrap_or(encoding_rs::UTF_8).new_decoder();
        let mut text = String::with_capacity(expected_bytes);
        let (mut is_damaged, mut follows_return) = (false, false);
        loop {
            piece.clear();
            piece.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("a piece is small"));
            is_damaged |= decoder.decode_to_string(&bytes, &mut piece, bytes.is_empty()).2;
            for (number, part) in piece.split('\r').enumerate() {
                if number > 0 {
                    text.push('\n');
                }
                text.push_str(
                    part.strip_prefix('\n').filter(|_| number > 0 || follows_return).unwrap_or(part),
                );
            }
            follows_return = piece.ends_with('\r');
            if bytes.is_empty() {
                return Ok(Text { text, damaged: is_damaged.then(|| decoder.encoding()) });
            }
            read_piece(&mut bytes)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_or_a_letter_may_lie_across_two_pieces() {
        for before in PIECE_BYTES as usize - 6..PIECE_BYTES as usize + 1 {
            let start = "a".repeat(before);
            let read = Text::read(format!("{start}\r\n€\r\r\n\n").as_bytes(), 0).unwrap();
            assert!(read.text == format!("{start}\n€\n\n\n") && read.damaged.is_none(), "{before}");
        }
    }
}
