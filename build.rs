//! `assets/` and `levels/` are embedded, so a change in them must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
