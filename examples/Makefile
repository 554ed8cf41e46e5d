# Exit code 3 means that some answer is valid, but not yet proven close enough to the shortest.
.PHONY: flips
flips:
	unstamp solve flip icons --out build --prune --output-format csv --gap 1% --time-limit 5 || test $$? = 3
