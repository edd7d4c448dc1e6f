//! Errors and warnings for the person who runs the game.

use bevy_ecs::prelude::*;
use std::fmt::Display;

/// What has gone wrong in the run. A message should name the thing, the limit and the remedy.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut problems = Problems::default(); // A system takes `ResMut<Problems>`.
/// problems.warn("level 3 has no exit. Add an object called \"exit\".");
/// assert_eq!((problems.warnings().len(), problems.failure()), (1, None));
/// ```
#[derive(Resource, Debug, Default)]
pub struct Problems {
    failure: Option<String>,
    warnings: Vec<String>,
    /// How many of the last warnings may yet be withdrawn.
    suspicions: usize,
    failed_check: Option<String>,
}

impl Problems {
    /// The most warnings that are kept.
    const MAX_WARNINGS: usize = 100;

    /// Ends the run after this tick, with exit status 2. Only the first failure is kept.
    pub fn fail(&mut self, message: impl Display) {
        self.failure.get_or_insert_with(|| message.to_string());
    }

    /// Notes something that the author should know. A repeated warning is kept once.
    pub fn warn(&mut self, message: impl Display) {
        let message = message.to_string();
        self.withdraw(&message);
        if self.is_new(&message) {
            self.warnings.insert(self.warnings.len() - self.suspicions, message);
        }
    }

    /// Notes something that is worth a warning only if it still holds when the run ends.
    pub(crate) fn suspect(&mut self, message: String) {
        if self.is_new(&message) {
            self.warnings.push(message);
            self.suspicions += 1;
        }
    }

    /// Takes back what was only [suspected](Self::suspect).
    pub(crate) fn withdraw(&mut self, message: &str) {
        let settled = self.settled_warnings().len();
        self.suspicions -= self.warnings.extract_if(settled.., |it| it == message).count();
    }

    fn is_new(&self, message: &String) -> bool {
        self.warnings.len() < Self::MAX_WARNINGS && !self.warnings.contains(message)
    }

    /// Warns of something that also fails `--check`, such as a limit of the display. The game plays on.
    pub fn fail_check(&mut self, message: impl Display) {
        self.failed_check.get_or_insert_with(|| message.to_string());
        self.warn(message);
    }

    /// The first message that [failed the check](Self::fail_check).
    pub fn failed_check(&self) -> Option<&str> {
        self.failed_check.as_deref()
    }

    /// Why the run cannot go on, if it cannot. No further tick runs once this is set.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Withdraws the failure, once its cause has been undone.
    pub(crate) fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    /// The first 100 distinct warnings, oldest first.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The same, less those at the end that a later tick may show to be needless.
    pub(crate) fn settled_warnings(&self) -> &[String] {
        &self.warnings[..self.warnings.len() - self.suspicions]
    }
}
