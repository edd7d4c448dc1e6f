//! Random scenes through the blitter and the scrolling buffers, against a loop over pixels.

use crate::game::Game;
use beamtime_amiga::prelude::*;

/// Register n has the colour n, so a picture of the screen gives back the registers.
fn numbered_palette() -> Palette {
    Palette::new((0..32).map(Rgb12))
}

fn noise(rng: &mut Rng, size: IVec2, planes: u8) -> Image {
    let pixel = |_, _| (!rng.one_in(3)).then(|| rng.range(0..=(1 << planes) - 1) as u8);
    Image::from_fn("noise", size, pixel).unwrap()
}

struct Layer {
    field: Field,
    planes: u8,
    scenery: Option<(Playfield, Entity)>,
}

struct Scene {
    game: Game,
    rng: Rng,
    height: i32,
    layers: Vec<Layer>,
    /// In the order in which they are drawn.
    objects: Vec<Entity>,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (dual, height) = (rng.one_in(3), rng.range(20..=40));
        let planes = if dual { rng.range(2..=6) } else { rng.range(1..=5) } as u8;
        let amiga = if dual {
            Amiga::default().dual_playfield(planes)
        } else {
            Amiga::default().planes(planes)
        };
        let mut game =
            Game::new(if rng.one_in(3) { amiga.clearing() } else { amiga }.height(height));
        game.0.insert_resource(numbered_palette());
        let mut scene = Self { game, rng, height, layers: Vec::new(), objects: Vec::new() };
        match dual {
            true => [(Field::Front, planes.div_ceil(2)), (Field::Back, planes / 2)]
                .into_iter()
                .for_each(|layer| scene.add(layer)),
            false => scene.add((Field::Front, planes)),
        }
        scene
    }

    fn add(&mut self, (field, planes): (Field, u8)) {
        let scenery = (!self.rng.one_in(4)).then(|| self.add_scenery(field, planes));
        self.layers.push(Layer { field, planes, scenery });
        let rng = &mut self.rng;
        for _ in 0..6 {
            let (size, used) =
                (ivec2(rng.range(1..=70), rng.range(1..=30)), rng.range(1..=planes.into()) as u8);
            let bob = Bob::new(&noise(rng, size, used)).in_field(field).planes(used);
            self.objects.push(self.game.spawn((bob, Flip { x: rng.one_in(2), y: rng.one_in(2) })));
        }
        for _ in 0..6 {
            let dot = Dot::new(
                rng.range(1..=16),
                rng.range(1..=16),
                rng.range(1..=(1 << planes) - 1) as u8,
            );
            self.objects.push(self.game.spawn((dot.in_field(field), Flip::default())));
        }
    }

    fn add_scenery(&mut self, field: Field, planes: u8) -> (Playfield, Entity) {
        let rng = &mut self.rng;
        let (used, parallax) =
            (rng.range(1..=planes.into()) as u8, Fixed::ratio(rng.range(1..=2), 2));
        let entity = self.game.spawn(());
        let playfield = if rng.one_in(2) {
            Playfield::new(&noise(rng, ivec2(112, 80), used)).repeat_x().repeat_y()
        } else {
            let tiles = noise(rng, ivec2(36, 8), used).split(12, 8).unwrap();
            let legend = [('0', Tile::scenery(0)), ('1', Tile::scenery(1))];
            let map =
                TileMap::from_rows(&tiles, &legend, &["01.10011", "1100.101", "0.011010"]).unwrap();
            self.game.entity(entity).insert(map);
            Playfield::of_map().repeat_x()
        };
        let playfield = playfield.in_field(field).with_parallax(parallax);
        self.game.entity(entity).insert(playfield.clone());
        (playfield, entity)
    }

    /// Moves the camera, scatters the objects over the screen and its edges, and changes a tile.
    fn stir(&mut self, step: IVec2) {
        self.game.resource::<Camera>().at += step.into();
        let (camera, rng) = (self.game.resource::<Camera>().scroll(), &mut self.rng);
        for &object in &self.objects {
            let at = camera + ivec2(rng.range(-40..=360), rng.range(-20..=self.height + 20));
            self.game
                .entity(object)
                .insert_if_new(Position::default())
                .get_mut::<Position>()
                .unwrap()
                .teleport(at);
        }
        for (_, entity) in self.layers.iter().filter_map(|layer| layer.scenery.as_ref()) {
            if let Some(mut map) = self.game.entity(*entity).get_mut::<TileMap>() {
                map.set(
                    ivec2(rng.range(0..=7), rng.range(0..=2)),
                    Tile::scenery(rng.range(0..=2) as usize),
                );
            }
        }
    }

    fn scenery(&self, layer: &Layer, screen: IVec2) -> Option<u8> {
        let ((playfield, entity), world) = (layer.scenery.as_ref()?, self.game.0.world());
        let at = screen + world.resource::<Camera>().scroll_at(playfield.parallax?);
        match (&playfield.image, world.get::<TileMap>(*entity)) {
            (Some(image), _) => image.frame(0).pixel(at.x.rem_euclid(112), at.y.rem_euclid(80)),
            (None, map) => {
                let frame = map?.tile(ivec2(at.x.rem_euclid(96) / 12, at.y.div_euclid(8))).frame?;
                map?.tiles().frame(frame).pixel(at.x.rem_euclid(12), at.y.rem_euclid(8))
            }
        }
    }

    fn expected(&self, layer: &Layer) -> Vec<u8> {
        let world = self.game.0.world();
        let screen = (0..self.height).flat_map(|y| (0..320).map(move |x| ivec2(x, y)));
        let mut pixels: Vec<_> =
            screen.clone().map(|at| self.scenery(layer, at).unwrap_or(0)).collect();
        for object in self.objects.iter().map(|&entity| world.entity(entity)) {
            let centre =
                object.get::<Position>().unwrap().floor() - world.resource::<Camera>().scroll();
            let (bob, dot, flip) =
                (object.get::<Bob>(), object.get::<Dot>(), object.get::<Flip>().unwrap());
            let (bob, dot) = (
                bob.filter(|bob| bob.field == layer.field),
                dot.filter(|dot| dot.field == layer.field),
            );
            let near = screen.clone().skip(320 * (centre.y - 16).max(0) as usize);
            for at in near.take(320 * 33).filter(|at| at.x.abs_diff(centre.x) <= 36) {
                let (pixel, at) = (&mut pixels[(at.y * 320 + at.x) as usize], at - centre);
                let at = ivec2(
                    if flip.x { -1 - at.x } else { at.x },
                    if flip.y { -1 - at.y } else { at.y },
                );
                if let Some(bob) = bob {
                    let (at, planes) = (at - bob.area().min, bob.planes.unwrap_or(layer.planes));
                    *pixel = bob
                        .image
                        .frame(0)
                        .pixel(at.x, at.y)
                        .map_or(*pixel, |index| *pixel >> planes << planes | index);
                }
                *pixel |= dot.filter(|dot| dot.area().contains(at)).map_or(0, |dot| dot.colour);
            }
        }
        pixels
    }

    fn first_wrong_pixel(&mut self) -> Option<(usize, usize)> {
        let shot = self.game.shot();
        let layers: Vec<_> = self.layers.iter().map(|layer| self.expected(layer)).collect();
        let register = |n: usize| match (layers[0][n], layers.get(1).map(|back| back[n])) {
            (0, Some(back @ 1..)) => 8 + back,
            (front, _) => front,
        };
        (0..shot.0.len()).find(|&n| shot.0[n] != u16::from(register(n))).map(|n| (n % 320, n / 320))
    }
}

#[test]
fn scrolling_scenes_match_a_pixel_loop() {
    for seed in 0..16 {
        let mut scene = Scene::new(seed);
        for leg in 0..4 {
            // Fast enough to walk the pointers through several laps, in either direction.
            let speed = [2, 16, 150, 700][leg];
            let step = ivec2(scene.rng.range(-speed..=speed), scene.rng.range(-3..=3) * leg as i32);
            for tick in 0..10 {
                scene.stir(step);
                assert_eq!(scene.first_wrong_pixel(), None, "seed {seed}, leg {leg}, tick {tick}");
            }
        }
    }
}
