"""Find the browsers, and install any that is missing."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

CHROMIUMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
FIREFOXES = ["firefox-esr", "firefox"]
SHELL = "chromium-headless-shell"
WEBKIT = "WebKitWebDriver"


def chromium(playwright):
    """Return the path of Chromium or Chrome: from PATH, from Playwright, or from Debian."""
    if found := _on_path(CHROMIUMS):
        return found
    downloaded = playwright.chromium.executable_path
    if not Path(downloaded).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return downloaded if Path(downloaded).exists() else from_debian("chromium")


def light_chromium(playwright):
    """Prefer Chromium's headless shell, which opens a page for half the work, if it can be had."""
    may_install = shutil.which("apt-get") and os.geteuid() == 0
    if not _on_path([SHELL]) and may_install:
        with suppress(subprocess.CalledProcessError):  # Ubuntu has no such package
            from_debian(SHELL)
    return _on_path([SHELL]) or chromium(playwright)


def firefox():
    """Return the path of Firefox: from PATH, or from Debian."""
    return _on_path(FIREFOXES) or from_debian("firefox-esr")


def webkit():
    """Return the path of WebKitGTK's driver, from PATH or from Debian, with a screen to run on."""
    if not _on_path(["Xvfb"]):
        from_debian("xvfb")
    if not _on_path([WEBKIT]):
        from_debian("webkit2gtk-driver")
    return _on_path([WEBKIT])


def from_debian(package, *others):
    """Install packages, and return the path of the program that is named as the first is."""
    if not shutil.which("apt-get"):
        raise RuntimeError(f"These tests need {package}: install it and put it on PATH.")
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    subprocess.run([*apt, "update"], check=True)
    install = ["install", "--yes", "--no-install-recommends", package, *others]
    subprocess.run([*apt, *install], check=True)
    return shutil.which(package)


def _on_path(names):
    return next(filter(None, map(shutil.which, names)), None)
