"""Small articles, images and archives."""

import io
import tarfile
import zipfile

from PIL import Image

from slif.sources.discover import discover

XLINK = 'xmlns:xlink="http://www.w3.org/1999/xlink"'


def picture(colour="red", size=(60, 40), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def figure(label="Figure 1", caption="<p>Cells.</p>", link="f1.png", attributes=""):
    parts = (
        label and f"<label>{label}</label>",
        caption and f"<caption>{caption}</caption>",
        link and f'<graphic xlink:href="{link}"/>',
    )
    return f"<fig {attributes}>{''.join(filter(None, parts))}</fig>"


def article(body="<p>Text.</p>", meta="", after="", prolog="", attributes=XLINK):
    title = "<title-group><article-title>A title</article-title></title-group>"
    front = f"<front><article-meta>{title}{meta}</article-meta></front>"
    return f"{prolog}<article {attributes}>{front}<body>{body}</body>{after}</article>".encode()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def read_all(*inputs, caption=None):
    return [document for source in discover(map(str, inputs), caption) for document in source.read()]


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(files):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        for name, data in files.items():
            entry = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()
