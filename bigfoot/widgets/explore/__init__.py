"""The widgets to explore with: one module for each lesson, which lists its `EXPLORERS`."""
