//! A battle in a web address: `player.html#seed=3&turn=400&unit=red-captain&game=…`.
//!
//! `game` is the game file, deflated and in URL-safe Base64. Being after the `#`, it is sent to no server. Whatever comes in
//! a link is read and checked as a file would be, and its other parts can be nothing but the values of their flags.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use ares_model::{Scenario, Turn, UnitId};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};

/// The characters after the `#`. Every current browser takes so many.
const LONGEST: usize = 60_000;
const MOST_BYTES: u64 = 2_000_000;
const DAMAGED: &str = "the link is damaged; perhaps it was cut short or broken over two lines on its way";
const FLAGS: [&str; 5] = ["scenario", "seed", "turn", "unit", "play"];

#[derive(Debug, Default, PartialEq)]
pub struct Link {
    /// Deflated.
    game: Option<Vec<u8>>,
    values: Vec<(String, String)>,
}

impl Link {
    pub fn to(scenario: &Scenario, seed: u64, turn: Option<Turn>, unit: Option<UnitId>) -> Result<Link> {
        let (xml, mut packer) =
            (scenario.source().to_xml(), DeflateEncoder::new(Vec::new(), Compression::best()));
        let too_large = || {
            format!("the scenario is too large for a link, which holds {LONGEST} characters; send the file")
        };
        ensure!(xml.len() as u64 <= MOST_BYTES, too_large());
        packer.write_all(xml.as_bytes())?;
        let mut values = vec![("seed".to_owned(), seed.to_string())];
        values.extend(turn.filter(|&turn| turn > Turn(0)).map(|turn| ("turn".to_owned(), turn.to_string())));
        values.extend(unit.map(|unit| ("unit".to_owned(), scenario.unit(unit).id.to_string())));
        let link = Link { game: Some(packer.finish()?), values };
        ensure!(link.fragment().len() <= LONGEST, too_large());
        Ok(link)
    }

    fn fragment(&self) -> String {
        // The game goes last, so that a link that is cut short does not open as if it were whole.
        let game = self.game.iter().map(|game| ("game".to_owned(), URL_SAFE_NO_PAD.encode(game)));
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(self.values.iter().cloned().chain(game))
            .finish()
    }

    /// `page` is the address of the Player's.
    pub fn address(&self, page: &str) -> String {
        format!("{page}#{}", self.fragment())
    }

    /// From what follows the `#`. Parts that it does not know are left out.
    pub fn parse(fragment: &str) -> Result<Link> {
        ensure!(fragment.len() <= LONGEST, "the link is past the limit of {LONGEST} characters");
        let mut link = Link::default();
        for (name, value) in form_urlencoded::parse(fragment.as_bytes()) {
            if name == "game" {
                link.game = Some(URL_SAFE_NO_PAD.decode(&*value).ok().context(DAMAGED)?);
            } else if FLAGS.contains(&&*name) {
                link.values.push((name.into_owned(), value.into_owned()));
            }
        }
        Ok(link)
    }

    /// The game file that it carries, if it does.
    pub fn game(&self) -> Result<Option<Vec<u8>>> {
        let Some(packed) = &self.game else { return Ok(None) };
        let mut bytes = Vec::new();
        DeflateDecoder::new(&packed[..])
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .ok()
            .context(DAMAGED)?;
        ensure!(
            bytes.len() as u64 <= MOST_BYTES,
            "the link's game file is past the limit of {} MB",
            MOST_BYTES / 1_000_000
        );
        Ok(Some(bytes))
    }

    /// For the Player's command line.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|(name, value)| format!("--{name}={value}"))
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Document;

    use super::*;

    fn carrying(game: &[u8]) -> String {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
        packer.write_all(game).unwrap();
        Link { game: Some(packer.finish().unwrap()), values: Vec::new() }.fragment()
    }

    #[test]
    fn a_link_gives_back_its_scenario_seed_turn_and_unit() {
        let samples = crate::SAMPLES.replace("\"red-captain\"", "\"капитан\"");
        let duel = Document::parse("", samples.as_bytes())
            .unwrap()
            .compile()
            .into_game()
            .unwrap()
            .scenario(Some("duel"))
            .unwrap();
        let address =
            Link::to(&duel, 3, Some(Turn(40)), duel.find_unit("капитан")).unwrap().address("player.html");
        let link = Link::parse(address.strip_prefix("player.html#").unwrap()).unwrap();
        assert!(address.is_ascii() && address.len() < 5000);
        assert_eq!(link.game().unwrap().unwrap(), duel.source().to_xml().as_bytes());
        assert_eq!(Vec::from_iter(link.flags()), ["--seed=3", "--turn=40", "--unit=капитан"]);
    }

    #[test]
    fn its_values_stay_values_and_no_other_flag_gets_in() {
        let link = Link::parse("unit=--threads+9%26x&history=1&ground-texture=a.png").unwrap();
        assert_eq!(Vec::from_iter(link.flags()), ["--unit=--threads 9&x"]);
    }

    #[test]
    fn one_that_is_too_long_too_large_or_cut_short_is_refused() {
        let fault =
            |fragment: &str| Link::parse(fragment).and_then(|link| link.game()).unwrap_err().to_string();
        assert!(fault(&"x".repeat(LONGEST + 1)).contains("60000 characters"));
        assert!(fault(&carrying(&vec![b' '; 30_000_000])).contains("2 MB"));
        let whole = carrying(crate::MISSIONS.as_bytes());
        assert!((1..9).all(|cut| fault(&whole[..whole.len() / 2 + cut]).contains("damaged")));
    }
}
