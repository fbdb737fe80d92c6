//! The library's own tests of its kernels, in WebAssembly.

#[path = "../../../tests/engine"]
mod engine {
    pub mod engines;
    mod evaluation;
    #[allow(dead_code, reason = "the other tests need threads")]
    pub mod reference;
    mod rules;
    mod signature;
}

use engine::{engines, reference};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// This target has no output of its own. Tests run in the order of their names, so this one is first.
#[test]
fn _the_vector_kernel_is_among_those_tested() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
    assert_eq!(othello::Kernel::fastest().name(), "simd128");
}
