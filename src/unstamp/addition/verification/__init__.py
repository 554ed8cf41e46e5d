"""The verifier of additions. It knows nothing of the automaton."""
