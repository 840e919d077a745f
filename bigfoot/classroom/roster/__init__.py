"""A class list: reading one, and finding students on it."""
