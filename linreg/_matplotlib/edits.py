"""Get back from drawn Axes to their scenes, unless a user's edits would be lost."""

from matplotlib.axes import Axes

from linreg._matplotlib.axes import contents
from linreg._matplotlib.render import SceneArtist
from linreg.live import Live, as_live


def live_of(axes: list[Axes]) -> Live:
    """Find the figure that some Axes show."""
    drawn = [a for ax in axes for a in ax.artists if isinstance(a, SceneArtist)]
    if {artist.axes for artist in drawn} != set(axes):
        raise ValueError("An Axes here holds no figure of linreg's.")
    edits = {name for a in drawn for name, _ in contents(a.axes) ^ a.as_drawn}
    edits |= {"the limits" for a in drawn if a.axes.viewLim.bounds != a.limits}
    if edits:
        raise ValueError(
            "A moving figure is redrawn from its scene, and would lose your edits of "
            f"the Axes: {', '.join(sorted(edits))}. Use labels=, or add to the Scene "
            "that linreg.diagrams gives and pass that. PDF, SVG and PNG keep them."
        )
    scenes, live = [artist.scene for artist in drawn], drawn[0].live
    if scenes != live.scenes and any(artist.live.controls for artist in drawn):
        raise ValueError("Pass all the Axes of a live figure, in order, and no others.")
    return live if scenes == live.scenes else as_live(scenes)
