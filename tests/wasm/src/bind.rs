//! `bind MODULE FOLDER` writes the JavaScript through which Node.js loads a module.
//!
//! It is all that the tests need of `wasm-bindgen-cli`, which takes far longer to build.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .nodejs(true)?
        .generate(folder)?)
}
