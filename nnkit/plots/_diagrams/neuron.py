"""The diagram of a single unit."""

from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch

from nnkit._text import _
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.style import GREY, INK, colour, tint, write

Place = tuple[float, float]


def _arrow(ax: Axes, start: Place, end: Place, gaps: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "mutation_scale": 16, "lw": 1.6, "color": INK}
    ax.add_patch(FancyArrowPatch(start, end, shrinkA=gaps[0], shrinkB=gaps[1], **style))  # type: ignore[arg-type]


def _write(ax: Axes, place: Place, text: str, size: float = 15, ink: str = INK) -> None:
    write(ax, place, text, fontsize=size, color=ink)


@drawing(size=(7.4, 3.1))
def neuron(*, ax: Axes = NEW) -> None:
    """One unit with two inputs, and its bias as the weight of a constant input."""
    ax.set(xlim=(-0.6, 7.3), ylim=(-1.85, 1.45), aspect="equal")
    ax.set_axis_off()
    total, squash = (2.6, 0), (4.7, 0)
    for height, name, weight in [(1, "$x_1$", "$w_1$"), (0, "$x_2$", "$w_2$"), (-1, "1", "$b$")]:
        ax.add_patch(
            Circle(
                (0, height), 0.34, facecolor="white" if name == "1" else tint(0), edgecolor=colour(0), lw=2
            )
        )
        _write(ax, (0, height), name)
        _arrow(ax, (0, height), total, (25, 35))
        _write(ax, (1.15, 0.56 * height + 0.21), weight)
    ax.add_patch(Circle(total, 0.5, facecolor=tint(2), edgecolor=colour(2), lw=2))
    _write(ax, total, "Σ", 22)
    _arrow(ax, total, squash, (35, 35))
    _write(ax, (3.62, 0.21), "$v$")
    ax.add_patch(
        FancyBboxPatch((4.3, -0.4), 0.8, 0.8, "round,pad=0.1", facecolor=tint(1), edgecolor=colour(1), lw=2)
    )
    _write(ax, squash, "$F$", 20)
    _arrow(ax, squash, (6.5, 0), (35, 12))
    _write(ax, (6.55, 0), "$o$")
    captions = [_("inputs"), _("weights"), _("net input"), _("activation"), _("output")]
    for across, caption in zip((0, 1.2, 2.6, 4.7, 6.55), captions, strict=True):
        _write(ax, (across, -1.65), caption, 12, GREY)
