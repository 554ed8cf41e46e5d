"""The states and steps that read a picture, and the sweeps along it."""
