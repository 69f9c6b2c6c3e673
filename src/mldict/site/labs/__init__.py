"""An entry's lab: the function that a student writes, graded by the entry's own checks."""

from sphinx.application import Sphinx

from mldict.site.labs.notebook import lab_notebook
from mldict.site.labs.pages import brief, of, read
from mldict.site.labs.trials import note_first_calls, try_out

__all__ = ["brief", "connect", "lab_notebook", "of", "read", "try_out"]


def connect(app: Sphinx) -> None:
    app.connect("mldict-read", lambda _, build: note_first_calls(build))
