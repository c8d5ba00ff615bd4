"""Saving a demo as its picture. A saved widget would reopen as "model not found"."""

from typing import Any

STILL_PICTURE = "nnkit_demo"  # in an output's metadata: this widget comes with a picture of itself
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Take the widget out of each demo's output. Other widgets are left alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(STILL_PICTURE):
                output["data"].pop(WIDGET_VIEW, None)
