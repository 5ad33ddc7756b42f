//! Feeds arbitrary bytes and mutated samples through the readers, the audit and every renderer.
//! Nothing may panic or hang. `FUZZ_CASES=100000 cargo test fuzz` searches for longer.

use fastrand::Rng;

use crate::app::fit::{self, Fit, FitOptions};
use crate::audit::Audit;
use crate::document::Document;
use crate::input::source::{Limit, Source};
use crate::input::{Worksheet, symmetric, table};
use crate::lesson::eigenproblem::eigenproblem;
use crate::lesson::{self, Commentary, LESSONS};
use crate::pca::Divisor;
use crate::render::{Charset, RenderOptions, html, latex, markdown, notebook, paging, terminal};
use crate::report::{Disclosure, check};
use crate::working::{Arithmetic, Detail, Listing, WorkingStyle};

const SPLINTERS: &str = "0|1|9|-|.|,|;|\t| |\n|\r|\"|'|[|]|(|)|_|%|/|=|#|e|e9|e150|e-150|e307|NA|\
                         √|漢|é|\u{0}|\u{1b}|Total|0 0|\n1,1|u2|v3|mse|λ|±|&|\\|{|}|$|{{|}}|^|*|`";

/// Changes a sample in a few places or, one time in ten, gives pure noise.
fn mutated(sample: &str, random: &mut Rng) -> Vec<u8> {
    let splinters: Vec<&str> = SPLINTERS.split('|').collect();
    if random.u8(..10) == 0 {
        return (0..random.u8(..)).map(|_| random.u8(..)).collect();
    }
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..random.u8(1..5) {
        // Changes beside digits are the ones that get past the syntax.
        let digits: Vec<usize> =
            (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        let at = random
            .choice(digits)
            .filter(|_| random.u8(..5) > 0)
            .unwrap_or(random.usize(..=bytes.len()));
        let end = bytes.len().min(at + [0, 1, 1, 4][random.usize(..4)]);
        let reach = if random.bool() { 3 } else { splinters.len() };
        bytes.splice(at..end, splinters[random.usize(..reach)].bytes());
    }
    bytes
}

/// Runs `attempt` on many inputs. It must accept some of them, or little was tested.
fn fuzz(samples: &[&str], attempt: fn(&[u8], &mut Rng) -> Option<Document>) {
    let cases: u64 = std::env::var("FUZZ_CASES").map_or(600, |cases| cases.parse().unwrap());
    let survives = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let bytes = mutated(samples[random.usize(..samples.len())], &mut random);
        let run =
            || attempt(&bytes, &mut random).map(|document| render(document, &mut random)).is_some();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
        outcome.unwrap_or_else(|_| panic!("seed {seed}: {:?}", String::from_utf8_lossy(&bytes)))
    };
    assert!((0..cases).filter(survives).count() as u64 > cases / 10);
}

fn render(document: Document, random: &mut Rng) {
    let charset = if random.bool() { Charset::Ascii } else { Charset::Unicode };
    let options = RenderOptions {
        decimals: random.usize(..=15),
        width: random.usize(20..100),
        charset,
        ..RenderOptions::default()
    };
    assert!(paging::pages(&document, &options, 21).iter().all(|page| page.lines.len() <= 21));
    let documents = [document];
    let text = terminal::render(&documents, &options);
    assert_eq!(text.lines().find(|line| console::measure_text_width(line) > options.width), None);
    for output in [
        text,
        markdown::render(&documents, &options),
        html::render(&documents, options.decimals),
        latex::render(&documents, options.decimals),
        notebook::render(&documents, &options),
    ] {
        assert_eq!(
            output.lines().find(|line| line.contains("NaN") || line.contains(['\u{1b}', '\u{1f}'])),
            None
        );
    }
}

fn any_style(random: &mut Rng) -> WorkingStyle {
    WorkingStyle {
        arithmetic: if random.bool() { Arithmetic::Exact } else { Arithmetic::Decimal },
        detail: if random.bool() { Detail::Full } else { Detail::Fitting },
        listing: if random.bool() { Listing::Runnable } else { Listing::Hidden },
    }
}

#[test]
fn worksheets() {
    let samples = [
        include_str!("../lessons/2x2.toml"),
        include_str!("../lessons/eigen.toml"),
        include_str!("../lessons/lab.toml"),
        "[given]\nmatrix = '5; 2 2'\n[answers]\ncharacteristic = '(λ - 6)(λ - 1) = 0'\n\
         eigenvalues = 'λ2 = 1, λ1 = 6'\nu1 = \"\\frac{1}{\\sqrt{5}} (2, 1)\"",
        "given.data = '1 0 2; 0 1 1; 1 1 0; 2 0 0'\n[answers]\nstd_devs = [1, 0.6, \
         1]\nstandardised = '0 1; 1 0'\ncovariance = '1 0; 0 1'\ncharacteristic = '1 -2 1 \
         0'\neigenvalues = '1 _ 0'\nv1 = '1 0 0'\nu3 = '0 1 0'\nscores = '1 0; 0 1; 1 1; 0 \
         0'\nmse = '1 0 0'",
    ];
    fuzz(&samples, |bytes, random| {
        let sheet =
            Worksheet::parse(&Source::new(bytes, Limit::WORKSHEET).read_all().ok()?).ok()?;
        if random.bool() {
            crate::working::problem::Problem::new(&sheet.given, WorkingStyle::default()).ok()?;
            return Some(
                lesson::of_worksheet(&sheet, "sheet", any_style(random), Commentary::Given)
                    .unwrap(),
            );
        }
        Some(check::report(
            "sheet",
            &sheet,
            &Audit::of(&sheet).ok()?,
            &[],
            check::Telling { disclosure: Disclosure::Full, style: WorkingStyle::default() },
        ))
    });
}

#[test]
fn tables() {
    let samples = [
        "a,b\n1,2\n0,1\n1,0\n",
        "1\n0\n",
        "Title\nn;a;b;c\n\"p q\";1,5;2;0\nr;NA;3;1\ns;2,5;1;1\nt;0;0;9\nTotal;4;6;11\n",
        "X = [1 2; 0 1; 1 0]",
        "     a b\np q 1 2\nr   0 1\ns   1 0\n",
        "n,400,450\n,2001,2002\np,(1.5),2\nq,0,1\nr,1,0\nMin,-1.5,0\n",
        "\\begin{tabular}{rr}a & b\\\\1 & 2\\\\0 & 1\\\\1 & 0\\end{tabular}",
        "1 2 3 4 5\n1 1 0 0 9\n0 1 0 1 0\n",
        include_str!("../docs/samples/plants.csv"),
    ];
    fuzz(&samples, |bytes, random| {
        let purpose = if random.u8(..8) == 0 {
            table::Purpose::ColumnsAreObservations
        } else {
            table::Purpose::RowsAreObservations
        };
        let header = [None, None, None, Some(table::Header::Present), Some(table::Header::Absent)]
            [random.usize(..5)];
        let table = table::read(
            Source::new(bytes, Limit::TABLE),
            &table::TableOptions {
                purpose,
                header,
                skip: random.usize(..20) / 18,
                group: (random.u8(..8) == 0).then(|| "2".into()),
                ..Default::default()
            },
        )
        .ok()?;
        let components = random.bool().then(|| random.usize(1..=3));
        let choices = FitOptions {
            standardise: random.bool(),
            divisor: Divisor::N,
            components,
            axes: (random.u8(..10) == 0).then_some([1, 0]),
            figure: None,
            brief: random.u8(..5) == 0,
            sweeps: random.bool(),
            compare: random.bool(),
        };
        Some(Fit::of(table, choices, any_style(random)).ok()?.explanation("table").unwrap())
    });
}

#[test]
fn matrices() {
    fuzz(
        &["1 0; 0 1", "2,1\n1,0\n", "1 1 0; 1 1 0; 0 0 2", "1 0 0 1\n0 1 0 0\n0 0 9 0\n1 0 0 1\n"],
        |bytes, random| {
            let given =
                symmetric::read(Source::new(bytes, Limit::MATRIX), &Default::default()).ok()?;
            Some(eigenproblem(&fit::solved(given, false, any_style(random)).ok()?).unwrap())
        },
    );
}

#[test]
fn lesson_texts() {
    let samples = [
        "# A\n\n## B {#b}\n\n$@λ_1 = \\frac{1}{2} + {{eigenvalues[1]}}^2$ in {{step b}}\n\n{{working u1}}\n",
        "# A\n{{if not tied}}\n- {{scores[1,2]}}\n{{else}}\n| a | b |\n|-|-|\n| 1 | {{u1}} |\n{{end}}\n",
        "# A\n```toml b\nadd = '1 0'\n```\n$$\\begin{bmatrix} 1 & {{b.u1[2]}} \\\\ 3 & \\sqrt{4} \\end{bmatrix}$$\n",
        "# A\n### Question\n1 {{plot data as 2}}\n### Answer\n```python\nx = {{u1}}\n{{assert x = u1}}\n```\n",
    ];
    fuzz(&samples, |bytes, random| {
        let text = Source::new(bytes, Limit::LESSON).read_all().ok()?;
        let sheet = Worksheet::parse(LESSONS[0].worksheet).unwrap();
        lesson::of_text(&text, Some(&sheet), any_style(random), Commentary::Given).ok()
    });
}
