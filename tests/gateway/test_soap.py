import base64

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from zeep.exceptions import Fault

from slif.errors import InputError
from slif_services.gateway.soap.envelope import SOAP_11, as_xml_text, parse_envelope
from tests.gateway.corpus import image

XML = {"Content-Type": "text/xml; charset=utf-8"}
QUERY = "<query><query><q>lysosomes</q></query></query>"


def envelope(body):
    return f'<s:Envelope xmlns:s="{SOAP_11}" xmlns="urn:slif:v1"><s:Body>{body}</s:Body></s:Envelope>'


def fault(reply):
    document = etree.fromstring(reply.content)
    return document.findtext(".//faultcode"), document.findtext(".//faultstring")


@pytest.fixture(scope="module")
def soap(site):
    return site.soap()


def test_criteria_combine_and_keys_are_alternatives(soap):
    criteria = [
        {"field": "location", "keys": ["nuclear", "cytoplasmic", "punctate"]},
        {"field": "protein", "keys": ["LAMP1"], "negated": True},
        {"field": "resolution", "minimum": 0.1},
    ]
    assert {hit.id for hit in soap.query({"criteria": criteria, "group": "papers"}).hits} == {"acat", "rela"}


def test_a_key_stays_a_key(soap):
    assert soap.query({"criteria": [{"field": "caption", "keys": ['nothing" OR "actin']}]}).total == 0


def test_results_link_to_panel_figure_caption_and_paper(site, soap):
    links = soap.query({"q": "ACAT-1", "limit": 1}).hits[0].links
    assert site.http.get(links.panel).json()["id"] == "acat-figure-1.a"
    assert site.http.get(links.figure).json()["id"] == "acat-figure-1"
    assert site.http.get(links.paper).json()["id"] == "acat"
    assert 'id="caption"' in site.http.get(links.caption).text
    assert site.http.get(links.image).headers["content-type"] == "image/png"


@pytest.mark.parametrize(
    "call",
    [QUERY, "<get_figure><id>lyso-figure-1</id></get_figure>", "<get_paper><id>lyso</id></get_paper>"],
)
def test_answers_are_valid_by_the_wsdl(site, call):
    wsdl = etree.fromstring(site.http.get("/soap?wsdl").content)
    schema = etree.XMLSchema(etree.fromstring(etree.tostring(wsdl.find(".//{*}schema"))))
    answer = etree.fromstring(site.http.post("/soap", content=envelope(call), headers=XML).content)
    schema.assertValid(answer.find("{*}Body/*"))


def test_the_other_procedures(soap):
    first = soap.query({"limit": 10})
    assert len(soap.query({"limit": 10, "cursor": first.cursor}).hits) == first.total - 10
    assert "protein:LAMP1" in [suggestion.text for suggestion in soap.suggest({"q": "protein:LA"})]
    assert soap.similar({"like": ["lyso-figure-1.b"], "by": "look"}).hits[0].tile.type == "gel"
    assert soap.topics({"example": {"caption": "Blot of actin."}}).topics[0].title
    assert soap.count({"q": "protein:LAMP1", "field": "location"})[0]["count"] == 2
    assert soap.get_paper("lyso").tables[0].rows[1].cells[2] == "α, β"
    assert soap.get_figure("lyso-figure-1").panels[2].tiles[0].axes.x.ticks == ["0", "60"]
    assert soap.get_panel("lyso-figure-1.b").box.x0 == 300
    assert soap.get_table("lyso-table-1").label == "Table 1"


def test_analyze_takes_an_image_past_the_limits_of_spyne_and_libxml2(soap):
    micrograph = {"channels": [{"colour": "green", "name": "LAMP1"}], "microns_per_pixel": 0.2}
    large = image(0).data + bytes(9 * 2**20)
    figure = soap.analyze({"image": large, "caption": "10 μm", "micrograph": micrograph, "overlay": True})
    (tile,) = figure.panels[0].tiles
    assert (figure.caption, tile.microns_per_pixel, tile.channels[0].protein) == ("10 μm", 0.2, "LAMP1")
    assert figure.overlay.startswith(b"\x89PNG")


def test_a_control_character_in_a_result_keeps_its_place(soap):
    figure = soap.get_figure("odd-figure-1")
    assert figure.caption.startswith("Control\ufffd characters")
    assert [figure.caption[entity.start : entity.end] for entity in figure.entities] == ["LAMP1", "HeLa", "actin"]


def test_the_wsdl_names_the_address_of_each_caller(site):
    for host in ("localhost:1", "127.0.0.1:2"):
        reply = site.http.get("/soap?wsdl", headers={"Host": host})
        assert reply.status_code == 200
        assert f'location="http://{host}/soap"' in reply.text


def test_zeep_raises_faults(soap):
    with pytest.raises(Fault, match="there is no type blot") as raised:
        soap.query({"criteria": [{"field": "type", "keys": ["blot"]}]})
    assert raised.value.code == "soap:Client.BadRequest"


LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("", "empty"),
        ("<unclosed", "not well-formed"),
        ("<html/>", "Envelope"),
        (envelope(""), "Envelope"),
        (envelope("<s:Fault/>"), "not a fault"),
        (envelope("<dance/>"), "dance"),
        (envelope("<query/>"), "Missing child"),
        (envelope("<query><query><limt>1</limt></query></query>"), "limt"),
        (envelope("<query><query><group>rows</group></query></query>"), "'panels'"),
        (envelope("<query><query><criteria/></query></query>"), "needs keys"),
        (envelope("<analyze><figure><image>!</image></figure></analyze>"), "image"),
        (envelope(f"<analyze><figure><image>{base64.b64encode(b'x').decode()}</image></figure></analyze>"), "readable"),
        (envelope('<query href="#a"/><b id="a"><c href="#a"/></b>'), "Missing child"),
        (envelope("<a>" * 4000 + "</a>" * 4000), "depth"),
        (envelope("<a/>" * 20_000), "limit"),
        ("<!DOCTYPE a>" + envelope(QUERY), "DOCTYPE"),
        (f'<!DOCTYPE a [<!ENTITY e0 "x">{LAUGHS}]>' + envelope('<query a="&e12;"/>'), "DOCTYPE"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_message_gets_a_fault_that_names_the_cause(site, body, words):
    code, message = fault(site.http.post("/soap", content=body, headers=XML))
    assert code.startswith("soap:Client.")
    assert words in message


def test_no_entity_reads_a_file(site, tmp_path):
    (tmp_path / "note").write_text("quokka")
    doctype = f'<!DOCTYPE a [<!ENTITY note SYSTEM "{(tmp_path / "note").as_uri()}">]>'
    message = doctype + envelope("<get_paper><id>&note;</id></get_paper>")
    multipart = f"--b\r\nContent-Type: text/xml\r\n\r\n{message}\r\n--b--\r\n"
    for body, media_type, words in [
        (message.encode("utf-16"), "text/xml", "DOCTYPE"),
        (multipart, "multipart/related; boundary=b", "attachments"),
    ]:
        reply = site.http.post("/soap", content=body, headers={"Content-Type": media_type})
        assert words in fault(reply)[1]
        assert "quokka" not in reply.text


@pytest.mark.parametrize("charset", ["utf-8", "utf-16", "iso-8859-1"])
def test_the_stated_charset_is_used(site, charset):
    body = envelope("<get_paper><id>é</id></get_paper>").encode(charset)
    reply = site.http.post("/soap", content=body, headers={"Content-Type": f"text/xml; charset={charset}"})
    assert (reply.status_code, *fault(reply)) == (500, "soap:Client.NotFound", "there is no paper é")


@settings(max_examples=200)
@given(st.integers(0, 200), st.binary(max_size=8), st.sampled_from([None, "utf-8", "utf-16", "nonsense", ""]))
def test_a_damaged_envelope_is_read_or_refused(place, junk, charset):
    whole = envelope(QUERY).encode()
    try:
        parsed = parse_envelope(whole[:place] + junk + whole[place + 1 :], charset)
    except InputError:
        return
    assert parsed.tag == f"{{{SOAP_11}}}Envelope"


@given(st.text(st.characters()))
def test_any_text_becomes_xml_of_the_same_length(text):
    element = etree.Element("a")
    element.text = as_xml_text(text)
    assert len(etree.fromstring(etree.tostring(element)).text or "") == len(text)
