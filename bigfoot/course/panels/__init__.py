"""The panels of a lesson: its name box, questions, predictions, exercises and hand-in."""
