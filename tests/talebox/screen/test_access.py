"""Who is let in. Every request here goes to a server that the test has started, on loopback."""

import os
import re

import pytest
import segno

from talebox.home import data_folder
from talebox.screen.server import KEY_FILE
from talebox.screen.web.access import CODE_TRIES, MAGIC_TRIES_A_MINUTE, Allowance
from talebox.screen.web.devices import Devices
from tests.support.screen import ANOTHER_DEVICE, DUEL, Screen

HURT = {"action": "hurt", "target": "Knight"}
PRIVATE = ("/", "/events", "/grown-up", "/grown-up/events")
MAGIC = 'magic_word = "Crème Brûlée"\n' + DUEL


def status(client, path, **headers):
    with client.stream("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}) as response:
        return response.status_code


def code_of(screen):
    return screen.scene()["invitation"]["code"]


def wrong(code):
    return {"code": f"{(int(code) + 1) % 10**6:06}"}


def test_other_sites_can_neither_read_nor_post():
    with Screen(toml=DUEL) as screen:
        box, before = screen.box, screen.state
        for path in PRIVATE:
            assert status(box, path) == status(box, path, host=f"localhost:{screen.port}") == 200
            assert status(box, path, host=f"rebound.test:{screen.port}") == 421
            assert status(box, path, host="127.0.0.1.rebound.test") == 421
            assert status(box, path, origin="http://other.test") == 403
            assert status(box, path, sec_fetch_site="cross-site", sec_fetch_dest="iframe") == 403
        assert status(box, "/", sec_fetch_site="cross-site", sec_fetch_dest="document") == 200

        for headers in (
            {"origin": "null"},
            {"origin": f"http://127.0.0.1:{screen.port + 1}"},
            {"sec-fetch-site": "same-site", "sec-fetch-dest": "document"},
        ):
            assert box.post("/grown-up/command", json=HURT, headers=headers).status_code == 403
        as_a_form = {"content-type": "text/plain"}
        assert box.post("/grown-up/command", json=HURT, headers=as_a_form).status_code == 415
        assert screen.state == before

        for response in (box.get("/"), box.get("/static/..%2Fserver.py"), box.options("/grown-up/command")):
            assert response.headers["content-security-policy"].startswith("default-src 'self';")
            assert "access-control-allow-origin" not in response.headers
        assert status(box, "/static/..%2Fserver.py") == 404


def test_without_the_home_network_there_is_no_code():
    with Screen(toml=DUEL) as screen:
        assert screen.scene()["invitation"] is None
        assert screen.box.post("/pair", json={"code": "123456"}).status_code == 404
        assert screen.say("what is the screen code").outcome == "refused"


@pytest.mark.parametrize("header", ["forwarded", "via", "x_forwarded_for", "x_real_ip"])
def test_a_request_that_a_proxy_on_the_box_passed_on_needs_pairing(header):
    with Screen(toml=DUEL, home_network=True) as screen:
        box = screen.client()
        assert status(box, "/") == 200
        assert status(box, "/", **{header: "a tablet"}) == 403


def test_a_device_is_turned_away_until_it_gives_the_code(capsys):
    with Screen(toml=DUEL, home_network=True) as screen:
        tablet, invitation = screen.client(ANOTHER_DEVICE), screen.scene()["invitation"]
        code, link = invitation["code"], f"{invitation['address']}#{invitation['code']}"
        assert code in screen.warnings[-1]
        assert invitation["qr"] == segno.make_qr(link).svg_data_uri(light="#fff")
        assert "▄" in capsys.readouterr().err
        assert ", ".join(code) in screen.say("what is the screen code").said

        for path in PRIVATE:
            assert status(tablet, path) == 403
            assert status(tablet, path, host=f"127.0.0.1:{screen.port}", x_forwarded_for="127.0.0.1") == 403
            assert status(tablet, path, cookie=b"talebox_paired=caf\xe9") == 403
        assert tablet.post("/grown-up/command", json=HURT).status_code == 403
        assert tablet.post("/grown-up/unlock", json={"word": "please"}).status_code == 403
        assert tablet.post("/pair", json=[code]).status_code == 400
        assert tablet.post("/pair", json={"code": "١٢٣é"}).status_code == 403

        cookie = tablet.post("/pair", json={"code": f" {code[:3]} {code[3:]}"}).headers["set-cookie"].lower()
        assert "httponly" in cookie
        assert "samesite=strict" in cookie
        assert screen.scene(client=tablet)["invitation"] is None
        assert tablet.post("/grown-up/command", json=HURT).json()["outcome"] == "done"


def test_wrong_tries_use_the_code_up_until_somebody_asks_for_another():
    with Screen(toml=DUEL, home_network=True) as screen:
        tablet, code = screen.client(ANOTHER_DEVICE), code_of(screen)
        statuses = [tablet.post("/pair", json=wrong(code)).status_code for _ in range(CODE_TRIES)]
        assert statuses == [403] * (CODE_TRIES - 1) + [429]
        assert tablet.post("/pair", json={"code": code}).status_code == 429
        assert code_of(screen) is None
        assert "wrong codes" in screen.warnings[-1]

        screen.say("what is the screen code")
        assert tablet.post("/pair", json={"code": code_of(screen)}).status_code == 204


def test_a_device_stays_paired_until_the_key_is_deleted():
    def is_let_in(cookies):
        with Screen(toml=DUEL, home_network=True) as screen:
            return status(screen.client(ANOTHER_DEVICE), "/", cookie=cookies) == 200

    with Screen(toml=DUEL, home_network=True) as screen:
        paired = screen.client(ANOTHER_DEVICE).post("/pair", json={"code": code_of(screen)})
    cookie, key = paired.headers["set-cookie"].partition(";")[0], data_folder() / KEY_FILE
    assert os.name == "nt" or key.stat().st_mode & 0o077 == 0
    assert is_let_in(cookie)
    key.unlink()
    assert not is_let_in(cookie)


def test_each_device_has_a_token_of_its_own_for_a_year_and_none_is_stored(tmp_path):
    devices = Devices(path := tmp_path / KEY_FILE)
    tokens = [devices.pair("iPad"), devices.pair("iPad")]
    assert not any(token in path.read_text() for token in tokens)
    devices.unpair(devices.paired[0].id)
    assert [Devices(path).knows(token) for token in tokens] == [False, True]
    path.write_text(re.sub(r"\d{4}-\d\d-\d\d", "2020-01-01", path.read_text()))
    assert not Devices(path).knows(tokens[1])


def test_devices_paired_with_the_first_release_stay_paired(tmp_path):
    (path := tmp_path / KEY_FILE).write_bytes(key := bytes(range(32)))
    Devices(path).pair("iPhone")
    assert Devices(path).knows(key.hex())


def test_the_grown_ups_view_asks_for_the_magic_word():
    with Screen(toml=MAGIC) as screen:
        box = screen.box
        assert [status(box, path) for path in PRIVATE] == [200, 200, 403, 403]
        assert box.post("/grown-up/command", json=HURT).status_code == 403
        assert box.post("/grown-up/unlock", json={"word": "please"}).status_code == 403

        assert box.post("/grown-up/unlock", json={"word": " creme BRULEE"}).status_code == 204
        assert box.post("/grown-up/command", json=HURT).json()["outcome"] == "done"
        assert box.post("/grown-up/command", json={"text": "undo"}).json()["outcome"] == "done"

        box.post("/grown-up/lock", json={})
        assert status(box, "/grown-up/events") == 403


def test_the_magic_word_cannot_be_guessed_at_speed():
    with Screen(toml=MAGIC) as screen:
        words = ["please"] * MAGIC_TRIES_A_MINUTE + ["creme brulee"]
        statuses = [screen.box.post("/grown-up/unlock", json={"word": word}).status_code for word in words]
        assert statuses == [403] * MAGIC_TRIES_A_MINUTE + [429]


@pytest.mark.parametrize(("later", "is_spent"), [(59, True), (60, False)])
def test_an_allowance_comes_back_with_time(later, is_spent):
    allowance = Allowance(2, 60, clock=iter([0, 30, later]).__next__)
    allowance.use()
    allowance.use()
    assert allowance.is_spent == is_spent
