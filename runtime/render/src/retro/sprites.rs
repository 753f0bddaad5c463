//! Props, cars and particles.

use chicane_assets::{AssetIndex, Role};
use chicane_formats::{Colour, Passage};
use chicane_game::arcade::PLAYER_ASSET;
use chicane_game::{Actor, Particle, Scene};
use chicane_world::World;
use chicane_world::maths::{forward, on_map, smoothstep};
use chicane_world::scenery::{PlacedProp, Placements, Stance};

use super::roadworks::TUNNEL_DARK;
use super::upright::{Depth, Sprite, Uprights, WHITE};
use super::view::{airborne_m, height_above_ground_m, sideways_opacity};
use crate::daylight::shines;

const SHADOW: Colour = Colour([16, 14, 40]);
const SHADOW_OPACITY: f32 = 0.26;
/// A shadow's height on the screen, as a share of its width.
const SHADOW_FLATNESS: f32 = 0.1;
/// Props fade in over this last share of the draw distance.
const FADING_IN: f64 = 0.15;
/// A decal whose middle is this far behind the camera may still reach into view.
const BEHIND_M: f64 = 10.0;
/// The followed car would touch the bottom edge, so it is drawn this share of the screen higher.
const FOCUS_RAISE: f32 = 0.035;
/// Steering beyond this shows the turning pose.
const TURNING: f64 = 0.35;
/// A climb steeper than this shows the uphill pose.
const UPHILL_RAD: f64 = 0.06;
/// The followed car's bounce at speed, as a share of the screen's height: on the road, and off it.
const BOUNCE: [f64; 2] = [0.0015, 0.007];
const BOUNCE_SPEED_MPS: f64 = 30.0;

/// Adds a prop that is some metres ahead and to the right, with some opacity.
pub(super) type AddProp<'a> = fn(&mut Uprights<'a>, &PlacedProp, f64, f64, f32);

impl<'a> Uprights<'a> {
    /// The props that stand and the decals, each with what draws them.
    pub fn prop_layers(&self) -> [(&'a Placements, AddProp<'a>); 2] {
        let [standing, decals] = self.view.world.scenery.layers();
        [(standing, Self::add_prop), (decals, Self::add_decal)]
    }

    pub fn add_props(&mut self) {
        for (layer, add) in self.prop_layers() {
            self.add_layer(layer, add);
        }
    }

    fn add_layer(&mut self, layer: &Placements, add: AddProp<'a>) {
        let (view, world) = (self.view, self.view.world);
        let real = view.road.slices.iter().filter(|slice| (slice.index as usize) < world.road.segments().len());
        // A piece is met at the camera, or else at its first segment.
        for (count, slice) in real.enumerate() {
            let piece = &world.road.pieces()[slice.segment.piece as usize];
            if count > 0 && piece.segments.start != slice.index as usize {
                continue;
            }
            let start_z_m = slice.near.z_m - (slice.segment.distance_m - piece.start_m);
            let z_of = |prop: &PlacedProp| start_z_m + prop.along * piece.length_m;
            let props = layer.on_piece(slice.segment.piece as usize);
            let ahead = &props[props.partition_point(|prop| z_of(prop) <= -BEHIND_M)..];
            for prop in ahead.iter().take_while(|prop| z_of(prop) < view.sight_m()) {
                add(self, prop, z_of(prop), prop.lateral_m, 1.0);
            }
        }
        for prop in layer.free().iter().filter(|chunk| view.may_see(chunk.bounds)).flat_map(|chunk| &chunk.props) {
            self.add_prop_by_map(prop, add);
        }
    }

    /// A prop that isn't anchored to the followed road.
    pub fn add_prop_by_map(&mut self, prop: &PlacedProp, add: AddProp<'a>) {
        if let Some((z_m, lateral_m)) = self.view.locate(prop.map) {
            add(self, prop, z_m, lateral_m, sideways_opacity(lateral_m) as f32);
        }
    }

    pub fn add_scene(&mut self, scene: &Scene) {
        for (index, actor) in scene.actors.iter().enumerate() {
            self.add_actor(actor, index == scene.focus);
        }
        scene.particles.iter().for_each(|particle| self.add_particle(particle));
        self.add_drops(scene.actors.get(scene.focus).map_or(0.0, |car| car.speed_mps));
    }

    fn add_prop(&mut self, prop: &PlacedProp, z_m: f64, lateral_m: f64, opacity: f32) {
        let Some((row, slice)) = self.view.road.at(z_m) else { return };
        let lateral_m = lateral_m + lateral_m.signum() * overhang_m(prop, self.view.world);
        let row = self.view.on_land(&row, lateral_m);
        let faded_in = 1.0 - smoothstep(1.0 - FADING_IN, 1.0, z_m / self.view.sight_m()) as f32;
        let mut depth = self.depth(slice, z_m);
        depth.opacity = opacity * faded_in;
        let art = &self.view.world.catalog[prop.asset];
        let width_px = (art.width_m * row.px_per_m) as f32 * prop.scale;
        if prop.lift_m == 0.0 && art.radius_m > 0.0 && slice.segment.style.passage == Passage::Ground {
            self.add_shadow(depth, row.point(lateral_m, 0.0), width_px);
        }
        let foot_px = row.point(lateral_m, prop.lift_m.into());
        self.sprite(depth, Sprite { asset: prop.asset, foot_px, width_px, tint: WHITE });
        self.add_lamplight(depth, prop, &row, lateral_m);
    }

    fn add_actor(&mut self, actor: &Actor, is_focus: bool) {
        let (view, world) = (self.view, self.view.world);
        let focus_z_m = world.level.settings.camera.car_ahead_m();
        let z_m = if is_focus { focus_z_m } else { view.z_of(actor.distance_m) };
        let Some((row, slice)) = view.road.at(z_m) else { return };
        let mut depth = self.depth(slice, z_m);
        // Cars between the camera and the one that it follows would fill the screen.
        depth.opacity = actor.opacity * smoothstep(0.55, 0.9, z_m / focus_z_m) as f32;
        let lateral_m = actor.offset * if actor.offset < 0.0 { row.left_m } else { row.right_m };
        let row = view.on_land(&row, lateral_m);
        let width_px = (actor.width_m * row.px_per_m) as f32;
        let [x_px, ground_px] = row.point(lateral_m, 0.0);
        let ground_px = ground_px - self.raise_px(z_m);
        let mut lift_px = (airborne_m(world, view.spine, actor, actor.distance_m) * row.px_per_m) as f32;
        if is_focus {
            lift_px += (bounce(actor, view.time_s) * view.road.usual_height_px) as f32;
            depth.can_be_hidden = false;
        }
        let dimming = if slice.segment.style.passage == Passage::Tunnel { 0.25 } else { 0.0 };
        let tint = actor.tint.unwrap_or(WHITE).mix(TUNNEL_DARK, dimming);
        let sprite = Sprite { asset: pose_of(actor, world), foot_px: [x_px, ground_px - lift_px], width_px, tint };
        let is_vehicle = world.catalog[actor.asset].role == Role::Vehicle;
        let is_oncoming = is_vehicle && forward(actor.pose.heading_rad).dot(slice.segment.near.forward()) < 0.0;
        let lean_rad = if actor.offset.abs() <= 1.0 { row.lean_rad() } else { 0.0 };
        self.leaning([x_px, ground_px], lean_rad as f32, |uprights| {
            uprights.add_shadow(depth, [x_px, ground_px - width_px * 0.02], width_px * 1.25);
            if is_oncoming {
                uprights.oncoming_sprite(depth, sprite)
            } else {
                uprights.sprite(depth, sprite)
            }
            if is_vehicle || world.catalog[actor.asset].role == Role::Player {
                uprights.add_car_lights(depth, sprite, is_oncoming);
            }
        });
    }

    fn add_particle(&mut self, particle: &Particle) {
        let Some((z_m, lateral_m)) = self.view.locate(on_map(particle.position)) else { return };
        let Some((row, mut depth)) = self.at(z_m) else { return };
        let view = self.view;
        let distance_m = view.spine.wrap(view.road.camera_m + z_m);
        let up_m = height_above_ground_m(view.world, view.spine, particle.position, [distance_m, lateral_m]);
        let [x_px, y_px] = view.on_land(&row, lateral_m).point(lateral_m, up_m);
        let radius_px = particle.size_m / 2.0 * row.px_per_m as f32;
        depth.opacity = particle.opacity;
        let draw = if shines(particle) && !view.world.climate().is_plain() { Self::glow } else { Self::disc };
        draw(self, depth, [x_px, y_px - self.raise_px(z_m)], [radius_px; 2], particle.colour);
    }

    fn add_shadow(&mut self, mut depth: Depth, foot_px: [f32; 2], width_px: f32) {
        depth.opacity *= SHADOW_OPACITY;
        self.disc(depth, foot_px, [width_px / 2.0, width_px / 2.0 * SHADOW_FLATNESS], SHADOW);
    }

    /// Whatever is level with the followed car is raised with it.
    fn raise_px(&self, z_m: f64) -> f32 {
        let nearness = 1.0 - smoothstep(1.0, 2.0, z_m / self.view.world.level.settings.camera.car_ahead_m());
        FOCUS_RAISE * (self.view.road.usual_height_px * nearness) as f32
    }
}

/// The arcade car has a sprite for each way of steering, on the level and uphill.
fn pose_of(actor: &Actor, world: &World) -> AssetIndex {
    if world.catalog[actor.asset].id != PLAYER_ASSET {
        return actor.asset;
    }
    let slope = if actor.pitch_rad > UPHILL_RAD { "uphill-" } else { "" };
    let way = if actor.steer.abs() < TURNING {
        "straight"
    } else if actor.steer < 0.0 {
        "left"
    } else {
        "right"
    };
    world.catalog.find(&format!("player-{slope}{way}")).unwrap_or(actor.asset)
}

fn bounce(actor: &Actor, time_s: f64) -> f64 {
    let shake = ((time_s * 61.0).sin() + (time_s * 37.0).sin()) / 2.0;
    shake * BOUNCE[usize::from(actor.offset.abs() > 1.0)] * (actor.speed_mps.abs() / BOUNCE_SPEED_MPS).min(1.0)
}

/// A picture is always seen face on, so that of a prop which faces the road must stand back by more than the prop does.
fn overhang_m(prop: &PlacedProp, world: &World) -> f64 {
    let art = &world.catalog[prop.asset];
    let unseen_m = art.width_m - Stance::of(&world.level, prop.source).breadth_m(art);
    unseen_m * f64::from(prop.scale) * prop.offset.abs().min(1.0) / 2.0
}
