"""What is done differently on Windows and macOS, with those systems' behaviour acted out."""

import asyncio
import errno
import os
import socket
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest
import uvicorn

from ginsight.api.errors import Refusal
from ginsight.api.server import awake, running
from ginsight.api.server.addresses import lan_addresses


def test_an_unplugged_adapter_gives_no_address(monkeypatch):
    adapters = {
        "Ethernet": ("192.168.1.9", False),
        "Ethernet 2": ("192.168.56.1", True),
        "Wi-Fi": ("10.0.0.4", True),
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, (ip, _) in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=up) for name, (_, up) in adapters.items()}
    )
    assert lan_addresses() == ["10.0.0.4", "192.168.56.1"]


@pytest.mark.parametrize(("taken", "wanted"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_serving_with_and_without_lan_cannot_share_a_port(monkeypatch, taken, wanted):
    def bind(address):
        """As on macOS, where only the very same address counts as in use."""
        if address == (taken, 8000):
            raise OSError(errno.EADDRINUSE, "Address already in use")

    sockets = MagicMock()
    sockets.socket().__enter__().bind = bind
    sockets.socket().__exit__.return_value = False
    monkeypatch.setattr(running, "socket", sockets)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(Refusal, match="Port 8000 is already in use"):
        running.listen(wanted, 8000)


def test_the_server_keeps_off_the_event_loop_that_windows_would_choose(monkeypatch):
    chosen = []
    monkeypatch.setattr(
        uvicorn.Server, "run", lambda server, _: chosen.append(server.config.get_loop_factory())
    )
    monkeypatch.setattr(running, "release_large_blocks", lambda: None)
    running.run(MagicMock(), MagicMock(), None)
    assert chosen == [asyncio.SelectorEventLoop]


def test_macos_and_windows_are_asked_to_stay_awake(monkeypatch):
    monkeypatch.setattr(awake, "subprocess", programs := MagicMock())
    monkeypatch.setattr(awake, "ctypes", libraries := MagicMock())
    for platform in ("linux", "darwin", "win32"):
        monkeypatch.setattr(sys, "platform", platform)
        awake.keep_awake()
    programs.Popen.assert_called_once_with(["caffeinate", "-i", "-w", str(os.getpid())])
    libraries.windll.kernel32.SetThreadExecutionState.assert_called_once_with(0x80000001)
