//! WebAssembly has 4 GiB in all, and a JavaScript string holds 512 MiB.

use std::io::{self, Write};

use othello::api::{Code, Problem};

const MOST_FILE_MIB: u32 = 512;
const MOST_REPLY_MIB: usize = 256;

pub fn check_file(bytes: f64) -> Result<(), Problem> {
    if bytes > f64::from(MOST_FILE_MIB << 20) {
        return Err(Code::TooLarge.because(format!("a file may have {MOST_FILE_MIB} MiB; split it")));
    }
    Ok(())
}

/// The body of a reply, which stops taking bytes at the limit.
#[derive(Default)]
pub struct Body {
    bytes: Vec<u8>,
    is_too_large: bool,
}

impl Body {
    pub fn into_bytes(self) -> Result<Vec<u8>, Problem> {
        if self.is_too_large {
            return Err(Code::TooLarge.because(format!(
                "a reply may have {MOST_REPLY_MIB} MiB; give fewer games, or read a table with positionRows"
            )));
        }
        Ok(self.bytes)
    }
}

impl Write for Body {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.is_too_large |= self.bytes.len() + piece.len() > MOST_REPLY_MIB << 20;
        if self.is_too_large { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.write(piece) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
