//! Times the program beside what people would use instead, on seeded data of its own.
//!
//! `cargo bench` runs everything, and `cargo bench -- tables` one part. The peers need a Python
//! with `benches/peers/requirements.txt` installed, named by `PYTHON`; memory needs GNU `time`.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use fastrand::Rng;
use pca_tutor::{Eigen, Matrix};

const PROGRAM: &str = env!("CARGO_BIN_EXE_pca-tutor");
const RUNS: usize = 7;

fn main() {
    let parts: [(&str, fn()); 5] = [
        ("lessons", lessons),
        ("classroom", classroom),
        ("tables", tables),
        ("wide", wide),
        ("solver", solver),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|other| other == name))
    {
        println!("\n## {name}\n");
        part();
    }
}

fn lessons() {
    for lesson in ["why", "2x2", "eigen", "3x3", "reading", "jacobi", "svd"] {
        measure(&format!("lesson {lesson}"), &[PROGRAM, "lesson", lesson], None);
    }
    let ours = measure("lesson lab", &[PROGRAM, "lesson", "lab"], None);
    let worksheet = format!("{}/lessons/lab.toml", env!("CARGO_MANIFEST_DIR"));
    measure("  NumPy script", &[&python(), &peer("lab_numpy.py"), &worksheet], ours);
}

fn classroom() {
    let [sheets, keys, feedback, marks, report] =
        ["sheets", "keys", "feedback", "marks.csv", "class.html"]
            .map(|name| scratch(name).display().to_string());
    for folder in [&sheets, &keys] {
        fs::create_dir_all(folder).expect("the build folder is writable");
    }
    let mut random = Rng::with_seed(1);
    let mut roster = "Name,ID\n".to_string();
    for number in 1..=1000 {
        let sheet = worksheet(&mut random);
        save(&format!("keys/{number}.toml"), &sheet);
        save(&format!("sheets/{number}.toml"), &format!("id = '{number}'\n{sheet}"));
        roster += &format!("Student {number},{number}\n");
    }
    let roster = save("roster.csv", &roster);
    let command = [
        PROGRAM,
        "check",
        &sheets,
        "--keys",
        &keys,
        "--roster",
        &roster,
        "--marks",
        &marks,
        "--feedback",
        &feedback,
        "--output",
        &report,
    ];
    measure("check 1,000 worksheets, a third with a slip", &command[..3], None);
    measure("  with keys, a roster and feedback", &command, None);
    let archive = format!("{feedback}.zip");
    let zipped = command.map(|word| if word == feedback { &archive } else { word });
    measure("  with the feedback as a zip", &zipped, None);
    for level in ["easy", "medium", "hard"] {
        let folder = scratch("set").display().to_string();
        let script = format!(
            "rm -rf '{folder}' && exec '{PROGRAM}' practice --count 30 --seed 7 --level {level} \
             --out '{folder}'"
        );
        measure(&format!("practice --count 30 --level {level}"), &["sh", "-c", &script], None);
    }
}

fn tables() {
    for (rows, columns) in [(100_000, 50), (1_000_000, 20)] {
        beside_peers(&format!("{rows} x {columns}"), &table(rows, columns), &["--standardise"]);
    }
    let file = save("table.csv", &table(64, 6830));
    measure("explain 64 x 6830, JSON", &[PROGRAM, "explain", &file, "--format", "json"], None);
    let file = save("table.csv", &table(1000, 5000));
    measure("explain 1000 x 5000", &[PROGRAM, "explain", &file], None);
}

fn wide() {
    beside_peers("10000 x 784", &table(10_000, 784), &["--standardise"]);
    beside_peers("10000 pictures of 784 pixels", &pictures(10_000), &[]);

    let mut random = Rng::with_seed(3);
    let definite =
        eigen("eigen 1000 x 1000, definite", &positive_definite(1000, &mut random), None);
    let half = Matrix::from_fn(1000, 1000, |_, _| random.f64() - 0.5);
    eigen("  indefinite", &(&half + &half.transpose()), definite);

    for columns in [10_000, 100_000] {
        let file = save("table.csv", &table(3, columns));
        let name = format!("explain 3 x {columns} --full");
        measure(&name, &[PROGRAM, "explain", &file, "--full"], None);
    }
}

fn eigen(name: &str, matrix: &Matrix<f64>, beside: Option<f64>) -> Option<f64> {
    let row = |i| matrix.row(i).iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n";
    let file = save("matrix.csv", &(0..matrix.rows()).map(row).collect::<String>());
    measure(name, &[PROGRAM, "eigen", &file, "--format", "json"], beside)
}

fn beside_peers(name: &str, table: &str, flags: &[&str]) {
    let file = save("table.csv", table);
    let as_text = [&[PROGRAM, "explain", &file], flags].concat();
    let as_json = [&as_text[..], &["--format", "json"]].concat();
    let ours = measure(&format!("explain {name}, JSON"), &as_json, None);
    measure("  the whole lesson as text", &as_text, None);
    for (name, script) in
        [("  pandas + scikit-learn", "table_pandas.py"), ("  polars + NumPy", "table_polars.py")]
    {
        measure(name, &[&[&python()[..], &peer(script), &file], flags].concat(), ours);
    }
}

/// Hands each graded matrix, with our eigenvalues and time, to a script that adds NumPy's.
fn solver() {
    let mut cases = Vec::new();
    for size in [2, 3, 4, 8, 16, 32, 64, 100, 200] {
        let mut random = Rng::with_seed(size as u64);
        let plain = positive_definite(size, &mut random);
        let mut scales: Vec<f64> =
            (0..size).map(|k| 10_f64.powf(20.0 * k as f64 / (size - 1) as f64 - 10.0)).collect();
        random.shuffle(&mut scales);
        let graded = Matrix::from_fn(size, size, |i, j| plain[(i, j)] * (scales[i] * scales[j]));

        let repeats = 1 + 2_000_000 / size.pow(3);
        let batch = || {
            (0..repeats)
                .for_each(|_| drop(std::hint::black_box(Eigen::of(std::hint::black_box(&plain)))))
        };
        let seconds = median_seconds(batch) / repeats as f64;
        let rows =
            |matrix: &Matrix<f64>| (0..size).map(|i| matrix.row(i).to_vec()).collect::<Vec<_>>();
        let values = Eigen::of(&graded).expect("the matrix is symmetric").values().to_vec();
        cases.push(serde_json::json!({
            "plain": rows(&plain),
            "seconds": seconds,
            "graded": rows(&graded),
            "values": values,
        }));
    }
    let file = save("solver.json", &serde_json::Value::from(cases).to_string());
    if !Command::new(python())
        .args([peer("solver_numpy.py"), file])
        .status()
        .is_ok_and(|status| status.success())
    {
        println!("NumPy and mpmath could not be run.");
    }
}

/// Prints a command's median wall time and its peak memory. Gives the time, if it ran.
fn measure(name: &str, command: &[&str], ours: Option<f64>) -> Option<f64> {
    let succeeds = || {
        let status = Command::new(command[0])
            .args(&command[1..])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        status.is_ok_and(|status| {
            status.success() || (command[1] == "check" && status.code() == Some(1))
        })
    };
    if !succeeds() {
        println!("{name:<46} could not be run");
        return None;
    }
    let seconds = median_seconds(|| assert!(succeeds()));
    let timed =
        Command::new("time").args(["-f", "%M"]).args(command).stdout(Stdio::null()).output();
    let kilobytes = timed.ok().and_then(|output| {
        String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f64>().ok()
    });
    let memory =
        kilobytes.map_or(String::new(), |kilobytes| format!("{:.0} MB", kilobytes / 1024.0));
    let ratio = ours.map_or(String::new(), |ours| format!("{:.1} times as long", seconds / ours));
    println!("{name:<46} {:>8.1} ms {memory:>8}   {ratio}", 1000.0 * seconds);
    Some(seconds)
}

fn median_seconds(work: impl Fn()) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

/// Columns that share three hidden factors, written to four decimals.
fn table(rows: usize, columns: usize) -> String {
    let mut random = Rng::with_seed(2);
    let mut text = (1..=columns).map(|j| format!("c{j}")).collect::<Vec<_>>().join(",") + "\n";
    for _ in 0..rows {
        let factors = [(); 3].map(|()| random.f64());
        for j in 0..columns {
            let value = (1 + j % 7) as f64 * (10.0 * factors[j % 3] + 6.0 * random.f64() - 4.0);
            write!(text, "{value:.4}{}", if j + 1 == columns { '\n' } else { ',' })
                .expect("a string takes any text");
        }
    }
    text
}

/// Like handwritten digits: a blurred stroke on 28 × 28 pixels, with a border that is never lit.
fn pictures(count: usize) -> String {
    const SIDE: usize = 28;
    let mut random = Rng::with_seed(4);
    let mut text = (1..=SIDE * SIDE).map(|j| format!("p{j}")).collect::<Vec<_>>().join(",") + "\n";
    for _ in 0..count {
        let mut pen = [(); 2].map(|()| 8.0 + 12.0 * random.f64());
        let stroke = [(); 12].map(|()| {
            pen = pen.map(|at| (at + 5.0 * random.f64() - 2.5).clamp(3.0, 24.0));
            pen
        });
        let pixel = |at: usize| {
            let (x, y) = ((at % SIDE) as f64, (at / SIDE) as f64);
            let ink = |[a, b]: &[f64; 2]| (-((x - a).powi(2) + (y - b).powi(2)) / 2.5).exp();
            ((255.0 * stroke.iter().map(ink).sum::<f64>() - 60.0) as u8).to_string()
        };
        text += &((0..SIDE * SIDE).map(pixel).collect::<Vec<_>>().join(",") + "\n");
    }
    text
}

fn positive_definite(size: usize, random: &mut Rng) -> Matrix<f64> {
    let factor = Matrix::from_fn(size, 2 * size, |_, _| random.f64() - 0.5);
    &factor * &factor.transpose()
}

/// Five points worked to two decimals, with the roots left unhalved in one sheet of three.
fn worksheet(random: &mut Rng) -> String {
    let data = Matrix::from_fn(5, 2, |_, _| f64::from(random.u8(0..=90)) / 10.0);
    let round = |x: f64| (100.0 * x).round() / 100.0;
    let means = [0, 1].map(|j| round(data.column(j).iter().sum::<f64>() / 5.0));
    let centred = Matrix::from_fn(5, 2, |i, j| round(data[(i, j)] - means[j]));
    let c = (&centred.transpose() * &centred).map(|sum| round(sum / 4.0));
    let (trace, determinant) =
        (round(c[(0, 0)] + c[(1, 1)]), round(c[(0, 0)] * c[(1, 1)] - c[(0, 1)].powi(2)));
    let reach = (trace * trace - 4.0 * determinant).max(0.0).sqrt()
        / if random.u8(..3) == 0 { 1.0 } else { 2.0 };
    let (first, second) = (round(trace / 2.0 + reach), round(trace / 2.0 - reach));
    let v = [c[(0, 1)], round(first - c[(0, 0)])];
    let u = v.map(|entry| round(entry / v[0].hypot(v[1]).max(0.01)));
    let scores: Vec<f64> =
        (0..5).map(|i| round(centred[(i, 0)] * u[0] + centred[(i, 1)] * u[1])).collect();
    let rows = |matrix: &Matrix<f64>| {
        (0..matrix.rows()).map(|i| matrix.row(i).to_vec()).collect::<Vec<_>>()
    };
    format!(
        "[given]\ndata = {:?}\n[answers]\nmeans = {means:.2?}\ncentred = {:.2?}\ncovariance = \
         {:.2?}\ncharacteristic = [1, {:.2}, {determinant:.2}]\neigenvalues = [{first:.2}, \
         {second:.2}]\nv1 = {v:.2?}\nu1 = {u:.2?}\nexplained = {:.2}\nscores = {scores:.2?}\n",
        rows(&data),
        rows(&centred),
        rows(&c),
        -trace,
        first / trace
    )
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn save(name: &str, text: &str) -> String {
    fs::write(scratch(name), text).expect("the build folder is writable");
    scratch(name).display().to_string()
}

fn python() -> String {
    std::env::var("PYTHON").unwrap_or("python3".into())
}

fn peer(script: &str) -> String {
    format!("{}/benches/peers/{script}", env!("CARGO_MANIFEST_DIR"))
}
