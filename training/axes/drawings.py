"""Made-up plots of every kind. The real training figures have few boxes and survival curves."""

import random

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.random import exponential, normal, rand, uniform

WORDS = [
    "Control",
    "WT",
    "KO",
    "Time (h)",
    "Dose",
    "Relative level",
    "Count",
    "Treated",
    "Score",
    "Group A",
    "Cells (%)",
]
MAPS = ["jet", "viridis", "RdBu", "hot", "Greys", "coolwarm", "turbo", "Blues"]


def sometimes(chance):
    return random.random() < chance


def palette(count):
    if sometimes(0.3):
        return [str(grey) for grey in uniform(0, 0.7, count)]
    return [mpl.colors.hsv_to_rgb((rand(), uniform(0.4, 1), uniform(0.5, 1))) for _ in range(count)]


def _groups(axes, count, lying=False):
    axis = axes.yaxis if lying else axes.xaxis
    axis.set_ticks(range(count), random.choices(WORDS, k=count), rotation=0 if lying else random.choice([0, 45, 90]))


def _samples(count):
    draw = random.choice([normal, np.random.lognormal])
    return [draw(uniform(1, 2), uniform(0.15, 0.6), random.choice([6, 12, 40, 150])) for _ in range(count)]


def _dots(axes, samples, colours, lying=False):
    size, spread, hollow = uniform(1.5, 5), uniform(0.03, 0.14), sometimes(0.3)
    for place, (values, colour) in enumerate(zip(samples, colours, strict=True)):
        points = (normal(place, spread, len(values)), values)[:: -1 if lying else 1]
        axes.plot(*points, "o", ms=size, color=colour, mfc="none" if hollow else colour)


def bar(axes):
    count, series, lying, stacked = random.randint(2, 12), random.choice([1, 1, 2, 3]), sometimes(0.3), sometimes(0.25)
    width, base, hollow, errors = uniform(0.45, 0.85) / (1 if stacked else series), 0, sometimes(0.2), sometimes(0.5)
    for index, colour in enumerate(palette(series)):
        values = uniform(0 if sometimes(0.85) else -1, 2, count)
        look = {"color": "w" if hollow else colour, "edgecolor": random.choice(["k", colour]), "capsize": 2}
        look |= {"xerr" if lying else "yerr": rand(count) / 4 if errors else None, "label": random.choice(WORDS)}
        (axes.barh if lying else axes.bar)(
            np.arange(count) + (0 if stacked else index * width), values, width, base, **look
        )
        base = base + abs(values) if stacked else 0
    if series == 1 and sometimes(0.3):
        _dots(axes, [normal(value, 0.15, 6) for value in values], "k" * count, lying)
    _groups(axes, count, lying)


def line(axes):
    x = np.linspace(0, 1, random.choice([3, 5, 8, 12, 60, 300]))
    for colour in palette(random.randint(1, 5)):
        centre, steep = uniform(0.2, 0.8), uniform(2, 20)
        shapes = [1 / (1 + np.exp(steep * (x - centre))), np.exp(-steep * x), np.exp(-((steep * (x - centre)) ** 2))]
        y = random.choice([*shapes, 1 - shapes[0], 1 - shapes[1], normal(0, len(x) ** -0.5, len(x)).cumsum()])
        y = y * uniform(0.4, 1) + normal(0, random.choice([0, 0, 0.02, 0.06]), len(x))
        marker = random.choice(["o", "s", "^", "", "D"]) if len(x) < 20 else ""
        errors = rand(len(x)) / 8 if marker and sometimes(0.5) else None
        axes.errorbar(
            x, y, errors, marker=marker, color=colour, lw=uniform(0.6, 2), capsize=2, label=random.choice(WORDS)
        )
        if sometimes(0.1):
            axes.fill_between(x, y - 0.08, y + 0.08, color=colour, alpha=0.25, lw=0)


def scatter(axes):
    if sometimes(0.35):
        samples = _samples(random.randint(2, 7))
        _dots(axes, samples, palette(len(samples)))
        for place, values in enumerate(samples):
            axes.errorbar(place, values.mean(), values.std() * sometimes(0.6), 0.25, color="k", capsize=0)
        return _groups(axes, len(samples))
    slope, count, size = normal(), random.choice([8, 20, 60, 200, 1500]), uniform(2, 6)
    for colour in palette(random.choice([1, 1, 2, 4])):
        x = normal(normal(), uniform(0.3, 1), count)
        y = random.choice([slope * x, slope * x, x * x]) + normal(normal(), uniform(0.2, 1), count)
        look = {"ms": size if count < 300 else 1.5, "mfc": random.choice([colour, colour, "none"])}
        axes.plot(x, y, random.choice("oo^sD+"), color=colour, label=random.choice(WORDS), **look)
    if sometimes(0.4):
        axes.axline((x.mean(), y.mean()), slope=slope, color="k", lw=1)
    return None


def box(axes):
    samples, lying = _samples(random.randint(2, 10)), sometimes(0.12)
    colours = palette(len(samples)) if sometimes(0.5) else [random.choice(["w", "0.8", *palette(1)])] * len(samples)
    look = {"positions": range(len(samples)), "orientation": "horizontal" if lying else "vertical"}
    if sometimes(0.2):
        bodies = axes.violinplot(samples, widths=0.8, showmedians=True, showextrema=sometimes(0.5), **look)["bodies"]
    else:
        look |= {"widths": uniform(0.3, 0.8), "showcaps": sometimes(0.7), "medianprops": {"color": "k"}}
        bodies = axes.boxplot(samples, patch_artist=True, notch=sometimes(0.1), flierprops={"ms": 3}, zorder=1, **look)[
            "boxes"
        ]
    for body, colour in zip(bodies, colours, strict=True):
        body.set(facecolor=colour, edgecolor="k", alpha=1)
    if sometimes(0.3):
        _dots(axes, samples, palette(1) * len(samples), lying)
    _groups(axes, len(samples), lying)


def survival(axes):
    count, censored = random.choice([6, 10, 20, 50, 150]), sometimes(0.5)
    for colour in palette(random.randint(2, 4)):
        times = np.sort(np.append(0, np.random.weibull(uniform(0.8, 4), count) * uniform(0.5, 2)))
        alive = np.linspace(100, random.choice([0, uniform(0, 70)]), len(times))
        axes.step(
            times, alive, where="post", color=colour, ls=random.choice(["-", "-", "--"]), label=random.choice(WORDS)
        )
        if censored:
            axes.plot(times[::3] + 0.01, alive[::3], random.choice("|+"), color=colour, ms=4)
    axes.set(xlim=0, ylim=(0, 105))


def histogram(axes):
    bins = random.choice([8, 12, 20, 40, 80])
    for colour in palette(random.choice([1, 1, 2])):
        values = random.choice([normal(normal(), 1, 500), exponential(1, 500), np.random.gamma(3, 1, 300)])
        look = {
            "edgecolor": random.choice(["k", "none", "w"]),
            "alpha": uniform(0.6, 1),
            "rwidth": random.choice([1, 0.9]),
        }
        axes.stairs(*np.histogram(values, bins), color=colour, fill=True) if bins > 20 else axes.hist(
            values, bins, color=colour, **look
        )


def flow_cytometry(axes):
    if sometimes(0.35):
        x = np.linspace(0, 4, 200)
        for colour in palette(random.randint(1, 3)):
            y = np.exp(-(((x - uniform(0.5, 3)) / uniform(0.15, 0.5)) ** 2)) * normal(
                1, random.choice([0.01, 0.07]), 200
            )
            axes.fill_between(x, y, facecolor=colour if sometimes(0.6) else "none", edgecolor=colour, alpha=0.8)
        axes.set(xlim=(0, 4), ylim=0)
    else:
        clouds = [normal(uniform(0.5, 3.2, 2), uniform(0.1, 0.5, 2), (random.randint(200, 2000), 2)) for _ in range(3)]
        points = np.concatenate(clouds).clip(0, 3.99)
        density = np.histogram2d(*points.T, 40, [(0, 4)] * 2)[0][tuple((points.T * 10).astype(int))]
        look = {"c": density, "cmap": "jet"} if sometimes(0.5) else {"color": palette(1)[0]}
        axes.scatter(*points.T, uniform(0.5, 2), lw=0, marker="s", **look)
        axes.plot([0, 4, np.nan, *[uniform(1, 2.5)] * 2], [*[uniform(1, 2.5)] * 2, np.nan, 0, 4], "k", lw=0.8)
        axes.text(3, 3.6, f"{uniform(0, 60):.1f}%")
        axes.set(xlim=(0, 4), ylim=(0, 4))
    axes.set_xticks(range(5), [f"10{power}" for power in "⁰¹²³⁴"])


def other(axes):
    count = random.randint(4, 14)
    if sometimes(0.6):
        axes.errorbar(
            normal(1, 0.4, count), range(count), xerr=uniform(0.1, 1, count), fmt=random.choice("so"), color="k"
        )
        axes.axvline(1, color="k", lw=0.8)
        return _groups(axes, count, lying=True)
    return axes.stackplot(range(count), rand(4, count), colors=palette(4))


def no_axes(axes):
    chance = rand()
    if chance < 0.4:
        axes.imshow(normal(size=np.random.randint(3, 30, 2)), cmap=random.choice(MAPS), aspect="auto")
        return
    if chance < 0.7:
        count = random.randint(2, 7)
        axes.pie(rand(count), labels=random.choices(WORDS, k=count), colors=palette(count), autopct="%d%%")
        return
    for row, colour in enumerate(palette(random.randint(1, 4))):
        axes.plot(normal(0, 0.03, 400).cumsum() / 3 + (rand(400) > 0.98) / 2 + row, color=colour, lw=0.8)
    axes.axis("off")


DRAWINGS = [bar, line, scatter, box, survival, histogram, flow_cytometry, other, no_axes]
"""In the order of the network's classes."""
SHARES = [2, 2, 3, 4, 2, 2, 2, 1, 2]


def drawing():
    """Its pixels, and its class."""
    (kind,) = random.choices(range(len(DRAWINGS)), SHARES)
    open_frame, grey = sometimes(0.6), sometimes(0.1)
    style = {
        "font.size": uniform(6, 12),
        "axes.linewidth": uniform(0.6, 1.8),
        "axes.facecolor": "0.92" if grey else "w",
    }
    style |= {
        "axes.spines.top": not open_frame,
        "axes.spines.right": not open_frame,
        "axes.grid": grey or sometimes(0.1),
    }
    with mpl.rc_context(style | {"axes.axisbelow": True, "font.family": ["Liberation Sans", "DejaVu Sans"]}):
        figure = Figure(uniform(2.2, 4, 2), dpi=90)
        left, bottom = uniform(0.15, 0.26, 2)
        axes = figure.add_axes((left, bottom, 0.97 - left, uniform(0.88, 0.98) - bottom))
        axes.locator_params(nbins=4)
        DRAWINGS[kind](axes)
        axes.set(xlabel=random.choice(WORDS), ylabel=random.choice(WORDS))
        if axes.get_legend_handles_labels()[0] and sometimes(0.35):
            axes.legend(loc=random.randint(1, 3), frameon=sometimes(0.4))
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3].copy(), kind
