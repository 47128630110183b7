"""For test_ray.py: starts a Ray, runs jobs that join it, and writes each outcome to NAME.json."""

import io
import json
import runpy
import socket
import subprocess
import sys
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path

import pytest
import ray

import lltok

if [name for _, name in socket.if_nameindex()] != ["lo"]:
    sys.exit("this runs only in a network namespace that has nothing but lo")

address = ray.init("local", num_cpus=2, include_dashboard=False).address_info["address"]

encoder = lltok.Encoder(keep=["source"], unit="function", normalize=True)
rows = ray.data.read_parquet("good.parquet").map_batches(encoder, batch_size=2).take_all()
Path("map_batches.json").write_text(json.dumps(rows, default=lambda array: array.tolist()))

(name, arguments), *others = json.loads(sys.argv[1]).items()
command = [sys.executable, "-m", "lltok.ray", "--address", address, "-o", name, *arguments]
done = subprocess.run(command, capture_output=True, text=True)
Path(f"{name}.json").write_text(json.dumps([done.returncode, done.stderr]))

# Each new process would get new workers, which take many seconds to start.
ray.init = partial(ray.init, ignore_reinit_error=True)
for name, arguments in others:
    sys.argv[1:] = ["--address", address, "-o", name, *arguments]
    with redirect_stderr(io.StringIO()) as messages, pytest.raises(SystemExit) as ending:
        runpy.run_module("lltok.ray", run_name="__main__")
    Path(f"{name}.json").write_text(json.dumps([ending.value.code, messages.getvalue()]))
