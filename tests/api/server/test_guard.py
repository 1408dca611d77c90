"""The key, Host and Origin. Phones are requests with another client address, made in process."""

import re

import cv2
import numpy as np
import pytest
from fastapi.testclient import TestClient
from playing import ok, refused

from ginsight.api.errors import Refusal
from ginsight.api.server.access import Access
from ginsight.api.server.addresses import likeliest_first
from ginsight.api.server.key import Key
from ginsight.api.server.start import app_origin

ORIGIN = "http://192.0.2.1:8000"
GAME = {"players": ["Ann", "Bo"]}


@pytest.fixture
def laptop(new_app, data, reader):
    app = new_app(data, Access(lan=True, host_names=("gin.test",), origins=(ORIGIN,)), reader)
    with TestClient(app, "http://localhost:8000", client=("::1", 50000)) as laptop:
        laptop.get("/", params={"key": Key(data).text})
        yield laptop


def phone_for(laptop):
    return TestClient(laptop.app, ORIGIN, client=("192.0.2.7", 50000))


def test_without_the_key_another_device_gets_nothing(laptop):
    phone = phone_for(laptop)
    for path in (
        "/",
        "/static/index.html",
        "/openapi.json",
        "/api/v1/health",
        "/api/v1/games",
        "/api/v1/events",
        "/none",
    ):
        refused(phone.get(path), 401, "key_needed")
    for wrong in (
        {"params": {"key": "é"}},
        {"headers": {"Cookie": f"{laptop.app.state.key.cookie_name}="}},
        {"headers": {"Host": "localhost"}},
    ):
        refused(phone.post("/api/v1/games", json=GAME, **wrong), 401, "key_needed")
    page = phone.get("/", headers={"Accept": "text/html"})
    assert (page.status_code, "Scan the QR code" in page.text) == (401, True)
    assert ok(laptop.get("/api/v1/games"))["games"] == []
    assert not ok(laptop.get("/ui/connect"))["phone_connected"]


def test_the_link_lets_a_phone_in_until_the_key_is_reset(laptop):
    phone = phone_for(laptop)
    welcome = phone.get(ok(laptop.get("/ui/connect"))["url"])
    assert "HttpOnly" in welcome.headers["set-cookie"]
    ok(phone.post("/api/v1/games", json=GAME, headers={"Origin": ORIGIN}))
    assert ok(laptop.get("/ui/connect"))["phone_connected"]
    for laptops_own in (
        phone.get("/ui/connect"),
        phone.get("/ui/connect/qr.svg"),
        phone.post("/ui/connect/reset"),
    ):
        refused(laptops_own, 403, "laptop_only")

    new_link = ok(laptop.post("/ui/connect/reset"))["url"]
    refused(phone.get("/api/v1/games"), 401, "key_needed")
    ok(laptop.get("/api/v1/games"))
    phone.get(new_link)
    ok(phone.get("/api/v1/games"))


def test_a_program_gives_the_key_as_a_bearer_token(laptop, data):
    ok(phone_for(laptop).get("/api/v1/health", headers={"Authorization": f"Bearer {Key(data).text}"}))


def test_without_lan_there_is_no_code_to_scan(client):
    assert ok(client.get("/ui/connect"))["qr"] is None


def test_the_key_is_kept_and_an_emptied_one_replaced(data):
    first = Key(data).text
    assert Key(data).text == first
    (data / "key.txt").write_text("")
    assert len(Key(data).text) == len(first) and Key(data).text != first


def test_the_qr_code_holds_the_link(laptop):
    connect = ok(laptop.get("/ui/connect"))
    strokes = re.search(r'class="qrline"[^>]* d="([^"]+)"', laptop.get(connect["qr"]).text)[1]
    squares, x, y = np.full((50, 50), 255, np.uint8), 0, 0
    for move, right, down, length in re.findall(r"([Mm])(-?\d+) (-?[\d.]+)h(\d+)", strokes):
        x, y = (int(right), int(float(down))) if move == "M" else (x + int(right), y + int(down))
        squares[y, x : x + int(length)] = 0
        x += int(length)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(squares.repeat(8, 0).repeat(8, 1))[0] == connect["url"]


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:9", "127.0.0.1:8000", "[::1]:8000", "Gin.Test.:8000"]
)
def test_known_hosts(laptop, host):
    ok(laptop.get("/api/v1/games", headers={"Host": host, "Origin": f"http://{host}"}))


@pytest.mark.parametrize(
    "host", ["example.com", "localhost.example.com", "127.0.0.1.example.com", "", "[::1"]
)
def test_a_web_site_cannot_point_its_own_name_at_the_laptop(laptop, host):
    assert "--allow-host" in refused(laptop.get("/api/v1/games", headers={"Host": host}), 403, "unknown_host")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_a_web_site_open_on_the_laptop_cannot_use_the_server(laptop, headers):
    refused(laptop.post("/api/v1/games", json=GAME, headers=headers), 403, "foreign_origin")
    refused(laptop.get("/ui/connect/qr.svg", headers=headers), 403, "foreign_origin")


def test_the_page_works_behind_a_proxy_that_drops_the_port_from_the_host(laptop):
    headers = {"Host": "gin.test", "Origin": "https://gin.test:8443", "Sec-Fetch-Site": "same-origin"}
    ok(laptop.post("/api/v1/games", json=GAME, headers=headers))


def test_a_link_from_elsewhere_opens_the_page(laptop):
    assert (
        laptop.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code
        == 200
    )


@pytest.mark.parametrize("path", ["/", "/api/v1/games", "/none"])
def test_every_answer_carries_the_policy(laptop, path):
    headers = laptop.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_the_wifi_address_comes_before_those_of_containers_and_tunnels():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("utun3", "10.8.0.2"),
        ("wlan0", "172.20.10.2"),
    ]
    assert likeliest_first(interfaces) == ["172.20.10.2", "192.168.56.1", "10.8.0.2", "172.17.0.1"]


@pytest.mark.parametrize(
    "header",
    [
        {"Forwarded": "for=192.0.2.7"},
        {"Via": "1.1 relay"},
        {"X-Real-IP": "192.0.2.7"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
    ],
)
def test_a_forwarded_request_is_never_the_laptop_s_own(laptop, header):
    refused(laptop.get("/ui/connect", headers=header), 403, "laptop_only")
    laptop.cookies.clear()
    refused(laptop.get("/api/v1/health", headers=header), 401, "key_needed")


def test_a_key_reset_by_another_server_on_the_folder_stops_working_here(laptop, data):
    old, other_server = {"Authorization": f"Bearer {Key(data).text}"}, Key(data)
    ok(phone_for(laptop).get("/api/v1/games", headers=old))
    other_server.reset()
    refused(phone_for(laptop).get("/api/v1/games", headers=old), 401, "key_needed")
    assert ok(laptop.get(f"/ui/connect?key={other_server.text}"))["url"].endswith(other_server.text)


@pytest.mark.parametrize(
    ("given", "origin"),
    [("HTTP://LocalHost:5173/", "http://localhost:5173"), ("https://gin.test:443", "https://gin.test")],
)
def test_an_origin_is_taken_as_a_browser_would_send_it(given, origin):
    assert app_origin(given) == origin


@pytest.mark.parametrize(
    "given", ["*", "localhost:5173", "http://localhost/app", "http://localhost:port", "null"]
)
def test_what_is_no_origin_is_refused(given):
    with pytest.raises(Refusal, match="is not an origin"):
        app_origin(given)
