"""Made-up labels of the kinds that figures print. Subscripts are written as Unicode subscript digits."""

import gzip
import json
import random
import re
import string
from itertools import islice

from training.ocr.recogniser import ALPHABET, GREEK, SIGNS, SUPERSCRIPTS

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
RAISED = str.maketrans("0123456789+-", SUPERSCRIPTS)
LOWERED = str.maketrans("0123456789", SUBSCRIPTS)
UNITS = (  # noqa: SIM905
    "μM|μm|μg|μl|μL|μg/ml|μg/mL|μg/L|μmol/l|μm²|μg/m³|μs|nM|mM|ng/ml|pg/mL|mg/kg|mmol/L|IU/l|U/ml|%|%|%|°C|kDa|"
    "bp|min|h|s|ms|days|mV|pA|Hz|nm|mm³|cm²|kg/m²|s⁻¹|h⁻¹|min⁻¹|mg l⁻¹|m⁻² s⁻¹|M⁻¹ cm⁻¹|×10³|×10⁶|×10⁻⁴|a.u.|Å|"
    "ml|uM|ug/ml|um|mmHg"
).split("|")
TERMS = (  # noqa: SIM905
    "β-actin|α-tubulin|γ-H2AX|NF-κB|IκBα|TNF-α|TNFα|IFN-γ|IFNγ|TGF-β1|IL-1β|IL-6|IL-10|PPARγ|GSK3β|HIF-1α|"
    "eIF2α|PKCδ|PKCζ|Aβ42|α-SMA|β-catenin|ΔF/F₀|ΔΔCt|ΔN|Δψm|Ca²⁺|Mg²⁺|Na⁺|Cl⁻|CD4⁺|CD8⁺|H₂O₂|CO₂|log₂|log₁₀|"
    "-log₁₀|IC₅₀|OD₆₀₀|R²|χ²|5′|3′|LC3-II|Col1a1|Il1b|Iba1|ERK1/2|n.s.|95% CI|III|IV|Ctrl|WT|KO|siRNA|DAPI|"
    "Merge|GAPDH|Input|IgG|IP:|*|**|***|+/+|-/-|+/-"
).split("|")
CAPTIONS_READ = 12_000


class Phrases:
    def __init__(self, data):
        scored = {json.loads(line)["id"] for line in (data / "charts/dev.jsonl").open()}
        with gzip.open(data / "captions.jsonl.gz", "rt") as lines:
            rows = [row for row in map(json.loads, islice(lines, CAPTIONS_READ)) if row["article"] not in scored]
        known = re.compile(f"[{re.escape(ALPHABET)}]{{1,18}}")
        self._running = [word for row in rows for word in row["caption"].split() if known.fullmatch(word)]
        self._distinct = sorted({word.rstrip(".,;") for word in self._running} - {""})

    def word(self):
        chance = random.random()
        if chance < 0.15:
            return random.choice(TERMS)
        if chance < 0.25:
            return _name()
        return random.choice(self._distinct if chance < 0.7 else self._running)

    def words(self, most):
        text = " ".join(self.word() for _ in range(random.randint(1, most)))
        if text.isascii() and random.random() < 0.06:
            return text.upper()
        return text[0].upper() + text[1:] if text[0].isascii() and random.random() < 0.5 else text

    def title(self):
        unit = random.choice(UNITS)
        return random.choice(["{}", "{} ({})", "{} ({})", "{} [{}]", "{}, {}"]).format(self.words(3), unit)

    def label(self):
        chance = random.random()
        if chance < 0.2:
            return random.choice(["{} {}", "{}{}"]).format(number(), random.choice(UNITS))
        if chance < 0.3:
            return random.choice(["{} {} {}", "{}{}{}"]).format(
                random.choice(["p", "P", "n", "r", "R²", number(), self.word()]), random.choice("==<>±≤≥-/:"), number()
            )
        if chance < 0.4:
            return random.choice(string.ascii_letters + string.digits + "αβγδ")
        return self.words(2)

    def categories(self, count):
        make = random.choice([self.word, self.word, self.label, _name, _range])
        return [make() for _ in range(count)]


def _name():
    """No language model helps with these, so that they are read by shape."""
    letters = random.choices(random.choice([string.ascii_uppercase, string.ascii_letters]), k=random.randint(1, 4))
    digits = str(random.randint(0, random.choice([9, 20, 999])))
    endings = [digits, digits, f"-{digits}", f"_{digits}", digits.translate(LOWERED), random.choice(GREEK)]
    return "".join(letters) + random.choice([*endings, random.choice(GREEK + SIGNS + "#&$@+?")])


def _range():
    start = random.randint(0, 90)
    return random.choice(["{}-{}"] * 4 + ["<{}", ">{}", "≥{}"]).format(start, start + random.randint(1, 30))


def number():
    value = random.random() * 10 ** random.randint(0, 3) * random.choice([1, 1, 1, 1, -1])
    return f"{value:.{random.choice([0, 0, 1, 2, 3])}f}"


def ticks(count):
    chance, start = random.random(), random.choice([0, 0, 0, random.randint(-count, 20), -count // 2])
    if chance < 0.13:
        base, start = random.choice(["10", "10", "10", "10", "2", "1×10", "5x10"]), random.randint(-9, 5)
        return [base + str(start + step).translate(RAISED) for step in range(count)]
    if chance < 0.2:
        return [number() for _ in range(count)]
    power = random.choice([-3, -2, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 3])
    step = random.choice([1, 1, 2, 5, 25, 3]) * 10.0**power
    digits = max(0, -power) + (random.random() < 0.12)
    style = random.choice(["{:.{}f}"] * 8 + ["{:,.{}f}", "{:.{}f}%"])
    labels = [style.format((start + index) * step, digits) for index in range(count)]
    return [label.replace(".", ",") for label in labels] if random.random() < 0.06 else labels
