//! Places one soldier, a squad or a whole army in one action.

use ares_model::{Bearing, Document, Rank, Side, Tile};
use ares_view::{place_of, theme, unit_symbol};
use egui::{Key, Painter, Stroke, Ui, vec2};

use super::{Badge, Hand, Tool, caption, side_choice};
use crate::{
    edits::{
        army::{Posting, enlist, find_units},
        counted,
        muster::{Establishment, Muster},
        template::{Kind, Template, set_kind},
    },
    widgets::{self, template_form},
};

pub struct Troops {
    /// The rank at the head of what it places; Grunt for a single soldier of any rank.
    head: Rank,
    soldier: Rank,
    /// That of a single soldier.
    kind: Kind,
    establishment: Establishment,
    /// That of each squad.
    template: Template,
    /// None is toward the enemy.
    facing: Option<Bearing>,
    pressed: Option<Tile>,
}

impl Troops {
    pub fn new(head: Rank) -> Troops {
        let establishment = match head {
            Rank::Grunt => Establishment::NOBODY,
            _ => Establishment { colonels: 2, captains: 2, grunts: 8 },
        };
        Troops {
            head,
            soldier: Rank::Grunt,
            kind: None,
            establishment,
            template: Template::default(),
            facing: None,
            pressed: None,
        }
    }

    fn rank(&self) -> Rank {
        if self.head == Rank::Grunt { self.soldier } else { self.head }
    }

    /// Where the leader would stand, and which way all would face.
    fn stance(&self, hand: &Hand) -> (Tile, Bearing) {
        let (stage, tile) = (hand.editor.stage(), self.pressed.unwrap_or(hand.tile));
        let nearest = |to: Tile, step: i32| {
            Bearing::new((Bearing::between(tile, to).degrees() + step / 2) / step * step)
        };
        if tile.distance(hand.tile) * hand.flat.zoom() > 16.0 {
            return (tile, nearest(hand.tile, 45));
        }
        let enemies = stage.units().iter().filter(|unit| unit.side != *hand.side).map(|unit| (unit.tile, 1));
        let middle = Tile::new(stage.ground().width() / 2, stage.ground().height() / 2);
        (tile, self.facing.unwrap_or_else(|| nearest(Tile::centre_of(enemies).unwrap_or(middle), 90)))
    }
}

impl Tool for Troops {
    fn badge(&self) -> Badge {
        match self.head {
            Rank::Grunt => {
                Badge { name: "Soldier", key: Key::U, icon: &[&[(8, 3), (13, 8), (8, 13), (3, 8), (8, 3)]] }
            }
            Rank::Captain => Badge {
                name: "Squad",
                key: Key::S,
                icon: &[
                    &[(1, 4), (15, 4), (15, 14), (1, 14), (1, 4), (15, 14)],
                    &[(15, 4), (1, 14)],
                    &[(7, 1), (9, 1)],
                ],
            },
            _ => Badge {
                name: "Army",
                key: Key::A,
                icon: &[&[
                    (8, 1),
                    (10, 6),
                    (15, 6),
                    (11, 10),
                    (13, 15),
                    (8, 12),
                    (3, 15),
                    (5, 10),
                    (1, 6),
                    (6, 6),
                    (8, 1),
                ]],
            },
        }
    }

    fn hint(&self) -> &'static str {
        "Click to place, or drag the way that they should face. They join the selected officer, or else the nearest. X changes sides."
    }

    fn options(&mut self, ui: &mut Ui, side: &mut Side, document: &Document) {
        side_choice(ui, side);
        if self.head == Rank::Grunt {
            let ranks: Vec<_> = Rank::ALL.iter().map(|&rank| (rank, rank.title())).collect();
            widgets::segments(ui, &mut self.soldier, &ranks);
            template_form::kind_choice(ui, "Kind to place", &mut self.kind, document);
        } else {
            if let Some(grunts) = template_form::choice(ui, "Template", &mut self.template) {
                self.establishment.grunts = grunts;
            }
            if self.head == Rank::General {
                widgets::slider(ui, "Colonels", &mut self.establishment.colonels, 1..=12);
                widgets::slider(ui, "Captains to a Colonel", &mut self.establishment.captains, 1..=8);
            }
            widgets::slider(ui, "Grunts to a Captain", &mut self.establishment.grunts, 1..=40);
            template_form::rows(ui, &mut self.template, self.establishment.grunts, document);
            ui.label(format!("{} men in all", self.establishment.strength(self.head)));
        }
        ui.weak("Officers that the chain of command lacks are appointed.");
    }

    fn press(&mut self, hand: &mut Hand) {
        self.pressed = hand.is_on_the_map().then_some(hand.tile);
    }

    fn release(&mut self, hand: &mut Hand) {
        let ((tile, facing), side, rank) = (self.stance(hand), *hand.side, self.rank());
        if self.pressed.take().is_none() {
            return;
        }
        let stage = hand.editor.stage();
        let selected = hand.editor.selected_units().map(|unit| &stage.units()[unit]);
        let commander = selected
            .into_iter()
            .find(|unit| unit.side == side && unit.rank.below() == Some(rank))
            .map(|unit| unit.id.clone());
        let parade = self.establishment.parade(rank, tile, facing);
        hand.editor.edit(&format!("Place {}", self.badge().name.to_lowercase()), |edit| {
            let (mut muster, scenario) = (Muster::new(edit.stage), edit.stage.path()?);
            let mut leader = muster.command(side, &parade, facing)?;
            match self.head {
                Rank::Grunt => set_kind(&mut leader, &self.kind, &edit.document),
                _ => self.template.outfit(&mut leader, &edit.document),
            }
            let ids = [commander.as_deref().or(leader.id())?.to_owned()];
            enlist(
                &mut edit.document,
                &mut muster,
                Posting { scenario, side, commander: commander.as_deref() },
                leader,
            );
            edit.select = Some(find_units(&edit.document, scenario, &ids));
            Some(())
        });
        if self.head == Rank::General && hand.editor.stage().army(side.enemy()).is_none() {
            *hand.side = side.enemy();
        }
    }

    fn abandon(&mut self) {
        self.pressed = None;
    }

    fn preview(&self, hand: &Hand, painter: &Painter) {
        let (tile, facing) = self.stance(hand);
        let parade = self.establishment.parade(self.rank(), tile, facing);
        let mut ghost = painter.clone();
        ghost.set_opacity(0.55);
        for &(rank, tile) in &parade {
            let radius = (hand.flat.zoom() * 0.36).max(if rank.is_officer() { 4.5 } else { 2.0 });
            ghost.extend(unit_symbol(*hand.side, rank, hand.flat.to_screen(place_of(tile)), radius));
        }
        let (east, south) = facing.vector();
        painter.arrow(
            hand.flat.to_screen(place_of(tile)),
            vec2(east, south) * 26.0,
            Stroke::new(1.5, theme::INK),
        );
        caption(painter, hand.point, counted(parade.len(), &format!("{} unit", hand.side)));
    }

    /// Round the compass, and then toward the enemy again.
    fn turn(&mut self, clockwise: bool) -> bool {
        let next = self.facing.map_or(0, |facing| facing.degrees() + if clockwise { 90 } else { -90 });
        self.facing = Some(Bearing::new(next)).filter(|next| self.facing.is_none() || next.degrees() != 0);
        true
    }
}
