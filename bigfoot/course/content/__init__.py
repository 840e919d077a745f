"""One folder for each lesson. A name that starts with _ is not a lesson."""
