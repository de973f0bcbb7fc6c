//! Writes inputs in their canonical layout.

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    mid_line: bool,
}

impl Writer {
    /// Starts a token, with a space before it unless it opens the line.
    pub fn token(&mut self, bytes: &[u8]) {
        if self.mid_line {
            self.bytes.push(b' ');
        }
        self.mid_line = true;
        self.bytes.extend_from_slice(bytes);
    }

    pub fn number(&mut self, value: impl itoa::Integer) {
        self.token(itoa::Buffer::new().format(value).as_bytes());
    }

    pub fn end_line(&mut self) {
        self.bytes.push(b'\n');
        self.mid_line = false;
    }

    pub fn line<T: itoa::Integer>(&mut self, values: impl IntoIterator<Item = T>) {
        values.into_iter().for_each(|value| self.number(value));
        self.end_line();
    }
}
