from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.core.errors import Refused
from games.core.responses import private, status_of
from games.letter_column import actions
from games.letter_column.forms import LetterForm
from nomicweb.ops import limits
from nomicweb.players.models import User


@private
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest) -> HttpResponse:
    form, status = LetterForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            limits.LETTERS.spend(request)
            actions.write_letter(
                request.user if isinstance(request.user, User) else None, **form.cleaned_data
            )
        except (Refused, limits.TooOften) as refusal:
            form.add_error(None, str(refusal))
            status = status_of(refusal)
        else:
            messages.success(request, "Thank you. Your letter is with the editor.")
            return redirect("games:zine")
    return render(request, "games/letter_column/write.html", {"form": form}, status=status)
