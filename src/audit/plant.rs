//! Works a problem through with a catalogued mistake planted in it.

use std::cmp::Reverse;

use super::Mistake;
use super::arrange::Order;
use super::graph::Graph;
use super::node::Node;
use super::reading::{Reading, Value};
use crate::input::{Quantity, Worksheet};
use crate::linalg::vector::largest;

/// Each step of `sheet` at full precision, with `mistake` made at step `at` and carried on from
/// there. `variant` picks among the ways to make it. Scores and errors are for one component.
///
/// Gives `None` if the mistake cannot be made there, or leaves a later step with no answer.
pub fn work_through(
    sheet: &Worksheet,
    mistake: &'static Mistake,
    at: Quantity,
    variant: usize,
) -> Option<Vec<(Quantity, Value)>> {
    let mut graph = Graph::new(sheet, Order::descending(sheet.given.variables()));
    let mut worked = Vec::new();
    for quantity in sheet.answers.iter().map(|answer| answer.quantity) {
        let node = Node::of(quantity, quantity.component().unwrap_or(0));
        let reading = if quantity == at {
            let ways = graph.mistaken(node, mistake);
            let way = ways.get(variant % ways.len().max(1))?;
            Reading::known(node, way.value.clone(), way.lineage.clone().with_slips(&[0]))
        } else {
            let routes = graph.honest(node);
            routes.iter().min_by_key(|route| Reverse(route.lineage.slips.len()))?.frozen()
        };
        let size = largest(reading.value.cells());
        let too_faint = matches!(node, Node::Direction(_)) && size < 0.01;
        worked.push((quantity, reading.value.scaled(if too_faint { 1.0 / size } else { 1.0 })));
        graph.problem.signed.extend(quantity.component().filter(|&k| node == Node::Unit(k)));
        graph.state(node, vec![reading]);
    }
    Some(worked)
}

#[cfg(test)]
mod tests {
    use super::super::{Audit, Verdict, catalogue};
    use super::*;

    const PROBLEMS: [&str; 2] = [
        "data = '2.1 7.4; 4.8 3.3; 8.6 5.9; 1.2 0.7; 6.3 8.8'\ndivisor = 'n-1'",
        "data = '2.1 7.4 1.5; 4.8 3.3 2.2; 8.6 5.9 9.1; 1.2 0.7 3.9; 6.3 8.8 4.4'\ndivisor = \
         'n'\nstandardise = true",
    ];

    fn sheet(given: &str, answers: impl Iterator<Item = (Quantity, String)>) -> Worksheet {
        let answers: String =
            answers.map(|(quantity, cells)| format!("{quantity} = '{cells}'\n")).collect();
        Worksheet::parse(&format!("[given]\n{given}\n[answers]\n{answers}")).unwrap()
    }

    fn to_six_decimals(value: &Value) -> String {
        let row =
            |cells: &[f64]| cells.iter().map(|cell| format!("{cell:.6} ")).collect::<String>();
        value.each_row().map(row).collect::<Vec<_>>().join(";")
    }

    #[test]
    fn every_catalogued_mistake_is_found_at_its_step_and_named() {
        for mistake in catalogue() {
            let mut found = 0;
            for (given, variables) in PROBLEMS.into_iter().zip([2, 3]) {
                let steps = || {
                    Quantity::all(variables)
                        .filter(|&step| Node::of(step, 0) != Node::Data)
                        .filter(|&step| variables == 2 || step != Quantity::Discriminant)
                };
                for (at, variant) in steps().flat_map(|at| (0..4).map(move |variant| (at, variant)))
                {
                    // A matrix of the wrong size has no later steps to carry on with.
                    let blank = |last: Quantity| {
                        sheet(
                            given,
                            steps()
                                .filter(|step| step.working_order() <= last.working_order())
                                .map(|step| (step, String::new())),
                        )
                    };
                    let Some(worked) = [Quantity::Mse, at]
                        .into_iter()
                        .find_map(|last| work_through(&blank(last), mistake, at, variant))
                    else {
                        continue;
                    };
                    let filled = sheet(
                        given,
                        worked.iter().map(|(step, value)| (*step, to_six_decimals(value))),
                    );
                    let audit = Audit::of(&filled).unwrap();
                    let slips: Vec<_> = audit.with_verdict(Verdict::Slip).collect();
                    // Some variants happen to be legal, such as another sign for the whole vector.
                    if let [slip, others @ ..] = &slips[..] {
                        let case = format!(
                            "{} at {at}, variant {variant}, {variables} variables",
                            mistake.name
                        );
                        assert!(others.is_empty(), "{case}: also accused {}", others[0].key());
                        assert!(
                            slip.answer.quantity == at && slip.has_cause(mistake.name),
                            "{case}: {slip:?}"
                        );
                        found += 1;
                    }
                }
            }
            assert!(found > 0, "{} was never found", mistake.name);
        }
    }
}
