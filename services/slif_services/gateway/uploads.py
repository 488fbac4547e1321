"""The multipart forms in which figures and papers are posted."""

from typing import Annotated, get_args

from fastapi import Depends, File, Form, UploadFile

from slif.errors import InputError
from slif.records.captions import Colour
from slif.records.fluorescence import Micrograph, NamedChannel
from slif.sources.limits import MAX_CAPTION_BYTES, check_bytes
from slif.sources.loose import caption_from
from slif_services.gateway.analyst import Posted, file_name

Caption = Annotated[UploadFile | str, File(description="The figure's caption, as text or as a text file.")]


def stated_micrograph(
    micrograph: Annotated[bool, Form(description="The image is one fluorescence micrograph.")] = False,
    channels: Annotated[
        list[str] | None,
        Form(description="What each colour shows, as `green=LAMP1`; repeat it or use commas. Implies `micrograph`."),
    ] = None,
    microns_per_pixel: Annotated[
        float | None, Form(gt=0, allow_inf_nan=False, description="The scale. Implies `micrograph`.")
    ] = None,
) -> Micrograph | None:
    named = [_channel(part) for text in channels or () for part in text.split(",") if part.strip()]
    if micrograph or named or microns_per_pixel:
        return Micrograph(channels=named, microns_per_pixel=microns_per_pixel)
    return None


StatedMicrograph = Annotated[Micrograph | None, Depends(stated_micrograph)]


def posted_figure(
    stated: StatedMicrograph,
    image: Annotated[UploadFile | None, File(description="JPEG, PNG, TIFF, WebP, GIF or BMP.")] = None,
    caption: Caption = "",
) -> Posted:
    name, data = (file_name(image.filename), image.file.read()) if image else ("", None)
    return Posted(name, data, _text(caption), stated)


def posted_file(
    file: Annotated[UploadFile, File(description="A PDF, a JATS file, a package (.tar.gz, .zip, .meca) or an image.")],
    caption: Caption = "",
) -> Posted:
    return Posted(file_name(file.filename), file.file.read(), _text(caption))


PostedFigure = Annotated[Posted, Depends(posted_figure)]
PostedFile = Annotated[Posted, Depends(posted_file)]


def _text(caption: UploadFile | str) -> str:
    if isinstance(caption, str):
        return caption
    check_bytes(caption.size or 0, MAX_CAPTION_BYTES, "the caption")
    return caption_from(caption.file.read())


def _channel(text: str) -> NamedChannel:
    colour, _, name = text.replace(":", "=", "=" not in text).partition("=")
    try:
        return NamedChannel(colour=colour.strip().lower().replace("gray", "grey"), name=name.strip())
    except ValueError:
        colours = ", ".join(get_args(Colour))
        raise InputError(f"write a channel as green=LAMP1, not {text.strip()!r}; the colours are {colours}") from None
