"""Times pygame's C function `bitmask_overlap`, called from C.

Reads a square mask and offsets as JSON. Prints how many of the offsets overlap the mask with
itself, and the thread's CPU seconds for all of them: the best of several runs.
"""

import ctypes
import json
import subprocess
import sys
import tempfile
import time

import pygame.mask

LOOP = """
int count(int (*overlap)(void *, void *, int, int), void *mask, int (*at)[2], int length) {
    int found = 0;
    for (int i = 0; i < length; i++) found += overlap(mask, mask, at[i][0], at[i][1]) != 0;
    return found;
}
"""

job = json.load(sys.stdin)
core = ctypes.CDLL(pygame.mask.__file__)
core.bitmask_create.restype = ctypes.c_void_p
mask, dot = (ctypes.c_void_p(core.bitmask_create(side, side)) for side in (job["side"], 1))
core.bitmask_fill(dot)
for x, y in job["pixels"]:
    core.bitmask_draw(mask, dot, x, y)
offsets = (ctypes.c_int * 2 * len(job["offsets"]))(*map(tuple, job["offsets"]))

with tempfile.TemporaryDirectory() as folder:
    build = ["cc", "-O2", "-shared", "-fPIC", "-xc", "-", "-o", f"{folder}/loop.so"]
    subprocess.run(build, input=LOOP, text=True, check=True)
    count = ctypes.CDLL(f"{folder}/loop.so").count

times = []
for _ in range(5):
    start, calls = time.thread_time(), 0
    while time.thread_time() - start < 0.01:
        found = count(core.bitmask_overlap, mask, offsets, len(offsets))
        calls += 1
    times.append((time.thread_time() - start) / calls)
print(json.dumps([found, min(times)]))
