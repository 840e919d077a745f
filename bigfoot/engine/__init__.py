"""The game itself: events, the state and its rules, views, the dealer and the record."""
