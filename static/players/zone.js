// Offers the browser's own time zone at sign-up, unless the form came back with a choice already made.
const zones = document.querySelector("form[data-fresh] select[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) {
  zones.value = here;
}
