//! Windows and macOS: the default device, through cpal.

use std::{sync::mpsc, time::Duration};

use ::cpal::{
    Device, Error, ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::SharedMixer;

const FRAMES: usize = 256;

/// Plays until the device or the game has gone.
pub(super) fn play(mixer: &SharedMixer) {
    let Some(device) = ::cpal::default_host().default_output_device() else { return };
    let Ok(config) = device.default_output_config() else { return };
    match config.sample_format() {
        SampleFormat::I16 => play_as::<i16>(&device, config.into(), mixer),
        SampleFormat::I32 => play_as::<i32>(&device, config.into(), mixer),
        // Both systems mix in this format.
        _ => play_as::<f32>(&device, config.into(), mixer),
    }
}

fn play_as<T: SizedSample + FromSample<f32>>(device: &Device, config: StreamConfig, mixer: &SharedMixer) {
    let channels = usize::from(config.channels).max(1);
    mixer.lock().open(config.sample_rate);
    let source = mixer.clone();
    let fill = move |samples: &mut [T], _: &OutputCallbackInfo| {
        let (mut mixer, mut frames) = (source.lock(), [[0.0_f32; 2]; FRAMES]);
        for samples in samples.chunks_mut(FRAMES * channels) {
            let frames = &mut frames[..samples.len() / channels];
            mixer.fill(frames);
            for (speakers, &[left, right]) in samples.chunks_mut(channels).zip(frames.iter()) {
                let front = if channels == 1 { [0.5 * (left + right), 0.0] } else { [left, right] };
                for (index, speaker) in speakers.iter_mut().enumerate() {
                    *speaker = T::from_sample(front.get(index).copied().unwrap_or(0.0));
                }
            }
        }
    };
    let (report, failures) = mpsc::channel::<()>();
    let on_error = move |error: Error| {
        // The stream carries on after these three.
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            let _ = report.send(());
        }
    };
    let Ok(stream) = device.build_output_stream(config, fill, on_error, None) else { return };
    if stream.play().is_ok() {
        let is_well =
            || failures.recv_timeout(Duration::from_millis(250)) == Err(mpsc::RecvTimeoutError::Timeout);
        while is_well() && !mixer.is_closed() {}
    }
}
