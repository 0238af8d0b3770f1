//! The size of a square on one monitor, and that monitor's orientation.

use serde::{Deserialize, Serialize};

use super::table::{Facing, Output};

pub const MM_PER_INCH: f32 = 25.4;

/// The saved scale and orientation of one monitor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scale {
    /// Whether a square is drawn at true scale, `square_mm` across. Otherwise `squares_high` squares fit the
    /// window's height.
    pub is_true: bool,
    /// The monitor's physical pixels per inch, whatever the system's display scaling.
    pub pixels_per_inch: f32,
    pub square_mm: f32,
    pub squares_high: u8,
    pub facing: Facing,
}

impl Default for Scale {
    fn default() -> Scale {
        Scale {
            is_true: false,
            pixels_per_inch: 96.0,
            square_mm: MM_PER_INCH,
            squares_high: 14,
            facing: Facing::Near,
        }
    }
}

impl Scale {
    pub fn square_in_pixels(self, output: &Output) -> f32 {
        let pixels = match self.is_true {
            true => self.pixels_per_inch * self.square_mm / MM_PER_INCH,
            false => output.pixels.y / f32::from(self.squares_high.max(1)),
        };
        // The scale comes from a file that anyone can edit.
        if pixels.is_nan() { 50.0 } else { pixels.clamp(4.0, 2000.0) }
    }

    /// Returns the monitor's diagonal, in inches.
    pub fn diagonal(self, output: &Output) -> f32 {
        output.monitor_pixels.length() / self.pixels_per_inch
    }

    /// Calibrates the pixel density from the monitor's diagonal in inches, and switches to true scale.
    pub fn set_diagonal(&mut self, output: &Output, inches: f32) {
        (self.pixels_per_inch, self.is_true) = (output.monitor_pixels.length() / inches, true);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::vec2;

    use super::*;

    #[test]
    fn an_inch_is_80_pixels_on_a_55_inch_4k_television_and_25_mm_is_a_little_less() {
        let output = Output { monitor_pixels: vec2(3840.0, 2160.0), ..Default::default() };
        let mut scale = Scale::default();
        scale.set_diagonal(&output, 55.0);
        assert!((scale.square_in_pixels(&output) - 80.11).abs() < 0.01);
        assert!((Scale { square_mm: 25.0, ..scale }.square_in_pixels(&output) - 78.84).abs() < 0.01);
    }
}
