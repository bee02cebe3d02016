"""Run by test_cluster.py in a network namespace: an experiment on two Dask workers, one killed midway."""

import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import evosum

ADDRESS = "tcp://127.0.0.1:8786"
SETTINGS = ["algo=ma_singledoc", "dataset=jsonl", "dataset.path=corpus.jsonl", "runs=5"]


def start(*arguments):
    return subprocess.Popen([sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"])


def lines_written():
    summaries = Path("cluster/summaries.jsonl")
    return summaries.read_bytes().count(b"\n") if summaries.exists() else 0


def kill_midway(worker):
    while lines_written() < 50:
        time.sleep(0.01)
    worker.kill()
    Path("killed_at").write_text(str(lines_written()))


assert [name for _, name in socket.if_nameindex() if Path("/proc/net/route").read_text().count(name)] == []
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
evosum.run_experiment(SETTINGS, "local")
processes = [start("scheduler", "--dashboard-address", "127.0.0.1:0")]
processes += [
    start("worker", ADDRESS, "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0") for _ in "ab"
]
try:
    from distributed import Client

    with Client(ADDRESS, timeout=60) as client:
        client.wait_for_workers(2, timeout=60)
    threading.Thread(target=kill_midway, args=[processes[1]], daemon=True).start()
    evosum.run_experiment([*SETTINGS, f"scheduler={ADDRESS}"], "cluster")
finally:
    for process in processes:
        process.kill()
