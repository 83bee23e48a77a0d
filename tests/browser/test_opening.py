"""The built file from disk and from a host, for somebody who has no name or key."""

import hashlib
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser.tabs import Tab

MEMOIR = Path(__file__).parents[2] / "logs" / "memoir44.pbem"
STORED = """async () => {
  const { head } = await import("browser/static/store.js");
  return (await head())?.id ?? null;
}"""


@contextmanager
def hosting(folder):
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_file_is_small_and_its_hash_is_published(build):
    html = (build / "pbem-adjudicator.html").read_bytes()
    assert len(html) <= 15_000_000
    assert html.isascii(), "one wider character slows the start, so escape it"
    assert (build / "SHA256SUMS").read_text().split() == [hashlib.sha256(html).hexdigest(), "pbem-adjudicator.html"]
    assert (build / "site" / "index.html").read_bytes() == html


def test_a_stranger_checks_a_log_with_no_name_no_storage_and_no_network(profile, program):
    stranger, asked = Tab(profile, program), []
    stranger.page.on("request", lambda request: asked.append(request.url[:5]))
    stranger.page.locator(".dropzone input[type=file]").set_input_files(MEMOIR)
    assert stranger.page.locator(".verdict h2").text_content() == "Valid"
    assert "Every hidden card and note has been shown" in stranger.text
    stranger.click("Watch the replay")
    stranger.click("Next")
    assert "Step 2 of" in stranger.text and len(stranger.stacks) > 10
    assert b"Grey Beach" in stranger.download("Save the replay")
    stranger.drop("changed.pbem", MEMOIR.read_bytes().replace(b'"end"', b'"and"', 1))
    assert stranger.page.locator(".verdict h2").text_content() == "Not valid"
    assert "changed after signing" in stranger.text
    stranger.click("Read the review")
    assert "Proved by signatures" in stranger.text
    assert stranger.page.evaluate(STORED) is None
    assert not [scheme for scheme in asked if scheme.startswith("http")]
    stranger.page.close()


def test_the_hosted_app_opens_again_once_its_host_has_gone(browser, profile, build):
    with hosting(build) as host:
        visitor = Tab(profile, f"{host}/site/")
        visitor.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        if browser.browser_type.name == "chromium":
            errors = profile.new_cdp_session(visitor.page).send("Page.getInstallabilityErrors")["installabilityErrors"]
            assert [it for it in errors if it["errorId"] != "in-incognito"] == []
    visitor.reopen().drop("game.pbem", (MEMOIR.parent / "open-correction.pbem").read_bytes())
    assert visitor.page.locator(".verdict h2").text_content() == "Valid"
