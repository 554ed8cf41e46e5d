"""Small tools that know nothing of either problem."""
