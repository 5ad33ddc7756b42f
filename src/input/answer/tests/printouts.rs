//! Whole printouts, from which each step takes its own part.

use super::*;
use Quantity::*;

/// For the variables a, b and c, with three observations.
fn part(step: Quantity, text: &str) -> Result<String> {
    let names = ["a", "b", "c"].map(String::from);
    let expected = Expected { names: &names, ..Expected::sized(step.shape(), 3, Some(3), None) };
    let grid = super::super::read(lines(text, Some(1)), step, &expected)?;
    let cells = grid.cells().iter().map(|cell| cell.as_ref().map_or("_", |cell| &cell.text));
    Ok(cells.collect::<Vec<_>>().join(" "))
}

const SUMMARY: &str = "\
## Importance of components:
##                           PC1    PC2     PC3
## Standard deviation     1.4278 0.7968 0.57131
## Proportion of Variance 0.6796 0.2116 0.10880
## Cumulative Proportion  0.6796 0.8912 1.00000";

const FACTOMINER: &str = "\
       eigenvalue percentage of variance cumulative percentage of variance
comp 1  2.0386673               67.95558                          67.95558
comp 2  0.6349329               21.16443                          89.12001
comp 3  0.3263998               10.87999                         100.00000";

const SPSS: &str = "Component\tTotal\t% of Variance\tCumulative %\n1\t2.039\t67.956\t67.956\n\
                    2\t.635\t21.164\t89.120\n3\t.326\t10.880\t100.000";

const PRINCOMP: &str = "\
Loadings:
  Comp.1 Comp.2 Comp.3
b  0.261  0.894  0.363
a -0.812         0.584
c -0.522  0.447 -0.726

               Comp.1 Comp.2 Comp.3
SS loadings     1.000  1.000  1.000
Proportion Var  0.333  0.333  0.333";

const PRCOMP: &str = "\
> prcomp(x)
Standard deviations (1, .., p=3):
[1] 3.1 2.2 1.3

Rotation (n x k) = (3 x 2):
   PC1  PC2
a  0.1 -0.4
b  0.2  0.5
c -0.3  0.6";

const NUMPY: &str = "\
EighResult(eigenvalues=array([0.5, 1.5, 7. ]), eigenvectors=array([[-0.1,  0.2, 0.3],
       [ 0.4,  0.5, 0.6],
       [ 0.7,  0.8, 0.9]]))";

#[test]
fn each_step_finds_its_part() {
    for (text, step, cells) in [
        (SUMMARY, Explained, "0.6796 0.2116 0.10880"),
        (SUMMARY, Cumulative, "0.6796 0.8912 1.00000"),
        (FACTOMINER, Eigenvalues, "2.0386673 0.6349329 0.3263998"),
        (FACTOMINER, Explained, "67.95558 21.16443 10.87999"),
        (FACTOMINER, Cumulative, "67.95558 89.12001 100.00000"),
        (SPSS, Eigenvalues, "2.039 .635 .326"),
        (SPSS, Explained, "67.956 21.164 10.880"),
        (PRINCOMP, Loadings, "-0.812 _ 0.584 0.261 0.894 0.363 -0.522 0.447 -0.726"),
        (PRCOMP, Eigenvectors, "0.1 -0.4 0.2 0.5 -0.3 0.6"),
        (NUMPY, Eigenvalues, "0.5 1.5 7."),
        (NUMPY, Eigenvectors, "-0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9"),
        ("    [,1]\n1    2.5\n51  -1.5\n101 -1.0", Scores, "2.5 -1.5 -1.0"),
        ("| Obs | PC1 |\n|---|---|\n| 1 | 2.5 |\n| 2 | -1.5 |\n| 3 | -1 |", Scores, "2.5 -1.5 -1"),
        ("   c    a    b \n3.10 1.25 2.00 ", Means, "1.25 2.00 3.10"),
    ] {
        assert_eq!(part(step, text).as_deref(), Ok(cells), "{step} in {text}");
    }
}

#[test]
fn a_printout_without_the_step_is_not_taken_for_it() {
    for (text, step) in [(SUMMARY, Eigenvalues), (PRCOMP, Eigenvalues), (FACTOMINER, Means)] {
        assert!(part(step, text).is_err(), "{step} in {text}");
    }
}

#[test]
fn zeros_that_pad_claim_no_precision() {
    let digits = |text| read(Shape::Shares, 3, text).unwrap().map(|it| it.as_ref().unwrap().digit);
    let is_at =
        |text, place: f64| digits(text).cells().iter().all(|it| (it / place - 1.0).abs() < 1e-9);
    assert!(is_at("0.894890 0.101150 0.0039600", 1e-5));
    assert!(is_at("0.800000 0.200000", 1e-4) && is_at("0.80 0.20", 0.01));
}
