"""One module for each lesson. A module whose name starts with _ is not a lesson."""
