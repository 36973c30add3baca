"""A test case with one Chromium, which gets reports of real runs from a server on the loopback address."""

import contextlib
import http.server
import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

BUILD = Path(os.environ["BUILD"])
# A browser trusts localhost as it does https, so the server needs another name to be plain http.
HOST = "reports.test"


class Browsing(unittest.TestCase):
    policy = None  # The server's Content-Security-Policy.

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

        class Reports(http.server.SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=cls.folder)

            def end_headers(self):
                self.send_header("Cache-Control", "no-store")
                if Browsing.policy:
                    self.send_header("Content-Security-Policy", Browsing.policy)
                super().end_headers()

            def log_message(self, *_):
                pass

        cls.server = cls.enterClassContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Reports))
        threading.Thread(target=cls.server.serve_forever).start()
        cls.addClassCleanup(cls.server.shutdown)

        options = webdriver.ChromeOptions()
        for flag in ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-proxy-server",
                     f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"]:
            options.add_argument(flag)
        cls.browser = cls.enterClassContext(webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options))

    @classmethod
    def ocltst(cls, arguments, exit_code, **settings):
        environment = os.environ | settings | {
            "OCL_ICD_VENDORS": "pocl.icd",
            "OCLTST_MODULE_PATH": str(BUILD / "tests/lib"),
            "POCL_CACHE_DIR": str(BUILD / "tests/kernel-cache"),
        }
        done = subprocess.run([BUILD / "bin/ocltst", *arguments.split()], cwd=cls.folder, env=environment,
                              capture_output=True, text=True, errors="replace")
        assert done.returncode == exit_code, done

    @classmethod
    def report(cls, run):
        cls.ocltst(f"report {run} --format html -o {run}.html", 0)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def visit(self, page, width=1200, policy=None):
        Browsing.policy = policy
        self.browser.get("about:blank")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get(f"http://{HOST}:{self.server.server_port}/{page}")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of the elements that are on show."""
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.innerText)",
            selector)

    def expect(self, read, expected):
        """The page follows its address a moment after that has changed."""
        with contextlib.suppress(TimeoutException):
            WebDriverWait(self.browser, 30, 0.02, [StaleElementReferenceException]).until(lambda _: read() == expected)
        self.assertEqual(read(), expected)

    def expect_texts(self, selector, expected):
        self.expect(lambda: self.texts(selector), expected)

    def expect_parts(self, selector, *parts):
        self.expect(lambda: [part for part in parts if part not in "\n".join(self.texts(selector))], [])

    def choose(self, name, value):
        Select(self.one(f"select[name={name}]")).select_by_value(value)

    def press(self, *keys):
        webdriver.ActionChains(self.browser, duration=0).send_keys(*keys).perform()
