//! Writes `web/dist/index.html`: the whole tutor in one file. With `--page`, it keeps the last
//! WebAssembly.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_BYTES: usize = 4_000_000;
const FLAG_SEPARATOR: &str = "\x1f";
const PARTS: &str = "target/page";
const PROGRAM: &str = "target/page/tutor.base64";

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let keeps_program = match env::args().nth(1).as_deref() {
        None => false,
        Some("--page") => Path::new(PROGRAM).exists(),
        Some(_) => bail!("usage: cargo page [--page]"),
    };
    if !keeps_program {
        compile()?;
        pack()?;
    }

    // The page's policy lets this one script run, by its hash, and nothing else.
    let script = expanded("page/scripts.list")?;
    let hash = BASE64_STANDARD.encode(Sha256::digest(format!("\n{script}")));
    fs::write(Path::new(PARTS).join("script.js"), script)?;
    let page = expanded("page/index.html")?.replacen("@script-hash", &format!("sha256-{hash}"), 1);

    let size = page.len();
    ensure!(size <= MOST_BYTES, "the page is {size} bytes, and its limit is {MOST_BYTES}");
    fs::create_dir_all("dist")?;
    fs::write("dist/index.html", page)?;
    println!("web/dist/index.html: {size} bytes");
    Ok(())
}

fn compile() -> Result<()> {
    // Panic messages hold source paths, which should not name whoever built the page.
    let home = env::home_dir().context("there is no home folder")?;
    let hide_home = format!("--remap-path-prefix={}=", home.display());
    // Every browser that can run the page has WebAssembly's vector instructions.
    let flags = [&hide_home, "-Ctarget-feature=+simd128"].join(FLAG_SEPARATOR);
    let status = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--release", "--target", TARGET, "--target-dir", "target"])
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .status()?;
    ensure!(status.success(), "it did not compile. Have you run `rustup target add {TARGET}`?");
    Ok(())
}

fn pack() -> Result<()> {
    Bindgen::new()
        .input_path(format!("target/{TARGET}/release/pca_tutor_web.wasm"))
        .no_modules(true)?
        .typescript(false)
        .out_name("bindings")
        .generate(PARTS)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&fs::read(Path::new(PARTS).join("bindings_bg.wasm"))?)?;
    Ok(fs::write(PROGRAM, BASE64_STANDARD.encode(packer.finish()?))?)
}

/// A file's text, with each line `@include PATH` replaced by that file.
fn expanded(path: &str) -> Result<String> {
    let read = |path: &str| fs::read_to_string(path).with_context(|| format!("cannot read {path}"));
    let mut text = String::new();
    for line in read(path)?.lines() {
        match line.strip_prefix("@include ") {
            // A browser hashes a script with plain line ends, whatever the checkout has.
            Some(included) => text += read(included)?.replace("\r\n", "\n").trim_end_matches('\n'),
            None => text += line,
        }
        text.push('\n');
    }
    Ok(text)
}
