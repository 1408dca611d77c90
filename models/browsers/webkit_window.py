"""A WebKitGTK window with a lasting profile, which WebKit's own WebDriver does not offer.

Run by the system's Python, which has the bindings. Each line in is `["open", url]`, `["run", script]` or
`["tap", x, y, file]`, and gets one line back. The file is what is chosen if the tap asks for one.
"""

import json
import shutil
import sys
from typing import Any


def main(profile: str, quota: int) -> None:
    import gi

    gi.require_versions({"Gdk": "3.0", "Gtk": "3.0", "WebKit2": "4.1"})
    from gi.repository import Gdk, GLib, Gtk, WebKit2

    limit = {"origin_storage_ratio": quota / shutil.disk_usage(profile).total} if quota else {}
    storage = WebKit2.WebsiteDataManager(
        base_data_directory=profile, base_cache_directory=f"{profile}/cache", **limit
    )
    storage.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
    view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_with_website_data_manager(storage))
    view.get_settings().set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
    view.get_settings().set_enable_media_stream(True)
    view.get_settings().set_enable_mock_capture_devices(True)
    view.connect("permission-request", lambda _, request: request.allow() or True)
    chosen: list[str] = []
    view.connect("run-file-chooser", lambda _, request: request.select_files(chosen) or True)
    window = Gtk.Window(default_width=390, default_height=720)
    window.add(view)
    window.show_all()

    def answer(**fields: object) -> None:
        print(json.dumps(fields), flush=True)

    def loaded(_: Any, event: Any) -> None:
        if event == WebKit2.LoadEvent.FINISHED:
            view.disconnect_by_func(loaded)
            answer(value="null")

    def finished(_: Any, result: Any) -> None:
        try:
            answer(value=view.call_async_javascript_function_finish(result).to_string())
        except GLib.Error as error:
            answer(error=error.message)

    events: list[Any] = []

    def tap(x: float, y: float) -> None:
        for kind in (Gdk.EventType.BUTTON_PRESS, Gdk.EventType.BUTTON_RELEASE):
            event = Gdk.Event.new(kind)
            # A freed event would take the window with it, since the bindings give it no reference of its own.
            events.append(event)
            event.window, event.x, event.y, event.button = view.get_window(), x, y, Gdk.BUTTON_PRIMARY
            event.time = 1000 * len(events)  # in milliseconds, too far apart for a double click
            event.set_device(window.get_display().get_default_seat().get_pointer())
            view.event(event)

    def obey(*_: object) -> bool:
        line = sys.stdin.readline()
        if not line:
            sys.exit()
        command, text, *more = json.loads(line)
        if command == "open":
            view.connect("load-changed", loaded)
            view.load_uri(text)
        elif command == "tap":
            chosen[:] = more[1:]
            tap(float(text), float(more[0]))
            answer(value="null")
        else:
            view.call_async_javascript_function(text, -1, None, None, None, None, finished)
        return True

    GLib.io_add_watch(sys.stdin.fileno(), GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
    Gtk.main()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
