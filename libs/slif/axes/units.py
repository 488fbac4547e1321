"""Units of measure, as axis titles write them."""

import re

TIME = (
    r"[mμunp]?s|h|d|(?i:m?sec(?:ond)?s?|min(?:ute)?s?|hrs?|hours?|days?|wks?|weeks?|mo|months?|yrs?|years?)|[dh]p[ifa]"
)
MOLAR = r"[mμunpf]?M"
MATTER = r"[kmμunp]?g|[mμunpf]?mol(?:es?)?|[mkμ]?I?U|[mμ]?Eq|(?i:cfu|pfu|copies|cells(?=/)|TCID50)"
VOLUME = r"[dmμun]?[lL]|[cmμud]?m\^?3"
LENGTH = r"[kcmμun]?m|Å|[kMG]?bp|[kM]b|nt|aa|cM|px|pixels?|microns?"
ARBITRARY = r"(?i:a\.? ?u\.?|arb(?:itrary|\.)? units?|r[fl]u|mfi|[cd]pm|[rf]pkm|tpm)"
_OTHER = (
    r"[kM]?Hz|[kmμu]?V|[pnμum]A|[fpμ]F|[fpn][SCN]|[kM]?Pa|mm ?Hg|k?Da|°C?|K|dB|rad|deg(?:rees)?|Gy|[kKμ]?cal|k?J|m?W"
    r"|bpm|bits?|ppm|ppb|%|‰"
)
_ONE = rf"(?:{TIME}|{MOLAR}|{MATTER}|{VOLUME}|{LENGTH}|{ARBITRARY}|{_OTHER})(?:\^?-?[123])?(?![^\W_])"
UNIT = re.compile(rf"(?:(?:[x×] ?)?10\^-?\d+ ?|1?/)?{_ONE}(?:(?: ?[/·*.] ?| per | ){_ONE}|/[a-z]+){{0,4}}")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,40})")
_WORD_START = re.compile(r"(?<![^\s/,])\S")


def unit_of(title: str) -> str | None:
    """Finds those of "Time (min)", "Dose, mg/kg", "Days after birth" and "% input", and none in "Level (mutant)"."""
    for part in map(str.strip, _BRACKETS.findall(title)[::-1]):
        if match := UNIT.match(part):
            return match[0]
    if re.search(r"(?<!\d)%", title):
        return "%"
    title = title.rstrip(": ")
    endings = [UNIT.fullmatch(title, word.start()) for word in _WORD_START.finditer(title)]
    # A lone letter is a unit only after a comma or a slash: "Group A" and "Cohen's d" have none.
    found = [match[0] for match in [*endings, UNIT.match(title)] if match and _is_clear(match)]
    return next(iter(found), None)


def _is_clear(match: re.Match[str]) -> bool:
    before = match.string[: match.start()].rstrip()
    return not before.endswith(" per") and (len(match[0]) > 1 or before.endswith((",", "/", " in")))
