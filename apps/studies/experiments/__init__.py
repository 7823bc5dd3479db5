"""Pre-test and post-test studies, from design to report."""
