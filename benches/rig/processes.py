"""Runs and times whole processes, and installs the peers."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOLDSIEVE = ROOT / "target/release/goldsieve"

Command = list[str | Path]


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def run_once(command: Command) -> Timing:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status != 0:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()}")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Timing(
            seconds, usage.ru_utime + usage.ru_stime, megabytes, output.read()
        )


def run_in_turn(commands: list[Command], repeats: int) -> list[Timing]:
    """Medians. The commands take turns, so that a busy moment slows all of them."""
    rounds = [[run_once(command) for command in commands] for _ in range(repeats)]
    return [
        Timing(
            statistics.median(run.seconds for run in runs),
            statistics.median(run.cpu_seconds for run in runs),
            max(run.megabytes for run in runs),
            runs[0].output,
        )
        for runs in zip(*rounds, strict=True)
    ]


def install(venv: Path, packages: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "--quiet", *packages], check=True)
