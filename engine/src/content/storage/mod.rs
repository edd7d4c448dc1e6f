//! Resources that outlast a run, such as high scores.
//!
//! Only a game that a person plays in a window reads and writes the user's saves. Any other
//! run starts from the defaults, or from the values that its replay was recorded with.

mod scores;

pub use scores::{HighScores, Score};

use crate::os::Saves;
use crate::{Observe, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use std::error::Error;

/// The text of each saved resource, by name.
pub(crate) type Snapshot = BTreeMap<String, String>;

/// Keeps resources from one run to the next.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// #[derive(Resource, Default, serde::Serialize, serde::Deserialize)]
/// struct Progress {
///     level: u8,
/// }
///
/// app.add_saved::<Progress>("rocks-progress").update();
/// assert_eq!(app.world().resource::<Progress>().level, 0); // A test starts from the defaults.
/// ```
pub trait AddSaved {
    /// Adds the resource `R`, kept as `beamtime/NAME.json` in the user's data folder, or in
    /// a browser's local storage. It is read before `Startup`, and written at the end of each tick
    /// that changes it.
    fn add_saved<R>(&mut self, name: &str) -> &mut Self
    where
        R: Resource + Default + Serialize + DeserializeOwned;

    /// Adds [`HighScores`], saved under the game's name.
    fn add_high_scores(&mut self, game: &str) -> &mut Self {
        self.add_saved::<HighScores>(&format!("{game}-scores"))
    }
}

#[derive(Resource, Default, Clone)]
struct Loaders(BTreeMap<String, fn(&mut World, &str) -> serde_json::Result<()>>);

/// The saves in use, and the text of each resource as it was last read or written.
#[derive(Resource)]
struct Kept {
    saves: Saves,
    texts: Snapshot,
}

impl AddSaved for App {
    fn add_saved<R>(&mut self, name: &str) -> &mut Self
    where
        R: Resource + Default + Serialize + DeserializeOwned,
    {
        let load = |world: &mut World, text: &str| {
            serde_json::from_str::<R>(text).map(|value| world.insert_resource(value))
        };
        let world = self.init_resource::<R>().world_mut();
        let taken = world.get_resource_or_init::<Loaders>().0.insert(name.into(), load).is_some();
        let plain = |symbol: char| symbol.is_alphanumeric() || "-_ ".contains(symbol);
        if taken || name.is_empty() || !name.chars().all(plain) {
            let remedy = "give each a name of its own, of letters, digits, spaces, - and _";
            let mut problems = world.get_resource_or_init::<Problems>();
            problems.fail(format!("a resource cannot be saved as {name:?}; {remedy}"));
        }
        let name = name.to_owned();
        let save =
            move |value: If<Res<R>>, kept: Option<ResMut<Kept>>, mut problems: ResMut<Problems>| {
                if let Some(mut kept) = kept.filter(|_| value.is_changed())
                    && let Err(cause) = kept.save::<R>(&name, &value)
                {
                    problems.warn(format!("{} is not saved: {cause}", kept.saves.describe(&name)));
                }
            };
        self.add_systems(Last, save.in_set(Observe))
    }
}

impl Kept {
    fn save<R: Serialize + DeserializeOwned + Default>(
        &mut self,
        name: &str,
        value: &R,
    ) -> Result<(), Box<dyn Error>> {
        let text = serde_json::to_string_pretty(value)?;
        let default = serde_json::to_string_pretty(&R::default())?;
        if text != *self.texts.get(name).unwrap_or(&default) {
            // JSON writes a float that is not finite as null, which the next run could not read.
            serde_json::from_str::<R>(&text)?;
            self.saves.write(name, &text)?;
            self.texts.insert(name.into(), text);
        }
        Ok(())
    }
}

/// Reads the saved resources from `saves`, and keeps them there from now on.
/// Returns what was read, which a replay needs in order to [`restore`] it.
///
/// One that cannot be used is set aside, and the default takes its place.
pub(crate) fn open(world: &mut World, saves: Saves) -> Snapshot {
    let mut texts = Snapshot::new();
    for (name, load) in world.get_resource_or_init::<Loaders>().clone().0 {
        let mut read = || -> Result<(), Box<dyn Error>> {
            if let Some(text) = saves.read(&name)? {
                let text = text.trim_start_matches('\u{FEFF}');
                load(world, text)?;
                texts.insert(name.clone(), text.into());
            }
            Ok(())
        };
        if let Err(cause) = read() {
            let fate = match saves.set_aside(&name) {
                Ok(aside) => format!("it is now {aside}"),
                Err(_) => "it cannot be moved".into(),
            };
            let warning = format!("{} is damaged ({cause}); {fate}", saves.describe(&name));
            world.resource_mut::<Problems>().warn(warning);
        }
    }
    world.insert_resource(Kept { saves, texts: texts.clone() });
    texts
}

/// Gives the saved resources the values in `snapshot`, and touches no file.
pub(crate) fn restore(world: &mut World, snapshot: &Snapshot) {
    for (name, load) in world.get_resource_or_init::<Loaders>().clone().0 {
        if let Some(Err(cause)) = snapshot.get(&name).map(|text| load(world, text)) {
            let message = format!("the replay's {name} no longer suits the game ({cause})");
            world.resource_mut::<Problems>().fail(message + "; record it again");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unbudgeted;
    use std::fs;
    use std::path::Path;

    fn open(world: &mut World, folder: &Path) -> Snapshot {
        super::open(world, Saves(folder.into()))
    }

    fn game() -> App {
        let mut app = App::new();
        app.add_plugins(Unbudgeted).add_high_scores("rocks");
        app
    }

    fn score(app: &mut App, points: u64) {
        app.world_mut().resource_mut::<HighScores>().add("AAA", points);
        app.update();
    }

    fn best(app: &App) -> u64 {
        app.world().resource::<HighScores>().best()
    }

    #[test]
    fn a_score_outlasts_its_run_and_a_replay_sees_it_without_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, mut first) = (folder.path().join("new"), game());
        open(first.world_mut(), &folder);
        first.update();
        assert!(!folder.exists());
        score(&mut first, 50);

        let (mut second, mut replay) = (game(), game());
        let snapshot = open(second.world_mut(), &folder);
        restore(replay.world_mut(), &snapshot);
        assert_eq!((best(&second), best(&replay)), (50, 50));
        score(&mut replay, 90);
        assert_eq!(open(game().world_mut(), &folder), snapshot);
    }

    #[test]
    fn a_damaged_file_is_kept_aside_and_the_game_goes_on() {
        let (folder, mut app) = (tempfile::tempdir().unwrap(), game());
        fs::write(folder.path().join("rocks-scores.json"), "[{").unwrap();
        open(app.world_mut(), folder.path());
        score(&mut app, 7);
        assert_eq!(fs::read(folder.path().join("rocks-scores.damaged")).unwrap(), b"[{");
        assert!(app.world().resource::<Problems>().warnings()[0].contains("is damaged"));
        assert!(open(game().world_mut(), folder.path())["rocks-scores"].contains('7'));
    }

    #[test]
    fn a_second_damaged_file_does_not_replace_the_first() {
        let folder = tempfile::tempdir().unwrap();
        for damage in ["first", "second"] {
            fs::write(folder.path().join("rocks-scores.json"), damage).unwrap();
            open(game().world_mut(), folder.path());
        }
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            ["rocks-scores.damaged", "rocks-scores-2.damaged"].map(read),
            ["first", "second"]
        );
    }

    #[test]
    fn a_value_that_could_not_be_read_back_leaves_the_good_file() {
        #[derive(Resource, Default, Serialize, serde::Deserialize)]
        struct Lap(f32);
        let (folder, mut app) = (tempfile::tempdir().unwrap(), game());
        open(app.add_saved::<Lap>("lap").world_mut(), folder.path());
        for time in [9.5, f32::INFINITY] {
            app.insert_resource(Lap(time)).update();
        }
        assert_eq!(fs::read(folder.path().join("lap.json")).unwrap(), b"9.5");
        assert!(app.world().resource::<Problems>().warnings()[0].contains("lap.json is not saved"));
    }

    #[test]
    fn a_name_that_would_leave_the_folder_is_refused() {
        let mut app = game();
        app.add_high_scores("../rocks");
        assert!(app.world().resource::<Problems>().failure().unwrap().contains("../rocks"));
    }
}
