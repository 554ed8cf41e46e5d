"""Tools for contestants and coaches. Each takes a problem's name, `"flip"` or `"addition"`.

>>> from unstamp import contest
>>> contest.check("flip", b"2  1 0 0 1  0", b"myon").message
'dataset 1: the spell is too short: 1 flip, but it takes 2'
"""

from unstamp.contest.checking import Verdict, check
from unstamp.contest.exporting import export_package, export_submission
from unstamp.contest.generating import families, generate, generate_files
from unstamp.contest.report import Report
from unstamp.contest.stressing import stress

__all__ = [
    "Report",
    "Verdict",
    "check",
    "export_package",
    "export_submission",
    "families",
    "generate",
    "generate_files",
    "stress",
]
