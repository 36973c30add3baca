"""The HTML report, as its reader uses it."""

import json
import struct
import unittest
import zlib
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from browsing import BUILD, Browsing

JENKINS_POLICY = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';"


def grey_png(width):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(bytes(1 + width))) + chunk(b"IEND", b""))


class Page(Browsing):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "strip.png").write_bytes(grey_png(330))
        (cls.folder / "baseline.txt").write_text("# Reported in May. <img src=comment>\nshowcase/Known/default,Fail\n")
        cls.ocltst("-m showcase --all-devices --baseline baseline.txt --out two", 1, POCL_DEVICES="pthread pthread")
        cls.report("two")
        cls.ocltst("-m gltexture -m showcase -t OCLGLTexture[1] -t Grumble --out one "
                   "--wrap fault:call=clEnqueueNDRangeKernel,action=drop", 1)
        cls.report("one")
        with open(cls.folder / "two/results.jsonl") as journal:
            cls.devices = json.loads(journal.readline())["devices"]

    def expect_rows(self, *names):
        self.expect(lambda: sorted(self.texts(".row .id")), sorted(f"showcase/{name}" for name in names))

    def test_the_first_screen_names_the_devices_and_their_drivers(self):
        self.visit("two.html")
        self.expect_texts("h1", ["13 unexpected results"])
        for device, row, totals in zip(self.devices, self.texts("#summary tbody tr"), ["6 1 0 154", "7 1 1 152"],
                                       strict=True):
            self.assertEqual(row.split(),
                             f"{device['name']} {device['platform']} {device['driver_version']} {totals}".split())
        self.all("#summary .unexpected a")[1].click()
        self.expect_texts("#count", ["7 results"])

    def test_the_worst_causes_come_first_with_their_reasons(self):
        self.visit("two.html")
        self.expect_texts("section:first-child .severity", ["critical", "critical", "major", "minor", "minor"])
        self.expect_parts("section:first-child .cause:nth-child(-n+2)", "SIGABRT", "Showcase 1.2: nothing aborts.")
        self.expect_parts("section:first-child .cause:nth-child(4)", "a detail is off", "6 results",
                          "Showcase 1.1: details are right.", "cl_acme_details is not listed")
        self.expect_parts("section:last-child", "Failed as expected", "as every night", "Reported in May.")
        self.choose("severity", "major")
        self.expect_rows("Lopsided/fails")

    def test_an_address_keeps_its_view_and_back_returns_to_the_list(self):
        self.visit("two.html")
        self.press("/", "sigabrt nothing")
        self.expect_rows("Abort/default")
        self.one(".row").click()
        self.expect_texts("h1", ["showcase/Abort/default"])
        address = self.browser.current_url
        self.browser.refresh()
        self.expect_parts("#reader", "showcase/Abort/default", "Abort::run", "-t showcase/Abort/default")
        self.browser.back()
        self.expect_rows("Abort/default")
        self.assertEqual(self.one("[name=search]").get_property("value"), "sigabrt nothing")
        self.browser.back()
        self.expect_texts("#count", ["322 results"])
        self.visit(address.split("/", 3)[3])
        self.expect_texts("h1", ["showcase/Abort/default"])

    def test_the_keyboard_opens_a_row_and_comes_back_to_its_place(self):
        self.visit("two.html#view=results&search=plenty")
        self.one(".more").send_keys(Keys.ENTER)
        self.press("jjk")
        top = self.browser.execute_script("return scrollY")
        self.assertGreater(top, 0)
        self.press(Keys.ENTER)
        self.expect_texts("h1", ["showcase/Plenty/n101"])
        self.press(Keys.ESCAPE)
        self.expect_texts(":focus .id", ["showcase/Plenty/n101"])
        self.expect(lambda: self.browser.execute_script("return scrollY"), top)

    def test_crashes_include_those_that_failed_first(self):
        self.visit("two.html")
        self.choose("show", "crash")
        self.expect_rows("Abort/default", "FailThenAbort/default")
        self.expect_parts(".status", "fail, then crash")

    def expect_side_by_side(self, selector):
        self.expect_texts(f"{selector} .status", ["pass", "fail"])
        left, right = (element.rect for element in self.all(selector))
        self.assertEqual(left["y"], right["y"])
        self.assertLessEqual(left["x"] + left["width"], right["x"])

    def test_results_that_differ_are_side_by_side(self):
        self.visit("two.html")
        self.choose("differ", "all")
        self.expect_rows("Lopsided/fails", "Lopsided/skips")
        self.choose("differ", "ran")
        self.expect_rows("Lopsided/fails")
        self.expect_side_by_side("#list .cell")
        self.one(".row").click()
        self.expect_side_by_side(".story")

    def test_search_is_near_the_top_and_finds_stacks_warnings_and_emulation(self):
        for page, words, found in [("two", "bomb", "showcase/FailThenAbort/default"),
                                   ("two", "warning", "showcase/Grumble/default"),
                                   ("two", '"stands still"', "showcase/Grumble/default"),
                                   ("one", "emulated", "gltexture/OCLGLTexture/rgba8-copy")]:
            with self.subTest(words):
                self.visit(f"{page}.html")
                self.assertLess(self.one("[name=search]").rect["y"], 250)
                self.press("/", words)
                self.expect_texts(".row .id", [found])

    def test_a_module_leads_to_its_tests_and_a_test_to_its_results(self):
        self.visit("one.html#view=modules")
        self.expect_texts(".row .id", ["gltexture", "showcase"])
        self.choose("module", "showcase")
        self.expect_rows("Grumble")
        self.one(".row").click()
        self.expect_rows("Grumble/default")

    def test_a_narrow_window_is_readable(self):
        for view in ["", "view=results", "view=modules", "view=run", "result=showcase/Abort/default"]:
            with self.subTest(view):
                self.visit(f"two.html#{view}", width=400)
                widths = self.browser.execute_script(
                    "return [...document.querySelectorAll('.title, .across > .id, .cell, dd, pre, tbody th')]"
                    ".filter(e => e.checkVisibility()).map(e => e.offsetWidth)")
                self.assertGreater(min(widths), 240)
                self.assertLessEqual(self.one("html").get_property("scrollWidth"), 400)

    def test_a_strip_of_texels_is_enlarged(self):
        self.visit("two.html#result=showcase/Strip/default&devices=0")
        self.expect_texts("figcaption", ["strip.png · 330 × 1"])
        self.assertEqual(self.one("img").size, {"width": 990, "height": 48})
        self.one(".frame").click()
        self.assertEqual(self.one("img").size["width"], 3960)

    def test_a_mismatch_shows_its_pictures(self):
        self.visit("one.html#result=gltexture/OCLGLTexture/rgba8-copy")
        self.expect_texts("figcaption", [f"{name}.png · 512 × 512" for name in ["expected", "actual", "difference"]])

    def expect_copying_to_work(self, policy=None):
        self.visit("two.html#result=showcase/Known/default&devices=0", policy=policy)
        self.assertFalse(self.browser.execute_script("return isSecureContext"))
        # Another text each time, so that what an earlier test copied cannot pass for it.
        block = self.all(".block")[1 if policy else 0]
        text = block.text.split("\n")[-1]
        block.find_element("tag name", "button").click()
        self.expect_texts(":focus", ["Copied"])
        self.press("/")
        self.one("[name=search]").send_keys(Keys.CONTROL, "v")
        self.expect(lambda: self.one("[name=search]").get_property("value"), text)

    def test_copy_works_over_plain_http(self):
        self.expect_copying_to_work()

    def test_under_jenkins_it_is_plain_and_names_a_policy_that_works(self):
        self.visit("two.html", policy=JENKINS_POLICY)
        text = self.one("body").text
        for part in ["13 unexpected results", self.devices[1]["name"], "Showcase 1.2: nothing aborts.", "Reported in May.",
                     "cl_acme_details", "</script><img src=message> &amp;", "DirectoryBrowserSupport.CSP"]:
            self.assertIn(part, text)
        self.assertEqual([cell.text for cell in self.all("#plain td:first-child")],
                         ["critical", "critical", "major", "minor", "minor", "critical"])
        self.assertEqual(self.all("img"), [])
        self.assertFalse(self.one("#filters").is_displayed())
        policy = self.one("#policy").text
        self.assertIn(policy, (Path(__file__).parents[2] / "docs/report.md").read_text())
        self.browser.get("about:blank")
        self.assertIn("Blocked script execution", str(self.browser.get_log("browser")))

        self.expect_copying_to_work(policy)
        self.visit("two.html#result=showcase/Strip/default&devices=0", policy=policy)
        self.expect_texts("figcaption", ["strip.png · 330 × 1"])

    def test_text_stays_text(self):
        self.visit("two.html")
        self.expect_parts("#list", "</script><img src=message> &amp;", "</td><img src=rule>", "<img src=comment>")
        self.visit("two.html#search=<img+src=search>&result=showcase/Markup/default")
        self.expect_parts("#reader", "<!--<script><img src=output>")
        self.visit("two.html#result=<img+src=address>")
        self.expect_parts("#reader", "<img src=address>", "This report does not have it.")
        self.assertEqual(self.all("img"), [])

    def test_it_follows_light_and_dark_from_a_file(self):
        self.browser.get((self.folder / "two.html").as_uri())
        self.expect_texts("#count", ["322 results"])
        colours = set()
        for scheme in ["dark", "light"]:
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                         {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            colours.add(self.one("body").value_of_css_property("background-color"))
        self.assertEqual(len(colours), 2)

    def test_troubles_that_are_no_plain_failure_are_not_lost(self):
        (self.folder / "stale.txt").write_text("showcase/Grumble/default,Fail\n")
        self.ocltst("-m showcase -t Blemish[0] -t Grumble -t Plenty[0-1] --baseline stale.txt --fail-on major --out troubles", 1)
        journal = self.folder / "troubles/results.jsonl"
        kept = [line for line in journal.read_text().splitlines() if '"id":"showcase/Plenty' not in line]
        problem = {"type": "problem", "message": "crashed as it shut down", "output": "last words"}
        journal.write_text("\n".join([*kept, json.dumps(problem), ""]))
        self.report("troubles")
        self.visit("troubles.html")
        self.expect_texts("h1", ["1 unexpected result, 1 problem outside any sub-test, 2 sub-tests not run"])
        self.expect_parts("#list", "Passed, though the baseline expects otherwise", "Tolerated by --fail-on")
        self.one(".row").click()
        self.expect_texts("pre", ["crashed as it shut down", "last words"])

    def test_a_fuzz_run_opens_with_its_findings(self):
        self.ocltst(f"fuzz -m toyfuzz --seed 1 --fail-fast --wrap {BUILD}/tests/lib/libmiscompiler.so:wrong=rotate "
                    "--out fuzz", 1)
        self.report("fuzz")
        [finding] = (self.folder / "fuzz/findings").iterdir()
        self.visit("fuzz.html")
        self.expect_texts(".row .id", [finding.name])
        self.expect_parts(".row", "wrong data", "this file was run")
        self.one(".row").click()
        self.expect_texts("pre", [finding.read_text()])

    def test_a_failure_leads_to_its_reproducer_and_back(self):
        self.ocltst("-m showcase -t Grumble --wrap fault:call=clEnqueueReadBuffer --out refused", 1)
        self.ocltst("reduce refused --out refused/reduced", 0)
        self.report("refused")
        [finding] = (self.folder / "refused/reduced/findings").iterdir()
        self.visit("refused.html")
        self.expect_texts(".tag", ["reproducer"])
        self.one(".row").click()
        self.expect_texts("dd a", [f"reduced/findings/{finding.name}"])
        self.one("dd a").click()
        self.expect_texts("pre", [finding.read_text()])
        self.expect_parts(".row", "showcase/Grumble/default")


unittest.main()
