import asyncio
import threading

from ginsight.api.forms.events import DraftChanged
from ginsight.api.routes import events as events_module
from ginsight.api.routes.events import Events


def test_an_event_from_any_thread_reaches_every_device():
    async def listen():
        events = Events()
        streams = [events.stream(), events.stream()]
        assert all([b"event: hello" in await anext(stream) for stream in streams])
        threading.Thread(target=events.announce, args=[DraftChanged(id="a\nb")]).start()
        return [await anext(stream) for stream in streams]

    assert asyncio.run(listen()) == [b'event: draft\ndata: {"id": "a\\nb"}\n\n'] * 2


def test_a_quiet_stream_pings(monkeypatch):
    monkeypatch.setattr(events_module, "PING_SECONDS", 0)

    async def listen():
        stream = Events().stream()
        return [await anext(stream), await anext(stream)]

    assert asyncio.run(listen())[1].startswith(b"event: ping")


def test_a_device_that_falls_far_behind_is_dropped():
    async def listen():
        events = Events()
        stream = events.stream()
        await anext(stream)
        for _ in range(1000):
            events.announce(DraftChanged(id="a"))
        await asyncio.sleep(0)
        return len([event async for event in stream])

    assert asyncio.run(listen()) == 100
