"""The course: lessons, questions that check themselves, and saved progress."""
