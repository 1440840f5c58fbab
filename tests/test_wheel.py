import re
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, Serve, fetch


@pytest.mark.slow
def test_the_wheel_serves_the_site_with_no_checkout(tmp_path):
    target = tmp_path / "installed"
    python = [sys.executable, "-m"]
    subprocess.run([*python, "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = ["pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", target, wheel]
    subprocess.run([*python, *install], check=True)

    with Serve(tmp_path / "data", program=[target / "bin" / "nomicweb"], PYTHONPATH=target) as site:
        for path in ("/", "/accounts/login/", "/map/"):
            page = fetch(site.url + path)
            assert page.status == 200, site.output()
            assets = re.findall(r'"(/static/[^"#]+)', page.text)
            assert re.search(r"/zine\.\w{12}\.css", page.text), site.output()
            assert {fetch(site.url + asset).status for asset in assets} == {200}
        # Only a server that ran the wheel's own files would notice this.
        (target / "nomicweb" / "templates" / "account" / "signup.html").write_text("from the wheel")
        assert fetch(f"{site.url}/accounts/signup/").text == "from the wheel"
    assert not list(target.rglob("*.sqlite3"))
