// Draws the table's wood, and sketches. See materials.rs.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@fragment
fn fragment(pixel: VertexOutput) -> @location(0) vec4f {
    return pixel.color;
}
