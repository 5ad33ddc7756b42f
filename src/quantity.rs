//! The one table of the steps of PCA: each one's key, shape and unit, and the problems that have
//! it.
//!
//! A new row also needs its rules, in `audit/rules`, and its words and working, in `working`. The
//! compiler asks for each.

use std::fmt;

use crate::lists::{CollectVec, StableSort};

/// Makes the enum and its table from one list, so that neither can miss an entry.
macro_rules! quantities {
    ($($stage:ident {
        $($name:ident $(($k:ident))? = $key:literal, $shape:expr, $power:expr, [$($needs:ident),*],
            $offer:ident, $spellings:literal;)*
    })*) => {
        /// A step of the working, after all those that it is worked out from. An index counts
        /// components from zero.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Quantity { $($($name $(($k))?,)*)* }

        impl Quantity {
            const KINDS: &[Self] = &[$($(Self::$name $((0 as $k))?,)*)*];

            fn row(self) -> Definition {
                use {Down::*, Power::*, Shape::*};
                match self {
                    $($(Self::$name { .. } => Definition {
                        key: $key,
                        shape: $shape,
                        power: $power,
                        needs: &[$(Needs::$needs),*],
                        offer: Offer::$offer,
                        spellings: $spellings,
                        stage: Stage::$stage,
                    },)*)*
                }
            }
        }
    };
}

quantities! {
    Preparing {
        Printed = "printed", Table, Pure, [], Never, "";
        Data = "data", Table, Raw, [Data], Never, "";
        Means = "means", PerVariable, Raw, [Data], Usually, "mean mu xbar x_bar averages m";
        Centred = "centred", Table, Raw, [Data], Usually, "deviations demeaned mean_centred xc";
        StdDevs = "std_devs", PerVariable, Raw, [Matrix], Usually, "sd std stdev standard_deviations";
        Standardised = "standardised", Table, Pure, [Data], Usually, "z z_scores scaled normalised";
        Analysed = "analysed", Table, Length(1), [Data], Never, "";
        Distances = "distances", PerObservation, Length(2), [Distances], Never, "";
    }
    Covariance {
        Scatter = "scatter", Symmetric, Length(2), [Data], Usually, "sscp xtx ztz gram";
        Unscaled = "unscaled", Symmetric, RawSquared, [Data], Never, "";
        Covariance = "covariance", Symmetric, Length(2), [Matrix], Usually, "cov c s sigma";
        Correlation = "correlation", Symmetric, Pure, [Matrix], OnRequest, "cor corr r rho";
        Solved = "solved", Symmetric, Length(2), [Matrix], Never, "";
        Variances = "own_variances", PerVariable, Length(2), [Variances], Never, "";
    }
    Eigenvalues {
        Trace = "trace", Number, Length(2), [Total], Usually, "tr total_variance";
        Determinant = "determinant", Number, OfAllVariances, [AllValues], Usually, "det";
        Characteristic = "characteristic", Polynomial, Rising, [AllValues], Usually,
            "polynomial poly charpoly char_poly equation";
        Discriminant = "discriminant", Number, Length(4), [TwoVariables, AllValues], Usually,
            "disc delta";
        Eigenvalues = "eigenvalues", PerComponent, Length(2), [Values], Usually,
            "lambda lambdas λ eig eigs evals eigvals values roots variances latent";
        SingularValues = "singular_values", PerComponent, Length(1), [Values, Rows], OnRequest,
            "svd sv sigmas σ";
    }
    Eigenvectors {
        Shifted(usize) = "shifted", Equations, Length(2), [Matrix], Usually, "shift";
        Direction(usize) = "v", AnyLength, Pure, [Vectors], Usually, "eigenvector direction evec";
        Unit(usize) = "u", UnitLength, Pure, [Vectors], Usually, "pc e w unit component axis";
        Eigenvectors = "eigenvectors", Columns(Variables), Pure, [Vectors], OnRequest,
            "vectors evecs eigvecs components pcs rotation weights coeff";
    }
    Shares {
        Explained = "explained", Shares, Pure, [Shares], Usually,
            "share shares proportion percent pve variance_explained explained_variance_ratio";
        Cumulative = "cumulative", RunningShares, Pure, [Shares], Usually, "cum cumsum";
        Keep = "keep", Count, Pure, [Rule, Shares], OnRequest, "k n_components how_many retain";
    }
    Interpretation {
        Loadings = "loadings", Columns(Variables), Length(1), [Vectors, Values], OnRequest,
            "factor_loadings";
        ComponentCorrelations = "component_correlations", Columns(Variables), Pure,
            [Vectors, Values, Variances], OnRequest, "structure variable_correlations";
        Contributions = "contributions", Columns(Variables), Pure, [Vectors], OnRequest,
            "contrib ctr";
        Cos2 = "cos2", Columns(Variables), Pure, [Vectors, Values, Variances], OnRequest,
            "cos cos² quality squared_cosines";
        Communalities = "communalities", PerVariable, Length(2), [Vectors, Values], OnRequest,
            "communality h extraction";
        SharesKept = "shares_kept", PerVariable, Pure, [Vectors, Values, Variances], Never, "";
        UnitDirection = "unit_direction", UnitLength, Pure, [Direction], Never, "";
        VarianceAlong = "variance_along", Number, Length(2), [Direction, Matrix], OnRequest,
            "along projected_variance";
    }
    Projection {
        Scores = "scores", Columns(Observations), Length(1), [Scores], Usually,
            "projection projections projected transformed coordinates y";
        LeftVectors = "left_vectors", Columns(Observations), Pure, [Scores, Values, Rows], OnRequest,
            "left left_singular_vectors";
        Whitened = "whitened", Columns(Observations), Pure, [Scores, Values], OnRequest,
            "whitening sphered";
        RowContributions = "row_contributions", Columns(Observations), Pure, [Scores, Values, Rows],
            OnRequest, "row_contrib ind_contrib";
        RowCos2 = "row_cos2", Columns(Observations), Pure, [Scores, Distances], OnRequest,
            "row_cos ind_cos2";
        NewCentred = "new_centred", Table, Raw, [New], Never, "";
        NewAnalysed = "new_analysed", Table, Length(1), [New], Never, "";
        NewScores = "new_scores", Columns(NewObservations), Length(1), [New, Vectors, Means, Spreads],
            OnRequest, "predict predicted new_point";
    }
    Reconstruction {
        Rebuilt = "rebuilt_table", Table, Length(1), [Scores, Vectors], Never, "";
        Reconstruction = "reconstruction", Table, Raw, [Scores, Vectors, Means, Spreads], OnRequest,
            "rebuilt reconstructed approximation xhat x_hat";
        RowErrors = "row_errors", PerObservation, Length(2), [Scores, Distances], OnRequest,
            "errors residuals";
        Sse = "sse", Number, Length(2), [Values, Total, Rows], OnRequest,
            "rss squared_error total_error";
        Mse = "mse", PerComponentKept, Length(2), [Values, Total, Rows, Width], Usually,
            "error mean_squared_error reconstruction_error";
    }
    Choosing {
        Choice(usize) = "choice", Count, Pure, [], Never, "";
    }
}

struct Definition {
    key: &'static str,
    shape: Shape,
    power: Power,
    needs: &'static [Needs],
    offer: Offer,
    /// What else people call it, to suggest the key from.
    spellings: &'static str,
    stage: Stage,
}

/// What an answer holds, and so which other ways of writing it mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    /// A whole number that is never rounded.
    Count,
    PerVariable,
    PerObservation,
    /// This and the next three are lists that may stop early.
    PerComponent,
    Shares,
    RunningShares,
    /// A number for K = 1, 2, ….
    PerComponentKept,
    /// Coefficients, from the highest power down.
    Polynomial,
    /// A vector of which only the direction counts.
    AnyLength,
    UnitLength,
    Symmetric,
    /// A symmetric matrix that is to be solved for zero, so that its sign is free.
    Equations,
    /// A cell for each of the data's.
    Table,
    /// A column for each of the first few components.
    Columns(Down),
}

/// What a column has an entry for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Down {
    Variables,
    Observations,
    NewObservations,
}

/// How a quantity grows with the unit of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Pure,
    /// In the data's own unit, standardised or not.
    Raw,
    RawSquared,
    /// This power of the analysed table's unit.
    Length(i32),
    /// The product of as many variances as there are variables.
    OfAllVariances,
    /// One more variance in each cell than in the last.
    Rising,
}

/// Something that a problem must give, or settle, for a step to have an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Data,
    /// The whole covariance.
    Matrix,
    TwoVariables,
    /// How many variables there are.
    Width,
    /// The first few eigenvalues, or all.
    Values,
    AllValues,
    /// The total variance.
    Total,
    /// The eigenvalues and their total, in any unit.
    Shares,
    Vectors,
    /// Each variable's own.
    Variances,
    /// How many observations there are.
    Rows,
    Scores,
    /// Of each row from the centre.
    Distances,
    Means,
    /// The standard deviations, if the variables are standardised.
    Spreads,
    /// For how many components to keep.
    Rule,
    /// Further observations.
    New,
    Direction,
    /// More of the components than are given.
    LaterComponents,
    /// Loadings that have not been turned away from the components.
    Unrotated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// A blank worksheet has a line for it.
    Usually,
    OnRequest,
    /// It is given, or stands for whichever of two steps goes on, and has no key.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Preparing,
    Covariance,
    Eigenvalues,
    Eigenvectors,
    Shares,
    Interpretation,
    Projection,
    Reconstruction,
    /// Questions with options, which are marked by a key and never by the audit.
    Choosing,
}

/// The most variables that a worksheet may have, and so the highest index of a key.
pub const MOST_VARIABLES: usize = 20;
pub const MOST_CHOICES: usize = 50;

impl Quantity {
    /// Every quantity with a key, for this many variables, in the order a person works through
    /// them.
    pub fn all(variables: usize) -> impl Iterator<Item = Self> {
        let keyed = Self::KINDS.iter().filter(|kind| kind.offer() != Offer::Never);
        let count = |kind: &Self| if kind.component().is_some() { variables } else { 1 };
        let mut all: Vec<Self> =
            keyed.flat_map(|kind| (0..count(kind)).map(|k| kind.for_component(k))).collect_vec();
        all.order_by_key(|quantity| quantity.working_order());
        all.into_iter()
    }

    /// A person finishes one eigenvector before starting the next.
    pub fn working_order(self) -> (Self, Self) {
        (self.component().map_or(self, Self::Shifted), self)
    }

    /// Looks up a key that is already in lower case and British spelling.
    pub fn from_key(key: &str) -> Option<Self> {
        if let Some(number) = key.strip_prefix("choice") {
            let number = number.parse().ok().filter(|k| (1..=MOST_CHOICES).contains(k))?;
            return Some(Self::Choice(number - 1));
        }
        let keyed =
            |stem| Self::KINDS.iter().find(|it| it.stem() == stem && it.offer() != Offer::Never);
        if let Some(kind) = keyed(key) {
            return kind.component().is_none().then_some(*kind);
        }
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        let kind = keyed(stem).filter(|kind| kind.component().is_some())?;
        let number = key[stem.len()..].parse().ok().filter(|k| (1..=MOST_VARIABLES).contains(k))?;
        Some(kind.for_component(number - 1))
    }

    /// Its key, without any index.
    pub fn stem(self) -> &'static str {
        self.row().key
    }

    /// Other names for its stem.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        self.row().spellings.split_whitespace()
    }

    pub fn shape(self) -> Shape {
        self.row().shape
    }

    pub fn power(self) -> Power {
        self.row().power
    }

    pub fn needs(self) -> &'static [Needs] {
        self.row().needs
    }

    pub fn offer(self) -> Offer {
        self.row().offer
    }

    pub fn stage(self) -> Stage {
        self.row().stage
    }

    /// Whether it is a table of squares over their total, which no sign can change.
    pub fn is_table_of_shares(self) -> bool {
        matches!(self, Self::Contributions | Self::Cos2 | Self::RowContributions | Self::RowCos2)
    }

    pub fn component(self) -> Option<usize> {
        match self {
            Self::Shifted(k) | Self::Direction(k) | Self::Unit(k) => Some(k),
            _ => None,
        }
    }

    /// Which of a set's questions with options it is, if it is one.
    pub fn choice(self) -> Option<usize> {
        if let Self::Choice(k) = self { Some(k) } else { None }
    }

    pub fn for_component(self, k: usize) -> Self {
        match self {
            Self::Shifted(_) => Self::Shifted(k),
            Self::Direction(_) => Self::Direction(k),
            Self::Unit(_) => Self::Unit(k),
            other => other,
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.stem())?;
        self.choice().or(self.component()).map_or(Ok(()), |k| write!(f, "{}", k + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_round_trip() {
        for quantity in Quantity::all(MOST_VARIABLES) {
            assert_eq!(Quantity::from_key(&quantity.to_string()), Some(quantity));
        }
        assert_eq!(["u", "u0", "u21", "means1", "solved"].map(Quantity::from_key), [None; 5]);
    }

    #[test]
    fn no_name_stands_for_two_quantities() {
        let names = |quantity: Quantity| quantity.spellings().chain([quantity.stem()]);
        let mut all: Vec<&str> = Quantity::all(1).flat_map(names).collect();
        all.order();
        assert_eq!(all.windows(2).find(|pair| pair[0] == pair[1]), None);
    }
}
