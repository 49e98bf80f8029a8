//! Draws thousands of equal symbols by tessellating one and copying it.

use egui::{Color32, Mesh, Painter, Pos2, Shape, Vec2, emath::GuiRounding, epaint::Vertex};

use crate::{blit::plain_tessellator, sketch::opacity};

/// Shapes drawn about the origin, as triangles.
pub(super) struct Stamp {
    mesh: Mesh,
    pixels_per_point: f32,
}

impl Stamp {
    pub fn new(painter: &Painter, shapes: Vec<Shape>) -> Stamp {
        let pixels_per_point = painter.pixels_per_point();
        let mut mesh = Mesh::default();
        plain_tessellator(pixels_per_point).tessellate_shape(Shape::Vec(shapes), &mut mesh);
        Stamp { mesh, pixels_per_point }
    }

    /// Four corners with no smoothing: the cheapest mark, for what is only a few pixels wide.
    pub fn speck(painter: &Painter, corners: [Vec2; 4], colour: Color32) -> Stamp {
        let mut mesh = Mesh::default();
        for corner in corners {
            mesh.colored_vertex(corner.to_pos2(), colour);
        }
        mesh.indices = vec![0, 1, 2, 0, 2, 3];
        Stamp { mesh, pixels_per_point: painter.pixels_per_point() }
    }

    /// Clockwise about its origin.
    pub fn turned(mut self, degrees: i32) -> Stamp {
        self.mesh.rotate(egui::emath::Rot2::from_angle((degrees as f32).to_radians()), Pos2::ZERO);
        self
    }

    /// Adds a copy on the nearest pixel, where it is as crisp as the original.
    pub fn put(&self, onto: &mut Mesh, at: Pos2, fade: f32) {
        let offset = at.round_to_pixels(self.pixels_per_point).to_vec2();
        let first = onto.vertices.len() as u32;
        onto.indices.extend(self.mesh.indices.iter().map(|index| index + first));
        onto.vertices.extend(self.mesh.vertices.iter().map(|v| Vertex { pos: v.pos + offset, ..*v }));
        if fade > 0.0 {
            let added = &mut onto.vertices[first as usize..];
            added.iter_mut().for_each(|vertex| vertex.color = vertex.color.gamma_multiply(opacity(fade)));
        }
    }
}
