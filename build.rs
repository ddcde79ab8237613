//! The built-in content is compiled into the binary, and Cargo has to be told that.

fn main() {
    for folder in ["levels", "graphs", "assets", "starter", "games", "examples/minds"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
