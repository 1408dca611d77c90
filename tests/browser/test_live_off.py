"""The live view where it cannot have the camera."""

import numpy as np
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def chromium_flags(fake_camera):
    return fake_camera.flags


def test_on_plain_http_it_says_why_and_offers_the_photo_button(new_phone, game):
    phone = new_phone(f"/game/{game}")
    phone.enter("live")
    phone.sees("ginsight serve --lan --https")
    expect(phone.control("Photograph the cards")).to_be_in_viewport()
    phone.inspect("live-off")


def test_a_refused_camera_says_so(new_phone, fake_camera):
    fake_camera.show(np.zeros((90, 160, 3), np.uint8))
    laptop = new_phone("/", laptop=True, permissions=[])
    laptop.enter("live")
    laptop.sees("Permission to use the camera was refused")
    expect(laptop.control("Photograph the cards")).to_be_visible()
