//! A Captain leads a squad. So does any officer who has nobody left but himself.

mod breach;
mod demolish;
mod deny;
mod deploy;
mod duty;
mod fire_fight;
mod flare;
mod form;
mod lead;
mod patrol;
mod peers;
mod ride;
mod screen;

pub(super) use deploy::wait_for_straggler;
pub(super) use lead::Captain;
pub(super) use peers::{answer_call, detach, send_men};
