//! The fixed words of the game file.

/// Defines an enum whose variants are spelled as words in files.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$doc])* #[serde(rename = $word)] $variant,)+ }

        impl $name {
            pub const ALL: &'static [$name] = &[$($name::$variant),+];
            pub(crate) const WORDS: &'static [&'static str] = &[$($word),+];

            /// How a file spells it.
            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub fn from_word(word: &str) -> Option<$name> {
                match word {
                    $($word => Some($name::$variant),)+
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}
pub(crate) use words;

words! {
    /// One of the two armies.
    Side { Red = "red", Blue = "blue", }
}

impl Side {
    pub const fn enemy(self) -> Side {
        match self {
            Side::Red => Side::Blue,
            Side::Blue => Side::Red,
        }
    }

    /// Its word at the start of a sentence.
    pub const fn title(self) -> &'static str {
        ["Red", "Blue"][self.index()]
    }

    /// For tables with an entry for each side.
    pub const fn index(self) -> usize {
        self as usize
    }
}

words! {
    /// A place in the chain of command, lowest first. The word is also the unit's element.
    Rank { Grunt = "grunt", Captain = "captain", Colonel = "colonel", General = "general", }
}

impl Rank {
    /// The rank that this one commands.
    pub const fn below(self) -> Option<Rank> {
        match self {
            Rank::Grunt => None,
            Rank::Captain => Some(Rank::Grunt),
            Rank::Colonel => Some(Rank::Captain),
            Rank::General => Some(Rank::Colonel),
        }
    }

    pub const fn is_officer(self) -> bool {
        !matches!(self, Rank::Grunt)
    }

    /// The rank as prose spells it.
    pub const fn title(self) -> &'static str {
        ["Grunt", "Captain", "Colonel", "General"][self as usize]
    }
}

words! {
    /// How news spreads in an army.
    #[non_exhaustive]
    Knowledge {
        /// By messages along the chain of command.
        Chain = "chain",
        /// What one sees, all know at once.
        Shared = "shared",
        /// The army sees everything.
        All = "all",
    }
}

words! {
    /// What an army must do to win.
    #[non_exhaustive]
    Goal { Destroy = "destroy", KillGeneral = "kill-general", HoldGround = "hold-ground",
        /// To have more points at the turn limit.
        Score = "score", }
}

words! {
    /// What an order asks for.
    #[non_exhaustive]
    OrderKind {
        Move = "move",
        Attack = "attack",
        Defend = "defend",
        Patrol = "patrol",
        /// Only officers give this one; a file cannot.
        Retreat = "retreat",
        /// Each man stays on the tile where he is.
        Hold = "hold",
        /// Take up places from which to keep a place under fire.
        Support = "support",
        Bombard = "bombard",
        Smoke = "smoke",
        /// Have engineers blow the bridge there.
        Demolish = "demolish",
        /// Put up a flare. Only a Captain gives it, to himself.
        Flare = "flare",
    }
}

impl OrderKind {
    /// Whether it goes on until something ends it.
    pub const fn is_endless(self) -> bool {
        matches!(self, OrderKind::Defend | OrderKind::Patrol | OrderKind::Hold | OrderKind::Support)
    }

    /// Whether it has men fire on its place, and not go there.
    pub const fn is_fire_order(self) -> bool {
        matches!(self, OrderKind::Support | OrderKind::Bombard | OrderKind::Smoke | OrderKind::Flare)
    }
}

words! {
    /// What the party on a tactic's route is for.
    #[non_exhaustive]
    Role {
        /// It closes with the enemy.
        Assault = "assault",
        /// It fires on him from a distance while the others move.
        Support = "support",
    }
}
