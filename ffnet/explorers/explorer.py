"""The mechanism behind every live figure."""

import copy
import html
import inspect
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, ClassVar

import ipywidgets
from matplotlib.artist import Artist
from threadpoolctl import ThreadpoolController

from ffnet.explorers import kernel
from ffnet.explorers.controls import Control
from ffnet.explorers.stage import Stage
from ffnet.plots import Figure
from ffnet.plots.figures import HEIGHT, WIDTH
from ffnet.saving import LIVE_MARK, WIDGET_VIEW

# A slider's number is given less room, so that its track gets more. A slider with listed stops
# lacks the margin that the others have, and would sit out of line.
STYLE = """<style>
.ffnet-controls .widget-readout {min-width: 46px; max-width: 46px}
.ffnet-controls .widget-slider {margin: var(--jp-widgets-margin)}
</style>"""

_thread_pools = cache(ThreadpoolController)


class Explorer:
    """A figure with controls. A subclass declares its controls and writes `backdrop` and `frame`.

    The first paragraph of the subclass's docstring is the caption. Keyword arguments set where
    the controls start, and `hide` names controls to leave out.
    """

    panels: ClassVar[tuple[float, ...]] = (1,)  # their relative widths
    size: ClassVar[tuple[float, float]] = (WIDTH, HEIGHT)  # inches
    control_columns: ClassVar[int] = 3

    def backdrop(self) -> None:
        """Draw what holds still on `self.axes`: limits, labels, legends."""

    def frame(self) -> str:
        """Draw what moves, and return the readout. The last frame's drawing is gone already."""
        raise NotImplementedError

    def changed(self, names: Collection[str]) -> None:
        """Called before a frame with the controls that moved: all of them at first and on reset."""

    def keep(self, *artists: Artist) -> None:
        """In `backdrop`: paint these in each frame, to lie over what moves or to be updated."""
        self._kept += artists

    def __init__(self, hide: Collection[str] = (), **settings: Any) -> None:
        controls, hidden = self.controls(), [hide] if isinstance(hide, str) else list(hide)
        self._check(settings, hidden)
        self._start = {name: settings.get(name, c.start) for name, c in controls.items()}
        self.settings = dict(self._start)
        self._loop = kernel.running_loop()
        self._waiting = self._drawing = self.closed = False
        self._stage: Stage | None = None

        self._owned: list[Any] = []
        self.widgets = {name: self._make_widget(control) for name, control in controls.items()}
        self.image = self.own(ipywidgets.Image(format="jpeg"), margin="0", max_width="100%")
        self._readout = self.own(ipywidgets.HTML(), min_height="40px")
        self.buttons: dict[str, Any] = {}
        shown = {name: widget for name, widget in self.widgets.items() if name not in hidden}
        self.view = self.arrange(shown, self._readout)
        self._refresh(everything=True)
        kernel.when_cell_runs_again(self.close)

    @classmethod
    def controls(cls) -> dict[str, Control[Any]]:
        """The controls by name, in the order declared."""
        members = {**vars(base) for base in reversed(cls.__mro__)}
        return {name: member for name, member in members.items() if isinstance(member, Control)}

    def set(self, **settings: Any) -> None:
        """Move controls, as a hand would, and draw the result."""
        self._check(settings)
        if self._drawing:  # `changed` is moving one control to suit another
            self.settings.update(settings)
        self._move(settings)
        self._refresh()

    def reset(self) -> None:
        """Put every control back where it started."""
        self._move(self._start)
        self._refresh(everything=True)

    def redraw(self, backdrop: bool = False) -> None:
        """Draw a frame, and the backdrop too if asked."""
        if backdrop or self._stage is None:
            self._draw_backdrop()
            self._stage = Stage(self.figure, self._kept)
            self.image.layout.width = f"{self.figure.screen_size[0]}px"
        self._stage.clear()
        with self._one_thread():
            self.readout = self.frame()
        self.image.value = self._stage.paint()
        self._say(self.readout)

    def picture(self) -> Figure:
        """The present frame as an ordinary figure of its own, to show or to save."""
        twin = copy.copy(self)
        twin._draw_backdrop()
        for ax in twin.figure.axes:
            ax.autoscale_view()
            ax.set_autoscale_on(False)
        twin.frame()
        return twin.figure

    def close(self) -> None:
        """Stop, and free the figure and the widgets."""
        self.closed, self._stage = True, None
        for widget in self._owned:
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()
        self._owned.clear()
        self.figure.clear()

    def arrange(self, controls: dict[str, Any], readout: Any) -> Any:
        """The whole widget: controls, then the picture, then the buttons beside the readout."""
        columns = f"repeat({self.control_columns}, minmax(0, 1fr))"
        grid = self.own(ipywidgets.GridBox(list(controls.values())), grid_template_columns=columns)
        grid.layout.grid_gap = "0 8px"
        buttons = self.own(ipywidgets.HBox(self.make_buttons()), flex="none")
        footer = self.own(ipywidgets.HBox([buttons, readout]), grid_gap="8px")
        width = f"{round(self.size[0] * 100)}px"
        grid.add_class("ffnet-controls")
        parts = [self.own(ipywidgets.HTML(STYLE), display="none"), grid, self.image, footer]
        return self.own(ipywidgets.VBox(parts), width=width, max_width="100%")

    def make_buttons(self) -> list[Any]:
        """The buttons, left to right."""
        return [self.button("Reset", self.reset)]

    def button(self, label: str, action: Callable[[], object]) -> Any:
        """A button that calls `action` on the kernel's own thread."""
        button = self.own(ipywidgets.Button(description=label), width="auto", min_width="64px")
        button.on_click(lambda _: self._soon(action))
        self.buttons[label] = button
        return button

    def own(self, widget: Any, **layout: str) -> Any:
        """Set a widget's layout, and close it when the explorer closes."""
        for name, value in layout.items():
            setattr(widget.layout, name, value)
        self._owned.append(widget)
        return widget

    def _make_widget(self, control: Control[Any]) -> Any:
        widget = self.own(control.make_widget(), width="auto")
        widget.value, widget.description = self._start[control.name], control.label
        widget.style.description_width = "initial"
        widget.observe(self._on_move, "value")
        return widget

    def _check(self, settings: dict[str, Any], other_names: Collection[str] = ()) -> None:
        controls = self.controls()
        for name in (*settings, *other_names):
            if name not in controls:
                raise ValueError(f"There is no control {name!r}. There are: {', '.join(controls)}.")
        for name, setting in settings.items():
            controls[name].check(setting)

    def _move(self, settings: dict[str, Any]) -> None:
        was_waiting, self._waiting = self._waiting, True  # the caller draws once, afterwards
        for name, setting in settings.items():
            self.widgets[name].value = setting
        self._waiting = was_waiting

    def _on_move(self, change: object) -> None:
        # However many events arrive before the next frame, it shows only the latest settings.
        if not self._waiting:
            self._waiting = True
            self._soon(self._refresh)

    def _refresh(self, everything: bool = False) -> None:
        if self._drawing or self.closed:
            return
        self._waiting, self._drawing = False, True
        try:
            before, self.settings = self.settings, {n: w.value for n, w in self.widgets.items()}
            moved = {name for name in before if self.settings[name] != before[name]}
            with self._one_thread():
                self.changed(set(before) if everything else moved)
            slow = (name for name, control in self.controls().items() if control.backdrop)
            self.redraw(backdrop=any(self.settings[name] != before[name] for name in slow))
        finally:
            self._drawing = False

    def _soon(self, action: Callable[[], object]) -> None:
        # JupyterLab may deliver widget events on another thread. All drawing is done on one.
        if self._loop is None:
            action()
        else:
            self._loop.call_soon_threadsafe(self._reporting_errors, action)

    def _reporting_errors(self, action: Callable[[], object]) -> None:
        try:
            if not self.closed:
                action()
        except Exception as error:  # no cell is running, so a traceback would go nowhere
            self._say(f"{type(error).__name__}: {error}")

    def _one_thread(self) -> Any:
        # On arrays this small, waking a second thread can cost ten times the work itself.
        return _thread_pools().limit(limits=1, user_api="blas")

    def _say(self, text: str) -> None:
        style = "line-height: 1.4; white-space: pre-wrap; font-variant-numeric: tabular-nums"
        self._readout.value = f'<div role="status" style="{style}">{html.escape(text)}</div>'

    def _draw_backdrop(self) -> None:
        caption = " ".join((inspect.getdoc(self) or "").partition("\n\n")[0].split())
        self.figure = Figure(caption, self.size)
        grid = self.figure.subplots(1, len(self.panels), width_ratios=self.panels, squeeze=False)
        self.axes: list[Any] = list(grid[0])
        self._kept: list[Artist] = []
        self.backdrop()

    def _ipython_display_(self) -> None:
        # The picture beside the widget is what a notebook shows when it has no kernel.
        live = {"model_id": self.view.model_id, "version_major": 2, "version_minor": 0}
        self.figure.publish({WIDGET_VIEW: live, "text/plain": repr(self)}, {LIVE_MARK: True})

    def __repr__(self) -> str:
        return f"{type(self).__name__}: {self.readout}\n{self.figure!r}"
