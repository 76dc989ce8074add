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

CHROMIUM = shutil.which("chromium")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --dump-dom"
)
PROBE = """<!doctype html><link rel="icon" href="data:,">
<iframe src="report.html" style="width:340px;color-scheme:light"></iframe>
<iframe src="report.html" style="width:340px;color-scheme:dark"></iframe>
<pre></pre>
<script>
onload = () => document.querySelector("pre").textContent = JSON.stringify([frames[0], frames[1]].map(frame => {
  const page = frame.document, style = frame.getComputedStyle(page.body);
  page.querySelectorAll("details").forEach(details => details.open = true);
  return {
    colours: [style.color, style.backgroundColor],
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    foreign: page.querySelectorAll("img, script, iframe, [onerror]").length,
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
    assert (light["overflow"], light["foreign"]) == (0, 0)
    assert heading in light["text"] and MARKUP in light["text"]
    for scheme, sign in ((light, -1), (dark, 1)):
        ink, paper = map(brightness, scheme["colours"])
        assert sign * (ink - paper) > 150
