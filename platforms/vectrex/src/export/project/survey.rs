//! Notes all that a run shows of a game: its kinds of entity, and their pictures and shapes.

use crate::VectorShape;
use crate::board::RAM_START;
use crate::collision::port::Outline;
use crate::draw::port::{Art, Portrait};
use crate::draw::{Angles, Artist, Frames, Text};
use crate::runtime::{Key, Kind, Layer, Phase, SharedRuntime, State, States};
use beamtime::Draw;
use beamtime::budget::Ledger;
use beamtime::collision::{Bodies, Body, Collider, Rules};
use beamtime::host::GameComponent;
use beamtime::math::{Angle, Fixed, Rng};
use beamtime::motion::{Animation, Pose, Poses};
use bevy_app::App;
use bevy_ecs::archetype::ArchetypeId;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use glam::BVec2;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The most pictures, and the most shapes, that are kept of one kind.
pub(super) const MOST_OF_A_KIND: usize = 32;

/// What tells a kind from the others. It is settled as an entity first appears.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Identity {
    /// The game's own.
    pub components: Vec<String>,
    pub label: &'static str,
    pub is_text: bool,
    pub is_decoration: bool,
    pub on_screen: bool,
    pub wraps: bool,
    /// Which of its entity's pictures it is.
    pub picture: u8,
    /// Its parents' place among the kinds.
    pub parent: Option<usize>,
}

/// One kind of entity.
pub(super) struct Seen {
    pub identity: Identity,
    /// As the first of them was, and with all that any has needed.
    pub first: Kind,
    pub kind: Kind,
    /// The bytes that the game declares for each.
    pub own_bytes: usize,
    /// The most that there have been at once.
    pub most: usize,
    pub portraits: Vec<Portrait>,
    /// The look and the steps that each of those had in the run.
    known: Vec<(u16, Option<Animation>)>,
    /// Whether it has had a shape for a picture that is not among them.
    pub makes_shapes: bool,
    /// Whether it has had more texts, and more colliders, than are kept.
    pub has_more_texts: bool,
    pub has_more_outlines: bool,
    pub writing: Writing,
    pub groups: BTreeSet<&'static str>,
    pub outlines: Vec<Outline>,
    /// Its longest step on an axis, and whether a reaction has ever moved it back.
    pub fastest: i32,
    pub is_put_back: bool,
}

/// What a kind's texts have said.
#[derive(Default)]
pub(super) struct Writing {
    pub size: u8,
    pub longest: usize,
    pub characters: BTreeSet<char>,
    /// Whether any has changed, or looks as if it might.
    pub changes: bool,
}

/// One record.
struct Member {
    kind: usize,
    archetype: ArchetypeId,
    text: Option<Text>,
}

#[derive(Resource)]
pub(in crate::export) struct Survey {
    pub(super) kinds: Vec<Seen>,
    members: FxHashMap<Key, Member>,
    /// The number of each kind, in the tick in which their records took the most bytes.
    pub(super) fullest: Vec<usize>,
    fullest_bytes: usize,
    /// The most contacts of each rule in a tick, and the most hits of all.
    pub(super) contacts: Vec<usize>,
    pub(super) hits: usize,
    /// The contacts that each rule has kept from the last tick.
    going_on: Vec<usize>,
    pub(super) has_rebounds: bool,
    /// The most bytes that the runtime's variables and records have taken.
    pub(super) ram: usize,
    /// The random numbers as the game starts.
    pub(super) random: [u64; 2],
}

pub(in crate::export) fn plugin(app: &mut App) {
    let survey = survey.run_if(resource_exists::<Survey>);
    app.add_systems(Draw, survey.after(Phase::Update).before(Phase::Sound));
}

fn survey(world: &mut World, poses: &mut SystemState<Poses>) {
    world.resource_scope(|world, mut survey: Mut<Survey>| {
        if let Ok(poses) = poses.get(world) {
            survey.note_entities(world, &poses);
        }
    });
}

impl Survey {
    pub fn new(world: &World) -> Self {
        Self {
            kinds: Vec::new(),
            members: FxHashMap::default(),
            fullest: Vec::new(),
            fullest_bytes: 0,
            contacts: Vec::new(),
            hits: 0,
            going_on: Vec::new(),
            has_rebounds: false,
            ram: 0,
            random: world.resource::<Rng>().state(),
        }
    }

    /// Takes in the rules of the tick that has just ended.
    pub fn note_rules(&mut self, world: &World) {
        let rules = world.get_resource::<Rules>().map(Rules::iter).unwrap_or_default();
        self.hits = self.hits.max(rules.clone().map(|rule| rule.hits().len()).sum());
        self.contacts.resize(rules.len(), 0);
        self.going_on.resize(rules.len(), 0);
        for ((most, going_on), rule) in self.contacts.iter_mut().zip(&mut self.going_on).zip(rules)
        {
            let kept = std::mem::replace(going_on, rule.contacts().len());
            *most = (*most).max(kept + rule.hits().len());
        }
        self.ram = self.ram.max(world.resource::<SharedRuntime>().lock().board.ram_extent().0);
        let mut spans = world.resource::<Ledger>().spans().iter();
        self.has_rebounds |= spans.any(|span| span.name == "collision/rebounds");
    }

    fn note_entities(&mut self, world: &World, poses: &Poses) {
        let pools = &world.resource::<SharedRuntime>().lock().pools;
        let (mut earlier, mut counts, mut bytes) = (std::mem::take(&mut self.members), vec![], 0);
        for state in &world.resource::<States>().0 {
            let Some(list) = pools.find(state.key).map(|(list, _)| &pools.lists()[list]) else {
                continue;
            };
            let (entity, pose) = (world.entity(state.key.0), poses.of(state.key.0));
            let (art, known) = (art(entity, state), earlier.remove(&state.key));
            let is_new = known.is_none();
            let mut member = known.unwrap_or_else(|| Member {
                kind: self.kind_for(self.identity(state, art.as_ref(), world), list.kind),
                archetype: ArchetypeId::EMPTY,
                text: None,
            });
            let seen = &mut self.kinds[member.kind];
            seen.kind.widen(&list.kind);
            if std::mem::replace(&mut member.archetype, entity.archetype().id()) != member.archetype
            {
                let components = GameComponent::of(entity.id(), world);
                let own = components.iter().map(|it| it.bytes.0 as usize).sum();
                seen.own_bytes = seen.own_bytes.max(if state.key.1 == 0 { own } else { 0 });
            }
            if let Some(art) = art {
                let portrait = Portrait {
                    art,
                    pose,
                    turns: state.angle.is_some(),
                    angles: entity.get::<Angles>().copied(),
                    animation: entity.get().filter(|_| state.family.is_animated).cloned(),
                };
                let is_shown = state.picture.look != world.resource::<Artist>().nothing().look;
                seen.note_picture(portrait, is_shown.then_some(state.picture.look), &mut member);
            }
            let bodies = world.resource::<Bodies>();
            if let Some(body) = bodies.of(entity.id()).filter(|_| state.family.groups.is_some()) {
                seen.groups.extend(bodies.group_names(body.groups));
                seen.is_put_back |= body.placed && body.is_plain() && !is_new;
                seen.note_body(body, entity.get().filter(|_| state.angle.is_some()), &pose);
            }
            counts.resize(self.kinds.len(), 0);
            (counts[member.kind], bytes) = (counts[member.kind] + 1, bytes + list.layout.size());
            self.members.insert(state.key, member);
        }
        self.kinds.iter_mut().zip(&counts).for_each(|(it, &count)| it.most = it.most.max(count));
        if bytes > self.fullest_bytes {
            (self.fullest, self.fullest_bytes) = (counts, bytes);
        }
    }

    fn identity(&self, state: &State, art: Option<&Art>, world: &World) -> Identity {
        let parent = state.child.and_then(|child| self.members.get(&(child.parent, 0)));
        Identity {
            components: GameComponent::of(state.key.0, world)
                .into_iter()
                .map(|it| it.name)
                .collect(),
            label: state.family.label,
            is_text: matches!(art, Some(Art::Text(_))),
            is_decoration: state.family.layer == Layer::Decoration,
            on_screen: state.family.on_screen,
            wraps: state.family.wraps != [false; 2],
            picture: state.key.1,
            parent: parent.map(|parent| parent.kind),
        }
    }

    fn kind_for(&mut self, identity: Identity, kind: Kind) -> usize {
        self.kinds.iter().position(|seen| seen.identity == identity).unwrap_or_else(|| {
            self.kinds.push(Seen {
                identity,
                first: kind,
                kind,
                own_bytes: 0,
                most: 0,
                portraits: Vec::new(),
                known: Vec::new(),
                makes_shapes: false,
                has_more_texts: false,
                has_more_outlines: false,
                writing: Writing::default(),
                groups: BTreeSet::new(),
                outlines: Vec::new(),
                fastest: 0,
                is_put_back: false,
            });
            self.kinds.len() - 1
        })
    }
}

/// The picture that a record stands for.
fn art(entity: EntityRef, state: &State) -> Option<Art> {
    let all = [
        entity.get::<Frames>().cloned().map(Art::Frames),
        entity.get::<VectorShape>().cloned().map(Art::Shape),
        entity.get::<Text>().cloned().map(Art::Text),
    ];
    all.into_iter().flatten().nth(state.key.1.into()).filter(|_| state.family.layer != Layer::Never)
}

impl Seen {
    /// `look` is the one that it has in the run, if it is shown.
    fn note_picture(&mut self, portrait: Portrait, look: Option<u16>, member: &mut Member) {
        let has_room = self.portraits.len() < MOST_OF_A_KIND;
        if let Art::Text(text) = &portrait.art {
            if member.text.as_ref() == Some(text) {
                return;
            }
            let is_first = member.text.replace(text.clone()).is_none();
            self.writing.note(&portrait.art, is_first);
            let is_same = |known: &Portrait| matches!(&known.art, Art::Text(it) if it == text);
            let is_new = is_first && !self.portraits.iter().any(is_same);
            self.has_more_texts |= is_new && !has_room;
            if is_new && has_room {
                self.portraits.push(portrait);
            }
        } else if let Some(look) = look {
            fn steps(animation: &Option<Animation>) -> Option<impl PartialEq> {
                animation.as_ref().map(|it| (it.steps(), it.repeats()))
            }
            let is_same =
                |known: &(u16, _)| known.0 == look && steps(&known.1) == steps(&portrait.animation);
            if self.known.iter().any(is_same) {
            } else if look < RAM_START && self.known.len() < MOST_OF_A_KIND * 8 {
                self.known.push((look, portrait.animation.clone()));
                self.portraits.push(portrait);
            } else {
                self.makes_shapes = true;
            }
        }
    }

    /// `turning` is its collider, if it has an angle.
    fn note_body(&mut self, body: &Body, turning: Option<&Collider>, pose: &Pose) {
        self.fastest = self.fastest.max(body.step.abs().max_element());
        let (turning, mut body) = (turning.filter(|_| pose.zoom == Fixed::ONE), body.clone());
        if let Some(collider) = turning {
            let flip = BVec2::new(pose.flip.x, pose.flip.y);
            body.shape = collider.shape(pose.frame).transformed(flip, Angle(0));
        }
        let is_known = self.outlines.iter().any(|known| known.body.shape == body.shape);
        let has_room = self.outlines.len() < MOST_OF_A_KIND;
        self.has_more_outlines |= !is_known && !has_room;
        if !is_known && has_room {
            self.outlines.push(Outline { body, turns: turning.is_some() });
        }
    }
}

impl Writing {
    fn note(&mut self, art: &Art, is_first: bool) {
        let Some((text, size)) = art.text() else { return };
        self.size = if self.size == 0 { size } else { self.size };
        self.longest = self.longest.max(text.len());
        self.characters.extend(text.to_uppercase().chars().filter(|it| *it > ' '));
        self.changes |= !is_first || text.is_empty() || text.contains('0');
    }
}
