from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of outside reference answers, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the reference folder ../shared/reference is absent")
    return folder
