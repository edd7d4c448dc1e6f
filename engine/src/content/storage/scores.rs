//! A table of high scores.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// One line of [`HighScores`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    /// Who scored it.
    pub name: String,
    /// How much.
    pub points: u64,
}

/// The ten best scores. Of two equal scores, the earlier ranks higher.
///
/// ```
/// let mut scores = beamtime::storage::HighScores::default();
/// scores.add("ADA", 300);
/// assert_eq!(scores.add("BOB", 300), Some(1));
/// assert_eq!(scores.best(), 300);
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Score>")]
pub struct HighScores(Vec<Score>);

impl HighScores {
    const PLACES: usize = 10;

    /// The scores, from the best.
    pub fn entries(&self) -> &[Score] {
        &self.0
    }

    /// The best score, or 0 if there is none.
    pub fn best(&self) -> u64 {
        self.0.first().map_or(0, |score| score.points)
    }

    /// The place that `points` would take, from 0, if they are enough for one.
    pub fn place(&self, points: u64) -> Option<usize> {
        let place = self.0.partition_point(|score| score.points >= points);
        (points > 0 && place < Self::PLACES).then_some(place)
    }

    /// Enters a score if it earns a [`place`](Self::place), and returns that place.
    pub fn add(&mut self, name: &str, points: u64) -> Option<usize> {
        let place = self.place(points)?;
        self.0.insert(place, Score { name: name.into(), points });
        self.0.truncate(Self::PLACES);
        Some(place)
    }
}

impl From<Vec<Score>> for HighScores {
    fn from(scores: Vec<Score>) -> Self {
        let mut table = Self::default();
        for Score { name, points } in scores {
            table.add(&name, points);
        }
        table
    }
}
