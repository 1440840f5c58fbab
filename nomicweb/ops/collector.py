"""How a long-lived process manages its memory."""

import ctypes
import gc
import platform

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def spare_the_collector() -> None:
    """For a process that has done its imports, which never become garbage.

    By default the collector runs many times in every page, and takes a fifteenth of its time. Its runs over
    older objects are made more frequent in proportion, or their garbage would lie for minutes.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 5, 2)


def share_one_heap() -> None:
    """For a process of many threads. glibc would give each a heap, in which it keeps whatever was freed."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 128 * 1024)
