//! What lives on the graphics card: the shaders, and the textures that they paint when each is first wanted.

use std::cell::{Cell, OnceCell};

use macroquad::{
    miniquad::{BlendFactor, BlendState, BlendValue, Equation, MipmapFilterMode, TextureId, TextureWrap},
    prelude::*,
};

/// The light map as it is drawn, in texels. It is softened into one of half the size.
pub(super) const LIGHT_MAP: [u32; 2] = [1024, 640];

const HEADER: &str = "#version 100\nprecision highp float;\n";
const INPUTS: &str =
    "varying vec2 uv;\nvarying vec4 color;\nvarying vec4 extra;\nuniform sampler2D Texture;\n";
const SHAPES: &str = include_str!("shaders/shapes.glsl");
const IMAGES: &str = include_str!("shaders/images.glsl");
const REPEAT: &str = include_str!("shaders/repeat.glsl");
const NOISE: &str = include_str!("shaders/noise.glsl");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tile {
    Grass,
    Moss,
    Gravel,
    Paving,
    Boards,
    Tatami,
    Roof,
    Plaster,
    Rock,
    Canopy,
    Hatch,
    Trees,
    Sprigs,
}

impl Tile {
    /// Its function in the shaders, its side in texels, and the metres after which it repeats.
    fn recipe(self) -> (&'static str, u32, f64) {
        match self {
            Self::Grass => ("grass", 512, 8.0),
            Self::Moss => ("moss", 512, 8.0),
            Self::Gravel => ("gravel", 512, 8.0),
            Self::Paving => ("paving", 512, 8.0),
            Self::Boards => ("boards", 512, 6.0),
            Self::Tatami => ("tatami", 256, 4.0),
            Self::Roof => ("roof", 128, 2.2),
            Self::Plaster => ("plaster", 256, 4.0),
            Self::Rock => ("rock", 256, 4.0),
            Self::Canopy => ("canopy", 512, 24.0),
            Self::Hatch => ("hatch", 32, 0.42),
            Self::Trees => ("trees", 512, 1.0),
            Self::Sprigs => ("sprigs", 512, 1.0),
        }
    }

    pub fn metres(self) -> f64 {
        self.recipe().2
    }
}

/// How a mesh is coloured.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Shapes,
    Plain(Tile),
    /// Under the light map.
    Lit(Tile),
    /// The same, but opaque, which is faster.
    Floor(Tile),
    /// From the light map as it was drawn.
    Soften,
    /// From a page of the atlas. It can draw shapes too.
    Sprite(TextureId),
    /// Part of a page, whose side is given, over and over.
    Repeat(TextureId, u32),
}

pub(super) struct Studio {
    shapes: Option<Material>,
    plain: Option<Material>,
    lit: Option<Material>,
    floor: Option<Material>,
    soften: Option<Material>,
    sprite: Option<Material>,
    repeat: Option<Material>,
    tiles: [OnceCell<RenderTarget>; Tile::Sprigs as usize + 1],
    pub sharp_light: RenderTarget,
    pub soft_light: RenderTarget,
    /// How often the light map has been drawn, by which a scene knows whether it is still its own.
    pub light_edition: Cell<u64>,
}

impl Studio {
    /// The window's one. It is never dropped, as it would outlive the graphics context.
    pub fn get() -> &'static Self {
        thread_local!(static STUDIO: &'static Studio = Box::leak(Box::new(Studio::new())));
        STUDIO.with(|studio| *studio)
    }

    fn new() -> Self {
        let [width, height] = LIGHT_MAP;
        let soft_light = render_target(width / 2, height / 2);
        let lit = |parts: &[&str], blends| {
            let material = material(parts, blends, &["Light"]);
            material.inspect(|material| material.set_texture("Light", soft_light.texture.clone()))
        };
        Self {
            shapes: material(&[SHAPES, "void main() { gl_FragColor = shape(); }"], true, &[]),
            plain: material(&[include_str!("shaders/plain.glsl")], true, &[]),
            lit: lit(&[include_str!("shaders/lit.glsl")], true),
            floor: lit(&[include_str!("shaders/lit.glsl")], false),
            sprite: lit(&[SHAPES, IMAGES, include_str!("shaders/sprite.glsl")], true),
            repeat: lit(&[IMAGES, REPEAT], true),
            soften: material(&[NOISE, include_str!("shaders/soften.glsl")], false, &[]),
            tiles: Default::default(),
            sharp_light: render_target(width, height),
            soft_light,
            light_edition: Cell::new(0),
        }
    }

    /// Makes `brush` the one that meshes are drawn with, and gives the texture for them.
    pub fn take_up(&self, brush: Brush) -> Option<Texture2D> {
        let tile = |tile: Tile| Some(self.tiles[tile as usize].get_or_init(|| paint(tile)).texture.clone());
        let (material, texture) = match brush {
            Brush::Shapes => (&self.shapes, None),
            Brush::Plain(which) => (&self.plain, tile(which)),
            Brush::Lit(which) => (&self.lit, tile(which)),
            Brush::Floor(which) => (&self.floor, tile(which)),
            Brush::Soften => (&self.soften, Some(self.sharp_light.texture.clone())),
            Brush::Sprite(page) => (&self.sprite, Some(Texture2D::from_miniquad_texture(page))),
            Brush::Repeat(page, side) => {
                if let Some(material) = &self.repeat {
                    material.set_uniform("Side", side as f32);
                }
                (&self.repeat, Some(Texture2D::from_miniquad_texture(page)))
            }
        };
        material.as_ref().map_or_else(gl_use_default_material, gl_use_material);
        texture
    }
}

/// Sends what `draw` draws to a texture, measured in its texels.
pub(super) fn draw_onto(target: &RenderTarget, draw: impl FnOnce()) {
    let size = target.texture.size();
    push_camera_state();
    set_camera(&Camera2D {
        target: size / 2.0,
        zoom: 2.0 / size,
        render_target: Some(target.clone()),
        ..Default::default()
    });
    draw();
    gl_use_default_material();
    pop_camera_state();
}

/// If a driver refuses a shader, the game says so and goes on with macroquad's own.
fn material(parts: &[&str], blends: bool, textures: &[&str]) -> Option<Material> {
    let repeats = parts.contains(&REPEAT);
    let vertex =
        [HEADER, if repeats { "#define REPEATS\n" } else { "" }, include_str!("shaders/vertex.glsl")]
            .concat();
    let fragment = [&[HEADER, INPUTS], parts].concat().concat();
    let under = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = blends.then(|| BlendState::new(Equation::Add, BlendFactor::One, under));
    let params = MaterialParams {
        pipeline_params: PipelineParams { color_blend, ..Default::default() },
        textures: textures.iter().map(|&name| name.to_owned()).collect(),
        uniforms: Vec::from_iter(repeats.then(|| UniformDesc::new("Side", UniformType::Float1))),
    };
    load_material(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, params)
        .inspect_err(|fault| {
            _ = std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("warning: the graphics driver refused a shader: {fault}\n").as_bytes(),
            )
        })
        .ok()
}

fn paint(tile: Tile) -> RenderTarget {
    let (name, side, _) = tile.recipe();
    let main = format!("void main() {{ gl_FragColor = {name}(uv); }}");
    let parts = [NOISE, include_str!("shaders/surfaces.glsl"), include_str!("shaders/sprites.glsl"), &main];
    let (painter, target) = (material(&parts, false, &[]), render_target(side, side));
    draw_onto(&target, || {
        painter.as_ref().map_or_else(gl_use_default_material, gl_use_material);
        draw_rectangle(0.0, 0.0, side as f32, side as f32, GRAY);
    });
    shrink_smoothly(&target.texture, true);
    target
}

#[allow(unsafe_code, reason = "macroquad offers wrapping and mipmaps only through its context")]
pub(super) fn shrink_smoothly(texture: &Texture2D, repeats: bool) {
    let id = texture.raw_miniquad_id();
    // SAFETY: this is the window's thread, and nothing else calls macroquad while the context is borrowed.
    let context = unsafe { get_internal_gl() }.quad_context;
    let wrap = if repeats { TextureWrap::Repeat } else { TextureWrap::Clamp };
    context.texture_set_wrap(id, wrap, wrap);
    context.texture_generate_mipmaps(id);
    context.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Nearest);
}
