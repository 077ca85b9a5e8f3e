"""Chromium and Firefox behind one small interface, so that the same tests drive both."""

import os
import shutil
from pathlib import Path

import pytest

_SETTLED = "requestAnimationFrame(() => requestAnimationFrame(%s))"


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    missing = pytest.fail if os.environ.get("SEARCHLAB_REQUIRE_BROWSER") else pytest.skip
    return missing(f"no {names[0]} on the path, so the pages were not tested in it")


class Window:
    def each(self, selector, expression):
        """A script's value for every element `e` that is shown."""
        shown = f"[...document.querySelectorAll({selector!r})].filter((e) => e.checkVisibility())"
        return self.value(f"{shown}.map((e) => {expression})")

    def texts(self, selector):
        return [text.replace("\xa0", " ") for text in self.each(selector, "e.textContent")]

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def click(self, selector, across=0.5, down=0.5):
        box = self.boxes(selector)[0]
        self._click(int(box["x"] + across * box["width"]), int(box["y"] + down * box["height"]))

    def open(self, path, step=None, width=1280, height=720):
        self._open(Path(path).resolve().as_uri() + f"#step={step}" * bool(step), width, height)


class Chromium(Window):
    def __init__(self, page):
        self.page = page

    def _open(self, address, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.goto("about:blank")
        self.page.goto(address)

    def _click(self, x, y):
        self.page.mouse.click(x, y)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def value(self, expression):
        return self.page.evaluate(
            f"new Promise((done) => {_SETTLED % f'() => done({expression})'})"
        )


class Firefox(Window):
    def __init__(self, driver):
        self._driver = driver

    def _open(self, address, width, height):
        self._driver.navigate("about:blank")
        across, down = self.value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_rect(width=width + across, height=height + down)
        self._driver.navigate(address)
        assert self.value("[innerWidth, innerHeight]") == [width, height]

    def _click(self, x, y):
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()

    def press(self, *keys):
        codes = {"Shift": "\ue008", "Escape": "\ue00c", "Space": " ", "PageUp": "\ue00e"}
        codes |= {"PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011", "ArrowRight": "\ue014"}
        keyboard = self._driver.actions.sequence("key", "keyboard")
        for chord in ([codes.get(name, name) for name in key.split("+")] for key in keys):
            for code in chord:
                keyboard.key_down(code)
            for code in reversed(chord):
                keyboard.key_up(code)
        keyboard.perform()

    def value(self, expression):
        return self._driver.execute_async_script(_SETTLED % f"() => arguments[0]({expression})")
