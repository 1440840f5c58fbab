from django import forms

from games.models.zine import LETTER_LIMIT
from games.zine.forms import IssueForm, long_field

MARKDOWN = "You can use *italic*, **bold** and links."


class LetterForm(forms.Form):
    text = long_field("Your letter", LETTER_LIMIT, MARKDOWN, rows=10)
    signature = forms.CharField(label="Your name, as it should be printed")


class PrintLetterForm(IssueForm):
    signature = forms.CharField(label="From")
    text = long_field("The letter", LETTER_LIMIT, "You may cut it.", rows=10)
    answer = long_field(
        "Your answer", LETTER_LIMIT, "It is printed beneath, if you give one.", rows=5, required=False
    )
