import gc


def spare_the_collector() -> None:
    """For a process that has done its imports, which never become garbage.

    By default the collector runs many times in every page, and takes a fifteenth of its time.
    """
    gc.freeze()
    gc.set_threshold(20_000)
