"""The bubblewrap command: Python and nnkit to read, a small /tmp to write, and nothing else."""

import shutil
import site
import subprocess
import sys
from importlib import resources
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",  # or the order of a set would differ between runs
    "PYTHONPATH": str(CHECKOUT),
}
_SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"]
_FONTS = ["/usr/share/fonts", "/usr/local/share/fonts"]  # matplotlib would index them for every student
_SCRATCH_BYTES = 200_000_000


class NoSandbox(Exception):
    """Says why, and what to do."""


def command(private: list[Path]) -> list[str]:
    """What to put before a command to confine it.

    The checkout and the private paths are hidden even if they lie inside a folder that Python needs.
    """
    if not (bwrap := shutil.which("bwrap")):
        raise NoSandbox("On Linux, install bubblewrap.")
    start = [bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"]
    start += ["--proc", "/proc", "--dev", "/dev"]
    settings = {"HOME": "/tmp", "PATH": "/usr/bin:/bin", "PYTHONUSERBASE": site.getuserbase(), **SETTINGS}
    rest = ["--tmpfs", "/tmp", "--chdir", "/tmp", *_mounts([CHECKOUT, *private])]
    rest += [word for name, value in settings.items() for word in ("--setenv", name, value)]
    for size in (["--size", str(_SCRATCH_BYTES)], []):  # bubblewrap before 0.7, or setuid, refuses it
        trial = subprocess.run([*start, *size, *rest, sys.executable, "-c", ""], capture_output=True)
        if trial.returncode == 0:
            return [*start, *size, *rest]
    raise NoSandbox(f"bubblewrap is installed, but fails:\n{trial.stderr.decode(errors='replace').strip()}")


def _mounts(private: list[Path]) -> list[str]:
    packages = [str(resources.files(name)) for name in ("nnkit", "nnkit.data", "instructor.grading.inside")]
    python = [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
    shown = {path for name in [*_SYSTEM, *python, *packages] if (path := Path(name)).exists()}
    mounts = [(path, ["--ro-bind", str(path), str(path)]) for path in shown]
    hidden = {
        view / path.resolve().relative_to(view.resolve())
        for path in [*private, *map(Path, _FONTS)]
        for view in shown
        if path.exists() and path.resolve().is_relative_to(view.resolve())
    }
    covers = [path for path in hidden if path.is_dir()]
    mounts += [
        (path, ["--tmpfs", str(path)] if path in covers else ["--ro-bind", "/dev/null", str(path)])
        for path in hidden
    ]
    words = [word for _path, mount in sorted(mounts, key=lambda mount: mount[0]) for word in mount]
    return words + [word for path in ["/proc", "/dev", *covers, "/"] for word in ("--remount-ro", str(path))]
