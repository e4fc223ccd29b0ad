"""Which of a test's cases every run checks, and which wait for `nox -s matrix`."""

import pytest


def sampled(cases, *, always):
    """Make parameters of `cases`, and leave all but those in `always` to the matrix."""
    cases = list(cases)
    if cases and (unknown := [case for case in always if case not in cases]):
        raise ValueError(f"{unknown} are not among the cases")
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[] if case in always else pytest.mark.matrix,
        )
        for case in cases
    ]
