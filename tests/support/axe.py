"""What is wrong with the page that a browser is showing, by axe-core and by its width."""

from pathlib import Path

AXE = Path(__file__).parents[1] / "vendor" / "axe-core" / "axe.min.js"
PHONE = {"width": 375, "height": 700}

DRAWN = "() => [...document.querySelectorAll('.diagram-window')].every(map => map.querySelector('svg'))"
WIDTH = """async () => {
    document.querySelectorAll("details").forEach(folded => folded.open = true);
    await document.fonts.ready;
    return document.documentElement.scrollWidth;
}"""
# Hundreds of stations or time zones come from one loop of a template, and would take most of axe's time.
THIN = """() => {
    for (const parent of document.querySelectorAll("svg, svg g, select, optgroup, datalist, ul, ol, tbody")) {
        const kinds = Object.groupBy(parent.children, child => child.tagName + child.getAttribute("class"));
        for (const alike of Object.values(kinds)) alike.slice(12).forEach(child => child.remove());
    }
}"""
RUN = """async dark => {
    const rules = axe._audit.rules.filter(({id, impact, enabled, tags}) =>
        enabled && !tags.includes("experimental") && !tags.includes("deprecated")
        && ["serious", "critical"].includes(impact)
        && (!dark || ["color-contrast", "link-in-text-block"].includes(id)));
    const runOnly = rules.map(({id}) => id);
    const found = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
    return found.violations.map(({id, nodes}) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`);
}"""


def phone(new_page):
    # With motion, colours would be measured halfway from light to dark.
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    page.add_init_script(path=AXE)
    return page


def faults(page):
    """Serious and critical violations. Dark changes only colours, so only their rules are run again."""
    page.wait_for_function(DRAWN)
    width = page.evaluate(WIDTH)
    found = [f"scrolls sideways, to {width} px"] if width > PHONE["width"] else []
    page.evaluate(THIN)
    found += page.evaluate(RUN, False)
    page.emulate_media(color_scheme="dark")
    found += [f"in the dark, {fault}" for fault in page.evaluate(RUN, True)]
    page.emulate_media(color_scheme="light")
    return found
