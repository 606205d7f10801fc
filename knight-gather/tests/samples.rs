testkit::sample_tests!();
