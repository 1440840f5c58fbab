from typing import Any

from django import forms

from games.core.errors import Refused
from games.core.uploads import text_of
from games.subscribers.reading import LIST_LIMIT, MOST_ADDRESSES, AddressList, read_address, read_list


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
        label="Or upload a list", required=False, help_text="Text, CSV or vCard, up to 1 MB."
    )
    found: AddressList

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if not upload:
            return ""
        try:
            # Latin-1 reads any byte, and only the addresses matter.
            return text_of(upload.read(LIST_LIMIT + 1), LIST_LIMIT, "latin-1")
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            text = "\n".join(filter(None, [self.cleaned_data["file"], self.cleaned_data["text"]]))
            # A browser cannot be given the file back, so its text is shown, where it can be mended.
            self.data = {"text": text}
            self.found = read_list(text)
        return None
