"""Run a command on an input file and into an output file; print seconds, megabytes, exit code.

This is a small process of its own because a child's peak memory starts at its parent's.
"""

import os
import sys
import time

if __name__ == "__main__":
    source, target, *command = sys.argv[1:]
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, source, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, target, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600),
    ]
    start = time.perf_counter()
    _, status, usage = os.wait4(
        os.posix_spawn(command[0], command, os.environ, file_actions=streams), 0
    )
    seconds = time.perf_counter() - start
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(seconds, megabytes, os.waitstatus_to_exitcode(status))
