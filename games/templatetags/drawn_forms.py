"""Drawing its forms costs more than the rest of an order page, and most are drawn just as before."""

from typing import cast

from crispy_forms.templatetags.crispy_forms_filters import as_crispy_form
from django import forms, template
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key

register = template.Library()


@register.filter
def crispy_once(form: forms.Form) -> str:
    """As `crispy`, but remembered. The key holds all that tells one unbound form of a class from another."""
    if form.is_bound:
        return cast(str, as_crispy_form(form))
    fields = [
        (name, field.label, field.help_text, field.widget.attrs, getattr(field.widget, "choices", None))
        for name, field in form.fields.items()
    ]
    key = make_template_fragment_key("form", [type(form), form.auto_id, form.prefix, form.initial, fields])
    return cast(str, caches["template_fragments"].get_or_set(key, lambda: as_crispy_form(form)))
