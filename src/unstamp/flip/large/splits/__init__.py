"""The routes that find splits into many cycles, which are short answers."""
