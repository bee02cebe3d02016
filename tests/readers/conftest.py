import pytest

from evosum import default_registry
from evosum.datasets import Unreadable, read_paths


@pytest.fixture
def read(tmp_path):
    """Save `content` under `name`, and return all that reading it yields."""

    def read(name, content, columns=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_paths([path], default_registry(), columns))

    return read


@pytest.fixture
def outline(read):
    """The title of a file, and the kind and text of each of its blocks."""

    def outline(name, content):
        (record,) = read(name, content)
        assert not isinstance(record, Unreadable), record.message
        (article,) = record.articles
        return article.title, [(kind, article.text[start:end]) for kind, start, end in article.blocks]

    return outline


@pytest.fixture
def refusal(read, tmp_path):
    """The cause for which a file is refused, in a message of one line that names the file."""

    def refusal(name, content):
        (item,) = read(name, content)
        assert isinstance(item, Unreadable)
        assert item.message.startswith(str(tmp_path / name)) and "\n" not in item.message
        return item.message.removeprefix(str(tmp_path / name))

    return refusal


@pytest.fixture
def make_pdf():
    """A PDF from pages of (x, y from the top, size, font, text), where the font is R, B or M(onospaced)."""

    def make_pdf(pages, trailer=""):
        faces = {"R": "Times-Roman", "B": "Times-Bold", "M": "Courier"}
        fonts = "".join(
            f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{face}/Encoding/WinAnsiEncoding>>"
            for key, face in faces.items()
        )
        kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
        objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
        for page in pages:
            stream = "\n".join(
                f"BT /{font} {size} Tf {x} {792 - y} Td <{text.encode('cp1252').hex()}> Tj ET"
                for x, y, size, font, text in page
            )
            objects.append(
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
                f"/Contents {len(objects) + 2} 0 R>>"
            )
            objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, content in enumerate(objects, 1):
            table += f"{len(body):010} 00000 n \n"
            body += f"{number} 0 obj\n{content}\nendobj\n"
        end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
        return (body + table + end).encode()

    return make_pdf
