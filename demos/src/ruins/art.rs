//! The game's files.

use beamtime_amiga::prelude::*;

#[derive(Resource)]
pub(super) struct Art {
    pub title: Image,
    pub font: Font,
    pub panel: Image,
    pub moon: Image,
    pub lift: Image,
    pub heroes: [Image; 2],
    pub stand: Animation,
    pub run: Animation,
    pub jump: Animation,
    pub climb: Animation,
    pub shot: Animated,
    pub blast: Animated,
    pub fireball: Animated,
    pub beetle: Animated,
    pub wasp: Animated,
    pub idol: Animated,
    pub bird: Animated,
    pub leaf: Animated,
    pub gem: Animated,
    pub heart: Animated,
    pub spread: Animated,
    pub head: Image,
    pub jaw: Image,
    pub fist: Image,
    /// Each level's map, and what is seen far behind it.
    pub levels: [(TileMap, Image); 2],
    pub music: Module,
    pub rumble: Sample,
}

/// A picture, and one of the animations that are tagged in its file.
pub(super) struct Animated {
    pub image: Image,
    pub animation: Animation,
}

impl Animated {
    fn load(name: &str, tag: &str) -> Result<Self, ArtError> {
        let image = picture(name)?;
        Ok(Self { animation: image.animation(tag)?, image })
    }

    pub fn bob(&self) -> (Bob, Animation) {
        (Bob::new(&self.image), self.animation.clone())
    }

    /// A bob whose position is the middle of its feet.
    pub fn standing(&self) -> (Bob, Animation) {
        let size = self.image.size();
        (Bob::new(&self.image).with_origin(size.x / 2, size.y), self.animation.clone())
    }
}

/// Puts a copy of each file in the program, for when it is shipped without them.
pub(super) fn embed() {
    embed_files![
        "assets/ruins/air.aseprite",
        "assets/ruins/beetle.aseprite",
        "assets/ruins/blast.aseprite",
        "assets/ruins/causeway-far.aseprite",
        "assets/ruins/causeway.tmx",
        "assets/ruins/fireball.aseprite",
        "assets/ruins/font.aseprite",
        "assets/ruins/guardian-fist.aseprite",
        "assets/ruins/guardian-head.aseprite",
        "assets/ruins/guardian-jaw.aseprite",
        "assets/ruins/hero-blue.aseprite",
        "assets/ruins/hero-red.aseprite",
        "assets/ruins/idol.aseprite",
        "assets/ruins/lift.aseprite",
        "assets/ruins/moon.aseprite",
        "assets/ruins/panel.aseprite",
        "assets/ruins/pickups.aseprite",
        "assets/ruins/ruins.mod",
        "assets/ruins/rumble.wav",
        "assets/ruins/sanctum-far.aseprite",
        "assets/ruins/sanctum.tmx",
        "assets/ruins/shot.aseprite",
        "assets/ruins/tiles.png",
        "assets/ruins/tiles.tsx",
        "assets/ruins/title.aseprite",
        "assets/ruins/wasp.aseprite",
    ];
}

pub(super) fn load(mut commands: Commands) -> Result {
    let hero = picture("hero-blue")?;
    let letters = "ABCDEFGHIJKLMNOPQRST\nUVWXYZ0123456789.:-!";
    commands.insert_resource(Art {
        title: picture("title")?,
        font: Font::new(&picture("font")?, ivec2(8, 8), letters)?,
        panel: picture("panel")?,
        moon: picture("moon")?,
        lift: picture("lift")?,
        stand: hero.animation("stand")?,
        run: hero.animation("run")?,
        jump: hero.animation("jump")?,
        climb: hero.animation("climb")?,
        heroes: [hero, picture("hero-red")?],
        shot: Animated::load("shot", "move")?,
        blast: Animated::load("blast", "burst")?,
        fireball: Animated::load("fireball", "move")?,
        beetle: Animated::load("beetle", "move")?,
        wasp: Animated::load("wasp", "move")?,
        idol: Animated::load("idol", "move")?,
        bird: Animated::load("air", "bird")?,
        leaf: Animated::load("air", "leaf")?,
        gem: Animated::load("pickups", "gem")?,
        heart: Animated::load("pickups", "heart")?,
        spread: Animated::load("pickups", "spread")?,
        head: picture("guardian-head")?,
        jaw: picture("guardian-jaw")?,
        fist: picture("guardian-fist")?,
        levels: [level("causeway")?, level("sanctum")?],
        music: Module::load("assets/ruins/ruins.mod")?,
        rumble: Sample::load("assets/ruins/rumble.wav")?.looping(0..usize::MAX).priority(5),
    });
    Ok(())
}

fn picture(name: &str) -> Result<Image, ArtError> {
    Image::load(format!("assets/ruins/{name}.aseprite"))
}

fn level(name: &str) -> Result<(TileMap, Image), ArtError> {
    Ok((TileMap::load(format!("assets/ruins/{name}.tmx"))?, picture(&format!("{name}-far"))?))
}
