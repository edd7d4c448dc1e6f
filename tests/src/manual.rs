//! Compiles and runs the snippets of the README and the manual as doctests. The tutorial's are
//! compiled as examples.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $module {}
    )*};
}

pages! {
    readme: "README.md",
    amiga_collision: "docs/amiga-collision.md",
    amiga: "docs/amiga.md",
    art: "docs/art.md",
    budget: "docs/budget.md",
    collision: "docs/collision.md",
    command_line: "docs/command-line.md",
    entities: "docs/entities.md",
    input: "docs/input.md",
    methods: "docs/methods.md",
    platforms: "docs/platforms.md",
    profiling: "docs/profiling.md",
    recipes: "docs/recipes.md",
    ruins: "docs/ruins.md",
    sound: "docs/sound.md",
    tiles: "docs/tiles.md",
    vectrex: "docs/vectrex.md",
}
