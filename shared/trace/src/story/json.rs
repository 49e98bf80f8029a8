//! A story as data.

use ares_sim::StateHash;
use serde_json::{Value, json};

use super::{Step, Story};

impl Story {
    /// As `why --json` prints it, given the hash of its battle. Units have their ids within
    /// [`Scenario::with_unit_ids`](ares_model::Scenario::with_unit_ids).
    pub fn to_json(&self, hash: StateHash) -> String {
        let chapters = self.chapters.iter().map(|chapter| {
            let steps = Value::from_iter(chapter.steps.iter().map(step));
            json!({"heading": chapter.heading.to_string(), "steps": steps})
        });
        let story = json!({
            "unit": self.unit,
            "turn": self.turn,
            "hash": hash.to_string(),
            "whole": self.is_whole,
            "gist": self.gist.to_string(),
            "chapters": Value::from_iter(chapters),
        });
        story.to_string()
    }
}

fn step(step: &Step) -> Value {
    let mut value = json!({"text": step.text.to_string()});
    if let Some(link) = step.link {
        value["link"] = json!({"event": link, "unit": link.unit(), "turn": link.turn()});
    }
    if let Some(weighing) = &step.weighing {
        let options = weighing.options.iter().map(|(option, _)| option);
        value["weighing"] = json!({
            "outlook": weighing.outlook,
            "options": Vec::from_iter(options),
            "chosen": weighing.options[weighing.chosen].0.name,
            "verdict": weighing.verdict,
        });
    }
    value
}
