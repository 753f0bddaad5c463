//! Reads the machine's gamepads on a thread of its own, so that an idle editor draws no frames to poll them.

use gilrs::ev::filter::{Jitter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Filter, GilrsBuilder};

use super::{PadButton, PadEvent, PadPort};

/// The thread ends at the first event after `port` is closed, or at once where gamepads can't be read.
pub fn watch(port: PadPort, ctx: egui::Context) {
    std::thread::spawn(move || {
        // Its usual filters include a dead zone, and `Pad` has its own.
        let builder =
            GilrsBuilder::new().with_force_feedback(false).with_default_filters(false).set_update_state(false);
        let Ok(mut gamepads) = builder.build() else { return };
        loop {
            let raw = gamepads.next_event_blocking(None);
            let raw = raw.filter_ev(&axis_dpad_to_button, &mut gamepads).filter_ev(&Jitter::new(), &mut gamepads);
            let Some(raw) = raw else { continue };
            gamepads.update(&raw);
            let Some(event) = meaning_of(raw.event) else { continue };
            if port.send((raw.id.into(), event)).is_err() {
                return;
            }
            if event.is_deliberate() {
                ctx.request_repaint();
            }
        }
    });
}

fn meaning_of(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Plugged,
        EventType::Disconnected => PadEvent::Unplugged,
        EventType::AxisChanged(Axis::LeftStickX, at, _) => PadEvent::Stick(at.into()),
        EventType::ButtonChanged(Button::RightTrigger2, at, _) => PadEvent::Throttle(at.into()),
        EventType::ButtonChanged(Button::LeftTrigger2, at, _) => PadEvent::Brake(at.into()),
        EventType::ButtonPressed(button, _) => PadEvent::Button(job_of(button)?, true),
        EventType::ButtonReleased(button, _) => PadEvent::Button(job_of(button)?, false),
        _ => return None,
    })
}

fn job_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::South => PadButton::Action,
        Button::North => PadButton::Reset,
        Button::Start => PadButton::Pause,
        _ => return None,
    })
}
