"""Hints, and the review of a game."""
