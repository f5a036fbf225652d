"""Every kind of widget in WebKit, which is Safari's engine."""

import os
import subprocess
import sys

import pytest
from filelock import FileLock
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import browsers
from tests.browser.devices.policies import NO_WORKERS, with_policy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK runs only on Linux")


@pytest.fixture(scope="module")
def screen(common_folder):
    """The name of a virtual screen, since WebKitGTK cannot do without one."""
    with FileLock(common_folder / "install.lock"):
        browsers.webkit()
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="module")
def webkit(screen):
    # With no graphics card, compositing takes most of the time.
    display = {"DISPLAY": screen, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(browsers.webkit(), env=os.environ | display)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.implicitly_wait(30)
        yield driver


def find(webkit, selector):
    element = webkit.find_element("css selector", selector)
    webkit.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    return element


def retype(webkit, selector, text):
    box = find(webkit, selector)
    webkit.execute_script("arguments[0].focus(); arguments[0].select()", box)
    box.send_keys(Keys.BACKSPACE, text)


def shows(webkit, selector, text):
    element = find(webkit, selector)
    WebDriverWait(webkit, 120, 0.1).until(lambda _: text in element.text, f"{text} never came")


@pytest.mark.parametrize("form", ["file", "http", "export", "policy"])
def test_players_light_labs_and_questions(webkit, site, single, address, form):
    pages = {
        "file": address(site, "part/light/index.html"),
        "http": address(site, "part/light/", "http"),
        "export": single.as_uri(),
        "policy": address(site.parent, with_policy(single, NO_WORKERS, site.parent), "http"),
    }
    webkit.get(pages[form])
    find(webkit, "gd-player:defined [data-action=step]").click()
    shows(webkit, "gd-player", "second frame")
    retype(webkit, "gd-lab:defined [name=f]", "x^5 + 1")
    shows(webkit, "[data-engine=javascript]", "value 33")
    retype(webkit, "[data-engine=precomputed] [name=x]", "3")
    shows(webkit, "[data-engine=precomputed]", "cube 27")
    retype(webkit, "gd-question:defined [name=answer]", "84/2" + Keys.ENTER)
    shows(webkit, "gd-question [role=status]", "Correct")


def test_a_lab_in_python(webkit, site, address):
    webkit.get(address(site, "part/heavy/", "http"))
    retype(webkit, "gd-lab:defined [name=x]", "5")
    shows(webkit, "gd-lab", "determinant 24.0")


def test_editable_code(webkit, site, address):
    webkit.get(address(site, "part/heavy/index.html"))
    find(webkit, "gd-code")
    retype(webkit, ".prism-code-editor textarea", "print(6 * 9)")
    find(webkit, "gd-code .gd-primary").click()
    shows(webkit, "gd-code [role=log]", "54")
    shows(webkit, "gd-code [role=status]", "Finished")


def test_python_names_a_policy_that_forbids_it(webkit, site, address):
    path = with_policy(site / "part/heavy/index.html", NO_WORKERS, site)
    webkit.get(address(site, path, "http"))
    find(webkit, "gd-code:defined .gd-primary").click()
    shows(webkit, "gd-code [role=status]", "security policy")
