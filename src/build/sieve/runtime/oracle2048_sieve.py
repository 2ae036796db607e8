"""Reads what a sieve is to be for this run. `build/sieve/mod.rs` gives the format."""

import os
import sys

DEPTHS, SITES = 32, 16384

with open("oracle2048-setting", "rb") as file:
    pick, fuel, cut, depths, *sites = map(int, file.read().split())
cuts = [(depths >> nth & 1) * cut for nth in range(DEPTHS)]
hot = [False] * SITES
for site in sites:
    hot[site] = True


def stop(*_: object) -> None:
    """Ends cleanly, so that a warm runtime stays up."""
    os.write(1, b"oracle2048-fails")
    os._exit(0)


def tick() -> bool:
    global fuel
    fuel -= 1
    if fuel < 0:
        stop()
    return True


sys.excepthook = stop
