"""Each explorer in JupyterLab and Chromium: from a slider's move to new pixels on the page."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.frames import EXPLORERS, sliders
from benchmarks.timing import duration, table
from tests.browser.lab import Lab, open_lab

SET_UP = f"""import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from benchmarks.frames import EXPLORERS, Playground, under_way, with_interact"""

# Move a slider's handle, and wait until a new picture has loaded and a screen refresh has passed.
MOVE = """async (slider, share) => {
    const cell = slider.closest('.jp-Cell');
    const track = slider.querySelector('.noUi-target').noUiSlider;
    const picture = () => cell.querySelector('.jp-OutputArea img');
    const before = picture().src, {min, max} = track.options.range, start = performance.now();
    const value = min + share * (max - min);
    track.set(value);
    while (!picture() || picture().src === before || !picture().complete) {
        if (performance.now() - start > 3000) return null;  // this move left the picture as it was
        await new Promise(resolve => setTimeout(resolve, 1));
    }
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""

# Send 100 moves, 10 ms apart. Gives the pictures a second while they last, and the time from the
# last of them to the last change of picture.
FLOOD = """async slider => {
    const track = slider.querySelector('.noUi-target').noUiSlider, {min, max} = track.options.range;
    const pause = time => new Promise(resolve => setTimeout(resolve, time));
    const picture = slider.closest('.jp-Cell').querySelector('img'), start = performance.now();
    const refreshes = new Set();  // two pictures that load before one screen refresh count once
    let shown = 0;
    picture.onload = () => {
        shown = performance.now();
        requestAnimationFrame(time => refreshes.add(time));
    };
    for (let i = 1; i <= 100; i++) {
        await pause(10);
        track.set(min + (i % 2 ? i / 200 : i / 100) * (max - min));
    }
    const sent = performance.now(), rate = 1000 * refreshes.size / (sent - start);
    while (performance.now() - Math.max(shown, sent) < 1500) await pause(50);
    return [rate, Math.max(0, shown - sent)];
}"""

COUNT_FRAMES = """async picture => {
    const refreshes = new Set();
    picture.onload = () => requestAnimationFrame(time => refreshes.add(time));
    await new Promise(resolve => setTimeout(resolve, 5000));
    return refreshes.size / 5;
}"""


def slider_row(lab: Lab, name: str, sweeps: int = 4) -> list[str]:
    cls = f"EXPLORERS[{name!r}]"
    lab.start(name, SET_UP, f"under_way({cls})", f"with_interact({cls})")
    label = EXPLORERS[name].controls()[sliders(EXPLORERS[name])[0]].label
    times: dict[int, list[float]] = {1: [], 2: []}
    for turn, share in enumerate([1, 0, 0.8, 0.2, 0.6] * sweeps):
        for index in times:
            slider = lab.show(index).locator(".widget-slider", has_text=label if index == 1 else "")
            lab.page.wait_for_timeout(250 + turn)  # to start at every phase of a screen refresh
            times[index].append(slider.first.evaluate(MOVE, share))
    ours, theirs = (statistics.median(filter(None, moves[1:])) for moves in times.values())
    rate, lag = lab.show(1).locator(".widget-slider", has_text=label).first.evaluate(FLOOD)
    lab.shut_down_kernel()
    speed_up = f"{theirs / ours:.1f}×"
    return [name, duration(ours), duration(theirs), speed_up, f"{rate:.0f}", f"{lag:.0f} ms"]


def playground_rows(lab: Lab) -> Iterator[list[str]]:
    for i, call in enumerate(["Playground()", "Playground(layers=[8] * 6)"]):
        lab.start(f"playing{i}", SET_UP, call)
        cell = lab.show(1)
        cell.get_by_role("button", name="Play", exact=True).click()
        yield [f"`{call}`", f"{cell.locator('.widget-image').evaluate(COUNT_FRAMES):.0f}"]
        lab.shut_down_kernel()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, open_lab(Path(home)) as lab:
        header = ["Explorer", "Slider to pixels", "interact", "Speed-up"]
        header += ["Frames a second in 100 moves", "Lag after them"]
        names = [name for name in EXPLORERS if name != "Playground"]  # it has menus, not sliders
        table("In the browser", header, (slider_row(lab, name) for name in names))
        table("Playing in the browser", ["Call", "Frames a second"], playground_rows(lab))
