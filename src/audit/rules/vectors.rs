//! From an eigenvalue to its unit eigenvector.

use super::data::SIGNS_DROPPED;
use super::eigenvalues::determinant_of;
use super::tools::*;
use crate::audit::tolerance::ROUND_OFF;
use crate::linalg::digits::rounded;
use crate::linalg::polynomial::cofactors;
use crate::linalg::vector::{beyond, largest, normalised, pointing_along};
use crate::lists::CollectVec;
use crate::words::subscripted;

mistakes! {
    SHIFT_ADDED = Rare, "shift-added", "$λ$ was added to the diagonal",
        "the eigenvalue was added to the diagonal. The matrix to solve is $C − λI$.";
    SHIFT_EVERYWHERE = Rare, "shift-everywhere", "$λ$ was taken from every entry",
        "$λI$ has $λ$ on its diagonal and zeros elsewhere, so only the diagonal of $C$ changes.";
    ZERO_VECTOR = Rare, "zero-vector", "the zero vector",
        "zero solves ($C − λI)v = 0$ for every $λ$, and has no direction. At an eigenvalue one \
         equation repeats the others, so set one entry to 1 and solve for the rest.";
    ROW_AS_VECTOR = Rare, "row-as-vector", "a row of $C − λI$ in place of its solution",
        "a row of $C − λI$ is an equation for the eigenvector, which lies at right angles to it. A \
         row $(a, b)$ is solved by $(b, −a)$.";
    pub NOT_NORMALISED = Common, "not-normalised", "not a unit vector",
        "the direction is right, but it was not scaled to length 1.";
    WRONG_LENGTH = Rare, "wrong-length", "divided by another vector's length",
        "the direction was divided by the length of the column sums of $C − λI$, instead of by its \
         own length.";
    LOADINGS_FOR_WEIGHTS = Rare, "loadings-for-weights", "loadings in place of a unit vector",
        "the unit vector was multiplied by √$λ$. That gives the loadings, which factor analysis \
         prints; the weights have length 1.";
    ENTRY_SIGN = Common, "entry-sign", "one entry has the wrong sign",
        "one entry was negated. Negating a whole eigenvector is legal, but negating part of it \
         points it along another line.";
    pub WRONG_COMPONENT = Common, "wrong-component", "another eigenvalue's vector",
        "this belongs to a different component. Each vector goes with the eigenvalue it was solved \
         from, and no two components share one.";
    ENTRIES_SWAPPED = Rare, "entries-swapped", "two entries are swapped",
        "two entries changed places. A row $(a, b)$ of $C − λI$ is solved by $(b, −a)$, and it is easy \
         to cross them the wrong way.";
    ANGLE_NOT_HALVED = Rare, "angle-not-halved", "the angle was not halved",
        "tan $2θ = 2C₁₂/(C₁₁ − C₂₂$) gives twice the angle of the first axis. It is still to be \
         halved.";
    ROWS_FOR_COLUMNS = Rare, "rows-for-columns", "a row of the eigenvector matrix",
        "NumPy, R and MATLAB return the eigenvectors as the columns of a matrix, and this is one \
         of its rows. In NumPy the first vector is `vectors[:, 0]`.";
}

pub fn shifted(context: &Context, k: usize) -> Vec<Rule> {
    let by = move |sign: f64| {
        move |[m, all]: [&Value; 2]| Some(square(m)?.shifted(sign * entry(all, k)?))
    };
    let inputs = [Solved, Eigenvalues];
    rules! {
        define(inputs, by(1.0));
        SHIFT_ADDED.by(inputs, by(-1.0),
            move |[c, all], out| working!("{} + {} = {}", c[(0, 0)], all[(0, k)], first(out)));
        SHIFT_EVERYWHERE.by(inputs, move |[c, values]| entry(values, k).map(|it| c.map(|x| x - it)),
            move |[c, values], out| working!("{} − {} = {}", c.row(0), values[(0, k)], out.row(0)));
        of_others(context, k, 1.0, |j| Shifted(j).into());
        check("the determinant of $C − λI$ is 0.", [Shifted(k)],
            |[m]| sides(determinant_of(m)?, 0.0));
        check("adding $λ$ to its diagonal gives back $C$.", [Shifted(k), Solved, Eigenvalues],
            move |[theirs, c, values]| cell_by_cell(&by(-1.0)([theirs, values])?, c));
    }
}

/// Every route gives a direction that is about as large as the matrix it comes from.
pub fn direction(context: &Context, k: usize) -> Vec<Rule> {
    let p = context.variables;
    let axis = || if k < p { context.axes.row(k).to_vec() } else { Vec::new() };
    let equations = (0..p).rev().filter(|_| (2..=LARGEST_BY_HAND).contains(&p));
    let ours = axis();
    rules! {
        equations.clone().map(|unused| without_equation(k, unused, axis()));
        context.authors_vector(k).and_then(|it| normalised(&it)).map(|it| within_a_tie(k, it));
        define([Solved], move |[c]| {
            let solved = eigen(c).filter(|solved| k < solved.values.len())?;
            as_large_as(c, &pointing_along(solved.vector(k), &ours))
        });
        at_right_angles(context, k, Direction);
        by_angle(context, k);
        equations.clone().filter(|_| p > 2 && !context.states(Shifted(k)))
            .map(|unused| solving_the_sum(k, unused));
        equations.map(|i| ROW_AS_VECTOR.by([Shifted(k)],
            move |[m]| row(m.each_row().nth(i)?.into()),
            move |_, out| working!("{} is row {} of $C − λI$", out.cells(), i as f64 + 1.0))
            .compared_as(Metric::Cells));
        misdirections(context, k, Direction);
    }
}

/// By hand, one equation of (C − λI)v = 0 is set aside and the others are solved. With a rounded λ,
/// it matters which.
fn without_equation(k: usize, unused: usize, axis: Vec<f64>) -> Rule {
    route([Shifted(k)], move |[shifted]| {
        let m = square(shifted)
            .filter(|m| (unused.max(1) + 1..=LARGEST_BY_HAND).contains(&m.rows()))?;
        let solution = cofactors(&m.scaled(1.0 / largest(m.cells())), unused);
        as_large_as(m, &pointing_along(&solution, &axis)).filter(|_| length(&solution) > ROUND_OFF)
    })
}

/// The last vector from those before it: a quarter turn of one, or the cross product of two. It is a
/// route only from vectors that are on the page.
fn at_right_angles(context: &Context, k: usize, vector: fn(usize) -> Quantity) -> Vec<Rule> {
    let (p, is_unit) = (context.variables, vector(k) == Unit(k));
    let is_stated =
        |j: usize| context.states(vector(j)) || (is_unit && context.states(Eigenvectors));
    if k + 1 != p || !(2..=3).contains(&p) || !(0..k).any(is_stated) {
        return Vec::new();
    }
    let axis = context.axes.row(k).to_vec();
    let crossed = move |earlier: &[&Value]| {
        let rows = earlier.iter().map(|it| it.cells().to_vec()).chain([vec![0.0; p]]);
        let product = cofactors(&Value::from_rows(rows)?, k);
        let sizes: f64 = earlier.iter().map(|it| length(it.cells())).product();
        (length(&product) > ROUND_OFF * sizes).then(|| pointing_along(&product, &axis))
    };
    let mut inputs: Vec<Node> = (0..k).map(|j| vector(j).into()).collect_vec();
    if !is_unit {
        inputs.push(Solved.into());
        let direction = move |x: &[&Value]| as_large_as(x[k], &normalised(&crossed(&x[..k])?)?);
        return vec![Rule::of_many(inputs, direction).summing(p - 1)];
    }
    // From unit vectors it has length 1, but for their rounding or their slip.
    let as_it_comes = crossed.clone();
    vec![
        Rule::of_many(inputs.clone(), move |earlier| row(as_it_comes(earlier)?)).summing(p - 1),
        Rule::of_many(inputs, move |earlier| row(normalised(&crossed(earlier)?)?)),
    ]
}

/// From tan 2θ, with θ to the nearest degree or tenth of one. Any finer is as good as exact.
fn by_angle(context: &Context, k: usize) -> Vec<Rule> {
    const PLACES_IN_DEGREES: [f64; 2] = [1.0, 0.1];
    if context.variables != 2
        || k >= 2
        || context.states(Direction(k))
        || context.states(Shifted(k))
    {
        return Vec::new();
    }
    let rounded_to = |place: f64| {
        let axis = context.axes.row(k).to_vec();
        move |[c]: [&Value; 1]| {
            let degrees = rounded((doubled_angle(c)? / 2.0).to_degrees(), place) + 90.0 * k as f64;
            as_large_as(c, &pointing_along(&at_angle(degrees.to_radians()), &axis))
        }
    };
    PLACES_IN_DEGREES.map(|place| route([Solved], rounded_to(place)).unrounded()).into()
}

fn doubled_angle(matrix: &Value) -> Option<f64> {
    cells(matrix).map(|[a, b, _, d]| (2.0 * b).atan2(a - d))
}

fn at_angle(radians: f64) -> Vec<f64> {
    vec![radians.cos(), radians.sin()]
}

/// Two equations that are one in C − λI differ in C + λI, so no right route shows this mistake.
fn solving_the_sum(k: usize, unused: usize) -> Rule {
    let solve = move |[c, values]: [&Value; 2]| {
        let sum = square(c)
            .filter(|c| unused < c.rows() && c.rows() <= LARGEST_BY_HAND)?
            .shifted(-entry(values, k)?);
        let solution = cofactors(&sum.scaled(1.0 / largest(sum.cells())), unused);
        as_large_as(c, &solution).filter(|_| length(&solution) > ROUND_OFF)
    };
    SHIFT_ADDED.by([Solved, Eigenvalues], solve, move |[c, values], _| {
        working!("{} + {} = {}", c[(0, 0)], values[(0, k)], c[(0, 0)] + values[(0, k)])
    })
}

/// Any direction within a tie is right, so the one nearest to the author's is taken.
fn within_a_tie(k: usize, theirs: Vec<f64>) -> Rule {
    define([Solved], move |[c]| {
        let solved =
            eigen(c).filter(|solved| k < solved.values.len() && c.rows() == theirs.len())?;
        let tied = Some(solved.tied_with(k)).filter(|tied| tied.len() > 1)?;
        let others = (0..c.rows()).filter(|j| !tied.contains(j)).map(|j| solved.vector(j));
        as_large_as(c, &Some(beyond(others, &theirs)).filter(|it| squares(it) > ROUND_OFF)?)
    })
}

fn as_large_as(matrix: &Value, vector: &[f64]) -> Option<Value> {
    row(scaled(vector, Some(largest(matrix.cells())).filter(|&size| size > 0.0).unwrap_or(1.0)))
}

pub fn unit(context: &Context, k: usize) -> Vec<Rule> {
    let unscaled = |vector| {
        let shown =
            |_: [&Value; 1], v: &Value| working!("{} has length {}", v.cells(), length(v.cells()));
        NOT_NORMALISED.by([vector], |[v]| Some(v.clone()), shown)
    };
    rules! {
        define([Direction(k)], |[v]| row(normalised(v.cells())?)).dividing_by_length();
        at_right_angles(context, k, Unit);
        context.states(Direction(context.order.position(k))).then(|| unscaled(Direction(k)));
        unscaled(Unit(k)).compared_as(Metric::Direction);
        by_wrong_length(k, |sums, _| [1.0, -sums[0] / sums[1]]);
        by_wrong_length(k, |_, v| [1.0, v[1] / v[0]]);
        by_wrong_length(k, |_, v| v);
        (k == 0).then(|| ANGLE_NOT_HALVED.by([Solved], |[c]| row(at_angle(doubled_angle(c)?)),
            |[c], u| working!("$2θ$ = {}° gives {}", doubled_angle(c).unwrap_or(0.0).to_degrees(), u.cells())));
        LOADINGS_FOR_WEIGHTS.by([Unit(k), Eigenvalues],
            move |[u, all]| Some(u.scaled(root(entry(all, k)?))),
            move |[u, all], out| working!("{} · √{} = {}", u.cells(), all[(0, k)], out.cells()))
            .summing(1);
        misdirections(context, k, Unit);
        check("the squares of a unit vector's entries add up to 1.", [Unit(k)],
            |[u]| sides(squares(u.cells()), 1.0));
    }
}

/// `direction` makes what is divided, from the column sums and the author's own direction.
fn by_wrong_length(k: usize, direction: fn([f64; 2], [f64; 2]) -> [f64; 2]) -> Rule {
    let parts = move |[shifted, v]: [&Value; 2]| {
        let sums = cells(shifted).map(|[a, b, c, d]| [a + c, b + d])?;
        Some((sums, direction(sums, cells(v)?)))
    };
    let shown = move |inputs: [&Value; 2], out: &Value| {
        let (sums, v) = parts(inputs).unwrap_or_default();
        let pattern = "the column sums {} have length {}, and {} / {} = {}";
        working!(pattern, &sums[..], length(&sums), &v[..], length(&sums), out.cells())
    };
    let divide =
        move |x: [&Value; 2]| parts(x).and_then(|(sums, v)| row(scaled(&v, 1.0 / length(&sums))));
    WRONG_LENGTH.by([Shifted(k), Direction(k)], divide, shown).summing(2)
}

/// The mistakes that point a vector the wrong way, whatever its length, and the check on them.
fn misdirections(context: &Context, k: usize, vector: fn(usize) -> Quantity) -> Vec<Rule> {
    let p = context.variables;
    let moved = |i: usize, j: usize, sign: f64| {
        move |[right]: [&Value; 1]| {
            let mut entries = (j < right.columns()).then(|| right.cells().to_vec())?;
            (entries[i], entries[j]) = (entries[j], sign * entries[i]);
            row(entries)
        }
    };
    // In a lone pair of entries, that is only another name for one wrong sign.
    let can_lose_signs = p > 2 || context.states(Loadings) || context.states(Eigenvectors);
    let theirs: Vec<usize> = (0..p).map(|j| context.order.component(j)).collect_vec();
    let orders = [(0..p).collect_vec(), (0..p).rev().collect_vec(), theirs];
    // Entries are crossed in solving by hand, or in copying neighbours.
    let pairs = (0..p).flat_map(|j| (0..j).map(move |i| (i, j)));
    let pairs = pairs.filter(|&(i, j)| p <= LARGEST_BY_HAND || j == i + 1);
    rules! {
        (0..p).rev().map(|i| ENTRY_SIGN.altering(vector(k), moved(i, i, -1.0)));
        of_others(context, k, 1.0, |j| vector(j).into());
        pairs.map(|(i, j)| ENTRIES_SWAPPED.altering(vector(k), moved(i, j, 1.0)));
        orders.into_iter().distinct().into_iter().map(|columns| reading_a_row(context, k, columns));
        can_lose_signs.then(|| SIGNS_DROPPED.altering(vector(k), |[v]| Some(v.map(|x| x.abs()))));
        ZERO_VECTOR.by([vector(k)], |[right]| Some(right.map(|_| 0.0)), |_, _| Working::default());
        check("$C$ times the vector is $λ$ times the vector, entry by entry.",
            [vector(k), Solved, Eigenvalues],
            move |[v, c, values]| cell_by_cell(&project(c, v)?, &v.scaled(entry(values, k)?)));
    }
}

/// The same step of every other component, with this sign, given for component `k`.
pub fn of_others(
    context: &Context,
    k: usize,
    sign: f64,
    step: impl Fn(usize) -> Node,
) -> Vec<Rule> {
    let copy = |j: usize| {
        let pattern = format!("{{}} belongs to {}", subscripted("λ", context.order.position(j)));
        let shown = move |_: [&Value; 1], out: &Value| working!(&pattern, out.row(0));
        WRONG_COMPONENT.by([step(j)], move |[other]| Some(other.scaled(sign)), shown)
    };
    (0..context.variables).filter(|&j| j != k).map(copy).collect_vec()
}

/// Each column may have either sign, so the signs are taken from the author.
fn reading_a_row(context: &Context, k: usize, columns: Vec<usize>) -> Rule {
    let (i, theirs) = (context.order.position(k), context.authors_vector(k));
    let read = move |[c]: [&Value; 1]| {
        let (signs, vectors) = (theirs.as_ref()?, eigen(c)?.vectors);
        let entry = |(&j, sign): (&usize, &f64)| Some(vectors.get(j, i)?.copysign(*sign));
        row(columns.iter().zip(signs).map(entry).collect::<Option<_>>()?)
    };
    let pattern = format!("entry {} of each eigenvector in turn makes {{}}", i + 1);
    ROWS_FOR_COLUMNS.by([Solved], read, move |_, out| working!(&pattern, out.cells())).summing(2)
}
