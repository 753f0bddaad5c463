//! Carries a run's sound to the machine's audio device.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

use chicane_game::Event;
use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, DefaultBackend, Frame};

use super::{Cue, Listener, Preferences, Synth};
use crate::Session;

/// Cues beyond this many are dropped, so that a stuck device costs neither time nor memory.
const QUEUE: usize = 256;

/// Opens the device when there is first something to hear.
#[derive(Default)]
pub struct Speaker {
    listener: Listener,
    line: Option<Line>,
}

impl Speaker {
    /// Call it once a frame, with the events of that frame's ticks.
    pub fn play(&mut self, session: &Session, racer: usize, events: &[Event], preferences: &Preferences) {
        let gain = preferences.gain(session.wheel);
        if gain > 0.0 && self.line.is_none() {
            self.line = Some(Line::open());
        }
        let Some(line) = &self.line else { return };
        line.send(Cue::Gain(gain));
        if gain > 0.0
            && session.is_running()
            && let Some(run) = session.recording()
        {
            for cue in self.listener.hear(run.game(), run.venue(), racer, events) {
                line.send(cue);
            }
        }
    }
}

struct Line {
    cues: SyncSender<Cue>,
    /// Dropping it closes the device.
    _open: Sender<Infallible>,
}

impl Line {
    /// Opening a device can be slow, so a thread does it. If there is none, the cues go nowhere.
    fn open() -> Self {
        let (cues, received) = sync_channel(QUEUE);
        let (_open, closed) = channel();
        std::thread::spawn(move || {
            let Ok(mut device) = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default()) else { return };
            let stream = Stream { cues: received, synth: Synth::default() };
            if device.play(stream).is_ok() {
                // Nothing is ever sent, so this holds the device until the line is dropped.
                closed.recv().ok();
            }
        });
        Self { cues, _open }
    }

    /// The cue is lost if the queue is full, or there is no device.
    fn send(&self, cue: Cue) {
        self.cues.try_send(cue).ok();
    }
}

struct Stream {
    cues: Receiver<Cue>,
    synth: Synth,
}

impl SoundData for Stream {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Stream {
    fn on_start_processing(&mut self) {
        for cue in self.cues.try_iter() {
            self.synth.follow(cue);
        }
    }

    fn process(&mut self, out: &mut [Frame], step_s: f64, _: &kira::info::Info) {
        let samples = self.synth.samples(out.len(), step_s);
        for (frame, sample) in out.iter_mut().zip(samples) {
            *frame = Frame::from_mono(sample);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}
