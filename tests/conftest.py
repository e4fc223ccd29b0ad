from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of outside reference answers, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the reference folder ../shared/reference is absent")
    return folder


@pytest.fixture
def pyplot():
    """Pyplot with no window, at the size of a panel on the site."""
    import matplotlib.pyplot as plt

    from linreg._scene.layout import PANEL

    plt.switch_backend("agg")
    with plt.rc_context({"figure.figsize": [side / 72 for side in PANEL]}):
        yield plt
    plt.close("all")
