import time


def never_ends(*_):
    time.sleep(3600)
