//! The flags that the window and `shot` share.

use std::{path::PathBuf, str::FromStr};

use ares_view::{Offscreen, Quality};

use super::stage::{Stage, read_ground_picture};

/// A width and a height, typed as `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub [u32; 2]);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let side =
            |text: &str| text.trim().parse().ok().filter(|side| (1..=Offscreen::LARGEST).contains(side));
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Size([side(width)?, side(height)?])))
            .ok_or_else(|| {
                format!("give a width and a height from 1 to {}, such as 1280x720", Offscreen::LARGEST)
            })
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Preset {
    Low,
    Medium,
    High,
}

/// How the battle view looks.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct LookArgs {
    /// The battle view's quality [default: what suits the graphics adapter; high for a picture]
    #[arg(long, value_name = "PRESET")]
    quality: Option<Preset>,

    /// A PNG or TGA picture to stretch over the battle view's ground, north at the top
    #[arg(long, value_name = "PICTURE")]
    pub ground_texture: Option<PathBuf>,

    /// Show no blood
    #[arg(long)]
    no_blood: bool,
}

impl LookArgs {
    /// Reads what the flags name, and gives what sets a stage up by them.
    pub fn prepare(&self) -> anyhow::Result<impl FnOnce(&mut Stage) + use<>> {
        let picture = self.ground_texture.as_deref().map(read_ground_picture).transpose()?;
        let (preset, blood) = (self.quality, !self.no_blood);
        Ok(move |stage: &mut Stage| {
            let look = &mut stage.battle.look;
            look.blood = blood;
            look.quality = preset.map_or(look.quality, |preset| Quality::ALL[preset as usize]);
            if let Some(picture) = picture {
                stage.battle.set_ground_picture(picture);
            }
        })
    }
}
