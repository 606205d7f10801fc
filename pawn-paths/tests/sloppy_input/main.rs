//! Gives awkward and bad input to the Cargo build. The bundler's tests give it to the bundle.

mod cases;

fn solver() -> testkit::solver::Solver {
    testkit::solver::Solver::of(vec![testkit::executable!().into()])
}
