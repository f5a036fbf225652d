"""The three ways of running a lab for a learner, and choosing among them."""
