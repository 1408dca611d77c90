"""The marks that the page paints over a photo."""

import re

import pytest
from page_photos import photo
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LONG_NAME = "<b>Bartholomew</b> the Third"
PIXELS_OF_A_COLOUR = """(image, [red, green, blue]) => {
    const pen = new OffscreenCanvas(image.naturalWidth, image.naturalWidth).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.naturalWidth, image.naturalWidth * 0.7);
    const near = (at, value) => Math.abs(data[at] - value) < 12;
    return data.filter((_, at) => at % 4 === 0 && near(at, red) && near(at + 1, green) && near(at + 2, blue)).length;
}"""
FIRST_MELD = [0x56, 0xB4, 0xE9]


def test_marks_name_the_players_can_be_read_on_a_small_phone_and_are_in_the_picture_to_send(new_phone, api):
    phone = new_phone(f"/game/{api.start(players=('Ann', LONG_NAME))}")
    phone.photograph(photo("knock"))
    phone.tap("Ann")
    tags = phone.page.locator(".photo .marks text")
    expect(tags.filter(has_text="Ann")).to_have_count(1)
    shown = tags.all_text_contents()
    assert sorted(shown) == sorted([*"AAABBBCCCDDDEEE35", "10", "+A", "+A", "Ann", "<b>Bartholo…"])
    assert min(tags.evaluate_all("tags => tags.map(tag => tag.getBoundingClientRect().height)")) >= 9
    phone.inspect("marks")

    phone.tap("Enlarge photo 1")
    expect(phone.page.locator(".zoom-frame .marks text")).to_have_count(len(shown))
    phone.tap("Plain")
    expect(phone.page.locator(".zoom-frame .marks")).to_have_count(0)
    phone.page.keyboard.press("Escape")

    phone.save()
    phone.tap(re.compile("^Hand 1"))
    phone.tap("Picture")
    postcard = phone.page.locator(".postcard")
    expect(postcard).to_have_js_property("naturalWidth", 1080)
    assert postcard.evaluate(PIXELS_OF_A_COLOUR, FIRST_MELD) > 2000
    phone.inspect("postcard")
