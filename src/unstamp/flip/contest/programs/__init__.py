"""The programs that `export` copies. Each is whole in itself, and runs on Python 3.9."""
