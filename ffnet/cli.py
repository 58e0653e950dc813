"""The `ffnet` command: copy the lessons to a folder, and open them in JupyterLab."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

lazy from jupyterlab.labapp import LabApp

FIRST_LESSON = "00_start_here.ipynb"
DEFAULT_FOLDER = "ffnet-lessons"


def lessons() -> list[Path]:
    """The course's notebooks: inside the package once installed, and beside it in a clone."""
    package = Path(__file__).parent
    installed = package / "notebooks"
    return sorted(
        (installed if installed.is_dir() else package.parent / "notebooks").glob("*.ipynb")
    )


def copy_lessons(folder: Path) -> None:
    """Put each lesson in the folder, unless a file of its name is there."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in lessons():
        target, content = folder / lesson.name, lesson.read_bytes()
        try:
            with target.open("xb") as file:
                file.write(content)
            print(f"copied {lesson.name}")
        except FileExistsError:
            same = target.is_file() and target.read_bytes() == content
            note = "unchanged" if same else "yours differs; rename it to get a fresh one"
            print(f"kept   {lesson.name} ({note})")


def open_lab(folder: Path, jupyter_options: Sequence[str]) -> None:
    """Serve the folder with JupyterLab, until it is stopped."""
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
            # No news, update checks or extension catalogue: they would reach for the network.
            # For slides: scrolling past the end would push them out of their frame, and the
            # notebook's own arrow keys would skip or fold whole sections. Our keys do not ask
            # for :focus, which JupyterLab can move to another cell in the middle of a key press.
            # No busy icon on the tab: fetching it twice a move slows every slider by a fifth.
            f"--LabApp.app_settings_dir={Path(__file__).with_name('jupyter')}",
            "--LabApp.extension_manager=readonly",
            "--ServerApp.kernel_websocket_connection_class=ffnet.connection.NoDelayConnection",
            "--MappingKernelManager.transport_encryption=auto",  # or each kernel prints a warning
            *jupyter_options,
        ]
    )


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(prog="ffnet", description="A course on feed-forward networks.")
    commands = parser.add_subparsers(dest="command", required=True)
    copy = commands.add_parser("copy", help="put the lessons in DIR, overwriting nothing")
    copy.add_argument("folder", metavar="DIR", type=Path)
    lab = commands.add_parser(
        "lab",
        help=f"do that (DIR is {DEFAULT_FOLDER} unless given) and open JupyterLab",
        epilog="Other options, written as --port=9999, go to JupyterLab.",
    )
    lab.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path(DEFAULT_FOLDER))
    options, others = parser.parse_known_args(arguments)
    if others and options.command == "copy":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if "--port" in others or "--ip" in others:  # their value would be taken for DIR
        parser.error("write JupyterLab's options with an equals sign, as in --port=9999")

    folder = options.folder.expanduser()
    try:
        copy_lessons(folder)
    except OSError as error:
        sys.exit(f"ffnet: cannot put the lessons in {folder}: {error.strerror}")
    if options.command == "lab":
        open_lab(folder, others)
