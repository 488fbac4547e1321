"""Words that betray what a figure shows. A few hundred labelled figures can weigh such lists, but not discover them."""

import math
import re
from collections.abc import Sequence

from slif.records.classify import Tag, TileType


def _words(listed: str) -> re.Pattern[str]:
    """Matches at the start of a word. Entries with a capital must match in case; `$` ends the word."""
    entries = [entry.strip().replace("$", r"s?\b") for entry in listed.split(",")]
    return re.compile(r"\b(?:" + "|".join(e if re.search("[A-Z]", e) else f"(?i:{e})" for e in entries) + ")")


TYPE_CUES: dict[TileType, re.Pattern[str]] = {
    "fluorescence": _words(
        "(?:immuno|epi|auto)?fluoresc, confocal, DAPI, hoechst, [A-Za-z]?[GYRC]FP, mcherry, tomato, phalloidin,"
        "alexa, FITC, merge, co-?locali[sz], immunostain, immunolabel, z-stack, maximum (?:intensity )?projection,"
        "TIRF, FISH$, mitotracker, lysotracker, super-?resolution, live[- ](?:cell )?imaging, two-photon, puncta,"
        "magenta"
    ),
    "gel": _words(
        "(?:immuno|western ?)?blot, western$, northern$, southern blot, (?:SDS-)?PAGE$, gel$, lane$, kda$, coomassie,"
        "electrophore, autoradiogra, agarose, loading control, (?:co-?)?immunoprecipitat, pull-?down, zymogra, EMSA,"
        "WB$, IB$, IP$, GAPDH, lysate, ladder, ponceau"
    ),
    "chart": _words(
        "plot, graph$, histogram, curve$, quantif, error bar, mean$, scatter, heat ?map, cytometr, FACS,"
        "spectr(?:a|um), venn, pie$, trace$, chromatogram, kaplan, correlation, distribution, percent, axis$, axes$,"
        "[Pp] ?[<=], n ?= ?\\d"
    ),
    "illustration": _words(
        "schem, diagram, cartoon, (?:proposed|working) model, work-?flow, flow ?chart, overview, illustrat, pathway,"
        "phylogen, tree$, network, timeline, table$, drawing, experimental (?:design|set-?up), strategy, dendrogram,"
        "chemical structure"
    ),
    "light_microscopy": _words(
        "H ?& ?E$, HE$, ha?ematoxylin, eosin, histolog, histopath, immunohistochem, IHC, bright[- ]?field, DIC$,"
        "phase[- ]contrast, light micro, photomicro, nomarski, masson, giemsa, toluidine, oil red, alizarin, X-gal,"
        "in situ hybridi, magnification, crystal violet, transwell, scratch, optical micro, differential interference"
    ),
    "electron_microscopy": _words(
        "electron[- ](?:micro|tomo), (?:FE-?|HR-?|S)?TEM$, SEM (?:image|micro|photo|analys|of), FE-?SEM, EM$,"
        "cryo-?E[MT], ultrastruct, immuno-?gold, negative(?:ly)?[- ]stain, scanning electron, class averages, AFM,"
        "atomic force"
    ),
    "radiology": _words(
        "f?MRI?$, CT$, PET$, SPECT$, CBCT, OCT$, (?:computed|emission) tomogra, magnetic resonance, radiogra, x-ray$,"
        "ultraso, sonogra, echocardio, angiogra, mammogra, T[12]W?-weighted, axial, sagittal, coronal, doppler,"
        "scintigra, fluoroscop, contrast-enhanced, FLAIR, voxel"
    ),
    "photograph": _words(
        "photo$, photograph, macroscopic, gross$, intra-?operative, endoscop, laparoscop, fundus, appearance,"
        "plants$, seedling, leaves$, plates$, colonies, clinical (?:image|picture|view), specimen, serial dilution,"
        "spotted"
    ),
    "structure": _words(
        "crystal structure, ribbon, PDB, alignment, residue, superpos, superimpos, heli(?:x|ces|cal), docking,"
        "sticks$, electron density, binding (?:pocket|site), active site, hydrogen bond, alphafold, side ?chain,"
        "conserved, surface representation, homology model, amino[- ]acid sequence, sequence logo,"
        "secondary structure"
    ),
}

SCALE_CUES = [
    re.compile(rf"(?m)(?:[Bb]ars?\b[^.;]{{0,30}}|^)\d{{1,4}} ?{unit}\b") for unit in ("nm", "[µμu]m", "[cm]m")
]
"""A scale bar's unit tells electron from light microscopy, and that from a photograph."""

_RESIDUES = "Ala|Arg|As[np]|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Ser|T[hy]r|Trp|Val"
PEPTIDE = re.compile(r"\b(?=[A-Z]{0,12}[DEFHIKLMPQRSVWY])[ACDEFGHIKLMNPQRSTVWY]{16}")
_UNITS = (
    "ms|msec|s|sec|seconds?|min|mins|minutes?|h|hrs?|hours?|d|days?|wks?|weeks?|months?|yrs?|years?|ns|ps|[hd]p[if]"
)
_TIME_TITLE = re.compile(
    r"(?im)^time(?:points?)?\b(?! spent|-)|\btime ?[(\[/,]|^gen\.|^generations?\b"
    r"|(?:^|\()(?:days?|weeks?|months?|years?|hours?|minutes?|seconds)\b(?! ?\d)"
)
TIME_POINT = re.compile(rf"(?im)^(?:t ?= ?)?[\dO]+(?:\.\d+)? ?(?:{_UNITS})\b|^(?:day|week) ?\d")

CAPTION_CUES: dict[Tag, list[re.Pattern[str]]] = {
    "gel": [TYPE_CUES["gel"], _words("(?:immuno|western ?)?blot, western$, (?:SDS-)?PAGE$, gel$, lane$")],
    "pathway": [
        _words("pathway, signal+ing, cascade, (?:interaction|regulatory|PPI) network, cross-?talk,biosynthe, circuit"),
        _words("enrich, screen, protocol, work-?flow, experiment, strategy, procedure, design"),
        _words("(?:proposed|working|hypothetical|schematic) (?:model|mechanism), model (?:of|for), mechanism, summar"),
        _words("activat, inhibit, phosphorylat, recruit, promot(?:es|ing), lead(?:s|ing) to, binds, induces, receptor"),
        _words("schem, diagram, cartoon, illustrat, overview"),
    ],
    "structure": [
        TYPE_CUES["structure"],
        _words("domain, [NC]-termin, motif, truncat, full-length, transmembrane, amino[- ]acid, aa$"),
        _words(
            "domain (?:structure|organi|architec), (?:protein|crystal|cryo-EM|3D) structure, PDB, ribbon, alignment"
        ),
        _words("DNA, [a-z]*RNA, nucleotide, promoter, exon, primer, bp$"),
    ],
    "time": [
        _words("time[- ]?(?:course|point|dependen|series), over time, kinetic, function of time, indicated times"),
        _words(
            "survival, kaplan, growth curve, trace$, recording, half-life, ECG, electrocardiogra, body weight,"
            "tumou?r growth"
        ),
        _words(f"\\d+ ?(?:{_UNITS})\\b, time$"),
    ],
}

IMAGE_CUES: dict[Tag, list[re.Pattern[str]]] = {
    "gel": [_words("kda?$, bp$, kb$, WB$, IB$, IP$, input$, GAPDH, actin$, tubulin$, anti-, lane$")],
    "pathway": [
        _words("pathway, signal+ing, apoptosis, nucleus, cytoplasm, cytosol, membrane, transcription, proliferation"),
        _words("A[TD]P$, NAD, P$, Ub$, ROS$, receptor, kinase, degradation, activation, inflammation, \\w+ase$"),
    ],
    "structure": [
        re.compile(rf"(?m)^(?:[ACDEFGHIKLMNPQRSTVWY]|{_RESIDUES})-? ?\d{{2,4}}'?$"),
        PEPTIDE,
        re.compile("[ACGTU]{14}"),
        _words("domain, [NC]-?term, [NC]TD$, TM\\d?$, aa$, helix, loop$, [αβ]\\d$, Å"),
    ],
    "time": [_TIME_TITLE, TIME_POINT, _words("survival, (?:19|20)\\d\\d$, Jan$, Feb$, Apr$, Jun$, Aug$, Sep$, Oct$")],
}

FOOTER_CUES: dict[Tag, list[re.Pattern[str]]] = {
    "time": [
        _TIME_TITLE,
        TIME_POINT,
        re.compile(rf"(?i)\w ?[(\[] ?(?:{_UNITS}) ?[)\]]"),
        _words("retention, elution, latency, duration, lifetime, window, interval, dwell, ISI"),
    ]
}

LONGEST_TEXT = 20_000


def count(cues: Sequence[re.Pattern[str]], text: str) -> list[float]:
    """For each cue, the logarithm of one more than its matches."""
    return [math.log1p(len(cue.findall(text[:LONGEST_TEXT]))) for cue in cues]
