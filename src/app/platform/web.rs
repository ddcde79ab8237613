//! A web page, which may be on any system.

use egui::{Vec2, vec2};

use super::Platform;
use crate::{
    app::input::PadState,
    browser::page::{self, Pad},
};

pub(super) struct Web {
    is_mac: bool,
}

impl Web {
    pub fn new() -> Self {
        Self { is_mac: page::is_on_a_mac() }
    }
}

fn state(Pad { axes: [x, y, aim_x, aim_y], buttons }: Pad) -> PadState {
    PadState { sticks: [vec2(x, y), vec2(aim_x, aim_y)], buttons }
}

impl Platform for Web {
    fn is_mac(&self) -> bool {
        self.is_mac
    }

    fn wheel_notch(&self) -> Vec2 {
        Vec2::splat(120.0)
    }

    fn gamepads(&mut self) -> PadState {
        page::gamepads().into_iter().map(state).fold(PadState::default(), PadState::with)
    }

    fn touch(&mut self) -> Option<PadState> {
        page::touch().map(state)
    }
}
