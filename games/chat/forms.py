"""The form that adds a chat channel."""

from django import forms

from nomicweb.notices.chat_services import SERVICES
from nomicweb.notices.models import ChatHook
from nomicweb.notices.outbound import NotAllowed, check_address


class ChatHookForm(forms.ModelForm[ChatHook]):
    service = forms.ChoiceField(choices=[("", "Choose one"), *ChatHook.Service.choices])
    address = forms.CharField(
        required=False,
        max_length=500,
        help_text="Discord or Slack: the channel’s webhook address. ntfy: the topic’s address. "
        "Matrix: the homeserver, if not matrix.org.",
    )
    room = forms.RegexField(
        r"^[!-~]+$",
        label="Chat or room id",
        required=False,
        max_length=255,
        strip=True,
        help_text="Telegram: such as -1001234567890. Matrix: such as !abc:matrix.org.",
    )
    token = forms.RegexField(
        r"^[!-~]+$",
        required=False,
        max_length=500,
        strip=True,
        help_text="Telegram: the bot’s token. Matrix: its access token. ntfy: for a protected topic.",
    )

    class Meta:
        model = ChatHook
        fields = ["service", "address", "room", "token"]

    def clean(self) -> None:
        if self.errors:
            return
        typed, service = self.cleaned_data, SERVICES[self.cleaned_data["service"]]
        address = typed["address"] or service.usual_address
        typed["address"] = address if "://" in address or not address else f"https://{address}"
        for name in service.needs:
            if not typed[name]:
                self.add_error(name, f"{ChatHook.Service(typed['service']).label} needs this.")
        try:
            if not self.errors:
                check_address(typed["address"], service.hosts)
        except NotAllowed as refusal:
            self.add_error("address", str(refusal))
