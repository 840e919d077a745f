"""From a pile of files to each student's marks. No stored score is read, and nothing is run."""
