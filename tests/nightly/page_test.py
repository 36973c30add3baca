"""The HTML report of real runs, in Chromium."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

BUILD = Path(os.environ["BUILD"])


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        for flag in ["--headless", "--no-sandbox", "--disable-gpu", "--window-size=1200,900",
                     "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"]:
            options.add_argument(flag)
        cls.browser = cls.enterClassContext(
            webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options))
        cls.report("moods", "-m moody -t Mood -t Sly -t Many --all-devices",
                   MOOD_a="fail", MOOD_b="crash", POCL_DEVICES="pthread pthread")

    @classmethod
    def report(cls, name, arguments, **settings):
        environment = os.environ | settings | {
            "OCL_ICD_VENDORS": "pocl.icd",
            "OCLTST_MODULE_PATH": str(BUILD / "tests/lib"),
            "POCL_CACHE_DIR": str(BUILD / "tests/kernel-cache"),
        }
        for words, code in [(f"{arguments} --out {name}", 1), (f"report {name} --format html -o {name}.html", 0)]:
            done = subprocess.run([BUILD / "bin/ocltst", *words.split()], cwd=cls.folder, env=environment,
                                  capture_output=True, text=True, errors="replace")
            assert done.returncode == code, done

    def setUp(self):
        self.browser.get((self.folder / "moods.html").as_uri())

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return WebDriverWait(self.browser, 30).until(lambda _: self.all(selector))[0].text

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def open_result(self, search):
        self.press("/", search)
        self.all("#found summary")[0].send_keys(Keys.ENTER)
        return self.text("#found .inside")

    def test_unexpected_results_come_first_by_cause(self):
        self.assertEqual(self.text("h1"), "6 unexpected results")
        self.assertEqual([cause.text for cause in self.all("#unexpected summary .quiet")], ["2 results"] * 3)
        self.assertEqual(self.text("#found .badge"), "FAIL")

    def test_the_keyboard_reaches_a_result_with_its_stack_and_command(self):
        self.press("/", "mood/b", Keys.TAB * 4, Keys.ENTER)
        self.assertEqual(self.text("#count"), "2 results")
        story = self.text("#found .inside")
        for part in ["SIGABRT", "Mood::run", "-t moody/Mood/b"]:
            self.assertIn(part, story)

    def test_a_cell_of_the_grid_filters_by_test_and_device(self):
        self.all("#grid th button")[0].send_keys(Keys.ENTER)
        self.assertEqual([row.text for row in self.all("tr.test th")], ["Many", "Mood", "Sly"])
        self.all("tr.test td button")[1].send_keys(Keys.ENTER)
        self.assertEqual(self.text("#count"), "400 results")
        self.all("#found .list > button")[0].send_keys(Keys.ENTER)
        self.assertEqual(len(self.all("#found .result")), 200)

    def test_text_stays_text(self):
        self.assertIn("</script><img src=x", self.open_result("Sly"))
        self.assertEqual(self.all("img"), [])

    def test_it_follows_light_and_dark(self):
        colours = set()
        for scheme in ["light", "dark"]:
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                         {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            colours.add(self.all("body")[0].value_of_css_property("background-color"))
        self.assertEqual(len(colours), 2)

    def test_a_mismatch_shows_its_pictures(self):
        self.report("gl", "-m gltexture -t 1 --wrap fault:call=clEnqueueNDRangeKernel,action=drop")
        self.browser.get((self.folder / "gl.html").as_uri())
        self.open_result("rgba8")
        WebDriverWait(self.browser, 30).until(
            lambda _: [image.get_property("naturalWidth") for image in self.all("#found img")] == [512] * 3)


unittest.main()
