"""Draws the figures of the example papers. All their data are made up."""

from pathlib import Path

import numpy as np
from matplotlib.patches import Rectangle

from examples.draw.cells import Field
from examples.draw.sheet import Sheet

EXAMPLES = Path(__file__).parents[1]
RED, BLUE = "#c0392b", "#2166ac"


def lysosomes_in_starved_cells() -> Sheet:
    sheet = Sheet(1500, 720)
    rows = {}
    for name, field, spread in (("Fed", Field(1), 48), ("Starved", Field(2), 18)):
        lamp1, dna = field.vesicles(spread), field.dna()
        rows[name] = [
            field.photograph(green=lamp1),
            field.photograph(blue=dna),
            field.photograph(green=lamp1, blue=dna),
        ]
    sheet.letter(12, 14, "A")
    sheet.micrographs(60, 80, rows, ["LAMP1", "DAPI", "Merge"])
    sheet.letter(1020, 14, "B")
    strips = {"LAMP1": (110, [0.4, 0.5, 0.7, 0.9]), "LC3": (16, [0.1, 0.3, 0.7, 1]), "Actin": (42, [1, 0.95, 1, 1])}
    sheet.blot(1140, 100, "Starvation (h)", ["0", "1", "2", "4"], strips)
    sheet.letter(1020, 340, "C")
    sheet.bars(sheet.axes(1140, 390, 310, 270), {"Fed": 28, "Starved": 71, "Refed": 39}, "Perinuclear LAMP1 (%)")
    return sheet


def organelles_and_uptake() -> Sheet:
    sheet, field = Sheet(1500, 440), Field(3)
    tubulin, tom20, dna = field.microtubules(), field.mitochondria(), field.dna()
    merge = field.photograph(green=tubulin, red=tom20, blue=dna)
    sheet.letter(12, 14, "A")
    tiles = [field.photograph(green=tubulin), field.photograph(red=tom20), merge]
    sheet.micrographs(60, 80, {"Starved": tiles}, ["Tubulin", "TOM20", "Merge"])
    sheet.letter(1020, 14, "B")
    axes, minutes = sheet.axes(1140, 60, 320, 290), np.arange(0, 61, 10)
    for name, colour, rate in (("Control", "black", 18), ("siRAB7", RED, 70)):
        uptake = 95 * (1 - np.exp(-minutes / rate))
        axes.errorbar(minutes, uptake, 1 + 0.06 * uptake, fmt="o-", color=colour, capsize=2, markersize=4, label=name)
    axes.set(xlabel="Time (min)", ylabel="Dextran uptake (%)", xticks=[0, 20, 40, 60])
    axes.legend(loc="lower right", fontsize=9)
    return sheet


def survival_with_akt_inhibitor() -> Sheet:
    sheet = Sheet(1500, 480)
    sheet.letter(12, 14, "A")
    axes = sheet.axes(110, 60, 420, 330)
    for name, colour, days in (("Vehicle", "black", 30), ("AKT inhibitor", BLUE, 58)):
        deaths = np.sort(days * sheet.random.weibull(4, 12))
        axes.step([0, *deaths], np.linspace(100, 0, 13), where="post", color=colour, label=name)
    axes.set(xlabel="Time (days)", ylabel="Survival (%)", xlim=(0, 80), ylim=(0, 130), yticks=range(0, 101, 25))
    axes.legend(loc="upper right", fontsize=9)
    sheet.letter(590, 14, "B")
    strips = {"p-AKT": (60, [1, 0.6, 0.25, 0.06]), "AKT": (60, [0.8, 0.8, 0.85, 0.8])}
    strips |= {"p-S6K": (70, [0.7, 0.5, 0.2, 0.1]), "Actin": (42, [1, 1, 0.95, 1])}
    sheet.blot(700, 130, "Inhibitor (µM)", ["0", "0.1", "1", "10"], strips)
    sheet.letter(1070, 14, "C")
    sheet.bars(sheet.axes(1190, 60, 280, 330), {"Vehicle": 820, "Low": 540, "High": 230}, "Tumour volume (mm³)")
    return sheet


def akt_pathway() -> Sheet:
    sheet = Sheet(900, 700)
    for y in (128, 152):
        sheet.canvas.plot(np.arange(40, 865, 13), np.full(64, y), "o", color="#e0b060", markersize=5, zorder=0)
    sheet.text(770, 100, "Plasma membrane")
    nodes = {"EGF": (400, 40), "EGFR": (400, 140), "PI3K": (400, 250), "AKT": (400, 360), "PTEN": (170, 250)}
    nodes |= {"FOXO3": (170, 470), "mTOR": (400, 470), "BAD": (630, 470), "S6K": (400, 570)}
    for name, (x, y) in nodes.items():
        sheet.node(x, y, name, {"AKT": "#f4a582", "EGF": "#d9f0d3", "EGFR": "#a6dba0"}.get(name, "#c6dbef"))
    for top, bottom in ((68, 112), (168, 222), (278, 332), (388, 442), (498, 542), (598, 644)):
        sheet.arrow((400, top), (400, bottom))
    for start, end in (((240, 250), (326, 250)), ((340, 384), (220, 434)), ((460, 384), (580, 434))):
        sheet.arrow(start, end, inhibits=True)
    sheet.text(660, 360, "Inhibitor", color=RED, size=12)
    sheet.arrow((600, 360), (476, 360), inhibits=True)
    for x, outcome in ((170, "Cell cycle arrest"), (630, "Apoptosis")):
        sheet.arrow((x, 498), (x, 644))
        sheet.text(x, 664, outcome, size=12)
    sheet.text(400, 664, "Growth", size=12)
    return sheet


def p53_after_damage() -> Sheet:
    sheet = Sheet(1500, 720)
    rows = {}
    for name, field, level in (("Untreated", Field(4), 0.4), ("Etoposide", Field(5), 0.85)):
        p53, fibrillarin = field.nucleoplasm(level), field.nucleolar()
        merge = field.photograph(green=p53, magenta=fibrillarin)
        rows[name] = [field.photograph(green=p53), field.photograph(magenta=fibrillarin), merge]
    sheet.letter(12, 14, "a")
    sheet.micrographs(60, 80, rows, ["p53", "Fibrillarin", "Merge"])
    sheet.letter(1020, 14, "b")
    strips = {"p53": (53, [0.1, 0.4, 0.8, 1]), "MDM2": (90, [0.2, 0.2, 0.5, 0.8]), "GAPDH": (37, [1, 1, 1, 0.95])}
    sheet.blot(1140, 100, "Etoposide (h)", ["0", "2", "4", "8"], strips)
    sheet.letter(1020, 340, "c")
    axes, doses = sheet.axes(1140, 380, 310, 250), np.array([0, 2.5, 5, 10, 20, 30, 40])
    response = 1 + 7 * doses / (doses + 8)
    axes.errorbar(doses, response, 0.08 * response, fmt="s-", color=BLUE, capsize=2, markersize=4)
    axes.set(xlabel="Etoposide (µM)", ylabel="Nuclear p53 (fold)", ylim=(0, 8), xticks=range(0, 41, 10))
    return sheet


def p53_domains() -> Sheet:
    sheet, scale = Sheet(1100, 400), 2.2
    domains = {"TAD": (1, 61, "#fdae61"), "PRD": (64, 92, "#fee08b"), "DNA binding": (102, 292, "#92c5de")}
    domains |= {"TET": (325, 356, "#a6dba0"), "CTD": (363, 393, "#c2a5cf")}
    for row, (name, first, last) in enumerate((("p53", 1, 393), ("p53-ΔN", 94, 393), ("p53-ΔC", 1, 300))):
        y = 90 + 115 * row
        sheet.text(150, y, name, ha="right", size=12)
        sheet.canvas.plot([180 + scale * first, 180 + scale * last], [y, y], color="grey", linewidth=5, zorder=0)
        for domain, (start, end, colour) in domains.items():
            if first <= start and end <= last:
                shape = Rectangle((180 + scale * start, y - 24), scale * (end - start), 48, fc=colour, ec="black")
                sheet.canvas.add_patch(shape)
                sheet.text(180 + scale * (start + end) / 2, y, domain)
        for residue in (first, last):
            sheet.text(180 + scale * residue, y - 42, str(residue), size=9)
    return sheet


def half_life_table() -> Sheet:
    sheet = Sheet(900, 260)
    rows = [("Construct", "Treatment", "Half-life (min)", "Cells"), ("p53", "None", "22", "140")]
    rows += [("p53", "Etoposide", "185", "152"), ("p53-ΔN", "None", "240", "131")]
    for number, cells in enumerate(rows):
        for x, cell in zip((40, 260, 480, 760), cells, strict=True):
            sheet.text(x, 50 + 54 * number, cell, ha="left", size=13, weight="normal" if number else "bold")
    sheet.canvas.hlines([20, 77, 242], 25, 875, color="black", linewidth=1)
    return sheet


DRAWINGS = {
    "lysosomes/figure1.jpg": lysosomes_in_starved_cells,
    "lysosomes/figure2.jpg": organelles_and_uptake,
    "akt-survival/figure1.jpg": survival_with_akt_inhibitor,
    "akt-survival/figure2.png": akt_pathway,
    "p53-damage/figure1.jpg": p53_after_damage,
    "p53-damage/figure2.png": p53_domains,
    "p53-damage/table1.png": half_life_table,
}

if __name__ == "__main__":
    for name, draw in DRAWINGS.items():
        draw().save(EXAMPLES / name)
