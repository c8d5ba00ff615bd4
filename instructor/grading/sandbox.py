"""The bubblewrap command: Python and nnkit to read, a small /tmp to write, and nothing else."""

import shutil
import site
import subprocess
import sys
from importlib import resources
from pathlib import Path

_SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"]
_FONTS = ["/usr/share/fonts", "/usr/local/share/fonts"]  # matplotlib would index them for every student
_SCRATCH_BYTES = 200_000_000
ONE_THREAD = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}


def command(private: list[Path]) -> list[str] | None:
    """What to put before a command to confine it, or None if that cannot be done on this machine.

    The private paths are hidden even if they lie inside a folder that Python needs.
    """
    if not (bwrap := shutil.which("bwrap")):
        return None
    packages = [str(resources.files(package)) for package in ("nnkit", "nnkit.data")]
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
    words = [bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"]
    words += [
        "--proc",
        "/proc",
        "--dev",
        "/dev",
        "--size",
        str(_SCRATCH_BYTES),
        "--tmpfs",
        "/tmp",
        "--chdir",
        "/tmp",
    ]
    words += [word for _path, mount in sorted(mounts, key=lambda mount: mount[0]) for word in mount]
    words += [word for path in ["/proc", "/dev", *map(str, covers), "/"] for word in ("--remount-ro", path)]
    settings = {"HOME": "/tmp", "PATH": "/usr/bin:/bin", "PYTHONUSERBASE": site.getuserbase(), **ONE_THREAD}
    words += [word for name, value in settings.items() for word in ("--setenv", name, value)]
    works = subprocess.run([*words, sys.executable, "-c", ""], capture_output=True).returncode == 0
    return words if works else None
