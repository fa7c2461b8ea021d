"""Playwright can drive only its own build of Firefox, so these tests use Selenium and the released one."""

from pathlib import Path

import pytest
from selenium import webdriver


@pytest.fixture
def firefox(pytestconfig, tmp_path, rig):
    programs, options = Path(pytestconfig.option.firefox), webdriver.FirefoxOptions()
    options.binary_location = str(programs / "FirefoxApp" / "firefox")
    options.add_argument("-headless")
    # The scripted model refuses whatever is sent through it, so nothing that Firefox tries leaves the machine.
    proxy = rig.model.url.removeprefix("http://")
    options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy})
    options.page_load_strategy = "none"
    service = webdriver.FirefoxService(str(programs / "geckodriver"), env={"HOME": str(tmp_path), "PATH": "/usr/bin"})
    with webdriver.Firefox(options, service) as browser:
        browser.set_window_size(500, 900)
        yield browser
