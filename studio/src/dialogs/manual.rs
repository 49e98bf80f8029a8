//! The manual, which is built into the program, without its pictures.

use egui::{Context, Grid, Label, RichText, ScrollArea, Ui};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::Dialog;
use crate::{command::Requests, editor::Editor, widgets};

macro_rules! pages {
    ($($title:literal: $file:literal,)+) => { &[$(($title, $file, include_str!(concat!("../../../docs/", $file))),)+] };
}

/// Each with its title, its file and its text.
const PAGES: &[(&str, &str, &str)] = pages! {
    "Tutorial": "tutorial.md",
    "Studio": "studio.md",
    "Missions": "missions.md",
    "Playing a Side": "playing.md",
    "The Player": "player.md",
    "Asking why": "why.md",
    "In a Browser": "browser.md",
    "Experiments": "experiments.md",
    "Searching": "tuning.md",
    "Python": "python.md",
    "Lessons": "lessons.md",
    "The General": "general.md",
    "Arms": "arms.md",
    "Lessons in arms": "arms-lessons.md",
    "Commands": "commands.md",
    "The AI": "ai.md",
    "The game file": "game-file.md",
    "The ground": "ground.md",
    "Maps": "maps.md",
    "Outputs": "outputs.md",
};

/// Words in one style, and the page that they lead to.
type Run = (RichText, Option<usize>);

enum Block {
    /// With what stands before it, such as a bullet.
    Paragraph(String, Vec<Run>),
    Table(Vec<Vec<Vec<Run>>>),
}

fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut runs, mut rows) = (Vec::new(), Vec::<Run>::new(), Vec::<Vec<Vec<Run>>>::new());
    let (mut open, mut bullet, mut number) = (Vec::<Tag>::new(), String::new(), None);
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        let (words, is_code) = match event {
            Event::Text(words) => (words, false),
            Event::Code(words) => (words, true),
            Event::SoftBreak => (" ".into(), false),
            Event::Start(tag) => {
                match tag {
                    Tag::List(first) => number = first,
                    Tag::Item => {
                        bullet = number.as_mut().map_or("•  ".to_owned(), |next| {
                            format!("{}.  ", std::mem::replace(next, *next + 1))
                        })
                    }
                    Tag::TableHead | Tag::TableRow => rows.push(Vec::new()),
                    _ => {}
                }
                open.push(tag);
                continue;
            }
            Event::End(tag) => {
                open.pop();
                match tag {
                    TagEnd::TableCell => {
                        rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut runs)))
                    }
                    TagEnd::Table => blocks.push(Block::Table(std::mem::take(&mut rows))),
                    TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::CodeBlock
                        if !runs.is_empty() =>
                    {
                        blocks.push(Block::Paragraph(std::mem::take(&mut bullet), std::mem::take(&mut runs)));
                    }
                    _ => {}
                }
                continue;
            }
            _ => continue,
        };
        if !open.iter().any(|tag| matches!(tag, Tag::Image { .. })) {
            runs.push(styled(&words, is_code, &open));
        }
    }
    blocks
}

fn styled(words: &str, is_code: bool, within: &[Tag]) -> Run {
    let (mut text, mut page) =
        (if is_code { RichText::new(words).code() } else { RichText::new(words) }, None);
    for tag in within {
        text = match tag {
            Tag::Heading { level, .. } => {
                text.strong().size(if *level == HeadingLevel::H1 { 21.0 } else { 16.0 })
            }
            Tag::Strong | Tag::TableHead => text.strong(),
            Tag::Emphasis => text.italics(),
            Tag::CodeBlock(_) => text.monospace(),
            Tag::Link { dest_url, .. } => {
                page = PAGES.iter().position(|(_, file, _)| dest_url.split('#').next() == Some(file));
                text
            }
            _ => text,
        };
    }
    (text, page)
}

/// It floats beside the work, so that the tutorial can be followed while it is open.
pub struct Manual {
    page: usize,
    blocks: Vec<Block>,
}

impl Manual {
    pub fn at(title: &str) -> Manual {
        let page = PAGES.iter().position(|page| page.0 == title).unwrap_or(0);
        Manual { page, blocks: blocks(PAGES[page].2) }
    }

    fn contents(&self, ui: &mut Ui) -> Option<usize> {
        let mut wanted = None;
        let mut line = |ui: &mut Ui, before: &str, runs: &[Run]| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
                ui.spacing_mut().interact_size.y = 16.0;
                ui.label(before);
                for (text, page) in runs {
                    match page {
                        Some(_) if ui.link(text.clone()).clicked() => wanted = *page,
                        Some(_) => {}
                        None => _ = ui.add(Label::new(text.clone()).wrap()),
                    }
                }
            });
        };
        let width = ui.available_width() - 16.0;
        for (number, block) in self.blocks.iter().enumerate() {
            match block {
                Block::Paragraph(bullet, runs) => line(ui, bullet, runs),
                Block::Table(rows) => {
                    let column = width / rows[0].len() as f32 - 8.0;
                    Grid::new((self.page, number))
                        .striped(true)
                        .min_col_width(column)
                        .max_col_width(column)
                        .show(ui, |ui| {
                            for row in rows {
                                row.iter().for_each(|cell| line(ui, "", cell));
                                ui.end_row();
                            }
                        });
                }
            }
            ui.add_space(3.0);
        }
        wanted
    }
}

impl Dialog for Manual {
    fn show(&mut self, context: &Context, _: &mut Editor, _: &mut Requests) -> bool {
        let (mut is_open, mut wanted, room) = (true, None, context.content_rect());
        let window =
            egui::Window::new("Manual").open(&mut is_open).default_size([480.0, room.height() * 0.7]);
        window.default_pos(room.right_top() + egui::vec2(-510.0, 110.0)).show(context, |ui| {
            widgets::sentence::blank(ui, "Page", PAGES[self.page].0, |ui| {
                wanted = (0..PAGES.len()).filter(|&page| ui.button(PAGES[page].0).clicked()).last();
            });
            wanted = ScrollArea::vertical()
                .id_salt(self.page)
                .auto_shrink(false)
                .show(ui, |ui| self.contents(ui))
                .inner
                .or(wanted);
        });
        if let Some(page) = wanted {
            *self = Manual::at(PAGES[page].0);
        }
        is_open
    }
}
