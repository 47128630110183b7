"""Ray probes outside addresses when it starts, so it runs only in a namespace with just lo."""

import os
import subprocess
import sys
import tempfile

import harness
import pytest

# Its own process ids too, so that no process of Ray outlives a test.
NAMESPACE = [
    *["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"],
    *["sh", "-c", 'ip link set lo up && "$@"', "sh"],
]


def isolated(*arguments, status=0):
    """Runs Python, and returns the lines that lltok.ray wrote to standard error."""
    harness.tool("unshare")
    if subprocess.run([*NAMESPACE, "true"], capture_output=True).returncode != 0:
        pytest.skip("no network namespace can be made here")
    # Not under tmp_path, which is too long for Ray's sockets.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        variables = {
            name: value for name, value in os.environ.items() if not name.startswith("RAY_")
        }
        variables |= {"HOME": home, "RAY_TMPDIR": home, "RAY_USAGE_STATS_ENABLED": "0"}
        command = [*NAMESPACE, sys.executable, *arguments]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=280)
    assert done.returncode == status, done.stdout + done.stderr
    lines = done.stderr.splitlines()
    return [line.removeprefix("lltok.ray: ") for line in lines if line.startswith("lltok.ray: ")]
