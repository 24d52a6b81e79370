//! The two sides of a room, and who has each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Host,
    Guest,
}

impl Side {
    pub const fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// What a room knows a key or an invitation by. It only compares them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct KeyHash(pub String);

/// Who has a side. The server stores this, so its JSON must stay readable.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    /// Nobody yet, with the invitation's hash.
    Invited(KeyHash),
    Seated {
        key: KeyHash,
        is_owner: bool,
    },
}
