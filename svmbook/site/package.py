"""Putting Python, and the part of svmbook that needs only NumPy, into the site."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from svmbook import real_data
from svmbook.figures.choosing_c import PATH_SETS
from svmbook.figures.kit import path_chart
from svmbook.site import runtime

PACKAGE = Path(__file__).parents[1]
MODULES = "__init__", "data", "real_data", "solving", "solution", "certificate", "kernels"
FOLDERS = "solver", "path", "methods", "drawing", "figures", "exercises", "live"
THREADS = PACKAGE / "solver" / "threads.py"  # for ExactSVC and cvxpy, which a page does not have


def sources() -> list[Path]:
    files = [PACKAGE / f"{name}.py" for name in MODULES]
    files += [file for folder in FOLDERS for file in sorted((PACKAGE / folder).rglob("*.py"))]
    return [file for file in files if file != THREADS]


def install_python(static: Path) -> str:
    """Write all that a page's worker loads, and return the name of svmbook's archive.

    Raises runtime.Unavailable, having written nothing, if the runtime cannot be had.
    """
    files = {file.relative_to(PACKAGE.parent).as_posix(): file for file in sources()}
    with TemporaryDirectory() as scratch:
        real_data.write_copies(copies := Path(scratch, real_data.COPIES.name))
        for points in (make() for make in PATH_SETS.values()):
            path_chart.write_copy(points["X"], points["y"], copies)
        files |= {f"svmbook/{copies.name}/{file.name}": file for file in sorted(copies.iterdir())}
        archive = runtime.pack(files)
    runtime.install(static)
    # Named by its contents, so that no browser runs an old package under new pages.
    name = f"svmbook-{hashlib.sha256(archive).hexdigest()[:12]}.bin"
    (static / name).write_bytes(archive)
    return name
