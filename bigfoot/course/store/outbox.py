"""Sends a student's work to a live class, and takes in what they did on their other devices."""

VERSION = "1"  # of the messages
