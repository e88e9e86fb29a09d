"""The page's main jobs in Firefox and in WebKit, the engine of Safari."""

import base64
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.page.driving import CAMERAS, events, filmed, jpeg
from tests.support import FIXTURES
from training.fixtures import after

pytestmark = pytest.mark.usefixtures("kernel")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        pytest.skip(f"not installed: {', '.join(missing)}")
    return shutil.which(programs[0])


@pytest.fixture
def firefox():
    service = webdriver.FirefoxService(needs("geckodriver", FIREFOX or "firefox"))
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    with webdriver.Firefox(options, service) as driver:
        yield driver


@pytest.fixture
def webkit():
    program = needs("WebKitWebDriver", "Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_photo_a_filmed_game_a_correction_settings_and_a_replay(request, address, home, engine):
    driver = request.getfixturevalue(engine)

    def seen(selector, words=""):
        script = """const node = document.querySelector(arguments[0]);
            return node?.getBoundingClientRect().width > 20 && node.textContent.includes(arguments[1]) && node"""
        return WebDriverWait(driver, 60).until(lambda _: driver.execute_script(script, selector, words), selector)

    def show(moves):
        driver.execute_script(
            "return cameras.show(arguments[0])", base64.b64encode(jpeg(filmed(after(moves)))).decode()
        )

    driver.set_window_size(1280, 900)
    driver.get(address)
    driver.execute_script(CAMERAS + "document.querySelector('#file').click = () => {}")
    seen("#photo", "Use a photo").click()
    driver.execute_script("document.querySelector('#file').hidden = false")
    driver.find_element("id", "file").send_keys(str(FIXTURES / "foul.jpg"))
    seen("#sentence", "red goes on black")
    seen("#picture img")
    seen('#drawing [data-card="8H"]').click()
    seen('#answers [value="8S"]').click()
    seen('#message[data-kind="hint"]')
    seen("#stop").click()

    show(0)
    seen("#start").click()
    seen("#marks .arrow")
    show(1)
    WebDriverWait(driver, 60).until(lambda _: "move" in [event["event"] for event in events(home)])
    seen("#stop").click()

    seen("nav [data-opens=settings]").click()
    seen("#settings [lang=nb]").click()
    seen("#settings .primary", "Ferdig").click()
    seen("nav a", "Mine spill").click()
    seen("#game-list a", "Uferdig").click()
    seen("#step-text", "Trekk 1")
    seen("#replayed .card")
