"""`rollwright`, whose garbage collector walks the whole heap at each SIGUSR1, and logs what that took.

A server does so by itself only once it has grown, or after ten minutes, so a short run would miss it.
"""

import gc
import signal
import time

from rollwright.cli import main


def walk(*_: object) -> None:
    began = time.thread_time()
    gc.collect()
    print(f"Walked for {time.thread_time() - began} s", flush=True)


signal.signal(signal.SIGUSR1, walk)
main()
