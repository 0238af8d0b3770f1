//! Coloured triangles for one layer of a board: shadows, marks on the floor, or effects in the air.

use std::f32::consts::TAU;

use bevy_egui::egui::epaint::{TessellationOptions, Tessellator};
use bevy_egui::egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2};

use super::BoardCamera;

/// The number of sides of a glow.
const GLOW_SIDES: u32 = 12;

/// Returns a colour that adds light to what is under it, and hides nothing.
pub fn shining(colour: Color32, strength: f32) -> Color32 {
    colour.gamma_multiply(strength.clamp(0.0, 1.0)).additive()
}

/// A layer that is being drawn. Its methods take points and lengths in squares, but for [`Sketch::add`].
#[derive(Clone)]
pub struct Sketch {
    pub camera: BoardCamera,
    /// The triangles, in screen points, with premultiplied colours.
    pub(super) mesh: Mesh,
    tessellator: Tessellator,
}

impl Sketch {
    pub fn new(camera: &BoardCamera) -> Sketch {
        let tessellator = Tessellator::new(1.0, TessellationOptions::default(), [1, 1], Vec::new());
        Sketch { camera: camera.clone(), mesh: Mesh::default(), tessellator }
    }

    /// Adds a shape that is in screen points.
    pub fn add(&mut self, shape: impl Into<Shape>) {
        self.tessellator.tessellate_shape(shape.into(), &mut self.mesh);
    }

    fn on_screen(&self, points: impl IntoIterator<Item = Pos2>) -> Vec<Pos2> {
        points.into_iter().map(|it| self.camera.to_screen(it)).collect()
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        self.add(Shape::line(self.on_screen(points), Stroke::new(width * self.camera.scale, colour)));
    }

    pub fn disc(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        self.add(Shape::circle_filled(self.camera.to_screen(centre), radius * self.camera.scale, colour));
    }

    pub fn ring(&mut self, centre: Pos2, radius: f32, width: f32, colour: Color32) {
        let stroke = Stroke::new(width * self.camera.scale, colour);
        self.add(Shape::circle_stroke(self.camera.to_screen(centre), radius * self.camera.scale, stroke));
    }

    /// Adds a fan of triangles round the first corner. Each corner has a colour of its own.
    pub fn fan(&mut self, corners: impl IntoIterator<Item = (Pos2, Color32)>) {
        let first = self.mesh.vertices.len() as u32;
        corners
            .into_iter()
            .for_each(|(at, colour)| self.mesh.colored_vertex(self.camera.to_screen(at), colour));
        (first + 2..self.mesh.vertices.len() as u32).for_each(|it| self.mesh.add_triangle(first, it - 1, it));
    }

    /// Adds a spot of colour that fades to nothing at its edge.
    pub fn glow(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        let rim =
            (0..=GLOW_SIDES).map(|it| centre + radius * Vec2::angled(TAU * it as f32 / GLOW_SIDES as f32));
        self.fan([(centre, colour)].into_iter().chain(rim.map(|it| (it, Color32::TRANSPARENT))));
    }

    /// Adds a long diamond from one point to another.
    pub fn shard(&mut self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        let (waist, across) = (from.lerp(to, 0.35), (to - from).normalized().rot90() * width / 2.0);
        self.fan([from, waist + across, to, waist - across].map(|it| (it, colour)));
    }
}
