"""Showing a figure in a notebook, live and as a still."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import Javascript, display

from svmbook.figures.kit.figure import Figure
from svmbook.plotting import picture, still_width
from svmbook.widgets import cells
from svmbook.widgets.keeper import KEY, Keeper
from svmbook.widgets.view import View

# In JupyterLab a figure is three outputs: this, the widget and the still, of which one is seen.
# In one output, a widget that had outlived its kernel would hide the still behind an error.
# Each :has() names its subject and depth, or the browser would restyle the page at every frame.
ONE_OR_THE_OTHER = """<style class="svm-next">
.jp-OutputArea-child:has(> * > .svm-next) {
  &, & + .jp-OutputArea-child:has(> .jupyter-widgets),
  & + .jp-OutputArea-child:has(> * > .jupyter-widgets) + .jp-OutputArea-child { display: none }
}</style>"""

# An output's script runs just before its element joins the page, hence the timeout.
TO_THE_TOP = 'setTimeout(() => element.closest(".jp-WindowedPanel-outer")?.scrollTo(0, 0))'

Presenter = Callable[[widgets.Box | None, Any], None]


def show(figure: Figure) -> Figure:
    """Show a figure and return it, so that later cells can read its points and solution."""
    if not isinstance(figure, Figure):
        raise TypeError("show needs a figure. Call the figure's function, as in show(slide_c()).")
    present(View(figure), figure)
    return figure


def show_still(figure: Figure) -> None:
    """Show a figure as a plain picture."""
    present(None, figure)


def scroll_back() -> None:
    """Return to the top of the notebook, since Run All leaves Jupyter at the last cell."""
    if cells.running():
        display(Javascript(TO_THE_TOP))


def present(widget: widgets.Box | None, work: Any) -> None:
    """Display a figure, or a form that has one, in its widget."""
    _presenter(widget, work)


def present_with(presenter: Presenter) -> None:
    """Have all figures displayed in another way from now on, as the web edition's build does."""
    global _presenter
    _presenter = presenter


def figure_of(work: Any) -> Figure:
    return work if isinstance(work, Figure) else work.figure


def _in_a_notebook(widget: widgets.Box | None, work: Any) -> None:
    """The widget, with a still picture for wherever no kernel runs."""
    cell = cells.running()
    if widget is not None and cell and cell.metadata is not None:
        keeper = Keeper(work, _origin(work), cell, still=lambda: still(work))
        widget.children = (keeper, *widget.children)
        cell.shown += [widget, keeper]
        drawn = still(work)
        display({"text/html": ONE_OR_THE_OTHER}, raw=True)
        display(widget._repr_mimebundle_() | {"text/plain": repr(work)}, raw=True)
        display(drawn["data"], raw=True, metadata=drawn["metadata"] | {KEY: keeper.slot})
        return
    drawn = still(work)
    if widget is not None:
        drawn["data"] = widget._repr_mimebundle_() | drawn["data"]
        if cell:
            cell.shown.append(widget)
    display(drawn["data"], raw=True, metadata=drawn["metadata"])


def still(work: Any) -> dict[str, dict]:
    """The picture as the data and the metadata of a notebook's output."""
    figure = figure_of(work)
    png = b64encode(picture(figure.scene)).decode()
    return {
        "data": {"image/png": png, "text/plain": repr(figure)},
        "metadata": {"image/png": {"width": still_width(figure.scene), "alt": figure.description}},
    }


def _origin(work: Any) -> str:
    """What the work was opened on. If an earlier cell changes that, saved work no longer fits."""
    values = [np.ravel(value).tolist() for value in getattr(work, "settings", {}).values()]
    # To six digits, since the last ones of computed points differ between machines.
    texts = [f"{v:.6g}" if isinstance(v, float) else str(v) for row in values for v in row]
    return " ".join([repr(work), *texts])


_presenter: Presenter = _in_a_notebook
