// Draws floors and walls. See materials.rs.

#import bevy_ecs_tilemap::common::{sprite_sampler, sprite_texture}
#import bevy_ecs_tilemap::vertex_output::MeshVertexOutput

@fragment
fn fragment(pixel: MeshVertexOutput) -> @location(0) vec4f {
    // A picture is read from half a texel within its edges, so that its neighbours in the atlas do not show.
    let inwards = (0.5 - pixel.uv.zw) / vec2f(textureDimensions(sprite_texture));
    let colour = textureSampleLevel(sprite_texture, sprite_sampler, pixel.uv.xy + inwards, 0.0);
    return vec4(colour.rgb * pixel.color.rgb, 1.0);
}
