/// What a tile is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    #[default]
    Open,
    Road,
    Bridge,
    Rough,
    Forest,
    /// Stops movement.
    Water,
    /// Stops movement, sight and fire.
    Rock,
}

impl Terrain {
    pub const ALL: &'static [Terrain] = {
        use Terrain::*;
        &[Open, Road, Bridge, Rough, Forest, Water, Rock]
    };

    /// The character that stands for it in a terrain row.
    pub const fn symbol(self) -> char {
        ['.', '=', '+', ':', '*', '~', '#'][self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Terrain> {
        Terrain::ALL.iter().copied().find(|terrain| terrain.symbol() == symbol)
    }

    pub const fn name(self) -> &'static str {
        ["open", "road", "bridge", "rough", "forest", "water", "rock"][self as usize]
    }

    pub const fn stops_movement(self) -> bool {
        matches!(self, Terrain::Water | Terrain::Rock)
    }
}
