"""Use each lesson as a student does."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from ffnet.cli import FIRST_LESSON, lessons
from ffnet.saving import WIDGET_VIEW
from tests.browser.lab import NOTEBOOK, Lab, serve


def pixels(picture):
    return picture.evaluate(
        """async image => {
            // While an animation plays, the next frame may replace this one before it has loaded.
            for (let tries = 0; !(image.complete && image.naturalWidth); tries++) {
                if (tries === 100) throw new Error('The picture does not load.');
                await image.decode().catch(() => {});
            }
            const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
            const context = canvas.getContext('2d');
            context.drawImage(image, 0, 0);
            const bytes = context.getImageData(0, 0, canvas.width, canvas.height).data;
            return bytes.reduce((hash, byte) => (hash * 31 + byte) | 0, 0);
        }"""
    )


def wait_for_change(lab, picture, before):
    for _ in range(300):
        if pixels(picture) != before:
            return
        lab.page.wait_for_timeout(100)
    pytest.fail("The picture did not change.")


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("name", [path.name for path in lessons()])
def test_its_explorers_respond_and_reopen_as_pictures(lab, name):
    lab.open(name)
    stored = lab.explorer_cells()
    lab.run_all()
    assert lab.explorer_cells() == stored != []
    for index in stored:
        cell = lab.show(index)
        picture = cell.locator(".widget-image").first
        expect(picture).to_be_visible()
        window = lab.page.evaluate(f"{NOTEBOOK}.content.node.getBoundingClientRect().toJSON()")
        view = cell.locator(".jp-OutputArea-output > .jupyter-widgets").first.bounding_box()
        assert view["height"] <= window["height"] and view["x"] + view["width"] <= window["right"]

        before = pixels(picture)
        lab.use(cell)
        wait_for_change(lab, picture, before)
        button(cell, "Reset").click()
        expect(cell.get_by_role("status").first).not_to_contain_text(re.compile(r"\wError:"))

    lab.command("docmanager:save")
    lab.shut_down_kernel()
    saved = nbformat.read(lab.folder / name, as_version=4)
    outputs = [output for cell in saved.cells for output in cell.get("outputs", [])]
    assert not any(o.output_type == "error" or WIDGET_VIEW in o.get("data", {}) for o in outputs)
    assert saved.metadata.language_info.version, "this is not the copy that was just run"
    lab.open(name)
    for index in stored:
        expect(lab.show(index).locator(".jp-RenderedImage img")).to_be_visible()
    assert "model not found" not in lab.page.content()
    lab.shut_down_kernel()


def test_after_100_quick_moves_the_last_value_is_on_screen(lab):
    code = "from ffnet.explorers.lesson01 import NeuronCurve\nNeuronCurve(b=2.0{})"
    lab.start("flood", code.format(""), code.format(", w=4.0"))
    expected = pixels(lab.show(1).locator(".widget-image"))
    cell = lab.show(0)
    cell.locator(".noUi-target").first.evaluate(
        "track => { for (let i = 99; i >= 0; i--) track.noUiSlider.set(4 - 0.08 * i) }"
    )
    expect(cell.get_by_role("status")).to_contain_text("x = −b/w = -0.50")
    lab.page.wait_for_timeout(500)
    assert pixels(cell.locator(".widget-image")) == expected


def test_a_move_leaves_the_tabs_icon_alone(lab):
    lab.start("icon", "from ffnet.explorers.lesson01 import NeuronCurve\nNeuronCurve()")
    cell = lab.show(0)
    picture = cell.locator(".widget-image")
    before = pixels(picture)
    lab.page.evaluate(
        """() => {
            window.iconChanges = 0;
            const watcher = new MutationObserver(() => iconChanges++);
            for (const icon of document.querySelectorAll('link[rel~=icon]'))
                watcher.observe(icon, {attributes: true});
        }"""
    )
    lab.use(cell)
    wait_for_change(lab, picture, before)
    assert lab.page.evaluate("iconChanges") == 0


def test_playing_leaves_the_kernel_free_and_stops_on_pause_or_a_new_run(lab):
    lab.start("play", "import ffnet as ff\nmade = []", "made.append(ff.playground())\nmade[-1]")
    cell = lab.show(1)
    picture = cell.locator(".widget-image")
    button(cell, "Play").click()
    wait_for_change(lab, picture, pixels(picture))
    assert lab.evaluate("made[0].playing") == "True"

    button(cell, "Pause").click()
    expect(button(cell, "Play")).to_be_visible()
    lab.page.wait_for_timeout(500)
    paused = pixels(picture)
    lab.page.wait_for_timeout(500)
    assert pixels(picture) == paused
    button(cell, "Step").click()
    wait_for_change(lab, picture, paused)

    button(cell, "Play").click()
    expect(button(cell, "Pause")).to_be_visible()
    lab.run(1)
    assert (
        lab.evaluate("[(m.playing, m.closed) for m in made]") == "[(False, True), (False, False)]"
    )


def test_the_server_needs_its_token_opens_at_the_start_and_stays_off_the_network(lab):
    stranger = lab.page.context.browser.new_context()
    assert stranger.request.get(f"{lab.address}/api/contents").status == 403
    requests = []
    page = stranger.new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{lab.address}/?token={lab.token}")
    assert FIRST_LESSON in "".join(requests)
    expect(page.get_by_role("heading", name="0. Start here")).to_be_visible()
    page.wait_for_timeout(2000)
    assert "Jupyter news" not in page.content()
    assert [url for url in requests if url.startswith("http") and lab.address not in url] == []
    stranger.close()


def test_a_kernel_starts_with_no_warning_about_encryption(lab):
    lab.start("quiet", "1 + 1")
    lab.shut_down_kernel()
    log = (lab.folder.parent / "server.log").read_text(encoding="utf-8")
    assert "Kernel started" in log and "without encryption" not in log


def test_the_server_sends_a_kernels_messages_without_delay(tmp_path, lab):
    # Only the server's own process can read its socket, so its config file has it report.
    report = tmp_path / "no_delay"
    (tmp_path / "CONFIG").mkdir()
    (tmp_path / "CONFIG" / "jupyter_server_config.py").write_text(
        f"""
import pathlib, socket
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler as Handler

def on_message(self, message, handle=Handler.on_message):
    option = self.ws_connection.stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    pathlib.Path({str(report)!r}).write_text(str(bool(option)))
    handle(self, message)

Handler.on_message = on_message
""",
        encoding="utf-8",
    )
    with serve(tmp_path) as (address, token):
        page = lab.page.context.browser.new_page()
        Lab(page, address, token, tmp_path / "lessons").start("prompt", "1 + 1")
        page.close()
    assert report.read_text(encoding="utf-8") == "True"
