// Draws egui's meshes. See shading.rs.

#import bevy_render::color_operations::srgb_to_linear

// From egui's points to the window.
struct Placing {
    scale: vec2f,
    offset: vec2f,
}

@group(0) @binding(0) var<uniform> placing: Placing;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var reader: sampler;

struct Corner {
    @builtin(position) place: vec4f,
    @location(0) tint: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn vs_main(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) tint: vec4f) -> Corner {
    let place = vec4(point * placing.scale + placing.offset, 0.0, 1.0);
    return Corner(place, vec4(srgb_to_linear(tint.rgb), tint.a), uv);
}

@fragment
fn fs_main(pixel: Corner) -> @location(0) vec4f {
    var colour = pixel.tint;
    // A plain shape points at the white pixel in the corner of the sheet of glyphs.
    if any(pixel.uv != vec2(0.0)) {
        colour *= textureSampleLevel(picture, reader, pixel.uv, 0.0);
    }
    return colour;
}
