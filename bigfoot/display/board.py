"""A view as the table that it shows."""
