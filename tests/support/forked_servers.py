"""`ginsight serve`, forked from a process that has done its imports, which take longer than most tests do."""

import multiprocessing
import os
import sys
from pathlib import Path

from servers import Server

_IMPORTED = ["ginsight.api.cli", "ginsight.api.server.start"]


def _serve(arguments, output, errors):
    from ginsight.api.cli import main

    sys.stdout = os.fdopen(output.fileno(), "w", buffering=1, encoding="utf-8", closefd=False)
    sys.stderr = Path(errors).open("a", buffering=1, encoding="utf-8")  # noqa: SIM115
    sys.argv[1:] = arguments
    main()


class _Forked:
    """As much of a `Popen` as `Server` uses."""

    def __init__(self, arguments, errors):
        forking = multiprocessing.get_context("forkserver")
        forking.set_forkserver_preload(_IMPORTED)
        heard, output = forking.Pipe(duplex=False)
        with heard, output:
            process = forking.Process(target=_serve, args=(arguments, output, errors.name))
            process.start()
            self.stdout = os.fdopen(os.dup(heard.fileno()), encoding="utf-8")
        self.terminate, self.kill, self.wait = process.terminate, process.kill, process.join

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdout.close()
        self.wait()


class ForkedServer(Server):
    def _launch(self, arguments):
        if "forkserver" not in multiprocessing.get_all_start_methods():
            return super()._launch(arguments)
        return _Forked(arguments, self._errors)
