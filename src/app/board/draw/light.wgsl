// Multiplies the board by its light map. See materials.rs.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var light_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var reader: sampler;

@fragment
fn fragment(pixel: VertexOutput) -> @location(0) vec4f {
    // The map holds square roots, so that eight bits are enough in the dark.
    let root = textureSampleLevel(light_map, reader, pixel.uv, 0.0).rgb;
    return vec4(root * root, 1.0);
}
