//! Numbers that describe a tick's load.

use bevy_ecs::prelude::*;

/// Named counts for the report and the overlay, such as `bullets`. Each tick starts them at 0.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn count(shots: Query<&Velocity>, mut counters: ResMut<Counters>) {
///     counters.add("shots", shots.count());
/// }
///
/// app.world_mut().spawn_batch([Velocity::new(0, 4); 3]);
/// app.add_systems(Last, count.in_set(Observe)).update();
/// assert_eq!(app.world().resource::<Counters>().get("shots"), 3);
/// ```
#[derive(Resource, Debug, Default)]
pub struct Counters(Vec<(&'static str, u32)>);

impl Counters {
    /// Adds `count` to the counter called `name`.
    pub fn add(&mut self, name: &'static str, count: usize) {
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        match self.0.binary_search_by_key(&name, |&(name, _)| name) {
            Ok(index) => self.0[index].1 = self.0[index].1.saturating_add(count),
            Err(index) => self.0.insert(index, (name, count)),
        }
    }

    /// This tick's count for `name`.
    pub fn get(&self, name: &str) -> u32 {
        self.iter().find(|&(known, _)| known == name).map_or(0, |(_, count)| count)
    }

    /// Every counter that has ever been added to, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u32)> {
        self.0.iter().copied()
    }

    pub(crate) fn reset(&mut self) {
        self.0.iter_mut().for_each(|(_, count)| *count = 0);
    }
}
