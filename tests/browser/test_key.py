"""Getting in with the key, and what a browser without it is shown."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_browser_without_the_key_is_told_what_to_do_and_may_paste_the_link(new_phone, server):
    phone = new_phone()
    phone.expect_failed_requests("401")
    phone.page.context.clear_cookies()
    phone.reload()
    phone.sees("Scan the QR code on the laptop")
    expect(phone.page.get_by_role("heading")).to_have_css("background-color", "rgb(18, 74, 56)")
    phone.inspect("shut-out")
    phone.page.get_by_label("paste the link").fill(server.key[:-1])
    phone.tap("Open Ginsight")
    phone.sees("That key is wrong")
    phone.page.get_by_label("paste the link").fill(f"{phone.origin}/?key={server.key}#/games")
    phone.tap("Open Ginsight")
    phone.tap("New game")
    assert server.key not in phone.page.url
