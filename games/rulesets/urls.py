from django.urls import path

from games.rulesets import views

urlpatterns = [
    path("clubs/rules/", views.club_rules, name="club_rules"),
    path("clubs/<int:club_id>/rules/", views.ruleset, name="ruleset"),
    path("clubs/<int:club_id>/rules/<int:number>/", views.history, name="rule_history"),
]
