"""A picture to compress, drawn from formulas."""

import numpy as np


def sunset() -> np.ndarray:
    """A sail on a lake at sunset, as 120 rows x 180 columns x (red, green, blue), each from 0 to 1."""
    down, across = np.mgrid[0:1:120j, 0:1.5:180j]
    shore = 0.66
    mirrored = np.where(
        down > shore, 2 * shore - down + 0.012 * np.sin(150 * down + 6 * np.sin(9 * across)), down
    )
    sky = [(0.13, 0.2, 0.5), (0.55, 0.35, 0.62), (0.97, 0.5, 0.35), (1, 0.82, 0.4)]
    image = np.stack(
        [np.interp(mirrored, [0, 0.25, 0.45, 0.6], channel) for channel in zip(*sky, strict=True)], axis=2
    )

    def paint(amount: np.ndarray, colour: tuple[float, float, float]) -> None:
        image[:] += np.clip(amount, 0, 1)[..., None] * (np.array(colour) - image)

    from_sun = np.hypot(across - 0.95, mirrored - 0.4)
    paint(0.7 * np.exp(-from_sun / 0.12), (1, 0.85, 0.5))
    paint(120 * (0.075 - from_sun), (1, 0.98, 0.8))
    paint(
        120 * (mirrored - 0.5 + 0.07 * np.sin(4 * across + 0.6) + 0.015 * np.sin(17 * across)),
        (0.36, 0.22, 0.42),
    )
    paint(120 * (mirrored - 0.6 + 0.04 * np.cos(5 * across)), (0.08, 0.27, 0.22))
    paint(0.45 * (down > shore), (0.05, 0.3, 0.5))
    paint(
        120 * np.minimum.reduce([across - 0.33, 0.84 - down, 0.55 * (down - 0.52) - (across - 0.33)]),
        (0.98, 0.97, 0.95),
    )
    paint(
        120 * np.minimum.reduce([down - 0.855, 0.9 - down, 0.15 - (down - 0.855) - abs(across - 0.4)]),
        (0.8, 0.1, 0.12),
    )
    return image
