"""The map's colours, and smooth shapes to draw it with."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from .lettering import LEADING, font

Point = complex  # x + yj, so that points add, scale and turn with plain arithmetic.
Rect = tuple[float, float, float, float]

WIDTH = 1080  # Three times a phone's width.
MARGIN = 36

NIGHT = "#121016"
SHADOW = "#1e1a24"
SMOKE = "#3a3442"
ASH = "#a29baa"
IVORY = "#f6efe4"
CRIMSON = "#f23d5c"
WINE = "#a3142f"
# A spy's arrows match her seal. That only helps the eye: letters and arrowheads say the same.
INKS = (CRIMSON, "#e6b85c", "#7fc4c0", "#c3a0ee", "#f5a9b8", "#8aaeea")
INKS_TO_SPARE = ("#f08a4b", "#a9c97a", "#e873c4", "#e9dfc8", "#4fb286", "#c79a7c")


class Canvas:
    """Drawn `scale` times too large and then reduced, as Pillow doesn't smooth the edges of shapes."""

    def __init__(self, width: float, height: float, scale: int = 2) -> None:
        self.width, self.height, self._scale = width, height, scale
        self._image = Image.new("RGB", (round(width) * scale, round(height) * scale), NIGHT)
        self._pen = ImageDraw.Draw(self._image)
        self._digits: dict[tuple[str, int], Image.Image] = {}

    def box(self, box: Rect, fill: str) -> None:
        self._pen.rectangle([edge * self._scale for edge in box], fill)

    def disc(self, at: Point, radius: float, fill: str) -> None:
        self._pen.circle(self._xy(at), radius * self._scale, fill)

    def polygon(self, corners: Sequence[Point], fill: str) -> None:
        self._pen.polygon([self._xy(corner) for corner in corners], fill)

    def text(self, at: Point, text: str, size: int, fill: str, anchor: str = "mm") -> None:
        self._pen.text(self._xy(at), text, fill, font(size * self._scale), anchor)

    def lines(self, at: Point, lines: Sequence[str], size: int, fill: str, anchor: str = "mm") -> None:
        for row, line in enumerate(lines):
            self.text(at + (row - (len(lines) - 1) / 2) * size * LEADING * 1j, line, size, fill, anchor)

    def count(self, at: Point, count: int, size: int, fill: str) -> None:
        """Draw a number. It is stamped a digit at a time, as a full grid has too many to typeset."""
        stamps = [self._digit(digit, size * self._scale) for digit in str(count)]
        x, y = self._xy(at)
        x -= sum(stamp.width for stamp in stamps) / 2
        for stamp in stamps:
            self._pen.bitmap((round(x), round(y - stamp.height / 2)), stamp, fill)
            x += stamp.width

    def png(self) -> bytes:
        file = BytesIO()
        image = self._image.reduce(self._scale) if self._scale > 1 else self._image
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _digit(self, digit: str, size: int) -> Image.Image:
        if (digit, size) not in self._digits:
            stamp = Image.new("L", (round(font(size).getlength(digit)), size))
            ImageDraw.Draw(stamp).text((0, size * 0.865), digit, 255, font(size), "ls")
            self._digits[digit, size] = stamp
        return self._digits[digit, size]

    def _xy(self, at: Point) -> tuple[float, float]:
        return at.real * self._scale, at.imag * self._scale
