"""Addition as a contest problem: its judge, tests, submissions and statement."""
