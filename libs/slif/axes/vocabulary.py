"""The words of axis titles, by what they say of the axis."""

import re

from slif.axes.units import ARBITRARY, LENGTH, MATTER, MOLAR, TIME, VOLUME
from slif.records.axes import AxisContent

DATE = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])|^\d{1,2}:\d\d|^\d+/\d+/\d+$"
)
ANGLE = re.compile(r"-?\d?π(?:/\d)?|0")


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})s?(?![a-z])", re.IGNORECASE)


_COUNT = r"number|no\.|nb|count|#[a-z]*"
COUNTED = _words(
    rf"{_COUNT}|trial|generation|gen|cycle|passage|round|session|iteration|rank|residue|run|step|^frequency$|^events$"
    r"|^(?:cell|gene|neuron|patient|case|read)(?=s$)"
)
AVERAGED = _words(r"mean|average|relative|normali[sz]ed|log\d*|per|(?<!-)fold|wave ?number")
_BEINGS = (
    r"patient|subject|participant|individual|case|people|person|women|men|children|animal|mice|mouse|rat|fl(?:y|ie)"
    r"|worm|fish|embryo|larvae?|plant|cell|neuron|colon(?:y|ie)|death|respondent|student|infant|birth|isolate"
)
_NO_UNIT = re.compile(r"(?!)")

CONTENTS: tuple[tuple[AxisContent, re.Pattern[str], re.Pattern[str]], ...] = (
    (
        "other",
        _words(r"[pq][- ]?val(?:ue)?|log\d* ?\(?(?:p|fdr|padj)|m/z|wave ?(?:length|number)|shift(?=.*ppm)"),
        _NO_UNIT,
    ),
    ("concentration", _words(r"^conc(?:entration|n)?|concentration(?= ?\(%)"), _NO_UNIT),
    (
        "ratio",
        _words(
            r"ratio|percent(?:age)?|per cent|(?<!-)fold|fraction(?! (?:no|number))|proportion|probability|proba?|relative|rel"
            r"|normali[sz]ed|norm|log\d* ?\(?fc|odds|prevalence|sensitivity|specificity|pdf|Δ?F ?/ ?F[0o]?|R/R0|RQ|[a-z]*fold[- ]?change|vs\.? control"
        ),
        re.compile(r"[%‰].*"),
    ),
    (
        "concentration",
        _words(r"conc(?:entration|n)?|dose|dosage|dilution|tit(?:er|re)|[IE]C ?50|molarity"),
        re.compile(rf"{MOLAR}|ppm|ppb|.*(?:{MATTER})(?: ?/ ?(?:{VOLUME}|k?g)|[ .·](?:{VOLUME}|k?g)\^?-1).*"),
    ),
    (
        "time",
        _words(
            r"time(?:point)?|duration|latency|age|date|lifetime|follow-up|delay|half-life|generation|gen"
            r"|^(?:second|minute|hour|day|week|month|year)"
        ),
        re.compile(rf"{TIME}"),
    ),
    (
        "location",
        _words(
            r"position|distance|location|coordinate|depth|residue|chr(?:omosome)?|latitude|longitude|altitude|offset|TSS"
            r"|^[xyz](?= ?[(\[](?:[cmμun]?m|px|pixel))"
        ),
        _NO_UNIT,
    ),
    (
        "individuals",
        _words(
            rf"(?:{_COUNT}) ?(?:of )?(?:\S+ ){{0,3}}?(?:{_BEINGS})|(?:{_BEINGS})s? (?:{_COUNT})|^#?(?:{_BEINGS})(?=s?(?: \(n\))?$)"
        ),
        _NO_UNIT,
    ),
    ("ratio", _words(r"survival|viability|efficiency|accuracy|incidence|enrichment"), _NO_UNIT),
    ("ratio", re.compile(r"[A-Z]\S{0,12} ?[/:] ?\(?(?!Cell|Mb)(?:[a-z]{0,3}[A-Z]|β)"), _NO_UNIT),
    ("other", _NO_UNIT, re.compile(rf".*/ ?(?:{TIME})(?:/.*)?|.*(?:{TIME})\^?-1|k?Hz|.*(?:J|cal).*")),
    ("other", _words(r"score|index|coefficient|rate|velocity|speed|angle|temperature|correlation|PC ?\d"), _NO_UNIT),
    (
        "amount",
        _words(
            rf"{_COUNT}|amount|level|expression|intensity|fluorescence|luminescence|absorbance|abs|OD|A\d\d\d|optical density"
            r"|activity|signal|abundance|content|weight|mass|volume|area|size|length|width|height|diameter|thickness|radius"
            r"|density|read|copies|transcript|mRNA|yield|uptake|intake|production|release|event|^frequency$|puncta|foci"
            r"|per \w+|/ ?cell|gr[ae]y value|burden|FITC|FSC|SSC|CD\d+[a-z]?"
        ),
        re.compile(rf"(?:{MATTER}|{VOLUME}|{LENGTH}|{ARBITRARY})(?:\^?[23])?(?![a-zA-Z]).*"),
    ),
)
"""The first entry whose words are in a title, or whose units are its unit, gives the content type."""
