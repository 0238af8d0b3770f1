//! How big a square is on one monitor, and which way that monitor lies.

use serde::{Deserialize, Serialize};

use super::table::{Facing, Output};

pub const MM_PER_INCH: f32 = 25.4;

/// What is remembered of one monitor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scale {
    /// A square is `square_mm` across. Otherwise `squares_high` of them fit the window.
    pub is_true: bool,
    /// Of the screen's own pixels, whatever the system's display scaling.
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
        // These come from a file that anyone can edit.
        if pixels.is_nan() { 50.0 } else { pixels.clamp(4.0, 2000.0) }
    }

    /// The monitor's diagonal, in inches.
    pub fn diagonal(self, output: &Output) -> f32 {
        output.monitor_pixels.length() / self.pixels_per_inch
    }

    /// Calibrates it by the monitor's diagonal, in inches.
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
