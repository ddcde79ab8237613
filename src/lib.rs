//! Glassmind.
#![allow(dead_code)]

mod geometry;
mod nav;
