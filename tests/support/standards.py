"""What every screen of the page is held to: controls that a finger can hit, no sideways scrolling, and axe-core."""

import os
from functools import cache
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SMALLEST_TARGET = 44
"""CSS pixels, on a control's shorter side."""

_SMALL_TARGETS = """least => [...(document.querySelector('dialog') ?? document)
    .querySelectorAll('a, button, input, select, textarea, summary')]
    .filter(target => target.checkVisibility())
    .map(target => [target, target.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < least - 0.5)
    .map(([target, box]) => `${box.width}x${box.height} ${target.outerHTML.slice(0, 120)}`)"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll('dialog')]
    .some(each => each.scrollWidth > Math.min(each.clientWidth, screen.width))"""
_SERIOUS_FINDINGS = """async only => (await axe.run({resultTypes: ['violations'], preload: false, ...only}))
    .violations.filter(({impact}) => ['serious', 'critical'].includes(impact))
    .map(({id, nodes}) => [id, nodes.map(node => node.html)])"""
_LOADED = """async () => {
    await document.fonts.ready;
    await Promise.allSettled([...document.images].map(image => image.decode()));
}"""


@cache
def _axe_core():
    return Axe().axe_script


def hold_to_standards(page, name):
    """Both light and dark. GINSIGHT_SCREENSHOTS names a folder for pictures."""
    page.evaluate(_LOADED)
    small = page.evaluate(_SMALL_TARGETS, SMALLEST_TARGET)
    assert not small, f"{name}: {small}"
    assert not page.evaluate(_TOO_WIDE), f"{name} scrolls sideways"
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_core())
    # Only colours differ in the dark.
    for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("GINSIGHT_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{scheme}.png"))
        findings = page.evaluate(_SERIOUS_FINDINGS, only)
        assert not findings, f"{name}, {scheme}: {findings}"
