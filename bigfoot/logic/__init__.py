"""Deduction that a person can follow: arguments, and puzzles to practise them on."""

from bigfoot.logic.explanations import explain
from bigfoot.logic.steps import Step

__all__ = ["Step", "explain"]
