"""The report in headless Chromium, in a frame as wide as a phone, served by a server that notes every request."""

import json
import os
import re
import shutil
import subprocess
import threading
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.e2e.process import text_of, until
from tests.service.rig import Rig

CHROMIUM = shutil.which("chromium")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --dump-dom"
)
PROBE = """<!doctype html><link rel="icon" href="data:,">
<iframe src="report.html" style="width:320px;color-scheme:light"></iframe>
<iframe src="report.html" style="width:320px;color-scheme:dark"></iframe>
<pre></pre>
<script>
onload = () => document.querySelector("pre").textContent = JSON.stringify([frames[0], frames[1]].map(frame => {
  const page = frame.document, style = frame.getComputedStyle(page.body);
  page.querySelectorAll("details").forEach(details => details.open = true);
  return {
    colours: [style.color, style.backgroundColor],
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    foreign: page.querySelectorAll("img, script, iframe, [onerror]").length,
    brokenWords: [...page.querySelectorAll("nav a")].flatMap(tile => [...tile.lastChild.data.matchAll(/[a-z]+/g)]
      .filter(word => {
        const range = page.createRange();
        range.setStart(tile.lastChild, word.index);
        range.setEnd(tile.lastChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
      })),
    deadLinks: [...page.querySelectorAll("a")].filter(link => !page.querySelector(link.hash)).length,
    text: page.body.innerText,
  };
}));
</script>"""
MARKUP = "<img src=/leak onerror=alert(1)><script src=/leak></script> {{ 7 * 7 }}"


@pytest.fixture
def site(tmp_path):
    folder, requested = tmp_path / "site", set()
    folder.mkdir()
    (folder / "probe.html").write_text(PROBE)

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def log_request(self, *_):
            requested.add(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/probe.html", requested
        server.shutdown()


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
@pytest.mark.parametrize(("language", "heading"), [("en", "Replies awaited"), ("zh", "等谁回复")])
def test_it_fits_a_phone_in_light_and_dark_and_note_text_stays_text(home, site, tmp_path, language, heading):
    folder, address, requested = site
    home.example(language)
    home.write(
        f"memory/{home.now[:10]}.md",
        f"## Decisions\n- Hang the sign {MARKUP}, because it is new\n"
        f"## To do\n- [ ] Paint {'w' * 90} {MARKUP} by Friday\n",
    )
    home.run("report", "-o", str(folder / "report.html"))
    # The page has to hold without its content security policy, which is only the second line of defence.
    html, removed = re.subn(
        '<meta http-equiv="Content-Security-Policy"[^>]*>', "", (folder / "report.html").read_text()
    )
    assert removed
    (folder / "report.html").write_text(html)

    command = [CHROMIUM, *FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}", address]
    command += ["--no-sandbox"] * (os.geteuid() == 0)
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    light, dark = json.loads(unescape(re.search("(?s)<pre>(.*?)</pre>", dom)[1]))

    assert requested == {"/probe.html", "/report.html"}
    assert (light["overflow"], light["foreign"], light["brokenWords"], light["deadLinks"]) == (0, 0, [], 0)
    assert heading in light["text"] and MARKUP in light["text"]
    for scheme, sign in ((light, -1), (dark, 1)):
        ink, paper = map(brightness, scheme["colours"])
        assert sign * (ink - paper) > 150


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
def test_the_weekly_jobs_button_opens_the_page_in_a_browser(home, tmp_path, monkeypatch):
    """The desktop's opener is a script that has Chromium load what it is given."""
    flags = f"{FLAGS} --user-data-dir={tmp_path}/profile" + " --no-sandbox" * (os.geteuid() == 0)
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\n{CHROMIUM} {flags} "file://$1" > {tmp_path}/dom 2> /dev/null\n')
    (tmp_path / "xdg-open").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-12\n")
    rig = Rig(home)
    rig.at("2026-03-13T09:00")
    (weekly,) = (message for message in rig.at("2026-03-13T18:00") if message.job == "weekly")
    weekly.buttons["Open the report"]()
    until(lambda: "</html>" in text_of(tmp_path / "dom"))
    assert re.search("(?s)The week in review.*Overdue · 1.*Pay the glazier.*1 day late", text_of(tmp_path / "dom"))
