"""The teacher's tools: handouts, rosters, grading, paper and house rules."""
