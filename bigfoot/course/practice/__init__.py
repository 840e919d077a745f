"""Practice with fresh numbers: which question comes next, and what a student has practised."""
