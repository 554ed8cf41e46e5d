"""`python -m unstamp`: the same program as `unstamp`."""

from unstamp.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
