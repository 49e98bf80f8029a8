//! Damages a file. A text is mostly damaged by its values and lines, so that much of it gets past the parser.

use std::ops::Range;

use fastrand::Rng;

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", " ", "0", "1", "2", "-1", "-0", "0.5", "0.001", "1e-40", "1e9", "3e38", "1e308", "inf", "NaN", "8", "9", "255", "256",
    "360", "-360", "4095", "4096", "4097", "10000", "65536", "100000000", "2147483647", "-2147483648", "4294967295",
    "18446744073709551615", "true", "false", "0,0", "red", "é", "&#10;",
];

const TILES: &[&str] = &[
    "0,0",
    "-1,0",
    "8,1",
    "47,47",
    "48,48",
    "-4096,-4096",
    "8191,8191",
    "0,0 47,47",
    "1,1 60,1",
    "2,0 -2,0",
];

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "<", ">", "/>", "</", "\"", "'", "=", "&", "&amp;", "&#0;", "&#xD;", "&#x110000;", "<!--", "-->", "--",
    "<![CDATA[", "]]>", "<?", "?>", "<?xml ", "<!DOCTYPE a [", "\r", "\n", "\n\n", "\t", " ", "\0", "\u{feff}",
    "\u{fffe}", "é", "𠮷", ":", " xmlns=\"a\"", "-", "9999999999", "4096",
];

pub fn damaged(sample: &[u8], dice: &mut Rng) -> Vec<u8> {
    let changes = dice.choice([1, 1, 1, 2, 2, 3, 6]).unwrap_or(1);
    let mut bytes = match str::from_utf8(sample) {
        Ok(text) if !text.contains('\0') => damaged_text(text.to_owned(), changes, dice),
        _ => damaged_bytes(sample.to_vec(), changes, dice),
    };
    let at = dice.usize(..=bytes.len());
    match dice.u8(..40) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, dice.u8(..)),
        _ => {}
    }
    bytes
}

fn damaged_text(mut text: String, changes: usize, dice: &mut Rng) -> Vec<u8> {
    for _ in 0..changes {
        _ = match dice.u8(..10) {
            0..6 => change_attribute(&mut text, dice).or_else(|| change_number(&mut text, dice)),
            6..9 => change_line(&mut text, dice),
            _ => change_characters(&mut text, dice),
        };
    }
    text.into_bytes()
}

fn damaged_bytes(mut bytes: Vec<u8>, changes: usize, dice: &mut Rng) -> Vec<u8> {
    for _ in 0..changes {
        let (at, any, small) = (dice.usize(..bytes.len()), dice.u8(..), dice.u8(..17));
        let byte = dice.choice([0, 0x7f, 0x80, 0xff, any, small, small]).unwrap_or(0);
        let length = dice.choice([1, 1, 1, 2, 4]).unwrap_or(1);
        bytes.iter_mut().skip(at).take(length).for_each(|old| *old = byte);
    }
    bytes
}

/// For texts with no attributes, such as JSON.
fn change_number(text: &mut String, dice: &mut Rng) -> Option<()> {
    let from = place(text, dice);
    let start = from + text[from..].find(|c: char| c.is_ascii_digit())?;
    let end = start + text[start..].find(|c: char| !c.is_ascii_digit())?;
    text.replace_range(start..end, dice.choice(VALUES)?);
    Some(())
}

fn place(text: &str, dice: &mut Rng) -> usize {
    text.floor_char_boundary(dice.usize(..=text.len()))
}

/// The first attribute from `from` on: all of it, and its value.
fn attribute(text: &str, from: usize) -> Option<(Range<usize>, Range<usize>)> {
    let value = from + text[from..].find("=\"")? + 2;
    let end = value + text[value..].find('"')?;
    Some((text[..value].rfind(' ')?..end + 1, value..end))
}

fn change_attribute(text: &mut String, dice: &mut Rng) -> Option<()> {
    let (whole, value) = attribute(text, place(text, dice))?;
    let elsewhere = place(text, dice);
    let (range, new) = match dice.u8(..10) {
        0 => (whole, String::new()),
        1 => (whole.end..whole.end, text[attribute(text, elsewhere)?.0].to_owned()),
        2..5 if text[value.clone()].contains(',') => (value, dice.choice(TILES)?.to_string()),
        2..6 => (value, dice.choice(VALUES)?.to_string()),
        6 => (value.clone(), (text[value].parse::<f64>().ok()? + f64::from(dice.i8(-3..=3))).to_string()),
        // What another attribute of this name says.
        _ => {
            let namesake = elsewhere + text[elsewhere..].find(&text[whole.start..value.start])?;
            (value, text[attribute(text, namesake)?.1].to_owned())
        }
    };
    text.replace_range(range, &new);
    Some(())
}

/// A line, with those below it that are indented further and the one that closes them.
fn block(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text[start..].split_inclusive('\n').peekable();
    let first = lines.next().unwrap_or_default();
    let inner: usize =
        std::iter::from_fn(|| lines.next_if(|line| indent(line) > indent(first))).map(str::len).sum();
    start..start + first.len() + inner + lines.next().filter(|_| inner > 0).map_or(0, str::len)
}

fn change_line(text: &mut String, dice: &mut Rng) -> Option<()> {
    let [one, other] = [(); 2].map(|()| block(text, place(text, dice)));
    let tag = text[one.clone()].split([' ', '>']).find(|word| !word.is_empty())?.to_owned();
    let (range, new) = match dice.u8(..5) {
        0 | 1 => (one, String::new()),
        2 => (one.end..one.end, text[one].to_owned()),
        3 => (one.start..one.start, text[other].to_owned()),
        // Another element of this name.
        _ => (one, text[block(text, other.start + text[other.start..].find(&tag)?)].to_owned()),
    };
    text.replace_range(range, &new);
    Some(())
}

fn change_characters(text: &mut String, dice: &mut Rng) -> Option<()> {
    let start = place(text, dice);
    let end = text.floor_char_boundary(start + dice.usize(..3));
    let new = if dice.bool() { dice.choice(SCRAPS)?.to_string() } else { dice.char(' '..='~').to_string() };
    text.replace_range(start..end, &new);
    Some(())
}
