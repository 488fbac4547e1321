import re
import shlex

import click
import pytest

from docs import settings
from slif_services.cli.main import main
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_settings_page_is_current():
    assert settings.PAGE.read_text(encoding="utf-8") == settings.page(), "run `python -m docs.settings`"


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@each_page
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@each_page
def test_the_settings_that_a_page_names_exist(page):
    known = set(re.findall(r"SLIF_\w+", settings.PAGE.read_text(encoding="utf-8")))
    known |= set(re.findall(r"SLIF_\w+", (ROOT / "deploy" / "compose.yaml").read_text(encoding="utf-8")))
    assert set(re.findall(r"SLIF_[A-Z0-9_]*[A-Z0-9]\b(?!\*)", page.read_text(encoding="utf-8"))) <= known


@each_page
def test_the_commands_that_a_page_shows_exist_with_their_options(page):
    for line in re.findall(
        r"^(?:\$ )?(?:\.venv/bin/)?slif ([a-z-].*?)\\?$", page.read_text(encoding="utf-8"), re.MULTILINE
    ):
        command = main
        for word in shlex.split(line, comments=True):
            if word in ("|", ">"):
                break
            if word.startswith("--"):
                assert word.partition("=")[0] in {"--help", *(name for p in command.params for name in p.opts)}, line
            elif isinstance(command, click.Group):
                command = command.get_command(click.Context(command), word) or command
                assert command is not main, line
