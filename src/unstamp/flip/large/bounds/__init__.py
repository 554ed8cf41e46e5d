"""The routes that show how many cycles a split can have at most, which are lower bounds."""
