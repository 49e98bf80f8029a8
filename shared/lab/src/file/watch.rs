//! What a row's `watch` command says of its battle. A spreadsheet changes numbers, but leaves a command alone.

use ares_model::Setting;

use crate::plan::SCENARIO;

/// The keys that a command sets, with their values. None if the text is no sound command of the Player.
pub fn settings(command: &str) -> Option<Vec<(String, String)>> {
    let mut words = super::shell::split(command.strip_prefix("ares-player ")?)?.into_iter();
    let mut settings = Vec::new();
    while let Some(word) = words.next() {
        let (flag, joined) = word.split_once('=').map_or((&*word, None), |(flag, value)| (flag, Some(value)));
        let mut value = || joined.map(str::to_owned).or_else(|| words.next());
        match flag {
            "--scenario" => settings.push((SCENARIO.to_owned(), value()?)),
            "--set" => settings
                .push(value()?.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()))?),
            _ => {}
        }
    }
    // Every command that a batch writes names its scenario, and sets only what can be set.
    let is_wrong = |(key, value): &(String, String)| {
        Setting::kind_of(key).is_some_and(|kind| kind.check(value).is_err())
    };
    (settings.iter().any(|(key, _)| key == SCENARIO) && !settings.iter().any(is_wrong)).then_some(settings)
}
