//! The bytes that a game declares for its own components, variables, tables and code.

use super::{Bytes, Holds, Memory, Population, PriceList, intern};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::utils::prelude::ShortName;
use std::any::TypeId;

/// Declares the memory that a game's own data would take on the target machine. The bytes of a
/// system's code go [with its cycles](super::Cost::with_code).
///
/// ```
/// # use beamtime::prelude::*;
/// # use beamtime::budget::{Bank, Holds, Memory};
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// # let ram = Bank { key: "ram", name: "RAM", limit: Bytes(1024), holds: Holds::Everything };
/// # app.world_mut().resource_mut::<Memory>().add_bank(ram);
/// app.declare_component::<Rock>(Bytes(2))
///     .declare_variables("score", Bytes(3))
///     .declare_tables("levels", Bytes(240));
/// app.world_mut().spawn_batch([Rock, Rock]);
/// app.update();
/// assert_eq!(app.world().resource::<Memory>().banks()[0].total(), Bytes(247));
/// ```
pub trait DeclareBytes {
    /// So many bytes of RAM for each entity with `C`, for the most that there have been at once.
    fn declare_component<C: Component>(&mut self, each: Bytes) -> &mut Self;

    /// So many bytes of RAM for the whole game.
    fn declare_variables(&mut self, name: &str, bytes: Bytes) -> &mut Self;

    /// So many bytes that never change, which go in ROM where there is any.
    fn declare_tables(&mut self, name: &str, bytes: Bytes) -> &mut Self;
}

impl DeclareBytes for App {
    fn declare_component<C: Component>(&mut self, each: Bytes) -> &mut Self {
        let name = ShortName::of::<C>().to_string();
        declare(self, &name, Holds::Variables, each, Some(TypeId::of::<C>()))
    }

    fn declare_variables(&mut self, name: &str, bytes: Bytes) -> &mut Self {
        declare(self, name, Holds::Variables, bytes, None)
    }

    fn declare_tables(&mut self, name: &str, bytes: Bytes) -> &mut Self {
        declare(self, name, Holds::Code, bytes, None)
    }
}

struct Declaration {
    name: &'static str,
    what: Holds,
    bytes: Bytes,
    /// The component whose entities take `bytes` each.
    per: Option<TypeId>,
}

#[derive(Resource, Default)]
pub(crate) struct Declarations(Vec<Declaration>);

impl Declarations {
    /// The bytes that each entity with `component` takes for it.
    pub(crate) fn each(&self, component: TypeId) -> Bytes {
        self.0.iter().filter(|it| it.per == Some(component)).map(|it| it.bytes).sum()
    }
}

/// Each declaration has a line of its own in the report, so a name that is taken gets a number.
fn declare<'a>(
    app: &'a mut App,
    name: &str,
    what: Holds,
    bytes: Bytes,
    per: Option<TypeId>,
) -> &'a mut App {
    let all = &mut app.world_mut().get_resource_or_init::<Declarations>().into_inner().0;
    let mut unique = format!("game/{name}");
    if all.iter().any(|known| known.name == unique) {
        unique = format!("{unique} ({})", all.len() + 1);
    }
    all.push(Declaration { name: intern(&unique), what, bytes, per });
    app
}

pub(super) fn reserve_declared(
    declarations: Res<Declarations>,
    prices: Res<PriceList>,
    population: Population,
    mut memory: ResMut<Memory>,
) {
    for &Declaration { name, what, bytes, per } in &declarations.0 {
        memory.reserve_for(what, name, bytes.times(per.map_or(1, |kind| population.count(kind))));
    }
    memory.reserve_for(Holds::Code, "game/code of systems", prices.code());
}
