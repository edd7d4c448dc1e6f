//! What the viewer can ask of the overlay.

use super::{COLLISION_PAGE, Overlay};
use crate::budget::Cycles;
use crate::collision::StrategyKind::{self, *};
use crate::profile::overlay::history::StoredFrame;
use crate::screen::Screen;
use crate::{Settings, Tick};
use bevy_ecs::prelude::{Mut, World};
use std::num::NonZeroU16;
use std::sync::Arc;

/// A request from the viewer. The window has a key for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Shows or hides the panel.
    TogglePanel,
    /// Shows or hides the bodies' shapes.
    ToggleShapes,
    /// Turns to the next page.
    NextPage,
    /// Turns to the page with this place among the tabs.
    Page(usize),
    /// Goes on to the next speed: a half, a quarter, a tenth, and then full speed again.
    SlowMotion,
    /// Pauses, or plays on from the newest tick.
    TogglePause,
    /// Pauses on the kept frame before the one that is shown.
    StepBack,
    /// Pauses on the next frame. At the newest, that takes a new tick.
    Step,
    /// Pauses on the first kept frame from this tick onwards.
    Show(Tick),
    /// Pauses on the run's longest frame.
    WorstFrame,
    /// Pauses on the frame in which the last missed contact started.
    LastMiss,
    /// Chooses the next rule.
    NextRule,
    /// Chooses the rule with this place in the list.
    Rule(usize),
    /// Gives the chosen rule the next strategy, and in the end its own again.
    NextStrategy,
    /// Takes a twentieth of a frame off the budget.
    LowerBudget,
    /// Adds a twentieth of a frame to the budget.
    RaiseBudget,
}

impl Command {
    /// Whether it alters the game's [`Settings`], and not only what is shown.
    pub(crate) fn changes_the_game(self) -> bool {
        matches!(self, Self::NextStrategy | Self::LowerBudget | Self::RaiseBudget)
    }
}

const fn every(ticks: u16) -> StrategyKind {
    EveryNth(NonZeroU16::new(ticks).unwrap())
}

const STRATEGIES: [Option<StrategyKind>; 6] =
    [None, Some(AllPairs), Some(every(2)), Some(every(4)), Some(RoundRobin), Some(Auto)];

impl Overlay {
    /// Whether `command` needs the game to run a tick, which the caller then runs and records.
    pub(crate) fn needs_tick(&self, command: Command) -> bool {
        command == Command::Step && self.paused && self.viewing.is_none()
    }

    /// Carries out a command. Returns a message for the viewer where the result would not be plain to see.
    pub fn apply(&mut self, command: Command, world: &mut World) -> Option<String> {
        let message = self.carry_out(command, &mut world.resource_mut());
        if self.paused {
            // A new painter has no afterglow of the frame that was shown before.
            self.painter = world.get_resource::<Screen>().map(Screen::painter);
        }
        message
    }

    fn carry_out(&mut self, command: Command, settings: &mut Mut<Settings>) -> Option<String> {
        let frame = self.frame()?.clone();
        let choices = &mut self.choices;
        match command {
            Command::TogglePanel => choices.panel ^= true,
            Command::ToggleShapes => choices.shapes ^= true,
            Command::NextPage if !choices.panel => choices.panel = true,
            Command::NextPage => choices.page = (choices.page + 1) % self.pages.len(),
            Command::Page(page) => choices.page = page.min(self.pages.len() - 1),
            Command::SlowMotion => self.slowdown = next(&[1, 2, 4, 10], self.slowdown),
            Command::TogglePause => (self.paused, self.viewing) = (!self.paused, None),
            Command::StepBack => {
                return self
                    .show(self.history.before(frame.tick).cloned(), "No earlier frame is kept");
            }
            Command::Step => {
                let next = self.history.from(Tick(frame.tick.0 + 1)).cloned();
                return self.show(next.or(Some(frame)), "");
            }
            Command::Show(tick) => {
                return self.show(self.history.from(tick).cloned(), "That tick has not run yet");
            }
            Command::WorstFrame => return self.show(self.history.worst().cloned(), ""),
            Command::LastMiss => {
                choices.shapes |= self.history.last_miss().is_some();
                return self.show(self.history.last_miss().cloned(), "No hit has been missed");
            }
            Command::NextRule => {
                self.choose_rule((self.choices.rule + 1) % frame.rules.len().max(1))
            }
            Command::Rule(rule) => self.choose_rule(rule),
            Command::NextStrategy => return Some(self.next_strategy(&frame, settings)),
            Command::LowerBudget | Command::RaiseBudget => {
                return Some(self.change_budget(command == Command::RaiseBudget, settings));
            }
        }
        None
    }

    /// Pauses on `frame`, or else says `why_not`.
    fn show(&mut self, frame: Option<Arc<StoredFrame>>, why_not: &str) -> Option<String> {
        let Some(frame) = frame else { return Some(why_not.into()) };
        let is_newest =
            self.history.recent().back().is_some_and(|newest| newest.tick == frame.tick);
        (self.paused, self.viewing) = (true, Some(frame).filter(|_| !is_newest));
        None
    }

    fn choose_rule(&mut self, rule: usize) {
        (self.choices.rule, self.choices.page, self.choices.panel) = (rule, COLLISION_PAGE, true);
    }

    fn next_strategy(&self, frame: &StoredFrame, settings: &mut Settings) -> String {
        let Some(rule) = frame.rules.get(self.choices.rule) else {
            return "This game has no collision rule".into();
        };
        match next(&STRATEGIES, settings.rule_strategies.remove(rule.name)) {
            Some(strategy) => {
                settings.rule_strategies.insert(rule.name.into(), strategy);
                format!("{}: {strategy}", rule.name)
            }
            None => format!("{}: its own strategy", rule.name),
        }
    }

    fn change_budget(&self, raise: bool, settings: &mut Settings) -> String {
        let (old, step) =
            (settings.budget.unwrap_or(self.machine.budget), self.machine.frame.0 / 20);
        let budget = match raise {
            true => old + Cycles(step),
            false if old.0 > step => old - Cycles(step),
            false => old,
        };
        settings.budget = Some(budget).filter(|budget| *budget != self.machine.budget);
        format!("Budget: {budget} cycles")
    }
}

/// The item after `current`, going round.
fn next<T: Copy + PartialEq>(items: &[T], current: T) -> T {
    items[items.iter().position(|item| *item == current).map_or(0, |at| (at + 1) % items.len())]
}
