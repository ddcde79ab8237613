//! Decodes PNG.

use png::{ColorType, Decoder, Transformations};

use super::Fault;
use crate::document::limits;

pub(crate) struct Pixels {
    pub size: [u32; 2],
    /// Row by row from the top. The colours are not multiplied by alpha.
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// A picture of another size. `source` gives the pixel of this one that each shows, or `None` for a clear one.
    pub fn sampled(&self, size: [u32; 2], source: impl Fn([u32; 2]) -> Option<[u32; 2]>) -> Self {
        let color = |at| {
            let [x, y] = source(at)?;
            self.rgba.as_chunks::<4>().0.get(y as usize * self.size[0] as usize + x as usize).copied()
        };
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
        Self { size, rgba: places.flat_map(|at| color(at).unwrap_or_default()).collect() }
    }

    /// As large as fits a square, in the middle of it, and with crisp pixels.
    pub fn squared(&self, side: u32) -> Self {
        let longest = self.size[0].max(self.size[1]);
        let along = |at: u32, length: u32| {
            ((2 * at + 1) * longest / (2 * side))
                .checked_sub((longest - length) / 2)
                .filter(|&it| it < length)
        };
        self.sampled([side; 2], |[x, y]| Some([along(x, self.size[0])?, along(y, self.size[1])?]))
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba)?;
        Ok(bytes)
    }

    /// Its header is held against the limits before any pixel is decoded. `room` is in pixels.
    pub fn decode(file: &str, bytes: &[u8], room: u64) -> Result<Self, Fault> {
        if bytes.len() > limits::FILE_BYTES {
            let message = format!("{file} is larger than {} MiB", limits::FILE_BYTES >> 20);
            return Err(Fault::new(message, "save it smaller"));
        }
        let damaged = |error: png::DecodingError| {
            Fault::new(format!("{file} is damaged, or is no PNG file: {error}"), "export it again, as PNG")
        };
        let mut decoder = Decoder::new(bytes);
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > limits::IMAGE_SIDE {
            let message = format!(
                "{file} is {width} by {height} pixels, and the limit is {} a side",
                limits::IMAGE_SIDE
            );
            return Err(Fault::new(message, "scale it down, or cut it into several"));
        }
        if u64::from(width) * u64::from(height) > room {
            let message = format!("with {file}, the images have more than {} pixels", limits::IMAGE_PIXELS);
            return Err(Fault::new(message, "use fewer or smaller images"));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size()];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        samples.truncate(frame.buffer_size());
        let rgba = match frame.color_type {
            ColorType::Rgba => samples,
            ColorType::Rgb => samples.chunks_exact(3).flat_map(|it| [it[0], it[1], it[2], 255]).collect(),
            ColorType::GrayscaleAlpha => {
                samples.chunks_exact(2).flat_map(|it| [it[0], it[0], it[0], it[1]]).collect()
            }
            // A palette has been expanded by now.
            ColorType::Grayscale | ColorType::Indexed => {
                samples.iter().flat_map(|&grey| [grey, grey, grey, 255]).collect()
            }
        };
        Ok(Self { size: [frame.width, frame.height], rgba })
    }
}
