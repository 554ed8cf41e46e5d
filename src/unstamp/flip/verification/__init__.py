"""The verifiers of answers and bounds. They use the standard library and no search code."""
