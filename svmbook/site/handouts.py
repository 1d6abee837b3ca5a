"""What a reader can take away: the notebooks, a wheel of svmbook, and the page that offers them."""

import hashlib
from base64 import urlsafe_b64encode
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Template

from svmbook.commands.chapters import CLONE

HERE = Path(__file__).parent
PACKAGE = HERE.parent
KINDS_OF_FILE = {".py", ".pyi", ".js", ".css", ".html"}  # and templates, as in pyproject.toml
SOLUTIONS = PACKAGE / "homework" / "templates"  # with the hidden tests, and any of the lecturer's
SERVER_SETTINGS = "jupyter/jupyter_server_config.d/svmbook.json"
WHEEL = "Wheel-Version: 1.0\nGenerator: svmbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_handouts(source: Path) -> None:
    """Write running.md among Sphinx's sources, and a wheel beside the notebooks in handouts/."""
    folder = source / "handouts"
    notebooks = {file.name: file.read_bytes() for file in sorted((folder / "notebooks").iterdir())}
    wheel_name, wheel_bytes = wheel(notebooks)
    (folder / wheel_name).write_bytes(wheel_bytes)
    page = Template((HERE / "templates" / "running.md").read_text("utf-8"), autoescape=True)
    (source / "running.md").write_text(page.render(notebooks=notebooks, wheel=wheel_name), "utf-8")


def wheel(notebooks: dict[str, bytes]) -> tuple[str, bytes]:
    """The name and contents of a wheel of this svmbook, with these chapters.

    It is written directly, since pip would need the network and the project's sources.
    """
    installed = distribution("svmbook")
    stem = f"svmbook-{installed.version}"
    data, info = f"{stem}.data/data", f"{stem}.dist-info"
    files = {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for file in sorted(PACKAGE.rglob("*"))
        if is_for_students(file)
    }
    files |= {f"{data}/share/svmbook/{name}": text for name, text in notebooks.items()}
    files[f"{data}/etc/{SERVER_SETTINGS}"] = server_settings().read_bytes()
    # A clone in which something was once built has the older name, PKG-INFO.
    metadata = installed.read_text("METADATA") or installed.read_text("PKG-INFO")
    files[f"{info}/METADATA"] = str(metadata).encode()
    files[f"{info}/entry_points.txt"] = str(installed.read_text("entry_points.txt")).encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    record = [f"{name},sha256={digest(text)},{len(text)}\n" for name, text in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def is_for_students(file: Path) -> bool:
    if not file.is_file() or file.is_relative_to(SOLUTIONS):
        return False
    return file.suffix in KINDS_OF_FILE or file.parent.name == "templates"


def server_settings() -> Path:
    """The file that enables svmbook.server: in the clone, or where a wheel put it."""
    installed = distribution("svmbook").files or []
    places = [Path(file.locate()) for file in installed if file.match(SERVER_SETTINGS)]
    return next(filter(Path.exists, [CLONE / SERVER_SETTINGS, *places]))


def digest(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
