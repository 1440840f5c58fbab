from contextlib import suppress
from typing import Any

from django import forms

from games.subscribers.reading import LIST_LIMIT, MOST_ADDRESSES, AddressList, read_address, read_list
from network.graph import NetworkError
from network.graph.encoding import decode

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SubscribeForm(forms.Form):
    address = forms.EmailField(
        label="Your e-mail address", widget=forms.EmailInput({"autocomplete": "email"})
    )

    def clean_address(self) -> str:
        return read_address(self.cleaned_data["address"])


class ListForm(forms.Form):
    text = forms.CharField(
        label="Paste addresses",
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=f"Up to {MOST_ADDRESSES:,}. Names and other columns do no harm.",
    )
    file = forms.FileField(
        label="Or upload a list", required=False, help_text="Text, CSV or vCard, up to 1 MiB."
    )
    found: AddressList

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if not upload:
            return ""
        if upload.size > LIST_LIMIT:
            raise forms.ValidationError("That file is over the limit of 1 MiB.")
        data = upload.read()
        if not data.startswith(WORKBOOKS):
            with suppress(NetworkError):
                return decode(upload.name, data, "latin-1")[0]
        raise forms.ValidationError(
            "That is not a text file. Save it as CSV, or paste its column of addresses."
        )

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            text = "\n".join(filter(None, [self.cleaned_data["file"], self.cleaned_data["text"]]))
            # A browser cannot be given the file back, so its text is shown, where it can be mended.
            self.data = {"text": text}
            self.found = read_list(text)
        return None
