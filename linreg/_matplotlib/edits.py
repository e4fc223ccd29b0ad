"""Get back from drawn Axes to their scenes, unless a user's edits would be lost."""

from weakref import WeakKeyDictionary

from matplotlib.axes import Axes
from matplotlib.text import Text

from linreg._matplotlib.render import SceneArtist
from linreg.live import Live, as_live

_AS_DRAWN: WeakKeyDictionary[Axes, set[tuple[str, object]]] = WeakKeyDictionary()


def _contents(ax: Axes) -> set[tuple[str, object]]:
    """List what shows on an Axes: each thing's name for an error, and its identity."""
    shown = [*ax.get_children(), ax.xaxis.label, ax.yaxis.label, *ax.figure.texts]
    return {("the limits", (*ax.viewLim.extents, ax.get_xscale(), ax.get_yscale()))} | {
        (repr(a.get_text()) if isinstance(a, Text) else type(a).__name__, id(a))
        for a in shown + ax.figure.legends
        if a.get_visible()
    }


def remember(ax: Axes) -> None:
    """Note how an Axes is, just after a scene was drawn on it."""
    # What has no gid was there before, as were limits that are fixed.
    drawn = [*ax.lines, *ax.patches, *ax.texts, *ax.collections, *ax.images]
    earlier = {id(artist) for artist in drawn if not artist.get_gid()}
    ours = {c for c in _contents(ax) if c[1] not in earlier}
    _AS_DRAWN.setdefault(
        ax, ours if ax.get_autoscale_on() else ours | {("the limits", 0)}
    )


def live_of(axes: list[Axes]) -> Live:
    """Find the figure that some Axes show."""
    if not all(ax in _AS_DRAWN for ax in axes):
        raise ValueError("An Axes here holds no figure of linreg's.")
    if edits := {name for ax in axes for name, _ in _contents(ax) ^ _AS_DRAWN[ax]}:
        raise ValueError(
            "A moving figure is redrawn from its scene, and would lose your edits of "
            f"the Axes: {', '.join(sorted(edits))}. Use labels=, or add to the Scene "
            "that linreg.diagrams gives and pass that. PDF, SVG and PNG keep them."
        )
    drawn = [a for ax in axes for a in ax.artists if isinstance(a, SceneArtist)]
    scenes, live = [artist.scene for artist in drawn], drawn[0].live
    if scenes != live.scenes and any(artist.live.controls for artist in drawn):
        raise ValueError("Pass all the Axes of a live figure, in order, and no others.")
    return live if scenes == live.scenes else as_live(scenes)
