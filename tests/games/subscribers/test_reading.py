import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from games.subscribers.forms import ListForm
from games.subscribers.reading import MOST_ADDRESSES, read_list

BOTH = ["zoe@example.com", "o'neil+zine@example.org"]
TABLE = "Name;E-mail;Handle\r\nZoë;ZOE@example.com;@zoe\r\n\r\nO’Neil;o'neil+zine@example.org;\r\n"


@pytest.mark.parametrize(
    "typed",
    [
        TABLE,
        "zoe@example.com, o'neil+zine@example.org, zoe@example.com.",
        "\"Smith, Zoë\" <Zoe@Example.com>; 'o'neil+zine@example.org'",
        "BEGIN:VCARD\nEMAIL;TYPE=home:zoe@example.com\nEND:VCARD\n1\tmailto:o'neil+zine@example.org",
    ],
)
def test_a_list_is_read_however_it_is_laid_out(typed):
    assert read_list(typed).addresses == BOTH


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_a_file_is_read_however_it_was_saved(encoding):
    form = ListForm({}, {"file": SimpleUploadedFile("list.csv", TABLE.encode(encoding))})
    assert form.is_valid()
    assert (form.found.addresses, form.found.passed_over) == (BOTH, [1])


@pytest.mark.parametrize("slip", ["bob@example", "bob @example.com", "bob@example,com", "bob@@example.com"])
def test_a_mistyped_address_is_named_by_its_line(slip):
    with pytest.raises(ValidationError, match=r"Line 2: .* is not an e-mail address"):
        read_list(f"ann@example.com\n{slip}")


def test_a_workbook_and_too_long_a_list_are_refused_with_the_reason():
    form = ListForm({}, {"file": SimpleUploadedFile("list.xlsx", b"PK\x03\x04a@example.com")})
    assert "Save it as CSV" in str(form.errors)
    with pytest.raises(ValidationError, match="The limit is 5,000"):
        read_list(" ".join(f"r{n}@example.com" for n in range(MOST_ADDRESSES + 1)))
