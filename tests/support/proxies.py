"""Caddy and nginx on loopback, set up with the very lines in docs/server.md."""

import re
import ssl
import subprocess
from contextlib import suppress
from http.client import HTTPSConnection

from tests.support.servers import ROOT, Process, environment, find_program, free_port


def documented(language, site_port):
    (lines,) = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / "server.md").read_text(), re.DOTALL)
    return lines.replace("127.0.0.1:8000", f"127.0.0.1:{site_port}")


class Proxy(Process):
    """Serves https://localhost:`port`, with a certificate that `authority` vouches for."""

    def connect(self):
        context = ssl.create_default_context(cafile=self.authority)
        return HTTPSConnection("localhost", self.port, context=context, timeout=60)

    def is_ready(self):
        with suppress(OSError):
            connection = self.connect()
            connection.connect()
            connection.close()
            return True
        return False


class Caddy(Proxy):
    def __init__(self, folder, site_port):
        program = find_program(["caddy"], "caddy")
        self.port = free_port()
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        # It signs its own certificate, and neither calls out nor changes what this machine trusts.
        options = (
            "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
        )
        site = documented("caddyfile", site_port).replace("games.example.org", f"localhost:{self.port}")
        (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}")
        env = environment(HOME=folder, XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        super().__init__([program, "run"], folder / "caddy.log", cwd=folder, env=env)


class Nginx(Proxy):
    def __init__(self, folder, site_port):
        program = find_program(["nginx"], "nginx", ["/usr/sbin"])
        self.port = free_port()
        self.authority = folder / "certificate"
        sign = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=localhost"
        subprocess.run(sign.split(), cwd=folder, check=True, capture_output=True)
        paths = "".join(
            f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {paths}
                server {{
                    listen 127.0.0.1:{self.port} ssl; ssl_certificate certificate; ssl_certificate_key key;
                    {documented("nginx", site_port)}
                }}
            }}
        """)
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "nginx.log", cwd=folder)
