"""What lemmas about learners and adversaries are written with. Trusted."""
