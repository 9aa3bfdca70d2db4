//! The lessons, the glossary and the lecture, and the measures and moves that their texts use.

mod content;
mod course;
mod error;
mod measure;
mod moves;

pub use content::{Answer, Claim, GLOSSARY, LECTURE, LESSONS, Lesson, Step};
pub use course::{leave, lecture, resolve};
pub use error::LessonError;
pub use measure::{holds, measure};
pub use moves::play;
