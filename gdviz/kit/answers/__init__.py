"""Reading and marking what a learner types."""
