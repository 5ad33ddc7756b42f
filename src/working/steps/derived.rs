//! The steps that follow from the eigenpairs, or lead back from them: one cell worked, and the rest
//! listed.

use super::listing::{self, variable};
use super::variance;
use crate::document::math::{column, grid, root, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, Text, blocks, text};
use crate::known::Known;
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, largest, length, scaled};
use crate::lists::CollectVec;
use crate::pca::Divisor;
use crate::quantity::Quantity::{self, *};
use crate::words::spelled;
use crate::working::Detail;
use crate::working::typeset::{Shown, component, entry_of, indexed, percent, product, short};

pub fn working(step: Quantity, known: &Known, detail: Detail) -> Option<Vec<Block>> {
    let value = known.value(step)?;
    if known.given.prints(step) {
        let listed = listing::computed(step, &value, known.given, detail);
        return Some(
            blocks![text!("The question gives this.")].into_iter().chain(listed).collect_vec(),
        );
    }
    match step {
        Keep => return Some(blocks![how_many(known, value[(0, 0)] as usize)?]),
        Cumulative => {
            return Some(variance::table(
                &known.values,
                &known.shares()?,
                detail.listed(known.values.len()),
            ));
        }
        _ => {}
    }
    let (place, mut working) =
        (known.given.step(step).and_then(|it| it.blank).unwrap_or(0), Vec::new());
    let result = match step {
        Explained | Contributions | RowContributions => percent(value[(0, place)]).into(),
        _ => number(value[(0, place)], largest(value.cells())),
    };
    let sums = Sums { known, detail };
    if step == VarianceAlong {
        working.push(sums.unit_direction()?.into());
    }
    working.extend(sums.first_cell(step).map(|line| line.equals(result).into()));
    if step == Explained && value.columns() > 1 {
        working.push(
            word("shares")
                .equals(tuple(
                    Shown::list(value.columns(), detail).each(|k| percent(value[(0, k)]).into()),
                ))
                .into(),
        );
    } else {
        working.extend(listing::computed(step, &value, known.given, detail));
    }
    Some(working)
}

fn number(value: f64, scale: f64) -> Math {
    // A number that the question prints keeps the digits that it has there.
    let is_printed = (value * 1e5 - (value * 1e5).round()).abs() < 1e-9 && value.abs() > 1e-5;
    if is_printed { Number::given((value * 1e5).round() / 1e5) } else { short(value, scale) }.into()
}

fn how_many(known: &Known, kept: usize) -> Option<Text> {
    let Some(threshold) = known.given.threshold else {
        return Some(text!(
            "Kaiser's rule keeps each component that has more variance than an average variable does, \
             which here is {bar}. The list has {count} above that, so the number to keep is $K$ = {kept}.",
            bar = number(known.kaisers_bar()?, 1.0),
            count = spelled(kept, "eigenvalue"),
            kept
        ));
    };
    Some(text!(
        "How many components keep at least {threshold} of the variance? The running total of the shares \
         first gets there at {component}, with {share}. So the number to keep is $K$ = {kept}.",
        threshold = percent(threshold),
        component = component(kept - 1),
        share = percent(known.value(Cumulative)?[(0, kept - 1)]),
        kept
    ))
}

/// Writes out the arithmetic of a step's first cell.
struct Sums<'a> {
    known: &'a Known<'a>,
    detail: Detail,
}

impl Sums<'_> {
    fn cell(&self, step: Quantity, i: usize, j: usize) -> Option<Math> {
        let value = self.known.value(step)?;
        Some(number(*value.get(i, j)?, largest(value.cells())))
    }

    fn first(&self, step: Quantity) -> Option<Math> {
        self.cell(step, 0, 0)
    }

    /// The sum of a term for each of so many places.
    fn over(&self, count: usize, term: &dyn Fn(usize) -> Option<Math>) -> Option<Math> {
        let terms: Vec<Math> = (0..count).map(term).collect::<Option<_>>()?;
        Some(sum(Shown::columns(count, self.detail).each(|k| terms[k].clone())))
    }

    /// The squares along the first row of a table, over the components that are kept.
    fn kept_squares(&self, step: Quantity) -> Option<Math> {
        let count = self.known.kept().min(self.known.value(step)?.columns());
        self.over(count, &|k| Some(self.cell(step, 0, k)?.squared()))
    }

    fn divisor_symbol(&self) -> Math {
        if self.known.given.settings().divisor == Divisor::N {
            symbol("n")
        } else {
            symbol("n") - 1
        }
    }

    fn about_the_first_variable(&self, what: &str) -> Math {
        word(format!("{what} of {}", variable(self.known.given, 0)))
    }

    /// The formula, and the formula with numbers in it.
    fn first_cell(&self, step: Quantity) -> Option<Math> {
        let (known, p) = (self.known, self.known.given.variables());
        let (lambda, weight, score) =
            (|| indexed("λ", 0), || entry_of("U", 0, 0), || entry_of("Y", 0, 0));
        let (value, count) =
            (|k| self.cell(Eigenvalues, 0, k), || Some(number(known.divisor()?, 1.0)));
        let dropped = || Some(number(known.dropped()?, known.total?));
        Some(match step {
            StdDevs => indexed("s", 0)
                .equals(root(entry_of("C", 0, 0)))
                .equals(root(Number::computed(known.value(StdDevs)?[(0, 0)].powi(2)))),
            Covariance => {
                let term = |k| Some(value(k)?.dot(self.cell(Eigenvectors, 0, k)?.squared()));
                entry_of("C", 0, 0).equals(self.over(p, &term)?)
            }
            Trace if known.remainder().is_none() && known.values.len() == p => {
                symbol("t").equals(self.over(p, &value)?)
            }
            Trace => symbol("t").equals(self.over(p, &|j| self.cell(Variances, 0, j))?),
            Determinant => symbol("d").equals(
                (0..p).map(value).collect::<Option<Vec<_>>>()?.into_iter().reduce(Math::dot)?,
            ),
            Discriminant => symbol("D").equals((value(0)? - value(1)?).squared()),
            Eigenvalues => self.eigenvalue()?,
            SingularValues => indexed("σ", 0)
                .equals(root(self.divisor_symbol().dot(lambda())))
                .equals(root(count()?.dot(value(0)?))),
            Unit(0) | Eigenvectors if known.given.prints(Loadings) => weight()
                .equals(word("loading") / root(lambda()))
                .equals(self.first(Loadings)? / root(value(0)?)),
            Explained if known.is_unscaled => {
                let square =
                    |k| Some(number(known.values.get(k).map(|it: &f64| it.sqrt())?, 1.0).squared());
                word("share of PC1").equals(square(0)? / self.over(known.values.len(), &square)?)
            }
            Explained => word("share of PC1")
                .equals(lambda() / word("total variance"))
                .equals(value(0)? / self.first(Trace)?),
            Loadings => {
                weight().dot(root(lambda())).equals(self.first(Eigenvectors)?.dot(root(value(0)?)))
            }
            ComponentCorrelations => {
                let formula =
                    symbol("r").equals(weight().dot(root(lambda())) / root(entry_of("C", 0, 0)));
                formula.equals(
                    self.first(Eigenvectors)?.dot(root(value(0)?)) / root(self.first(Variances)?),
                )
            }
            Contributions => self
                .about_the_first_variable("contribution")
                .equals(weight().squared())
                .equals(self.first(Eigenvectors)?.squared()),
            Cos2 => self
                .about_the_first_variable("cos²")
                .equals(symbol("r").squared())
                .equals(self.first(ComponentCorrelations)?.squared()),
            Communalities => {
                self.about_the_first_variable("communality").equals(self.kept_squares(Loadings)?)
            }
            VarianceAlong => self.variance_along()?,
            Scores => {
                let z = known.analysed.as_ref()?;
                score().equals(self.over(p, &|j| {
                    Some(number(z[(0, j)], 1.0).dot(self.cell(Eigenvectors, j, 0)?))
                })?)
            }
            LeftVectors => entry_of("W", 0, 0)
                .equals(score() / indexed("σ", 0))
                .equals(self.first(Scores)? / self.first(SingularValues)?),
            Whitened => (score() / root(lambda())).equals(self.first(Scores)? / root(value(0)?)),
            RowContributions => {
                let formula = score().squared() / self.divisor_symbol().dot(lambda());
                formula.equals(self.first(Scores)?.squared() / count()?.dot(value(0)?))
            }
            RowCos2 => (score().squared() / word("squared distance"))
                .equals(self.first(Scores)?.squared() / self.first(Distances)?),
            NewScores => word("score on PC1").equals(
                self.over(p, &|j| Some(self.new_entry(j)?.dot(self.cell(Eigenvectors, j, 0)?)))?,
            ),
            Reconstruction => {
                self.about_the_first_variable("rebuilt value").equals(self.restored()?)
            }
            RowErrors => word("squared distance − squared scores")
                .equals(self.first(Distances)? - self.kept_squares(Scores)?),
            Sse => word("SSE")
                .equals(self.divisor_symbol().dot(word("sum of dropped eigenvalues")))
                .equals(count()?.dot(dropped()?)),
            Mse => {
                let formula = self.divisor_symbol().dot(word("sum of dropped eigenvalues"))
                    / symbol("n").dot(symbol("p"));
                word("MSE")
                    .equals(formula)
                    .equals(count()?.dot(dropped()?) / Math::from(known.rows?).dot(p))
            }
            _ => return None,
        })
    }

    /// From whatever the question gives in its place.
    fn eigenvalue(&self) -> Option<Math> {
        let (known, lambda) = (self.known, indexed("λ", 0));
        if let Some(step) = known.given.step(Eigenvalues) {
            let Some(place) = step.blank else {
                return Some(lambda.equals(number(step.values[(0, 0)].sqrt(), 1.0).squared()));
            };
            let others = (0..known.values.len())
                .filter(|&k| k != place)
                .map(|k| self.cell(Eigenvalues, 0, k));
            return Some(
                indexed("λ", place)
                    .equals(self.first(Trace)? - sum(others.collect::<Option<Vec<_>>>()?)),
            );
        }
        if known.given.step(SingularValues).is_some() {
            let formula = lambda.equals(indexed("σ", 0).squared() / self.divisor_symbol());
            return Some(
                formula
                    .equals(self.first(SingularValues)?.squared() / number(known.divisor()?, 1.0)),
            );
        }
        Some(lambda.equals(
            self.over(known.given.variables(), &|j| Some(self.cell(Loadings, j, 0)?.squared()))?,
        ))
    }

    fn new_entry(&self, j: usize) -> Option<Math> {
        let given = self.known.given;
        let mut entry = Math::from(Number::given(given.new.as_ref()?[(0, j)]));
        if given.centre {
            entry = entry - number(self.known.means.as_ref()?[j], 1.0);
        }
        if given.settings().standardises() {
            entry = entry / number(self.known.scales.as_ref()?[j], 1.0);
        }
        Some(entry)
    }

    fn restored(&self) -> Option<Math> {
        let (known, given) = (self.known, self.known.given);
        let count = known.kept().min(known.value(Scores)?.columns());
        let mut rebuilt = self.over(count, &|k| {
            Some(self.cell(Scores, 0, k)?.dot(self.cell(Eigenvectors, 0, k)?))
        })?;
        if given.settings().standardises() {
            rebuilt = rebuilt.dot(number(known.scales.as_ref()?[0], 1.0));
        }
        Some(if given.centre { rebuilt + number(known.means.as_ref()?[0], 1.0) } else { rebuilt })
    }

    fn unit_direction(&self) -> Option<Math> {
        let direction = self.known.given.direction.as_ref()?;
        let written = |entries: &[f64]| tuple(entries.iter().map(|&entry| number(entry, 1.0)));
        let divided = written(direction) / root(number(dot(direction, direction), 1.0));
        Some(
            symbol("u")
                .equals(divided)
                .equals(written(&scaled(direction, 1.0 / length(direction)))),
        )
    }

    fn variance_along(&self) -> Option<Math> {
        const LARGEST_WRITTEN: usize = 4;
        let (direction, c): (_, &Matrix<f64>) =
            (self.known.given.direction.as_ref()?, self.known.matrix.as_ref()?);
        let unit: Vec<Math> =
            direction.iter().map(|entry| number(entry / length(direction), 1.0)).collect_vec();
        if unit.len() > LARGEST_WRITTEN {
            return Some(product("uᵀ C u"));
        }
        let entries = grid(c.rows(), c.rows(), |i, j| number(c[(i, j)], largest(c.cells())));
        Some(product("uᵀ C u").equals(Math::Grid(vec![unit.clone()]) * entries * column(unit)))
    }
}
