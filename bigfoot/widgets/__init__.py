"""The table and the other widgets. They are thin: no rule of the game lives here."""
