"""The words of axis titles, by what they say of the axis."""

import re
from typing import NamedTuple

from slif.axes.units import ARBITRARY, LENGTH, MATTER, MOLAR, TIME, VOLUME
from slif.records.axes import AxisContent

_NOTHING = "(?!)"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_COUNT = r"number|no\.|nb|count|#[a-z]*"
_BEINGS = (
    r"patient|subject|participant|individual|case|people|person|women|men|children|animal|mice|mouse|rat|fl(?:y|ie)"
    r"|worm|fish|embryo|larvae?|plant|cell|neuron|colon(?:y|ie)|death|respondent|student|infant|birth|isolate"
)


def _words(*patterns: str) -> re.Pattern[str]:
    """Whole words in any case, singular or plural."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})s?(?![a-z])", re.IGNORECASE)


DATE = re.compile(rf"\b{_MONTH}(?![a-z])|^\d{{1,2}}:\d\d|^\d+/\d+/\d+$")
ANGLE = re.compile(r"-?\d?π(?:/\d)?|0")
COUNTED = _words(
    _COUNT,
    r"trial|generation|gen|cycle|passage|round|session|iteration|rank|residue|run|step",
    r"^frequency$|^(?:event|cell|gene|neuron|patient|case|read)(?=s$)",
)
AVERAGED = _words(r"mean|average|relative|normali[sz]ed|log\d*|per|(?<!-)fold|wave ?number")


class Cue(NamedTuple):
    """An axis has this content if its title has one of the words, or its unit is one of the units."""

    content: AxisContent
    words: re.Pattern[str] = re.compile(_NOTHING)
    units: str = _NOTHING

    def fits(self, title: str, unit: str) -> bool:
        return bool(self.words.search(title) or re.fullmatch(self.units, unit))


CUES = (
    Cue("other", _words(r"[pq][- ]?val(?:ue)?|log\d* ?\(?(?:p|fdr|padj)|m/z|wave ?(?:length|number)|shift(?=.*ppm)")),
    Cue("other", re.compile(r"δ.*ppm|^PC ?\d|(?i:pearson|spearman)")),
    Cue("concentration", _words(r"^conc(?:entration|n)?|concentration(?= ?\(%)")),
    Cue(
        "ratio",
        _words(
            r"ratio|percent(?:age)?|per cent|fraction(?! (?:no|number|#))|proportion|probability|proba?|pdf|odds",
            r"(?<!-)fold|[a-z]*fold[- ]?change|log\d* ?\(?fc|relative|rel|normali[sz]ed|norm|(?:re)?scaled|vs",
            r"prevalence|sensitivity|specificity|Δ?F ?/ ?F[0o]?|R/R0|RQ",
        ),
        r"[%‰].*",
    ),
    Cue("ratio", re.compile(r"\b([a-z]{4,}) ?/ ?(?:\w+ )?\1\b", re.IGNORECASE)),
    # Authors write μM for μm.
    Cue("amount", _words(r"(?:thickness|diameter|length|width)(?= ?\(μM)")),
    Cue(
        "concentration",
        _words(r"conc(?:entration|n)?|dose|dosage|dilution|tit(?:er|re)|[IE]C ?50|molarity"),
        rf"{MOLAR}|ppm|ppb|.*(?:{MATTER})(?: ?/ ?(?:{VOLUME}|k?g)|[ .·](?:{VOLUME}|k?g)\^?-1).*",
    ),
    Cue(
        "time",
        _words(
            r"time(?:point)?|duration|latency|age|date|lifetime|follow-up|delay|half-life|generation|gen",
            r"^(?:second|minute|hour|day|week|month|year)",
        ),
        TIME,
    ),
    Cue(
        "location",
        _words(
            r"position|distance|location|coordinate|depth|latitude|longitude|altitude|offset",
            r"residue|chr(?:omosome)?|TSS|^[xyz](?= ?[(\[](?:[cmμun]?m|px|pixel))",
        ),
    ),
    Cue(
        "individuals",
        _words(
            rf"(?:{_COUNT}) ?(?:of )?(?:\S+ ){{0,3}}?(?:{_BEINGS})",
            rf"(?:{_BEINGS})s? (?:{_COUNT})",
            rf"^#?(?:{_BEINGS})(?=s?(?: \(n\))?$)",
        ),
    ),
    Cue("ratio", _words(r"survival|viability|efficiency|accuracy|incidence|enrichment")),
    # One name over another, as in "pERK/ERK".
    Cue("ratio", re.compile(r"[A-Z]\S{0,12} ?[/:] ?\(?(?!Cell|Mb)(?:[a-z]{0,3}[A-Z]|β)")),
    Cue(
        "other",
        _words(r"score|index|coefficient|rate|velocity|speed|angle|temperature|correlation|PC ?\d"),
        rf".*/ ?(?:{TIME})(?:/.*)?|.*(?:{TIME})\^?-1|k?Hz|.*(?:J|cal).*",
    ),
    Cue(
        "amount",
        _words(
            rf"{_COUNT}|^frequency$|read|copies|transcript|event|puncta|foci|per \w+|/ ?cell",
            r"amount|level|expression|mRNA|activity|abundance|content|burden|density|yield|uptake|intake|production",
            r"release|signal|intensity|fluorescence|luminescence|absorbance|abs|OD|A\d\d\d|gr[ae]y value",
            r"weight|mass|volume|area|size|length|width|height|diameter|thickness|radius|magnitude|FITC|FSC|SSC|CD\d+[a-z]?",
        ),
        rf"(?:{MATTER}|{VOLUME}|{LENGTH}|{ARBITRARY})(?:\^?[23])?(?![a-zA-Z]).*",
    ),
)
"""The first that fits gives the content type."""
