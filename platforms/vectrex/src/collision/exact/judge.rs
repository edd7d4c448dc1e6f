//! Whether the cursor suits a game.
//!
//! Its upkeep grows with the shots that cross, jump, come and go. Where they do so all the time, as
//! in Asteroids, a programmer would see that and write a scan.

use super::spec::{Method, Spec};
use super::{Model, Step::Busy};

/// About what a scan spends on a shot, on a pair, and on an event or a contact.
const SHOT: usize = 126;
const PAIR: usize = 33;
const INCIDENT: usize = 400;

/// Keeps count of what the cursor has saved.
#[derive(Default)]
pub struct Judge {
    saved: i64,
}

impl Judge {
    /// Whether the tick that `model` has just run leaves its method worth keeping. The cursor is not,
    /// once it has cost more than a scan would have, by as much as one scan of full groups.
    pub fn approves(&mut self, model: &Model, spec: &Spec) -> bool {
        if model.layout.method != Method::Cursor {
            return true;
        }
        let roster = &model.roster;
        let incidents =
            roster.events.len() + model.tested.iter().filter(|pair| pair.touched).count();
        let sizes = [roster.shots.iter().flatten().count(), roster.targets.len()];
        self.saved += scan(sizes, incidents) - i64::from(model.tally.cycles().0);
        let approves = self.saved >= -scan(spec.capacity(&model.layout), 0);
        if !approves {
            self.saved = 0;
        }
        approves
    }
}

/// About what a scan costs, if its pairs are far apart in height.
fn scan([shots, targets]: [usize; 2], incidents: usize) -> i64 {
    (Busy.price().cycles.0 as usize + shots * (SHOT + PAIR * targets) + INCIDENT * incidents) as i64
}
