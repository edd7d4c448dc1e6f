//! Sound for a port. An effect has no name in a game, so it is named by how it sounds.

use super::{Sound, streams};
use crate::board::Board;
use beamtime::sound::{Effect, Wave};

impl Sound {
    /// Links the player, and all that has been played. Returns each one's name, address and description.
    pub(crate) fn link_for_port(&self, board: &mut Board) -> Vec<(String, u16, String)> {
        if self.update.is_none() {
            return Vec::new();
        }
        board.link("runtime/sound", concat!(include_str!("player.a09"), include_str!("port.a09")));
        let mut effects: Vec<_> = self.linked_effects.keys().collect();
        effects.sort();
        let mut tunes: Vec<_> = self.linked_tunes.iter().collect();
        tunes.sort_by_key(|(tune, address)| (tune.ticks(), **address));
        let mut all = Vec::new();
        for effect in effects {
            let (name, description) = describe(effect);
            all.push((name, streams::effect(board, effect), description));
        }
        for (tune, _) in tunes {
            let (name, voices) = (format!("tune_of_{}_ticks", tune.ticks()), tune.voices());
            all.push((name, streams::tune(board, tune).0, format!("in {voices} voices")));
        }
        all
    }
}

fn describe(effect: &Effect) -> (String, String) {
    let steps = (0..).map_while(|tick| effect.step(tick)).take(streams::LONGEST_EFFECT);
    let steps: Vec<_> = steps.collect();
    let [first, last] = [steps[0], steps[steps.len() - 1]];
    let wave = if first.wave == Wave::Noise { "noise" } else { "tone" };
    let name = match [first, last].map(|step| (step.millihertz + 500) / 1000) {
        [from, to] if from == to => format!("{wave}_{from}"),
        [from, to] => format!("{wave}_{from}_to_{to}"),
    };
    (name, format!("an effect of {} ticks, at volume {}", steps.len(), first.volume))
}
